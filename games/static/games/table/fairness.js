// The browser's own check of the deal. It keeps the seed's hash, the randomness that it sent and the cards that it
// was shown. When the seed is revealed, it repeats the shuffles and compares.

/** @import { Card, View } from "./types.js" */
/** @import { Shuffles } from "./shuffle.js" */
import { repeatShuffles } from "./shuffle.js";
import { keep, makeRandom, recall } from "./storage.js";
import { gettext, ngettext, phrasebook } from "./words.js";

const MOST_GAMES = 60;

/**
 * @typedef {{number: number, isElder: boolean, dealt: Card[], stock: Card[]}} Hand `stock` has null for a card not seen.
 * @typedef {{hash: string, entropy?: string, wasTaken?: boolean, hands: Hand[]}} Seal What was seen under one seed.
 * @typedef {{isFair: boolean, text: string}} Finding
 */

/** @param {View} view */
const keyOf = (view) => `seals-${view.id}-${view.seat}`;

/** @type {(view: View) => Seal[]} */
const readSeals = (view) => JSON.parse(recall(keyOf(view))) ?? [];

/** Change what is kept under the view's seed, and give it. @type {(view: View, change: (seal: Seal) => void) => Seal} */
function amend(view, change) {
  const seals = readSeals(view);
  const before = JSON.stringify(seals);
  if (!seals.length) makeRoom(keyOf(view));
  if (!seals.some(({ hash }) => hash === view.seed_hash)) seals.push({ hash: view.seed_hash, hands: [] });
  const seal = seals.find(({ hash }) => hash === view.seed_hash);
  change(seal);
  if (JSON.stringify(seals) !== before) keep(keyOf(view), JSON.stringify(seals));
  return seal;
}

/** Forget the oldest games. @param {string} key */
function makeRoom(key) {
  /** @type {string[]} */
  const keys = [...(JSON.parse(recall("seals")) ?? []), key];
  for (const old of keys.slice(0, -MOST_GAMES)) keep(old, null);
  keep("seals", JSON.stringify(keys.slice(-MOST_GAMES)));
}

/** Choose this seat's randomness, once for each seed, and only after its hash is kept. @param {View} view */
export const chooseRandomness = (view) => amend(view, (seal) => (seal.entropy ??= makeRandom())).entropy;

/** @param {View} view */
export const noteRandomnessTaken = (view) => amend(view, (seal) => (seal.wasTaken = true));

/** Keep the cards that a running game shows to its player. @param {View} view */
export function noteCards(view) {
  const { play, seat } = view;
  if (seat === null || view.status !== "playing" || !play.deal) return;
  const hand = { number: play.deal_number, isElder: seat !== play.dealer, dealt: play.players[seat].dealt, stock: play.stock.map(({ card }) => card) };
  amend(view, ({ hands }) => hands.some((each) => JSON.stringify(each) === JSON.stringify(hand)) || hands.push(hand));
}

/** The first 24 cards go out two at a time, elder first. @type {(pack: Card[], hand: Hand) => boolean} */
function gives(pack, { isElder, dealt, stock }) {
  const due = pack.slice(0, 24).filter((_card, place) => place % 4 < 2 === isElder);
  return String(due.sort()) === String([...dealt].sort()) && stock.every((card, place) => !card || card === pack[24 + place]);
}

/**
 * Check a closed game. It gives null if this browser saw none of its cards, and throws if the file cannot be had.
 * @param {View} view
 * @param {{auditUrl: string, isDuplicate: boolean}} page
 * @returns {Promise<Finding>}
 */
export async function checkDeals(view, { auditUrl, isDuplicate }) {
  const seals = readSeals(view).filter(({ hands, wasTaken }) => hands.length || wasTaken);
  if (!seals.some(({ hands }) => hands.length)) return null;
  /** @type {Parameters<typeof repeatShuffles>[0]} */
  const file = await (await fetch(auditUrl)).json();
  if (JSON.parse(file.events[0].payload).pack) return null; // Practice is given its cards.
  const shuffles = repeatShuffles(file, phrasebook.rules.pack, isDuplicate);
  // A ruling can have a deal dealt again. Otherwise each deal has the pack of its own number.
  const isInOrder = !file.events.some(({ type }) => type === "game.ruled" || type === "game.reopened");

  /** @type {(found: Shuffles, hand: Hand) => boolean} */
  const follows = ({ packs }, hand) => (isInOrder ? packs.slice(hand.number - 1, hand.number) : packs).some((pack) => gives(pack, hand));
  if (!seals.every(({ hash, hands }) => shuffles.get(hash)?.isSound && hands.every((hand) => follows(shuffles.get(hash), hand)))) {
    return { isFair: false, text: gettext("Your cards do not follow from the seed that was sealed. Tell a director.") };
  }
  const usedMine = (/** @type {Seal} */ { hash, entropy }) => shuffles.get(hash).entropy[view.seat] === entropy;
  if (!isDuplicate && seals.some((seal) => seal.wasTaken && !usedMine(seal))) {
    return { isFair: false, text: gettext("The shuffle did not use the randomness that this browser sent. Unless you sat down on another device too, tell a director.") };
  }
  const count = new Set(seals.flatMap(({ hands }) => hands.map(({ number }) => number))).size;
  const text =
    !isDuplicate && seals.every(usedMine)
      ? ngettext("This browser checked %(count)s deal: your cards follow from the sealed seed and your own randomness.", "This browser checked %(count)s deals: your cards follow from the sealed seed and your own randomness.", count)
      : ngettext("This browser checked %(count)s deal: your cards follow from the sealed seed.", "This browser checked %(count)s deals: your cards follow from the sealed seed.", count);
  return { isFair: true, text };
}
