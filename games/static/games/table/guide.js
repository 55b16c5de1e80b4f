/** @import { Card, Child, View } from "./types.js" */

/** @type {(view: View) => Child} */
export const drawGuide = () => null;

/** @type {(pick: (cards: Card[]) => void, draw: () => void) => void} */
export const listenToGuide = () => {};
