// Picking cards. A mouse plays a card with one click; a finger picks it first, and plays it with a second tap.

/** @import { Card } from "./types.js" */
import { wants } from "./settings.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const inputs = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(".slot input:enabled")]);
const findChecked = () => inputs().filter((input) => input.checked);

/** @param {Event} event */
const findInput = ({ target }) => (target instanceof HTMLInputElement && target.matches(".slot input") ? target : null);

const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [400, 30];

let pointer = "";
/** @type {PointerEvent} */
let press;
/** The last press that made a move. @type {PointerEvent} */
let movingPress;
let isRepeat = false;

/** Whether the press in hand may make a move. The club can answer between the halves of a double tap. */
export function claimPress() {
  if (pointer === "keyboard") return true;
  movingPress = press;
  return !isRepeat;
}

/** @param {PointerEvent} event */
function notePress(event) {
  const isNear = press && Math.hypot(event.x - press.x, event.y - press.y) < DOUBLE_TAP_PIXELS;
  isRepeat = isNear && press === movingPress && event.timeStamp - press.timeStamp < DOUBLE_TAP_MS;
  [press, pointer] = [event, event.pointerType];
}

/** Give the focus back to a keyboard's user, when what had it has gone. */
export function restoreFocus() {
  const focused = document.activeElement;
  if (pointer !== "keyboard" || (focused !== document.body && !focused.matches(":disabled"))) return;
  const card = findChecked().find((input) => input.type === "radio") ?? inputs()[0];
  /** @type {HTMLElement} */ (card ?? document.querySelector("#confirm, #verdict"))?.focus();
}

/**
 * @param {(cards: Card[]) => void} pick
 * @param {() => void} confirm Makes the move that the picked cards come to.
 */
export function listenToHand(pick, confirm) {
  /** @type {HTMLInputElement} */
  let pickedBefore;
  const readPicked = () => pick(findChecked().map((input) => input.value));

  document.addEventListener("pointerdown", (event) => (notePress(event), (pickedBefore = findChecked()[0])));
  // The system counts a mouse's clicks, by its user's own setting. A screen reader's click has no count.
  document.addEventListener("click", ({ detail }) => (isRepeat &&= detail > (pointer === "mouse" ? 1 : 0)), true);
  document.addEventListener("change", (event) => findInput(event) && readPicked());

  document.addEventListener("click", (event) => {
    const input = findInput(event);
    // Arrow keys click too, with no count of clicks. A double click must not play a second card.
    if (input?.type !== "radio" || !event.detail) return;
    if (pointer === "mouse" ? event.detail > 1 : input !== pickedBefore && !wants("one-tap")) return;
    readPicked();
    confirm();
  });

  document.addEventListener("keydown", (event) => {
    pointer = "keyboard";
    const input = findInput(event);
    if (input && event.key === "Enter") {
      event.preventDefault();
      if (event.repeat) return;
      if (input.type === "radio") pick([input.value]);
      confirm();
    } else if (input?.type === "checkbox" && event.key in ARROWS) {
      event.preventDefault();
      const cards = inputs();
      cards.at((cards.indexOf(input) + ARROWS[event.key]) % cards.length).focus();
    }
  });
}
