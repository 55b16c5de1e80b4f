// What has happened at the table, in sentences for a screen reader.

/** @import { Deal, Play } from "./types.js" */
import { sayAnswer, sayCall } from "./calls.js";
import { byId, h } from "./dom.js";
import { dealsOf, labelScore } from "./sheet.js";
import { gettext, nameCard, nameCards, quote, term } from "./words.js";

const MOST_KEPT = 20;

/** @typedef {[string | number, string]} Line A sentence, after whatever tells it from the same words said earlier. */

/** @type {(name: string, card: string) => string} */
const tellLead = (name, card) => gettext("%(name)s led: %(card)s.", { name, card: nameCard(card) });

/** @type {(play: Play, names: string[]) => Iterable<string>} */
function* tellExchange(play, names) {
  for (const [seat, { declared_blank: isBlank, drawn, discard_count: count }] of play.players.entries()) {
    if (isBlank) yield `${quote(names[seat], term("blank"))}.`;
    if (drawn?.length) yield gettext("You drew %(cards)s.", { cards: nameCards(drawn) });
    else if (count !== null) yield gettext("%(name)s drew %(count)s.", { name: names[seat], count });
  }
}

/** @type {(play: Play, deal: Deal, names: string[]) => Iterable<string>} */
function* tellDeal(play, deal, names) {
  yield gettext("Deal %(number)s. %(name)s is elder.", { number: deal.number, name: names[1 - deal.dealer] });
  if (deal === play.deal) yield* tellExchange(play, names);
  for (const call of deal.calls) {
    yield quote(names[1 - deal.dealer], sayCall(call));
    if (call.answer) yield `${term(call.part)}, ${quote(names[deal.dealer], sayAnswer(call))}`;
    for (const [seat, best] of call.best.entries()) {
      if (best && call.proved[seat]) yield gettext("%(name)s shows %(cards)s.", { name: names[seat], cards: nameCards(best.cards) });
    }
  }
  for (const { leader, lead, reply, winner } of deal.tricks) {
    yield tellLead(names[leader], lead);
    yield gettext("%(name)s played: %(card)s. %(winner)s won the trick.", { name: names[1 - leader], card: nameCard(reply), winner: names[winner] });
  }
  for (const score of deal.scores.filter(({ column }) => column !== "tricks")) {
    yield gettext("%(label)s: %(name)s scores %(points)s.", { label: labelScore(score), name: names[score.seat], points: score.points });
  }
  if (deal !== play.deal) yield `${gettext("The deal is over.")} ${names.map((name, seat) => `${name} ${deal.points[seat]}`).join(", ")}.`;
  else if (play.lead) yield tellLead(names[play.leader], play.lead);
}

/** Tell this deal and the last. @type {(play: Play, names: string[]) => Line[]} */
export const tellStory = (play, names) =>
  dealsOf(play)
    .slice(-2)
    .flatMap((deal) => [...tellDeal(play, deal, names)].map((text) => /** @type {Line} */ ([deal.number, text])));

/** @type {Set<string>} */
let told;

/** Speak the lines that are new. Those of the first call were there before the reader came. @param {Line[]} lines */
export function speak(lines) {
  const news = told ? lines.filter((line) => !told.has(line.join())) : [];
  told = new Set(lines.map((line) => line.join()));
  if (!news.length) return;
  const announcer = byId("announcer");
  announcer.append(h("p", {}, news.map(([, text]) => text).join(" ")));
  if (announcer.children.length > MOST_KEPT) announcer.firstChild.remove();
}
