// The keypad. Typing never waits and never answers a question: each slip joins a queue, and one that is not
// saved stays in view until the organiser turns to it.

import { keepUnsaved, showNote } from "./unsaved.js";

const panel = /** @type {HTMLElement} */ (document.getElementById("keypad"));
const slips = /** @type {HTMLElement} */ (document.getElementById("slips"));
const keypad = /** @type {HTMLFormElement} */ (panel.querySelector("form"));
const keys = inputsOf(keypad);

/** @typedef {{round: string, seen: string, names: string[], game: string, turned?: boolean}} Match */

const LOOKUP_MS = 10000;

/**
 * The match whose names the keypad shows. It is fixed as its table is typed, so that a score cannot land on
 * players who were seated there meanwhile.
 * @type {Match | null | undefined}
 */
let chosen;
/** The request for a typed table that is not on the page. @type {Promise<Match | null | undefined> | undefined} */
let lookup;
/** Keeps slips in the order typed while some wait for their names. */
let sending = Promise.resolve();

/** @param {HTMLFormElement} form */
function inputsOf(form) {
  return /** @type {Record<string, HTMLInputElement>} */ (/** @type {unknown} */ (form.elements));
}

/** @returns {HTMLElement | null} */
const typedRow = (table = keys.table.value) => document.querySelector(`#round [data-table="${Number(table)}"]`);

/** Where to ask who is at a table. Only a large event has such an address. @param {string} table */
function lookupUrl(table) {
  const address = document.querySelector("#round [data-lookup]")?.getAttribute("data-lookup");
  return /^\d+$/.test(table) ? address?.replace(/0(?=\/names\/$)/, table) : undefined;
}

/** @returns {Match | null} */
function readMatch(row = typedRow()) {
  if (!row) return null;
  const names = [...row.querySelectorAll("[data-name]")].map((name) => name.textContent);
  return { round: row.dataset.round, seen: row.dataset.seen, names, game: row.dataset.game, turned: "turned" in row.dataset };
}

/**
 * @param {string} url
 * @returns {Promise<Match | null | undefined>} null if there is no such table; undefined if there is no answer.
 */
const fetchMatch = (url) =>
  fetch(url, { signal: AbortSignal.timeout(LOOKUP_MS) })
    .then((response) => response.json())
    .catch(/** @returns {undefined} */ () => undefined);

/** Show the typed table's names. Once they are shown, they give way only to the same players' match. */
async function findTyped() {
  const url = !typedRow() && lookupUrl(keys.table.value);
  const asked = (lookup = url ? fetchMatch(url) : undefined);
  const now = asked ? await asked : readMatch();
  if (lookup === asked) choose(!chosen || isSameMatch(now, chosen) ? now : chosen);
}

/** @param {typeof chosen} match */
function choose(match) {
  chosen = match;
  document.querySelector("#round .chosen")?.classList.remove("chosen");
  if (match && match.seen === typedRow()?.dataset.seen) typedRow().classList.add("chosen");
  keypad.querySelectorAll("[data-seat]").forEach((label, seat) => {
    label.textContent = match?.names[seat] ?? label.getAttribute("data-blank");
  });
  keypad.querySelector("output").textContent = match?.game ? `${match.game}.` : "";
  keys.table.setCustomValidity(match === null && keys.table.value ? panel.dataset.unknown : "");
}

function startAgain() {
  keypad.reset();
  lookup = undefined;
  choose(undefined);
  keys.table.focus();
}

function queueSlip() {
  const typed = { table: keys.table.value, first: keys.first.value, second: keys.second.value };
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const [match, asked] = [chosen, lookup];
  const { send } = addSlip({ typed, key, match, url: lookupUrl(typed.table) });
  sending = sending.then(async () => send(match ?? (await asked)));
}

