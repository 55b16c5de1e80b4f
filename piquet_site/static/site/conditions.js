// Hides each field that does not apply with the answers so far, unless it has an error. See core/conditions.py.

function hideUnusedFields() {
  for (const input of document.querySelectorAll("[data-only-when]")) {
    const conditions = Object.entries(JSON.parse(input.dataset.onlyWhen));
    const applies = conditions.every(([name, values]) => values.includes(input.form.elements[name].value));
    const field = input.closest(".field");
    field.hidden = !applies && !field.classList.contains("invalid");
  }
}

hideUnusedFields();
// A browser restores the answers after Back without a change event.
for (const event of ["change", "pageshow", "htmx:load"]) addEventListener(event, hideUnusedFields);
