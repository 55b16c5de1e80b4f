// Hides each field that does not apply with the answers so far, unless it has an error. See core/conditions.py.

/** @type {WeakSet<HTMLInputElement>} */
const leftOut = new WeakSet();

function hideUnusedFields() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const inputs = document.querySelectorAll("[data-only-when]");
  for (const input of inputs) {
    /** @type {[string, string[]][]} */
    const conditions = Object.entries(JSON.parse(input.dataset.onlyWhen));
    /** @param {string} name */
    const answer = (name) => /** @type {HTMLInputElement} */ (input.form.elements.namedItem(name)).value;
    const applies = conditions.every(([name, values]) => values.includes(answer(name)));
    /** @type {HTMLElement} */
    const field = input.closest(".field");
    field.hidden = !applies && !field.classList.contains("invalid");
    // A browser refuses a form with a bad value, and cannot say so if the field is hidden. A disabled one is left out.
    if (leftOut.delete(input)) input.disabled = false;
    if (field.hidden && input.willValidate && !input.validity.valid) {
      input.disabled = true;
      leftOut.add(input);
    }
  }
}

hideUnusedFields();
// A browser restores the answers after Back without a change event.
for (const event of ["change", "pageshow", "htmx:load"]) addEventListener(event, hideUnusedFields);
