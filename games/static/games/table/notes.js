// The parts of the page that the server words: disputes, rulings, the result and the ratings. They seldom change,
// so a push only says that they have, and the page is then fetched again.

import { byId, fill } from "./dom.js";

const RETRY_MS = 2000;

let latest = 0;

/** Copy one of the parts that lie on the baize. @param {"home" | "leave" | "flag" | "notice" | "verdict"} name */
export function copyPart(name) {
  const parts = /** @type {HTMLTemplateElement} */ (byId("parts"));
  const part = parts.content.querySelector(`[data-part="${name}"]`);
  return part && document.importNode(part, true);
}

/** @type {(done: () => void) => Promise<void>} */
export async function refreshNotes(done) {
  const request = ++latest;
  const text = await fetch(location.pathname, { headers: { "X-Redraw": "1" } })
    .then((answer) => (answer.status >= 500 || answer.status === 429 ? null : answer.text()))
    .catch(() => /** @type {string} */ (null));
  if (request !== latest) return;
  if (text === null) return void setTimeout(() => refreshNotes(done), RETRY_MS);
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("parts")) return; // The reader is shut out, and the socket will say so.
  byId("parts").replaceWith(page.getElementById("parts"));
  for (const id of ["disputes", "rating", "seal"]) fill(byId(id), [...page.getElementById(id).children]);
  done();
}
