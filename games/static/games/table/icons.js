// Line drawings for buttons, in a box of 24 by 24.

import { h } from "./dom.js";

export const BACK = "M15 5l-7 7l7 7";
export const SHEET = "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3";
export const FLAG = "M6 21V4c5-3 7 3 13 0v9c-6 3-8-3-13 0";
export const SLIDERS = "M4 7h8m4 0h4M4 17h3m4 0h9M12 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0";

/** @param {string} d */
export const drawIcon = (d) => h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d }));
