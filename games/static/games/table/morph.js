// Brings an element into line with a fresh copy while keeping its nodes, so that focus, picked cards, typed text,
// open sheets and running animations all survive a redraw. A node whose data-key changes is replaced, and one
// marked data-keep belongs to the page's scripts until then.

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.getAttribute?.("id") ?? ""}`;

export function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!node.hasAttribute("data-keep")) {
    copyAttributes(node, fresh);
    morphChildren(node, fresh);
  }
}

function copyAttributes(node, fresh) {
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  const spare = new Set(parent.childNodes);
  const pairs = [...fresh.childNodes].map((wanted) => {
    const kept = [...spare].find((node) => keyOf(node) === keyOf(wanted));
    spare.delete(kept);
    return [kept, wanted];
  });
  spare.forEach((node) => node.remove());

  // Moving an element would take its focus and restart its animation, so text moves round the elements.
  let previous = null;
  for (const [kept, wanted] of pairs) {
    const node = kept ?? wanted;
    const inOrder = !previous || previous.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!kept || !inOrder || node.nodeType !== Node.ELEMENT_NODE) {
      const next = previous ? previous.nextSibling : parent.firstChild;
      if (next !== node) parent.insertBefore(node, next);
    }
    if (kept) morph(kept, wanted);
    previous = node;
  }
}
