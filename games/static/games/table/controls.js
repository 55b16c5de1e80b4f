// What a seated player is asked to do now, and with which cards. The view says what is legal.

/** @import { Card, Choice, Move, Play, View } from "./types.js" */
import { findPartKey, PARTS, sayHand } from "./calls.js";
import { gettext, ngettext, phrasebook } from "./words.js";

/** @typedef {"wait" | "exchange" | "call" | "play" | "pique"} Step */

/** @type {Record<string, string>} */
const CALL_PROMPTS = {
  ruff: gettext("Your call: ruff"),
  point: gettext("Your call: point"),
  sequences: gettext("Your call: sequences"),
  sets: gettext("Your call: sets"),
};

/** A player may pick discards while the other is still choosing. @type {(play: Play) => Step} */
export function findStep({ phase, players, seat, legal }) {
  if (phase === "exchange" && players[seat].discard_count === null) return "exchange";
  return legal.call ? "call" : legal.play.length ? "play" : legal.pique ? "pique" : "wait";
}

/** Name a choice of cards. The name changes whenever the cards picked so far stop making sense. @param {Play} play */
export const nameChoice = (play) => [play.deal_number, findStep(play), play.legal.call, play.lead, play.players[play.seat].hand].join(" ");

/** Find the cards that start picked. @param {Play} play */
export const findPicked = ({ legal }) => (legal.call ? legal.full_call : legal.play.length === 1 ? legal.play : []);

/** Give the move that the picked cards make, if they make one. @type {(play: Play, picked: Card[]) => Choice} */
export function findChoice({ legal }, picked) {
  if (legal.exchange) return picked.length >= legal.exchange.least && picked.length <= legal.exchange.most ? { kind: "exchange", cards: picked } : null;
  if (legal.call) return { kind: "call", cards: picked };
  return picked.length === 1 && legal.play.includes(picked[0]) ? { kind: "play", card: picked[0] } : null;
}

/** Show a move as made before the server has taken it: its cards leave the hand.
 * @type {(play: Play, move: Move) => {play: Play, reply?: Card}} */
export function foresee(play, { kind, card, cards }) {
  const gone = kind === "exchange" ? cards : [card];
  const players = play.players.map((player, seat) => (seat === play.seat ? { ...player, hand: player.hand.filter((each) => !gone.includes(each)) } : player));
  if (kind === "play" && !play.lead) return { play: { ...play, players, lead: card, leader: play.seat } };
  return { play: { ...play, players }, reply: card };
}

/** Whether a view shows this very card as played. @type {(play: Play, move: Move) => boolean} */
export function wasMade({ lead, deal, earlier, players, seat }, { kind, card }) {
  const trick = deal?.tricks.at(-1) ?? earlier.at(-1)?.tricks.at(-1);
  return kind === "play" && [lead, trick?.lead, trick?.reply].includes(card) && !players[seat].hand.includes(card);
}

/** Say what is left after discarding these cards, or what calling them would say. @type {(play: Play, picked: Card[]) => string} */
export function describeChoice(play, picked) {
  if (play.legal.call) return gettext("You call: %(held)s", { held: sayHand(picked, [play.legal.call]) });
  if (findStep(play) !== "exchange") return "";
  const held = sayHand(play.players[play.seat].hand.filter((card) => !picked.includes(card)));
  return picked.length ? gettext("You keep: %(held)s", { held }) : gettext("You hold: %(held)s", { held });
}

/** @type {(view: View, opponent: string) => string} */
export function findPrompt({ play, paused }, name) {
  const { legal } = play;
  if (paused) return gettext("Play is paused for a director");
  if (legal.exchange) {
    const { least, most } = legal.exchange;
    if (least === most) return ngettext("Discard %(count)s card", "Discard %(count)s cards", most);
    return gettext("Discard %(least)s to %(most)s cards", { least, most });
  }
  if (legal.call) return CALL_PROMPTS[findPartKey(legal.call)];
  if (legal.play.length) return play.lead ? gettext("Your turn to play") : gettext("Your lead");
  if (legal.pique) return gettext("You have earned a pique");
  if (play.turn === null) return gettext("Play has stopped");
  if (play.phase === "exchange") return gettext("%(name)s is discarding…", { name });
  return PARTS.some((part) => part === play.phase) ? gettext("%(name)s is calling…", { name }) : gettext("%(name)s is to play…", { name });
}

/** Explain the step in hand to a newcomer. @param {Play} play */
export function findHint({ legal, phase, lead, leader, seat }) {
  if (legal.blank) return gettext("You hold no jack, queen or king. Declaring that is worth 10, but shows your hand.");
  if (phase === "exchange") return gettext("You draw as many as you discard. Keep your longest suit, runs of three, and sets of tens or higher.");
  if (legal.call) return gettext("Only the better holding scores. Call it all, or tap cards to keep them secret.");
  if (legal.pique) return gettext("You reached 30 before your opponent scored. It counts only if you declare it.");
  if (phase !== "tricks") return gettext("Each of you calls a suit, sequences and sets. Only the better holding scores.");
  if (lead && leader !== seat) return gettext("Follow suit if you can. The higher card of the suit led wins; there are no trumps.");
  if (phrasebook.rules.every_lead_scores) return gettext("Every lead scores 1, and so does winning the other's lead. Most tricks scores 10.");
  return gettext("Leading a ten or higher scores 1, and so does winning a trick. Most tricks scores 10.");
}
