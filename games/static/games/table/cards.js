// Cards, as pictures and as signs within a line of text.

/** @import { Card, Child } from "./types.js" */
import { h } from "./dom.js";
import { gettext, nameCard, phrasebook, signCard } from "./words.js";

const SPRITE = new URL("../cards.svg", import.meta.url).pathname;
/** @type {Record<string, string>} */
const SUITS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };
const AS_TEXT = "\uFE0E"; // Or a phone would draw the suit as an emoji.

/**
 * Draw a card, or with null a back. `motion.js` follows it from place to place by its `id`, and moves it
 * `from` one element when it appears and `to` another when it goes.
 * @param {Card} card
 * @param {{id?: string, from?: string, to?: string}} [motion]
 */
export function drawCard(card, { id, from, to } = {}) {
  return h(
    "svg.card",
    {
      class: card ? `suit-${card[1]}` : "back",
      viewBox: "0 0 120 168",
      role: "img",
      "aria-label": card ? nameCard(card) : gettext("a card face down"),
      "data-card": id,
      "data-from": from,
      "data-to": to,
    },
    h("use", { href: `${SPRITE}#${card ?? "back"}` }),
    card && h("text", { x: 25, y: 44, class: `index-${card[0]}` }, phrasebook.cards[card].index),
  );
}

/** @param {Card[]} cards */
export const drawSigns = (cards) =>
  cards.map((card) => [" ", h("span.sign", { class: `suit-${card[1]}`, role: "img", "aria-label": nameCard(card) }, signCard(card) + AS_TEXT)]);

/** Colour the cards in a sentence. @type {(text: string) => Child} */
export const withSigns = (text) =>
  text.split(/([\p{L}\d]{1,2}[♠♥♦♣])/u).map((part, place) => (place % 2 ? h("span.sign", { class: `suit-${SUITS[part.at(-1)]}` }, part + AS_TEXT) : part));

/** A phone shows a hand in two rows. A card never changes row, and the colours alternate. @param {Card[]} hand */
export const arrange = (hand) => ["SH", "CD"].map((row) => [...row].flatMap((suit) => hand.filter((card) => card[1] === suit)));

// A browser drops the drawings when no card is showing, and might be offline when it next wants them.
document.body.append(h("div.visually-hidden", { "aria-hidden": "true" }, drawCard(null)));
