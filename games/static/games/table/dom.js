// Making elements, and bringing those on the page into line with fresh ones.

/** @import { Child } from "./types.js" */

const SVG_TAGS = new Set(["svg", "use", "text", "g", "path", "rect", "circle"]);

/**
 * Make an element. Text is always text. An attribute or a child that is false, null or undefined is left out.
 * @param {string} selector A tag with any classes, as in "p.caption".
 * @param {Record<string, string | number | boolean>} [attributes] `class` adds to the selector's.
 * @param {...Child} children
 * @returns {Element}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const all = { ...attributes, class: [...classes, attributes.class].filter(Boolean).join(" ") || null };
  for (const [name, value] of Object.entries(all)) {
    if (isGiven(value)) element.setAttribute(name, /** @type {unknown} */ (value) === true ? "" : String(value));
  }
  element.append(...flatten(children));
  return element;
}

/** @param {unknown} value */
const isGiven = (value) => value !== false && value !== null && value !== undefined;

/** @type {(child: Child) => (Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return isGiven(child) && child !== "" ? [child instanceof Node ? child : String(child)] : [];
}

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/**
 * Give an element these children. Nodes are kept where they can be, so that focus, open sheets and running
 * animations survive. A node is replaced when its tag, first class, id or `data-key` changes.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  morphChildren(parent, h("div", {}, children));
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.id} ${node.getAttribute("data-key")}`;
}

/** @type {(node: Node, fresh: Node) => void} */
function morph(node, fresh) {
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  if (node instanceof HTMLInputElement) node.checked = fresh.hasAttribute("checked");
  morphChildren(node, fresh);
}

/** @type {(parent: Element, fresh: Element) => void} */
function morphChildren(parent, fresh) {
  const spare = new Map([...parent.childNodes].map((node) => [node, keyOf(node)]));
  const pairs = [...fresh.childNodes].map((wanted) => {
    const key = keyOf(wanted);
    const kept = [...spare.keys()].find((node) => spare.get(node) === key);
    spare.delete(kept);
    return [kept, wanted];
  });
  for (const node of spare.keys()) node.remove();

  // Moving an element would take its focus and restart its animation, so text moves round the elements.
  /** @type {Node} */
  let previous = null;
  for (const [kept, wanted] of pairs) {
    const node = kept ?? wanted;
    const inOrder = !previous || previous.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!kept || !inOrder || !(node instanceof Element)) {
      const next = previous ? previous.nextSibling : parent.firstChild;
      if (next !== node) parent.insertBefore(node, next);
    }
    if (kept) morph(kept, wanted);
    previous = node;
  }
}
