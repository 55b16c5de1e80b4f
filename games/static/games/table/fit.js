// Keeps the table within the screen. The seats, the hand and the buttons always keep their room; when the middle
// has too little, felt.css gives up more at each level of `data-tight`, and then the middle scrolls.
// Where even that leaves too little, as with large text, the table grows and the page scrolls instead.

import { byId } from "./dom.js";

const LEVELS = ["board", "cards", "hint", "scroll", "grow"];
const LEAST_MIDDLE_REM = 9;

let level = 0;
let fittedStage = "";

/**
 * @param {HTMLElement} felt
 * @param {string} stage Within one stage the table only tightens, so that nothing jumps to and fro.
 */
export function fit(felt, stage) {
  const middle = felt.querySelector(".middle");
  if (!middle) return;
  if (stage !== fittedStage) [level, fittedStage] = [0, stage];
  // Not `scrollHeight`, which counts cards that are in flight.
  const parts = /** @type {HTMLElement[]} */ ([...middle.children]);
  const overflows = () => parts.some((part) => part.offsetTop + part.offsetHeight > middle.clientHeight + 1);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const scrolls = () => LEVELS[level - 1] === "scroll" && middle.clientHeight >= LEAST_MIDDLE_REM * rem;
  for (;;) {
    felt.dataset.tight = LEVELS.slice(0, level).join(" ");
    if (level === LEVELS.length || scrolls() || !overflows()) break;
    level++;
  }
  if (LEVELS[level - 1] === "scroll") middle.setAttribute("tabindex", "0");
}

function refit() {
  const felt = byId("felt");
  if (!felt) return;
  felt.style.setProperty("--above", `${Math.ceil(felt.parentElement.getBoundingClientRect().top + scrollY)}px`);
  level = 0;
  fit(felt, fittedStage);
}

addEventListener("resize", refit);
refit();
