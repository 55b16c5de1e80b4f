// The settings that each browser keeps. The page's dialog has a box for each, ticked if it is on at first.

import { keep, recall } from "./storage.js";

/** @type {NodeListOf<HTMLInputElement>} */
const boxes = document.querySelectorAll("[data-setting]");

/** @param {"hints" | "one-tap" | "sounds" | "vibration"} setting */
export const wants = (setting) => [...boxes].some((box) => box.dataset.setting === setting && box.checked);

for (const box of boxes) {
  const kept = recall(box.dataset.setting);
  box.checked = kept ? kept === "on" : box.defaultChecked;
  box.addEventListener("change", () => keep(box.dataset.setting, box.checked ? "on" : "off"));
  if (box.dataset.setting === "vibration") box.closest("label").hidden = !navigator.vibrate;
}
