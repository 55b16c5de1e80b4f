// The settings that each browser keeps. The page's dialog has a box for each, ticked if it is on at first.

import { keep, recall } from "./storage.js";

/** @type {NodeListOf<HTMLInputElement>} */
const boxes = document.querySelectorAll("[data-setting]");

/** @param {"hints" | "one-tap" | "sounds" | "vibration"} setting */
export function wants(setting) {
  const box = [...boxes].find((each) => each.dataset.setting === setting);
  // The bell rings on pages that have no boxes.
  return box ? box.checked : ["sounds", "vibration"].includes(setting) && recall(setting) !== "off";
}

for (const box of boxes) {
  const kept = recall(box.dataset.setting);
  box.checked = kept ? kept === "on" : box.defaultChecked;
  box.addEventListener("change", () => keep(box.dataset.setting, box.checked ? "on" : "off"));
  if (box.dataset.setting === "vibration") box.closest("label").hidden = !navigator.vibrate;
}
