// What this browser remembers. A browser may refuse to store anything, and the table must work all the same.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(`table-${key}`);
  } catch {
    return null;
  }
}

/** Keep some text, or with null forget it. @type {(key: string, text: string) => void} */
export function keep(key, text) {
  try {
    if (text === null) localStorage.removeItem(`table-${key}`);
    else localStorage.setItem(`table-${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** Make 128 random bits, in hexadecimal. */
export const makeRandom = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
