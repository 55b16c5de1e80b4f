// The desk's dialogs, answers and keypad. What can be typed in lies outside the parts that are redrawn.

const ANSWER_MS = 8000;
const CLOCK_MS = 60000; // The expected finish moves with the time of day.
const IN_USE = ".sides button:active, .sides [hx-post].htmx-request:not(#keypad *, .walk-in *)";

const byId = (id) => document.getElementById(id);
const [answer, dialog, keypad] = [byId("answer"), byId("dialog"), byId("keypad").querySelector("form")];
const keys = keypad.elements;
const redraw = () => byId("next").dispatchEvent(new Event("changed"));
let fading, sent, putOff;

setInterval(redraw, CLOCK_MS);

// A click must not be lost to a redraw: new buttons work at once, and none is replaced while it is held down
// or waits for its answer.
htmx.config.defaultSettleDelay = 0;
for (const release of ["pointerup", "pointercancel", "keyup"]) {
  document.addEventListener(release, () => {
    if (putOff) redraw();
    putOff = false;
  });
}

document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target.id === "next" && document.querySelector(IN_USE)) {
    [detail.shouldSwap, putOff] = [false, true];
  }
  // A refusal is an answer to show, not a failure.
  if (detail.xhr.responseText.includes("data-code=")) detail.shouldSwap = true;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog-body") dialog.showModal();
  if (target.matches(".refusal")) showRefusal(target.closest("form"));
  if (target === answer) {
    clearTimeout(fading);
    fading = setTimeout(() => answer.replaceChildren(), ANSWER_MS);
    redraw();
  }
  if (target.id === "next") {
    nameSeats();
    offerKeypad();
  }
});

document.addEventListener("htmx:afterRequest", ({ target: form, detail }) => {
  if (!form.matches("form")) return;
  if (!detail.successful) return void (form === keypad && fill(sent));
  form.querySelector(".refusal").replaceChildren();
  form.querySelector("[data-folded]")?.toggleAttribute("hidden", true);
  if (dialog.contains(form)) dialog.close();
  // The next name may already be on its way in.
  const box = form.closest(".walk-in")?.querySelector("[list]");
  if (box) box.value = box.value.replace(detail.requestConfig.parameters.name, "");
});

// Other totals are another question.
document.addEventListener("input", ({ target }) => target.form?.querySelector("[data-code=doubtful-totals]")?.remove());

function showRefusal(form) {
  const note = form.querySelector("[data-code]");
  const reason = ["needs-reason", "has-result"].includes(note.dataset.code) && form.querySelector(".reason");
  if (reason) reason.hidden = false;
  // On the note, keys typed in haste do nothing: a doubtful score takes a deliberate Tab and Enter.
  (reason ? reason.querySelector("input") : note).focus();
}

// The keypad

const chosenRow = () => document.querySelector(`#round [data-table="${Number(keys.table.value)}"]`);

function nameSeats() {
  const row = chosenRow();
  document.querySelector("#round .chosen")?.classList.remove("chosen");
  if (row && row.dataset.round !== keys.round.value) return; // The names typed for are no longer on the page.
  row?.classList.add("chosen");
  const names = row?.querySelectorAll("[data-name]");
  keypad.querySelectorAll("[data-seat]").forEach((label, seat) => {
    label.textContent = names?.[seat].textContent ?? label.dataset.blank;
  });
}

// The game is fixed as its table is typed, so that a score cannot land in a round that started meanwhile.
function chooseTable() {
  const row = chosenRow();
  keys.round.value = row?.dataset.round ?? "";
  keys.game.value = row?.dataset.game ?? "";
  keys.reason.value = "";
  keys.table.setCustomValidity(row || !keys.table.value ? "" : byId("keypad").dataset.unknown);
  nameSeats();
}

function fill(values) {
  for (const name of ["round", "game", "table", "first", "second", "reason"]) keys[name].value = values[name] ?? "";
  keys.table.setCustomValidity("");
  nameSeats();
}

keys.table.addEventListener("input", chooseTable);

keypad.addEventListener("keydown", (event) => {
  const next = { table: keys.first, first: keys.second }[event.target.name];
  if (event.key === "Escape") {
    fill({});
    keypad.querySelector(".refusal").replaceChildren();
    keys.table.focus();
  } else if (event.key === "Enter" && next) {
    event.preventDefault();
    if (!event.target.reportValidity()) return;
    next.focus();
    next.select();
  }
});

// Ready for the next slip at once. If this one is refused, it comes back.
keypad.addEventListener("htmx:beforeSend", () => {
  sent = Object.fromEntries(new FormData(keypad));
  fill({});
  keys.table.focus();
});

// It takes the focus while there are results to type, except on a phone, where that would bring up the keyboard.
function offerKeypad() {
  if (!document.querySelector("#round [data-open]")) {
    if (!keys.table.value) keys.table.blur();
  } else if (document.activeElement === document.body && matchMedia("(hover: hover)").matches) {
    keys.table.focus({ preventScroll: true });
  }
}

offerKeypad();
