// The table's words. Its own come from Django's JavaScript catalogue. Those that the server also says, on score
// sheets and in mail, come from the page's phrasebook (games/labels/phrasebook.py), so each is translated once.

/** @import { Card } from "./types.js" */

/** @typedef {Record<string, string | number>} Values */

/**
 * @typedef {object} Phrasebook
 * @property {{ruff: string, every_lead_scores: boolean, pack: Card[]}} rules
 * @property {string[]} columns
 * @property {Record<Card, {name: string, sign: string, index: string}>} cards
 * @property {Record<string, string>} terms
 * @property {Record<string, string>} calls
 * @property {Record<string, string>} reasons
 * @property {Record<string, string>} bonuses
 */

/** @type {Phrasebook} */
export const phrasebook = JSON.parse(document.getElementById("phrasebook").textContent);

/** @type {{gettext(text: string): string, pgettext(context: string, text: string): string, ngettext(one: string, many: string, count: number): string}} */
const catalogue = Reflect.get(window, "django");

/** @type {(text: string, values?: Values) => string} */
export const format = (text, values = {}) => text.replace(/%\((\w+)\)s/g, (_place, name) => String(values[name]));

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values) => format(catalogue.gettext(text), values);

/** @type {(context: string, text: string, values?: Values) => string} */
export const pgettext = (context, text, values) => format(catalogue.pgettext(context, text), values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} */
export const ngettext = (one, many, count, values) => format(catalogue.ngettext(one, many, count), { count, ...values });

/** Say who said what. @type {(name: string, words: string) => string} */
export const quote = (name, words) => gettext("%(name)s: %(words)s", { name, words });

/** This rule set's word for a term such as "ruff" or "stock". @param {string} key */
export const term = (key) => phrasebook.terms[key];

/** @param {Card} card */
export const nameCard = (card) => phrasebook.cards[card].name;

/** @param {Card[]} cards */
export const nameCards = (cards) => cards.map(nameCard).join(", ");

/** As in "10♥". @param {Card} card */
export const signCard = (card) => phrasebook.cards[card].sign;
