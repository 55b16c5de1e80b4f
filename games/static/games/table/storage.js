// What this browser remembers. A browser may refuse to store anything, and the table must work all the same.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Place The second is forgotten with its tab. */

/** @type {(key: string, place?: Place) => string} */
export function recall(key, place = "localStorage") {
  try {
    return unsaved.has(key) ? unsaved.get(key) : window[place].getItem(`table-${key}`);
  } catch {
    return null;
  }
}

/** Keep some text, or with null forget it. @type {(key: string, text: string, place?: Place) => void} */
export function keep(key, text, place = "localStorage") {
  try {
    if (text === null) window[place].removeItem(`table-${key}`);
    else window[place].setItem(`table-${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** Make 128 random bits, in hexadecimal. */
export const makeRandom = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
