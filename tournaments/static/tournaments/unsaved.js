// Slips and names that are not saved outlast the desk's page, even if the browser is closed.

/**
 * Draw again what a list held when it was left, and from now on store each child's `data-kept`.
 * @param {HTMLElement} list
 * @param {(kept: string) => Element} draw Adds one child to the list.
 */
export function keepUnsaved(list, draw) {
  const name = `${list.id} ${document.getElementById("next").dataset.tournament}`;
  /** @returns {string[]} */
  const read = () => JSON.parse(localStorage.getItem(name) ?? "[]");
  let own = read();
  for (const kept of own) showNote(draw(kept), "left-unsaved");
  const store = () => {
    // Another tab may have stored some of its own since.
    const others = read().filter((kept) => !own.includes(kept));
    own = [...list.children].map((each) => each.getAttribute("data-kept"));
    if (others.length || own.length) localStorage.setItem(name, JSON.stringify([...others, ...own]));
    else localStorage.removeItem(name);
  };
  new MutationObserver(store).observe(list, { childList: true, subtree: true, attributeFilter: ["data-kept"] });
}

/** Say why a slip or a name is not saved. @param {Element} item @param {string} id That of the note's template. */
export function showNote(item, id) {
  const note = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  item.querySelector(".refusal").replaceChildren(note.content.cloneNode(true));
}
