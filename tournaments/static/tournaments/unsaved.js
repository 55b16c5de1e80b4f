// Slips and names that are not saved outlast a reload of the desk.

/**
 * Draw again what a list held before the reload, and from now on store each child's `data-kept`.
 * @param {HTMLElement} list
 * @param {(kept: string) => Element} draw Adds one child to the list.
 */
export function keepUnsaved(list, draw) {
  const name = `${list.id} ${document.getElementById("next").dataset.tournament}`;
  for (const kept of JSON.parse(sessionStorage.getItem(name) ?? "[]")) showNote(draw(kept), "left-unsaved");
  const store = () => sessionStorage.setItem(name, JSON.stringify([...list.children].map((each) => each.getAttribute("data-kept"))));
  new MutationObserver(store).observe(list, { childList: true, subtree: true, attributeFilter: ["data-kept"] });
}

/** Say why a slip or a name is not saved. @param {Element} item @param {string} id That of the note's template. */
export function showNote(item, id) {
  const note = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  item.querySelector(".refusal").replaceChildren(note.content.cloneNode(true));
}
