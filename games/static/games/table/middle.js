// What lies between the players: the stock, the calls, the trick, and the summary of the deal before.

/** @import { Call, Card, Child, Deal, Scene } from "./types.js" */
import { sayAnswer, sayCall } from "./calls.js";
import { drawCard, drawSigns, withSigns } from "./cards.js";
import { h } from "./dom.js";
import { cardId, isInPlay, sideOf } from "./seats.js";
import { countColumn, labelScore } from "./sheet.js";
import { gettext, ngettext, phrasebook, quote, signCard, term } from "./words.js";

const FEATS = ["blank", "pique", "repique", "capet"];
const LONGEST_NAME = 19;

/** A caption has little room, and the seat gives the name in full. @param {string} name */
const shorten = (name) => ([...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 3).join("").trim()}…` : name);

/** @type {(scene: Scene) => Child} */
export function drawMiddle(scene) {
  const { play } = scene;
  const { deal } = play;
  const recap = findRecap(scene);
  const isExchanging = play.phase === "exchange";
  return [
    recap && drawRecap(scene, recap),
    deal && drawFeats(scene, deal),
    ((isExchanging && !recap) || (play.stock_turned_up && deal.tricks.length < 2)) && drawStock(scene),
    isExchanging && drawCut(scene),
    !isInPlay(scene) && [0, 1].map((seat) => drawBlank(scene, seat)),
    deal?.calls.length > 0 &&
      h(
        "div.play",
        {},
        h("ol.calls", { "data-key": deal.number, "aria-label": gettext("The calls") }, deal.calls.map((call) => drawCall(scene, call))),
        drawOpenTrick(scene) || drawLastTrick(scene, deal, "current"),
        play.lead && drawLastTrick(scene, deal, "last"),
      ),
  ];
}

/** The deal just finished stays up until the viewer has exchanged in the next. @param {Scene} scene */
function findRecap({ play }) {
  const hasExchanged = play.seat !== null && play.players[play.seat].discard_count !== null;
  return ["cut", "deal", "exchange"].includes(play.phase) && !hasExchanged ? play.earlier.at(-1) : null;
}

/** @type {(scene: Scene, deal: Deal) => Element} */
function drawRecap(scene, deal) {
  /** @type {(label: string, points: (number | string)[]) => Element} */
  const drawRow = (label, points) => h("tr", {}, h("th", { scope: "row" }, label), points.map((each) => h("td", {}, each)));
  const columns = phrasebook.columns.filter((column) => countColumn(deal, column).some(Boolean));
  return h(
    "div.recap",
    { "data-key": deal.number },
    drawFeats(scene, deal),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, [gettext("Deal %(number)s", { number: deal.number }), ...scene.names].map((text) => h("th", { scope: "col" }, text)))),
      h("tbody", {}, columns.map((column) => drawRow(term(column), countColumn(deal, column).map((points) => points || "")))),
      h("tfoot", {}, drawRow(gettext("In all"), deal.points)),
    ),
    drawLastTrick(scene, deal, "last"),
  );
}

/** @type {(scene: Scene, deal: Deal) => Child} */
function drawFeats({ names }, deal) {
  const feats = deal.scores
    .filter((score) => FEATS.includes(score.reason))
    .map((score) =>
      h(
        "p.feat",
        { "data-key": `${score.reason} ${score.seat}` },
        h("b", {}, gettext("%(feat)s!", { feat: labelScore(score) })),
        ` ${shorten(names[score.seat])} +${score.points}`,
      ),
    );
  return feats.length > 0 && h("div.feats", { "data-key": deal.number }, feats);
}

/** @param {Scene} scene */
const labelStock = ({ play }) => ngettext("%(stock)s: %(count)s card left", "%(stock)s: %(count)s cards left", play.stock_left, { stock: term("stock") });

/** @type {(key: string, label: string, slots: Child) => Element} */
const drawPile = (key, label, slots) => h("figure.pile", { "data-key": key }, h("div.fan", {}, slots), h("figcaption.caption", {}, label));

/** @param {Scene} scene */
function drawStock(scene) {
  const { deal_number: deal, stock, turn, players } = scene.play;
  // Cards that the viewer draws arrive face up, so only the other's are seen to leave.
  const to = turn !== null && !players[turn].hand ? `.seat.${sideOf(scene, turn)}` : null;
  const slots = stock.map(({ card, drawn_by: drawnBy }, place) => {
    const id = card ? cardId(deal, card) : `${deal} stock ${place}`;
    return drawnBy === null && h("span.slot", { class: !card && "down", "data-key": id, "aria-hidden": !card && "true" }, drawCard(card, { id, to }));
  });
  return drawPile("stock", labelStock(scene), slots);
}

/** @param {Scene} scene */
function drawCut({ play: { cuts, dealer }, names }) {
  const cut = cuts.at(-1);
  if (!cut) return null;
  const known = { name: shorten(names[dealer]), low: signCard(cut[dealer]), high: signCard(cut[1 - dealer]) };
  return h("p.caption.cut", {}, withSigns(gettext("%(name)s cut %(low)s against %(high)s, and deals.", known)));
}

/** @type {(scene: Scene, seat: number) => Element} */
function drawBlank({ play, names }, seat) {
  const player = play.players[seat];
  if (!player.declared_blank) return null;
  const known = { name: shorten(names[seat]), blank: term("blank"), count: player.blank_count };
  const label =
    player.blank_count && player.discard_count === null
      ? gettext("%(blank)s declared by %(name)s, who will discard %(count)s", known)
      : gettext("%(blank)s declared by %(name)s", known);
  return drawPile(`blank ${seat}`, label, seat !== play.seat && player.dealt?.map((card) => h("span.slot", {}, drawCard(card))));
}

/** @type {(scene: Scene, call: Call) => Element} */
function drawCall(scene, call) {
  const { deal } = scene.play;
  /** @type {(seat: number, text: string) => Child} */
  function drawRemark(seat, text) {
    const points = countColumn(deal, call.part)[seat];
    const proof = call.proved[seat] && call.best[seat]?.cards;
    return h(
      "p.remark",
      { class: sideOf(scene, seat) },
      h("span.visually-hidden", {}, quote(scene.names[seat], "")),
      text,
      points > 0 && [" ", h("b", {}, `+${points}`)],
      proof && h("span.proof", {}, drawSigns(proof)),
    );
  }
  return h("li", {}, drawRemark(1 - deal.dealer, sayCall(call)), call.answer && drawRemark(deal.dealer, sayAnswer(call)));
}

/** @type {(scene: Scene, deal: Deal, place: string, trick: {leader: number, cards: Card[], winner?: number}, caption: string) => Element} */
function drawTrick(scene, deal, place, { leader, cards, winner }, caption) {
  const to = winner === undefined ? null : `.seat.${sideOf(scene, winner)}`;
  const played = cards.map((card, order) => {
    const seat = order ? 1 - leader : leader;
    const [id, side] = [cardId(deal.number, card), sideOf(scene, seat)];
    const marks = { class: `${side}${seat === winner ? " won" : ""}`, "data-key": card };
    return card ? h("span.played", marks, drawCard(card, { id, from: `.seat.${side}`, to })) : h("span.gap");
  });
  return h("figure.trick", { class: place, "data-key": place }, h("div", {}, played), h("figcaption.caption", {}, caption));
}

/** @param {Scene} scene */
function drawOpenTrick(scene) {
  const { deal, lead, leader } = scene.play;
  return lead && drawTrick(scene, deal, "current", { leader, cards: [lead, scene.reply] }, gettext("%(name)s led", { name: shorten(scene.names[leader]) }));
}

/** A trick stays in the middle until the next lead, and then moves aside.
 * @type {(scene: Scene, deal: Deal, place: string) => Element} */
function drawLastTrick(scene, deal, place) {
  const trick = deal.tricks.at(-1);
  if (!trick) return null;
  const caption = gettext("%(name)s won trick %(number)s", { name: shorten(scene.names[trick.winner]), number: deal.tricks.length });
  return drawTrick(scene, deal, place, { ...trick, cards: [trick.lead, trick.reply] }, caption);
}

/** Draw the cards that the viewer may look back at. @param {Scene} scene */
export function drawKnownCards(scene) {
  const { play, names } = scene;
  /** @type {(label: string, cards: Card[]) => Child} */
  const drawLine = (label, cards) => cards?.length > 0 && h("p", {}, label, drawSigns(cards));
  const stock = play.stock.filter((place) => place.card && place.drawn_by === null);
  return h(
    "div.piles",
    {},
    play.players.map((player, seat) => [
      player.declared_blank && isInPlay(scene) && drawLine(gettext("Dealt to %(name)s", { name: shorten(names[seat]) }), player.dealt),
      drawLine(seat === play.seat ? gettext("Your discards") : gettext("Discarded by %(name)s", { name: shorten(names[seat]) }), player.discards),
    ]),
    drawLine(labelStock(scene), stock.map((place) => place.card)),
  );
}
