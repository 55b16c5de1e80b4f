// Picking cards. A mouse plays a card with one click; a finger picks it first, and plays it with a second tap.

const form = () => document.getElementById("move");
const inputs = () => [...document.querySelectorAll("#move .slot input:enabled")];
const picked = () => inputs().filter((input) => input.checked);

let pointer, pickedBefore, weighing;

function isComplete() {
  const { step, least, most } = form().dataset;
  const count = picked().length;
  return step === "exchange" ? count >= least && count <= most : step === "call" || (step === "play" && count === 1);
}

export function showChoice() {
  if (!form()) return;
  document.querySelector("#confirm[form]")?.setAttribute("aria-disabled", !isComplete());
  const count = document.getElementById("count");
  if (count) count.textContent = picked().length || "";
}

export function focusHand() {
  const card = picked().find((input) => input.type === "radio") ?? inputs()[0];
  (card ?? document.querySelector("#confirm, #verdict"))?.focus();
}

async function weigh() {
  const line = document.getElementById("holds");
  if (!line) return;
  weighing?.abort();
  const { signal } = (weighing = new AbortController());
  try {
    const response = await fetch(form().dataset.weigh, { method: "POST", body: new FormData(form()), signal });
    line.textContent = response.ok && !response.redirected ? await response.text() : "";
  } catch {
    if (!signal.aborted) line.textContent = "";
  }
}

document.addEventListener("pointerdown", (event) => ([pointer, pickedBefore] = [event.pointerType, picked()[0]]));

document.addEventListener("click", (event) => {
  // Arrow keys click too, with no count of clicks. A double click must not play a second card.
  if (!event.target.matches("#move [type=radio]") || !event.detail) return;
  if (pointer === "mouse" ? event.detail === 1 : event.target === pickedBefore) form().requestSubmit();
});

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#move")) return;
  showChoice();
  weigh();
});

document.addEventListener("keydown", (event) => {
  pointer = "keyboard";
  if (!event.target.matches("#move input")) return;
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (event.key === "Enter") {
    event.preventDefault();
    if (event.repeat) return;
    if (event.target.type === "radio") event.target.checked = true;
    form().requestSubmit();
  } else if (step && event.target.type === "checkbox") {
    event.preventDefault();
    const cards = inputs();
    cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
  }
});

document.addEventListener("htmx:confirm", (event) => {
  if (event.target === form() && !isComplete()) event.preventDefault();
});

export const usesKeyboard = () => pointer === "keyboard";
