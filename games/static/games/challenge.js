// The page of one challenge.

// The table takes this page's place, or Back would lead straight to the table again.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const next = /** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("HX-Redirect");
  if (!next) return;
  event.preventDefault();
  location.replace(next);
});

// If that way of accepting fails, the plain form is sent, whose answer says why.
const form = /** @type {HTMLFormElement} */ (document.getElementById("accept"));
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(failure, () => form.submit());
}

// The clipboard's own API needs HTTPS, which a hall's laptop lacks.
document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("#copy-link");
  if (!(button instanceof HTMLElement)) return;
  /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
