// The desk's dialogs and answers. What can be typed in lies outside the parts that are redrawn.

const ANSWER_MS = 8000;
const CLOCK_MS = 60000; // The expected finish moves with the time of day.
const IN_USE = ".sides button:active, .sides [hx-post].htmx-request:not(#keypad *, .walk-in *)";

const byId = (id) => document.getElementById(id);
const [answer, dialog] = [byId("answer"), byId("dialog")];
const redraw = () => byId("next").dispatchEvent(new Event("changed"));
/** @param {XMLHttpRequest} xhr */
const isRefusal = (xhr) => xhr.status >= 400 && xhr.responseText.includes("data-code=");
let fading, putOff;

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
  if (isRefusal(detail.xhr)) detail.shouldSwap = true;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog-body") dialog.showModal();
  const refused = target.querySelector(".refusal [data-code]") ?? (target.matches(".refusal") && target.firstElementChild);
  if (refused) showRefusal(refused.closest("form"));
  if (target === answer) {
    clearTimeout(fading);
    if (!answer.querySelector(".error")) fading = setTimeout(() => answer.replaceChildren(), ANSWER_MS);
  }
  if (target === answer || refused) redraw();
});

answer.addEventListener("click", () => answer.replaceChildren());

document.addEventListener("htmx:afterRequest", ({ target: form, detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "post" && xhr.status !== 200 && !isRefusal(xhr)) {
    (form.querySelector(".refusal") ?? answer).replaceChildren(byId("no-answer").content.cloneNode(true));
  }
  if (!form.matches("form") || xhr.status !== 200) return;
  form.querySelector(".refusal").replaceChildren();
  form.querySelector("[data-folded]")?.toggleAttribute("hidden", true);
  if (dialog.contains(form)) dialog.close();
  // The next name may already be on its way in.
  const box = form.closest(".walk-in")?.querySelector("[list]");
  if (box) box.value = box.value.replace(requestConfig.parameters.name, "");
});

// Other values are another question.
document.addEventListener("input", ({ target }) => {
  if (target.name !== "reason") target.form?.querySelector("[data-code=doubtful-totals], [data-code=has-consequences]")?.remove();
});

function showRefusal(form) {
  const note = form.querySelector("[data-code]");
  const reason = ["needs-reason", "has-result"].includes(note.dataset.code) && form.querySelector(".reason");
  if (reason) reason.hidden = false;
  // The next slip may be half typed, and must not be taken for an answer.
  if (form.closest("#slips") && !form.contains(document.activeElement) && document.activeElement !== document.body) return;
  // On the note, keys typed in haste do nothing: going on takes a deliberate Tab and Enter.
  (reason ? reason.querySelector("input") : note).focus();
}
