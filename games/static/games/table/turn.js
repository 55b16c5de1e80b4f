// Draws a seated player's part of the table: the prompt, the buttons and the hand to pick from.

/** @import { Card, Child, Choice, Legal, Scene, View } from "./types.js" */
import { describeChoice, findChoice, findHint, findPrompt, findStep } from "./controls.js";
import { h } from "./dom.js";
import { drawHand } from "./seats.js";
import { wants } from "./settings.js";
import { gettext, pgettext, term } from "./words.js";

/**
 * @typedef {object} Turn
 * @property {Card[]} picked
 * @property {boolean} isSending A move has been made, and not yet answered.
 * @property {boolean} isDelayed It has waited long enough to be worth a word.
 * @property {string} refusal Why the last move was not made.
 */

/** Draw a button that makes a move. @type {(kind: string, choice: Choice, label: Child, more?: Record<string, string>) => Element} */
const drawOffer = (kind, choice, label, more) => h("button.button", { class: kind, "data-key": choice.kind, "data-move": JSON.stringify(choice), ...more }, label);

/** These do not use the turn. @param {Legal} legal */
function drawAsks({ proofs, turn_up_stock: mayTurnUp }) {
  const asks = proofs.map((part) => {
    const name = term(part);
    return drawOffer("small", { kind: "proof", part }, name, { "aria-label": gettext("Ask to see: %(part)s", { part: name }), "data-key": part });
  });
  if (!asks.length && !mayTurnUp) return null;
  return h(
    "div.offers",
    {},
    asks.length > 0 && [h("span.caption", { "aria-hidden": "true" }, gettext("Ask to see:")), asks],
    mayTurnUp && drawOffer("small", { kind: "turn-up" }, gettext("Turn up the talon")),
  );
}

/** @param {Legal} legal */
function drawBlankOffer({ blank_counts: counts }) {
  const options = counts.map((count) => h("option", { selected: count === counts.at(-1) }, count));
  return h(
    "div.offers",
    { "data-key": "blank" },
    drawOffer("go small", { kind: "blank" }, term("declare_blank")),
    counts.length > 0 && h("label", {}, gettext("To discard:"), " ", h("select", { id: "blank-count" }, options)),
  );
}

function drawPiqueOffer() {
  return h(
    "div.pique.offers",
    {},
    drawOffer("go", { kind: "pique" }, gettext("Declare pique: +30"), { id: "confirm" }),
    h("details", {}, h("summary", {}, gettext("Pass it")), drawOffer("small", { kind: "pass-pique" }, gettext("Yes, give up the 30 points"))),
  );
}

/** @type {(view: View, picked: Card[]) => Child} */
function drawConfirm({ play }, picked) {
  const step = findStep(play);
  if (step === "pique") return null;
  const exchange = picked.length ? gettext("Discard %(count)s", { count: picked.length }) : pgettext("cards", "Discard");
  const labels = { exchange, call: pgettext("a holding", "Call"), play: pgettext("a card", "Play"), wait: "" };
  return [
    play.legal.full_call.length > 0 && drawOffer("plain", { kind: "call", cards: [] }, gettext("Sink all")),
    h("button.button.go", { id: "confirm", "data-key": step, "data-do": "confirm", "aria-disabled": String(!findChoice(play, picked)) }, labels[step]),
  ];
}

/** @type {(scene: Scene, view: View, turn: Turn) => Element} */
export function drawTurn(scene, view, { picked, isSending, isDelayed, refusal }) {
  const { play, seat } = view;
  const { legal } = play;
  const step = isSending ? "wait" : findStep(play);
  const isMine = play.turn === seat && !isSending;
  const isOpen = (/** @type {Card} */ card) => step === "exchange" || step === "call" || (step === "play" && legal.play.includes(card));
  const type = step === "play" ? "radio" : "checkbox";

  /** @param {Card} card */
  const drawInput = (card) => h("input", { type, name: "card", value: card, checked: picked.includes(card), disabled: !isOpen(card), autocomplete: "off" });

  const holds = !isSending && !refusal && describeChoice(play, picked);
  const words = isDelayed
    ? [h("b.delayed", {}, gettext("Your move is waiting")), h("span", {}, gettext("It will be sent as soon as the club answers."))]
    : [
        h("b", {}, isSending ? "" : findPrompt(view, scene.names[1 - seat])),
        refusal && h("span.refusal", { role: "alert" }, refusal),
        step === "play" && !refusal && !wants("one-tap") && h("span.by-touch", {}, gettext("Tap a card, then tap it again.")),
        holds && h("span", { id: "holds", "aria-live": "polite" }, holds),
      ];
  return h(
    "div.turn",
    { id: "move", class: isMine && "mine", "data-step": step, "data-least": legal.exchange?.least, "data-sending": isSending },
    isMine && [drawAsks(legal), legal.blank && drawBlankOffer(legal), legal.pique && drawPiqueOffer()],
    h("div.prompt", {}, h("p", {}, words), isMine && drawConfirm(view, picked)),
    drawHand(scene, seat, drawInput),
    wants("hints") && h("p.advice.caption", {}, findHint(play)),
  );
}
