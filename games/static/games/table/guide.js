// The guide of a newcomer's first deal. The server words the steps for each turn; this shows them one at a time.

/** @import { Card, Child, View } from "./types.js" */
import { withSigns } from "./cards.js";
import { byId, h } from "./dom.js";
import { drawIcon } from "./icons.js";
import { keep, recall } from "./storage.js";
import { gettext, pgettext } from "./words.js";

/** @typedef {{key: string, topic: string, title: string, text: string, cards: Card[]}} Step */

const CROSS = "M7 7l10 10M17 7L7 17";
const RETRY_MS = 2000;

const panel = byId("guided");
const [placeKey, closedKey] = ["place", "closed"].map((name) => `guide-${name}-${panel?.dataset.url}`);

/** @type {Step[]} */
let steps = [];
/** The turns for which steps were last asked, and last came. */
let [asked, answered] = ["", ""];
let redraw = () => {};

const findPlace = () => Math.max(steps.findIndex((step) => step.key === recall(placeKey)), 0);

/** @type {(turn: string) => Promise<void>} */
async function fetchSteps(turn) {
  const answer = await fetch(panel.dataset.url)
    .then((response) => (response.status >= 500 || response.status === 429 ? null : response.json()))
    .catch(() => /** @type {object} */ (null));
  if (turn !== asked) return;
  if (!answer) return void setTimeout(fetchSteps, RETRY_MS, turn);
  [steps, answered] = [answer.steps ?? [], turn];
  redraw();
}

/** @type {(action: string, label: string, kind?: string) => Element} */
const drawButton = (action, label, kind) => h("button.button.small", { "data-guide": action, "data-key": action, class: kind }, label);

/** @type {(place: number) => Child} */
function drawButtons(place) {
  const { topic, cards } = steps[place];
  if (topic === "end") return h("a.button.small.go", { href: panel.dataset.playUrl }, gettext("Play a full game"));
  return [
    place > 0 && drawButton("back", pgettext("step", "Back")),
    place < steps.length - 1 && drawButton("next", pgettext("step", "Next"), "go"),
    cards.length > 0 && drawButton("pick", cards.length > 1 ? gettext("Pick them") : gettext("Pick it"), "go"),
  ];
}

/** The last step stays up, without its buttons, while the computer moves. @type {(view: View) => Child} */
export function drawGuide(view) {
  if (!panel) return null;
  const isClosed = Boolean(recall(closedKey));
  panel.querySelector("button").hidden = !isClosed;
  if (isClosed) return null;
  const turn = `${view.number} ${view.status} ${view.paused}`;
  if (turn !== asked && (view.play.turn === view.seat || view.outcome)) fetchSteps((asked = turn));
  const [place, isCurrent] = [findPlace(), turn === answered];
  const step = steps[place];
  if (!step) return null;
  const close = gettext("Close the guide");
  return h(
    "section.guide",
    { class: !isCurrent && "past", "data-topic": step.topic, "aria-label": gettext("The guide") },
    h(
      "header",
      {},
      h("b", {}, step.title),
      isCurrent && drawButtons(place),
      h("button.tool", { "data-guide": "close", "aria-label": close, title: close }, drawIcon(CROSS)),
    ),
    h("p", { "aria-live": "polite" }, withSigns(step.text)),
  );
}

/** @type {(pick: (cards: Card[]) => void, draw: () => void) => void} */
export function listenToGuide(pick, draw) {
  if (!panel) return;
  redraw = draw;
  /** @type {Record<string, () => void>} */
  const actions = {
    back: () => keep(placeKey, steps[findPlace() - 1].key),
    next: () => keep(placeKey, steps[findPlace() + 1].key),
    pick: () => pick(steps[findPlace()].cards),
    close: () => keep(closedKey, "yes"),
    open: () => (keep(closedKey, null), scrollTo(0, 0)),
  };
  byId("table").addEventListener("click", ({ target }) => {
    const action = /** @type {Element} */ (target).closest("[data-guide]")?.getAttribute("data-guide");
    if (!action) return;
    actions[action]();
    draw();
  });
}
