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

// A large event's search is kept in the address, from which every redraw is fetched.
byId("find")?.addEventListener("submit", (event) => event.preventDefault());
byId("find")?.addEventListener("input", ({ target }) => {
  const url = new URL(location.pathname + location.search, location.origin);
  url.searchParams.delete("page");
  url.searchParams.set("find", target.value);
  history.replaceState(null, "", url);
  redraw();
});
document.addEventListener("click", (event) => {
  if (!event.target.matches("[href='#find']")) return;
  event.preventDefault();
  byId("find").elements.find.focus();
});

// A click must not be lost to a redraw: new buttons work at once, and none is replaced while it is held down
// or waits for its answer.
htmx.config.defaultSettleDelay = 0;
for (const release of ["pointerup", "pointercancel", "keyup"]) {
  document.addEventListener(release, () => {
    if (putOff) redraw();
    putOff = false;
  });
}

// The second half of a double click would press whatever has taken the button's place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// Signing in again, in another tab, changes the token. Each redraw brings the current one.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = byId("next").dataset.csrf;
});

document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target.id === "next" && document.querySelector(IN_USE)) {
    [detail.shouldSwap, putOff] = [false, true];
  }
  // A refusal is an answer to show, not a failure.
  if (isRefusal(detail.xhr)) detail.shouldSwap = true;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog-body") openDialog();
  const refused = target.querySelector(".refusal [data-code]") ?? (target.matches(".refusal") && target.firstElementChild);
  if (refused) showRefusal(refused.closest("form"));
  if (target === answer) {
    clearTimeout(fading);
    fading = setTimeout(() => answer.querySelector(".success")?.remove(), ANSWER_MS);
  }
  if (target === answer || refused) redraw();
});

// A desk that has been signed out goes to sign-in, but not with anything that is still to be saved.
const hasUnsaved = () => document.querySelector("#slips li, #arrivals form");
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (hasUnsaved() && event.detail.xhr.getResponseHeader("HX-Refresh")) event.preventDefault();
});
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

answer.addEventListener("click", () => answer.replaceChildren());

document.addEventListener("htmx:afterRequest", ({ target: form, detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "post" && xhr.status !== 200 && !isRefusal(xhr)) {
    const note = byId(xhr.getResponseHeader("X-Signed-Out") ? "no-login" : "no-answer");
    (form.querySelector(".refusal") ?? answer).replaceChildren(note.content.cloneNode(true));
  }
  if (!form.matches("form") || xhr.status !== 200) return;
  form.querySelector(".refusal").replaceChildren();
  form.querySelector("[data-folded]")?.toggleAttribute("hidden", true);
  if (dialog.contains(form)) dialog.close();
});

// Other values are another question.
document.addEventListener("input", ({ target }) => {
  if (target.name !== "reason") target.form?.querySelector("[data-code=doubtful-totals], [data-code=has-consequences]")?.remove();
});

function openDialog() {
  dialog.showModal();
  // Enter, pressed once too often, must not withdraw a player or draw lots.
  if (document.activeElement.matches("button, summary, select")) Object.assign(byId("dialog-title"), { tabIndex: -1 }).focus();
}

function showRefusal(form) {
  const note = form.querySelector("[data-code]");
  const reason = ["needs-reason", "has-result"].includes(note.dataset.code) && form.querySelector(".reason");
  if (reason) reason.hidden = false;
  // The next slip or name may be half typed, and must not be taken for an answer.
  if (form.closest("#slips, #arrivals") && !form.contains(document.activeElement) && document.activeElement !== document.body) return;
  // On the note, keys typed in haste do nothing: going on takes a deliberate Tab and Enter.
  (reason ? reason.querySelector("input") : note).focus();
}
