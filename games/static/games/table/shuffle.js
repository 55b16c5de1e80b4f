// Repeats a finished game's shuffles, as "The shuffle" in docs/disputes.md gives them.

/** @import { Card } from "./types.js" */
import { hmac, sha256, toBytes } from "./sha256.js";
import { toHex } from "./storage.js";

/**
 * @typedef {{type: string, payload: string}} FileEvent An event of the audit file.
 * @typedef {{entropy: string[], packs: Card[][], isSound: boolean}} Shuffles All that came from one seed.
 */

/** @type {(seed: string, label: string) => Generator<number>} */
function* randomBytes(seed, label) {
  for (let block = 0; ; block++) yield* hmac(toBytes(seed), toBytes(`${label}|${block}`));
}

/** @type {(pack: Card[], seed: string, entropy: string[], draw: number) => Card[]} */
function shuffled(pack, seed, entropy, draw) {
  const [cards, source] = [[...pack], randomBytes(seed, [...entropy, draw].join("|"))];
  for (let size = cards.length; size > 1; size--) {
    let byte;
    do byte = source.next().value;
    while (byte >= 256 - (256 % size));
    [cards[size - 1], cards[byte % size]] = [cards[byte % size], cards[size - 1]];
  }
  return cards;
}

/**
 * Work out every pack from the seeds, by the hash that each seed has. A seed is sound if the file's cuts and packs
 * are the ones that it gives.
 * @param {{events: FileEvent[], seeds: string[]}} file
 * @param {Card[]} pack
 * @param {boolean} isDuplicate No player's randomness goes into duplicate boards.
 */
export function repeatShuffles({ events, seeds }, pack, isDuplicate) {
  const seedOf = new Map(seeds.map((seed) => [toHex(sha256(toBytes(seed))), seed]));
  /** @type {Map<string, Shuffles>} */
  const found = new Map();
  let [seed, draw] = ["", 0];
  /** @type {Shuffles} */
  let current;
  for (const { type, payload } of events) {
    const event = JSON.parse(payload);
    if (type === "game.seed_committed") {
      seed = seedOf.get(event.hash);
      current = { entropy: ["", ""], packs: found.get(event.hash)?.packs ?? [], isSound: seed !== undefined && found.get(event.hash)?.isSound !== false };
      found.set(event.hash, current);
    } else if (type === "game.ready") {
      current.entropy[event.seat] = event.entropy;
    } else if (type === "game.cut" || type === "game.dealt") {
      const cards = shuffled(pack, seed ?? "", isDuplicate ? [] : current.entropy, draw++);
      current.isSound &&= String(event.pack ?? event.cards) === String(type === "game.cut" ? cards.slice(0, 2) : cards);
      if (type === "game.dealt") current.packs.push(cards);
    }
  }
  return found;
}
