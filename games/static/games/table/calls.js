// Ruffs, sequences and sets as they are spoken. It says what games/labels/calls.py does.

/** @import { Call, Card, Holding, Part } from "./types.js" */
import { format, phrasebook } from "./words.js";

/** @type {Part[]} */
export const PARTS = ["ruff", "sequences", "sets"];
const RANKS = "6789TJQKA";
const PIPS = [6, 7, 8, 9, 10, 10, 10, 10, 11];

const { calls: phrases, rules } = phrasebook;
const countsCards = rules.ruff === "cards";

/** Give the key of a part's phrases. @param {Part} part */
export const findPartKey = (part) => (part === "ruff" && countsCards ? "point" : part);

/** Say as much of a holding as is known. @type {(part: Part, holding: Holding) => string} */
function sayHolding(part, { size, pips, rank }) {
  if (part === "ruff" && !countsCards && pips) return format(phrases.ruff, { pips });
  if (!size) return phrases[`no-${findPartKey(part)}`];
  if (part === "ruff") return format(phrases[pips ? "point-making" : "point"], { size, pips });
  return phrases[`${part === "sets" ? "set" : "sequence"}-${size}${rank ?? ""}`];
}

/** @type {(part: Part, holdings: Holding[]) => string} */
export const sayHoldings = (part, holdings) => (holdings.length ? holdings : [{}]).map((each) => sayHolding(part, each)).join(", ");

/** @param {string} phrase */
const sentence = (phrase) => format(phrases.sentence, { phrase: phrase[0].toUpperCase() + phrase.slice(1) });

/** Word elder's call. @param {Call} call */
export const sayCall = (call) => sentence(sayHolding(call.part, call.elder));

/** Word younger's answer. It is empty until there is one. @param {Call} call */
export function sayAnswer({ answer, part, elder, younger }) {
  if (!answer) return "";
  if (!younger || answer === "nothing" || answer === "equal") return phrases[answer];
  const holding = sayHolding(part, younger);
  return answer === "not-good" && elder.size === 0 ? sentence(holding) : format(phrases[`${answer}-with`], { holding });
}

/** Say all that some cards hold. It only advises a player who is choosing: the server judges the calls.
 * @type {(cards: Card[], parts?: Part[]) => string} */
export const sayHand = (cards, parts = PARTS) => parts.map((part) => sayHoldings(part, findHoldings(part, cards))).join(" · ");

/** Find a part's holdings, best first. @type {(part: Part, cards: Card[]) => Holding[]} */
function findHoldings(part, cards) {
  const suits = [..."SHDC"].map((suit) => cards.filter((card) => card[1] === suit).map((card) => RANKS.indexOf(card[0])));
  if (part === "ruff") {
    const ruffs = suits.map((suit) => ({ size: suit.length, pips: suit.reduce((sum, height) => sum + PIPS[height], 0) }));
    return ruffs.sort((a, b) => (countsCards && b.size - a.size) || b.pips - a.pips).slice(0, 1);
  }
  const sets = [..."AKQJT"].map((rank) => ({ size: cards.filter((card) => card[0] === rank).length, rank }));
  const found = part === "sets" ? sets : suits.flatMap(findRuns);
  return found.filter(({ size }) => size >= 3).sort((a, b) => b.size - a.size || RANKS.indexOf(b.rank) - RANKS.indexOf(a.rank));
}

/** @param {number[]} heights Of the cards of one suit. */
function findRuns(heights) {
  return heights
    .filter((top) => !heights.includes(top + 1))
    .map((top) => {
      let size = 1;
      while (heights.includes(top - size)) size++;
      return { size, rank: RANKS[top] };
    });
}