/** @param {{typed: {table: string, first: string, second: string}, key: string, match: typeof chosen, url?: string}} kept */
function addSlip({ typed, key, match, url }) {
  const slip = /** @type {Element} */ (panel.querySelector("template").content.firstElementChild.cloneNode(true));
  const form = slip.querySelector("form");
  for (const [name, value] of Object.entries({ ...typed, round: "", seen: "", key })) {
    form.prepend(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }

  function fillIn() {
    const [one, other] = match?.names ?? ["…", "…"];
    const label = form.querySelector("[data-typed]");
    /** @type {Record<string, string>} */
    const words = { ...typed, one, other };
    label.textContent = label.getAttribute("data-typed").replace(/{(\w+)}/g, (_, name) => words[name]);
    slip.setAttribute("data-kept", JSON.stringify({ typed, key, match, url }));
    if (!match) return;
    [inputsOf(form).round.value, inputsOf(form).seen.value] = [match.round, match.seen];
    // Scores are typed in the order of the teams, which on every second board is not that of the seats.
    [inputsOf(form).first.value, inputsOf(form).second.value] = match.turned ? [typed.second, typed.first] : [typed.first, typed.second];
  }

  /** Send the slip for this match, or say why it has none. @param {typeof chosen} found */
  function send(found) {
    match = found;
    if (!match) return showNote(slip, match === null ? "no-table" : "no-answer");
    fillIn();
    form.requestSubmit();
  }

  // The organiser has been shown what changed, so the slip can go again, but only to the players it was typed for.
  form.querySelector("[data-again]").addEventListener("click", async (event) => {
    if (match && !form.querySelector("[data-code=changed]")) return;
    event.preventDefault();
    // Its round may no longer be the one on the page.
    const own = match ? panel.dataset.names.replace("/0/tables/0/", `/${match.round}/tables/${typed.table}/`) : url;
    const now = own ? await fetchMatch(own) : readMatch(typedRow(typed.table));
    send(!match || isSameMatch(now, match) ? now : match);
  });
  fillIn();
  slips.append(slip);
  htmx.process(slip);
  return { slip, send };
}

/** @param {typeof chosen} one @param {typeof chosen} other */
const isSameMatch = (one, other) => one && other && one.round === other.round && String(one.names) === String(other.names);

/** @param {Element} slip */
function dismiss(slip) {
  if (slip.contains(document.activeElement)) keys.table.focus();
  slip.remove();
}

// It takes the focus while there are results to type, except on a phone, where that would bring up the keyboard.
function offer() {
  const idle = document.activeElement === document.body && matchMedia("(hover: hover)").matches;
  if (idle && document.querySelector("#round [data-open]")) keys.table.focus({ preventScroll: true });
}

keys.table.addEventListener("input", () => {
  choose(undefined);
  findTyped();
});

keypad.addEventListener("submit", (event) => {
  event.preventDefault();
  queueSlip();
  startAgain();
});

keypad.addEventListener("keydown", (event) => {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const next = { table: keys.first, first: keys.second }[box.name];
  const question = slips.querySelector("[data-code]")?.closest("li");
  if (event.key === "Escape") {
    startAgain();
  } else if (event.key === "Enter" && next) {
    event.preventDefault();
    if (!box.reportValidity()) return;
    next.select();
    next.focus();
  } else if (event.key === "Tab" && !event.shiftKey && box === keys.table && !box.value && question) {
    event.preventDefault();
    /** @type {NodeListOf<HTMLElement>} */
    const controls = question.querySelectorAll("input, button");
    [...controls].find((control) => control.offsetParent)?.focus();
  }
});

slips.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("[data-drop]")) dismiss(target.closest("li"));
});
slips.addEventListener("keydown", ({ key }) => key === "Escape" && keys.table.focus());
slips.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  // Later, so that htmx can still find the queue from this slip.
  if (detail.xhr.status === 200) queueMicrotask(() => dismiss(/** @type {Element} */ (target).closest("li")));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (/** @type {Element} */ (target).id !== "next") return;
  findTyped();
  offer();
});

keepUnsaved(slips, (kept) => addSlip(JSON.parse(kept)).slip);
offer();
