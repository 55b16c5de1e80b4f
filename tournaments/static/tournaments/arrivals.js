// Names typed as players come in. The box is emptied at once, so that the next name cannot run into the last.

import { keepUnsaved } from "./unsaved.js";

const arrivals = /** @type {HTMLElement} */ (document.getElementById("arrivals"));
const entry = /** @type {HTMLFormElement} */ (document.querySelector(".walk-in > form"));
const template = /** @type {HTMLTemplateElement} */ (document.querySelector(".walk-in > template"));

/** @param {HTMLFormElement} form */
const nameBox = (form) => /** @type {HTMLInputElement} */ (form.elements.namedItem("name"));

/** @param {string} name */
function addArrival(name) {
  const form = /** @type {HTMLFormElement} */ (template.content.firstElementChild.cloneNode(true));
  nameBox(form).value = form.dataset.kept = name;
  form.addEventListener("input", () => (form.dataset.kept = nameBox(form).value));
  form.setAttribute("hx-sync", "#arrivals:queue all"); // A waiting list goes by order of arrival.
  arrivals.append(form);
  htmx.process(form);
  return form;
}

keepUnsaved(arrivals, addArrival);

entry.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = addArrival(nameBox(entry).value);
  entry.reset();
  form.requestSubmit();
});

arrivals.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.matches("[data-drop]")) target.form.remove();
});
arrivals.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  // Later, so that htmx can still find the queue from this form.
  if (detail.xhr.status === 200) queueMicrotask(() => /** @type {Element} */ (target).remove());
});
