// Each player's side of the table: name, clock and score, and the hand.

/** @import { Card, Child, Scene } from "./types.js" */
import { arrange, drawCard } from "./cards.js";
import { drawClock } from "./clocks.js";
import { h } from "./dom.js";
import { gettext, ngettext, term } from "./words.js";

/** @type {(scene: Scene, seat: number) => string} */
export const sideOf = (scene, seat) => (seat === scene.near ? "near" : "far");

/** The same card in another deal is another card, and does not fly there. @type {(deal: number, card: Card) => string} */
export const cardId = (deal, card) => `${deal} ${card}`;

/** @param {Scene} scene */
export const isInPlay = ({ play }) => Boolean(play.deal?.tricks.length || play.lead);

/** @type {(scene: Scene, seat: number) => Element} */
export function drawSeat(scene, seat) {
  const { play, names, clocks, present } = scene;
  const drew = play.players[seat].discard_count;
  const isAway = present?.[seat] === false;
  const facts = [
    play.deal && term(seat === play.dealer ? "younger" : "elder"),
    isInPlay(scene) && ngettext("%(count)s trick", "%(count)s tricks", play.deal.tricks_won[seat]),
    drew !== null && gettext("drew %(count)s", { count: drew }),
  ];
  return h(
    `div.seat.${sideOf(scene, seat)}`,
    { class: play.turn === seat && "on-turn", "data-present": present && String(!isAway) },
    h("span.peg", present?.[seat] ? { role: "img", "aria-label": gettext("Connected"), title: gettext("Connected") } : {}),
    h(
      "span.who",
      {},
      h("b", {}, names[seat]),
      h("span.about", {}, isAway && h("span.away", {}, gettext("Not connected")), " ", facts.filter(Boolean).join(" · ")),
      play.turn === seat && h("span.visually-hidden", {}, gettext("to move")),
    ),
    clocks?.[seat] && drawClock(clocks[seat]),
    h(
      "span.total",
      { "data-key": play.totals[seat] },
      h("span.visually-hidden", {}, gettext("Score:"), " "),
      play.totals[seat],
      play.points_hidden && seat === play.dealer && h("small", { title: gettext("More points will be shown once elder has led") }, "+?"),
    ),
  );
}

/**
 * Draw a hand, face up if the viewer may see it. Cards just drawn are marked until play begins.
 * @param {Scene} scene
 * @param {number} seat
 * @param {(card: Card) => Child} [drawInput] Gives what a card is picked with.
 */
export function drawHand(scene, seat, drawInput) {
  const { hand, hand_count: count, drawn } = scene.play.players[seat];
  const [deal, side] = [scene.play.deal_number, sideOf(scene, seat)];
  if (!hand) {
    const backs = Array.from({ length: count }, (_back, place) => drawCard(null, { id: `${deal} ${side} ${place}`, from: ".middle" }));
    return h("div.backs.fan", { class: side, "aria-hidden": "true" }, backs.map((back) => h("span.slot", {}, back)));
  }
  /** @param {Card} card */
  const drawSlot = (card) =>
    h(
      drawInput ? "label.slot" : "span.slot",
      { class: !isInPlay(scene) && drawn?.includes(card) && "fresh", "data-key": cardId(deal, card) },
      drawInput?.(card),
      drawCard(card, { id: cardId(deal, card), from: ".middle", to: `.seat.${side}` }),
    );
  const label = drawInput ? gettext("Your hand") : gettext("The hand of %(name)s", { name: scene.names[seat] });
  return h("div.hand", { class: side, role: "group", "aria-label": label }, arrange(hand).map((row) => h("div.fan", {}, row.map(drawSlot))));
}
