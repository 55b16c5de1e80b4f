// The keypad. Typing never waits and never answers a question: each slip joins a queue, and one that is not
// saved stays in view until the organiser turns to it.

const panel = /** @type {HTMLElement} */ (document.getElementById("keypad"));
const slips = /** @type {HTMLElement} */ (document.getElementById("slips"));
const keypad = /** @type {HTMLFormElement} */ (panel.querySelector("form"));
const keys = keypad.elements;

/**
 * The match whose names the keypad shows. It is fixed as its table is typed, so that a score cannot land on
 * players who were seated there meanwhile.
 * @type {{round: string, seen: string, names: string[], game: string} | undefined}
 */
let chosen;

/** @returns {HTMLElement | null} */
const typedRow = (table = keys.table.value) => document.querySelector(`#round [data-table="${Number(table)}"]`);

function readMatch(row = typedRow()) {
  if (!row) return undefined;
  const names = [...row.querySelectorAll("[data-name]")].map((name) => name.textContent);
  return { round: row.dataset.round, seen: row.dataset.seen, names, game: row.dataset.game ?? "" };
}

/** @param {typeof chosen} match */
function choose(match) {
  chosen = match;
  document.querySelector("#round .chosen")?.classList.remove("chosen");
  if (match && match.seen === typedRow()?.dataset.seen) typedRow().classList.add("chosen");
  keypad.querySelectorAll("[data-seat]").forEach((label, seat) => {
    label.textContent = match?.names[seat] ?? label.dataset.blank;
  });
  keypad.querySelector("output").textContent = match?.game ? `${match.game}.` : "";
  keys.table.setCustomValidity(match || !keys.table.value ? "" : panel.dataset.unknown);
}

function startAgain() {
  keypad.reset();
  choose(undefined);
  keys.table.focus();
}

function queueSlip() {
  const typed = Object.fromEntries(new FormData(keypad));
  const slip = panel.querySelector("template").content.firstElementChild.cloneNode(true);
  const form = slip.querySelector("form");
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (const [name, value] of Object.entries({ ...typed, round: chosen.round, seen: chosen.seen, key })) {
    form.prepend(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  const words = { ...typed, one: chosen.names[0], other: chosen.names[1] };
  const label = form.querySelector("[data-typed]");
  label.textContent = label.dataset.typed.replace(/{(\w+)}/g, (_, name) => words[name]);
  // She has been shown what changed, so the slip can go again, but only to the players it was typed for.
  const match = chosen;
  form.querySelector("[data-again]").addEventListener("click", () => {
    const now = readMatch(typedRow(typed.table));
    if (form.querySelector("[data-code=changed]") && isSameMatch(now, match)) form.elements.seen.value = now.seen;
  });
  slips.append(slip);
  htmx.process(slip);
  form.requestSubmit();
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

keys.table.addEventListener("input", () => choose(readMatch()));

keypad.addEventListener("submit", (event) => {
  event.preventDefault();
  queueSlip();
  startAgain();
});

keypad.addEventListener("keydown", (event) => {
  const next = { table: keys.first, first: keys.second }[event.target.name];
  const question = slips.querySelector("[data-code]")?.closest("li");
  if (event.key === "Escape") {
    startAgain();
  } else if (event.key === "Enter" && next) {
    event.preventDefault();
    if (event.target.reportValidity()) next.select(), next.focus();
  } else if (event.key === "Tab" && !event.shiftKey && event.target === keys.table && !keys.table.value && question) {
    event.preventDefault();
    [...question.querySelectorAll("input, button")].find((control) => control.offsetParent)?.focus();
  }
});

slips.addEventListener("click", ({ target }) => target.matches("[data-drop]") && dismiss(target.closest("li")));
slips.addEventListener("keydown", ({ key }) => key === "Escape" && keys.table.focus());
slips.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  // Later, so that htmx can still find the queue from this slip.
  if (detail.xhr.status === 200) queueMicrotask(() => dismiss(target.closest("li")));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "next") return;
  const now = readMatch();
  choose(isSameMatch(now, chosen) || !chosen ? now : chosen);
  offer();
});

offer();
