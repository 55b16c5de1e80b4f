// The score sheet: every point with its reason. It says what games/presenters/sheet.py does for typed records.

/** @import { Bonus, Deal, Play, Score } from "./types.js" */
import { PARTS, sayHoldings } from "./calls.js";
import { withSigns } from "./cards.js";
import { h } from "./dom.js";
import { format, gettext, pgettext, phrasebook, signCard, term } from "./words.js";

const SEATS = [0, 1];
const EVENTS = ["pique", "repique", "capet"];

/** Every deal so far, the one on the table last. @param {Play} play */
export const dealsOf = (play) => (play.deal ? [...play.earlier, play.deal] : play.earlier);

/** @type {(scores: {seat: number, points: number}[]) => number[]} */
const addUp = (scores) => SEATS.map((seat) => scores.reduce((sum, score) => sum + (score.seat === seat ? score.points : 0), 0));

/** Add up each seat's points in one column. @type {(deal: Deal, column: string) => number[]} */
export const countColumn = (deal, column) => addUp(deal.scores.filter((score) => score.column === column));

/** Name what a score was for: "Ruff", "Trick 3". @param {Score} score */
export function labelScore({ column, reason, count }) {
  return column === "tricks" ? format(term("trick"), { number: count }) : term(reason === "capet" ? reason : column);
}

/** @param {Score} score */
export function explainScore({ column, reason, count, card, holdings }) {
  const part = PARTS.find((each) => each === column);
  const phrase = phrasebook.reasons[reason === "ruff-hand" && count ? "ruff-hand-counted" : reason];
  return format(phrase, { held: part && sayHoldings(part, holdings), count, card: card && signCard(card) });
}

/** Say what came of a player's reaching 30. @type {(bonus: Bonus, names: string[]) => string} */
function explainBonus({ name, outcome, seat, opponent_scored_in: first }, names) {
  const phrase = phrasebook.bonuses[`${name} ${outcome}`] ?? phrasebook.bonuses[outcome];
  return format(phrase, { name: names[seat], other: names[1 - seat], first: first && term(first) });
}

/** Leading to a trick and winning it share a line. @param {Deal} deal */
function groupScores(deal) {
  /** @type {Score[][]} */
  const lines = [];
  for (const score of deal.scores) {
    const line = lines.at(-1);
    if (line?.[0].seat === score.seat && labelScore(line[0]) === labelScore(score)) line.push(score);
    else lines.push([score]);
  }
  return lines;
}

/** @type {(label: string, points: (number | string)[]) => Element[]} */
const drawEntry = (label, points) => [label, ...points].map((text) => h("span", {}, text));

/** @param {Score[]} scores */
function drawLine(scores) {
  return h(
    "tr.entry",
    { class: EVENTS.includes(scores[0].reason) && "event" },
    h("th", { scope: "row" }, labelScore(scores[0]), " ", h("span.muted", {}, withSigns(scores.map(explainScore).join(", ")))),
    addUp(scores).map((points) => h("td", {}, points || "")),
  );
}

/** @type {(deal: Deal, names: string[], open: boolean) => Element} */
function drawDeal(deal, names, open) {
  return h(
    "details",
    { "data-key": `${deal.number} ${open}`, open },
    h("summary.entry", {}, drawEntry(gettext("Deal %(number)s", { number: deal.number }), deal.points)),
    h(
      "table",
      {},
      h("caption", {}, gettext("%(name)s is elder.", { name: names[1 - deal.dealer] })),
      h("thead.visually-hidden", {}, h("tr", {}, [pgettext("what points were scored", "For"), ...names].map((text) => h("th", { scope: "col" }, text)))),
      h("tbody", {}, groupScores(deal).map(drawLine)),
    ),
    deal.bonuses.map((bonus) => h("p.note.small", {}, explainBonus(bonus, names))),
  );
}

/** Draw the sheet, with the newest deal first and open. @type {(play: Play, names: string[]) => Element} */
export function drawSheet(play, names) {
  const deals = [...dealsOf(play)].reverse();
  if (!deals.length) return null;
  return h(
    "section.sheet.panel",
    { "aria-label": gettext("Score sheet") },
    h("div.entry.names", {}, h("h2", {}, gettext("Score sheet")), names.map((name) => h("span", {}, name))),
    deals.map((deal, place) => drawDeal(deal, names, place === 0)),
    play.adjustments.map(({ seat, points }) =>
      h("p.entry", {}, drawEntry(gettext("Director's adjustment"), SEATS.map((each) => (each === seat ? `${points > 0 ? "+" : ""}${points}` : "")))),
    ),
    h("p.entry.totals", {}, drawEntry(gettext("Total"), play.totals)),
    play.points_hidden && h("p.hint", {}, gettext("What younger scored in the calls is told once elder has led.")),
  );
}
