// Passes on a challenge's link. The clipboard's own API needs HTTPS, which a hall's laptop lacks.

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("#copy-link");
  if (!(button instanceof HTMLElement)) return;
  /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
