// Runs the live table: redraws it in place, speaks what is new, and makes the moves that need no choice.

import { setClocks, timeLeft } from "./clocks.js";
import { focusHand, showChoice, usesKeyboard } from "./hand.js";
import { morph } from "./morph.js";

const HURRY_MS = 120000; // With less than this on the clock, forced moves speed up.

const table = document.getElementById("table");
const story = () => [...document.querySelectorAll("#story li")];
const identify = (line) => `${line.dataset.said} ${line.textContent}`;

let told = new Set(story().map(identify));
let forcedMove;

function speak() {
  const announcer = document.getElementById("announcer");
  const news = story().filter((line) => !told.has(identify(line)));
  told = new Set(story().map(identify));
  if (!news.length) return;
  announcer.appendChild(document.createElement("p")).textContent = news.map((line) => line.textContent).join(" ");
  if (announcer.children.length > 20) announcer.firstChild.remove();
}

function wants(preference) {
  return localStorage.getItem(`table-${preference}`) !== "off";
}

function applyPreferences() {
  for (const box of table.querySelectorAll("[data-preference]")) box.checked = wants(box.dataset.preference);
  document.body.classList.toggle("no-hints", !wants("hints"));
}

// A fixed pause would tell the opponent that there was no choice, so it varies as a person's does:
// mostly a second or two, now and then much longer.
function thinkingTime() {
  const clock = table.querySelector(".near .clock");
  const pause = 700 + ((-1000 * Math.log(1 - Math.random())) % 6000);
  return pause * (clock ? Math.min(timeLeft(clock) / HURRY_MS, 1) : 1);
}

function moveIfForced() {
  const form = wants("forced") ? table.querySelector("#move[data-forced]") : null;
  if (form === forcedMove?.form) return;
  clearTimeout(forcedMove?.timer);
  const move = () => ((forcedMove = undefined), form.requestSubmit());
  forcedMove = form ? { form, timer: setTimeout(move, thinkingTime()) } : undefined;
}

function sitDown() {
  const form = document.getElementById("sit");
  if (!form) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  form.elements.entropy.value = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if ("atOnce" in form.dataset && !document.hidden) form.requestSubmit();
}

function settle() {
  // Not the table itself: htmx would set it up afresh, and forget a redraw that it has queued.
  for (const part of table.children) htmx.process(part);
  applyPreferences();
  setClocks();
  showChoice();
  moveIfForced();
  sitDown();
}

table.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== table) return;
  detail.shouldSwap = false;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const fresh = page.getElementById("table");
  // Answers can overtake each other, and the number only rises. Sitting down and resigning leave it as it
  // is, so the answer to a form that brings no higher number may be the older: look again.
  const ahead = fresh?.dataset.number - table.dataset.number;
  if (!fresh || ahead < 0) return;
  if (!ahead && detail.requestConfig.verb === "post" && !detail.isError) {
    return void table.dispatchEvent(new Event("changed"));
  }
  morph(table, fresh);
  document.title = page.title;
  settle();
  speak();
  if (usesKeyboard() && document.activeElement === document.body) focusHand();
});

table.addEventListener("change", ({ target }) => {
  if (!target.dataset.preference) return;
  localStorage.setItem(`table-${target.dataset.preference}`, target.checked ? "on" : "off");
  applyPreferences();
  moveIfForced();
});

settle();
