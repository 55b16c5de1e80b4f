// Sitting down before the first deal.

/** @import { View } from "./types.js" */
import { drawCard } from "./cards.js";
import { h } from "./dom.js";
import { chooseRandomness, noteRandomnessTaken } from "./fairness.js";
import { copyPart } from "./notes.js";
import { gettext } from "./words.js";

const RETRY_MS = 1500;
const TIMEOUT_MS = 8000;

let isSitting = false;

/** @param {View} view */
export const mustSit = (view) => view.seat !== null && view.status === "waiting" && !view.ready[view.seat];

/**
 * Say that the player is ready, and again until the server has heard it.
 * @param {() => View} current
 * @param {{sitUrl: string, csrfToken: string}} page
 * @returns {Promise<boolean>} False if the server refused.
 */
export async function sitDown(current, { sitUrl, csrfToken }) {
  if (isSitting) return true;
  isSitting = true;
  try {
    while (mustSit(current())) {
      const view = current();
      // A player who is called back has given randomness already, perhaps from another device.
      const entropy = view.away === view.seat ? "" : chooseRandomness(view);
      const body = new URLSearchParams({ entropy, csrfmiddlewaretoken: csrfToken });
      const giveUp = new AbortController();
      setTimeout(() => giveUp.abort(), TIMEOUT_MS);
      const status = await fetch(sitUrl, { method: "POST", body, redirect: "manual", signal: giveUp.signal }).then((answer) => answer.status, () => 503);
      if (status === 204 && entropy) noteRandomnessTaken(view);
      if (status < 500 && status !== 429) return status === 204;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    return true;
  } finally {
    isSitting = false;
  }
}

/** @type {(view: View, names: string[], isQuick: boolean) => Element} */
export function drawSitting(view, names, isQuick) {
  const name = names[1 - view.seat];
  let parts;
  if (view.seat === null) {
    parts = h("p.lead", {}, gettext("Waiting for the players to sit down…"));
  } else if (mustSit(view)) {
    parts = [
      isSitting ? h("p.lead", {}, gettext("Sitting down…")) : h("button.button.go", { id: "confirm", "data-do": "sit" }, gettext("I am ready")),
      h("p.caption", {}, gettext("The cards are dealt once you are both at the table.")),
    ];
  } else {
    parts = [
      h("p.lead", {}, view.away === null ? gettext("Waiting for %(name)s to sit down…", { name }) : gettext("%(name)s was here earlier, and is being called back…", { name })),
      isQuick && h("p.caption", {}, gettext("Keep this page open. The game begins only when you are both here.")),
    ];
  }
  const court = h("div.court", { "aria-hidden": "true" }, ["JC", "QH", "KS"].map((card) => drawCard(card)));
  return h("div.verdict", { "data-key": "sitting" }, court, parts, !view.has_begun && copyPart("leave"));
}
