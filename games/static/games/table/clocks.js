// Counts the clocks down between views. The server alone decides when time is up.

/** @import { Clock } from "./types.js" */
import { h } from "./dom.js";
import { gettext } from "./words.js";

const SHORT_MS = 20000;

/** @param {Clock} clock */
const timeLeft = ({ ms, readAt }) => Math.max(0, ms - (readAt ? performance.now() - readAt : 0));

/** @param {number} ms */
function showTime(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
  if (hours >= 24) return gettext("%(days)sd %(hours)sh", { days: Math.floor(hours / 24), hours: hours % 24 });
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** @param {Clock} clock */
export function drawClock(clock) {
  const left = timeLeft(clock);
  return h("span.clock", { class: left < SHORT_MS && "short", role: "timer", "data-ms": clock.ms, "data-read-at": clock.readAt }, showTime(left));
}

setInterval(() => {
  /** @type {HTMLElement} */
  const running = document.querySelector(".clock[data-read-at]");
  if (!running) return;
  const left = timeLeft({ ms: Number(running.dataset.ms), readAt: Number(running.dataset.readAt) });
  if (running.textContent !== showTime(left)) running.textContent = showTime(left); // Even the same text would be painted again.
  running.classList.toggle("short", left < SHORT_MS);
}, 200);
