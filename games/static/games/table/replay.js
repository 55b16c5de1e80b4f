// Runs the replay. The steps of a deal come in one request, and the deals on each side are fetched ahead.

/** @import { Child, Play, Score } from "./types.js" */
import { withSigns } from "./cards.js";
import { byId, fill, h } from "./dom.js";
import { render } from "./felt.js";
import { BACK, drawIcon } from "./icons.js";
import { explainScore, labelScore } from "./sheet.js";
import { gettext, pgettext } from "./words.js";

/**
 * @typedef {object} Step One event, worded by games/presenters/replay_steps.py.
 * @property {{sequence: number, actor: string, text: string, undone: boolean}} event
 * @property {string} ahead What a list may say of it before the reader has got there.
 * @property {string} time
 * @property {string} reason
 * @property {string[]} choices
 * @property {Score[]} scored
 * @property {number[]} time_left_ms
 * @property {boolean} is_hidden
 * @property {boolean} may_take_back
 * @property {Play} play
 */

/** @type {{step: Step, seat: string, names: string[], last: number, deals: number[][], url: string, dispute: number, isPaper: boolean, isWhole: boolean}} */
const page = JSON.parse(byId("boot").textContent);
const { names, last } = page;
const SEATS = ["first", "second"];
const starts = [1, ...page.deals.map(([start]) => start)];

let [sequence, seat] = [page.step.event.sequence, page.seat];
/** @type {Map<string, Promise<Step[]>>} */
const fetched = new Map();

/** @param {number} number */
const startOf = (number) => Math.max(...starts.filter((start) => start <= number));

/** @type {(number: number | string, angle?: string) => string} */
const addressOf = (number, angle = seat) => `${page.url}${number && `${number}/`}?seat=${angle}${page.dispute ? `&dispute=${page.dispute}` : ""}`;

/** Fetch the steps of the deal that holds an event. @param {number} number */
function fetchSteps(number) {
  const address = `${page.url}${startOf(number)}/steps/?seat=${seat}`;
  if (!fetched.has(address)) {
    const request = fetch(address).then(async (answer) => {
      /** @type {Step[]} */
      const steps = (await answer.json()).steps;
      steps.forEach(({ play }, place) => (play.earlier ??= steps[place - 1].play.earlier));
      return steps;
    });
    request.catch(() => fetched.delete(address));
    fetched.set(address, request);
  }
  return fetched.get(address);
}

/** @type {(number: number, angle?: string) => Promise<void>} */
async function goTo(number, angle = seat) {
  [sequence, seat] = [number, angle];
  const steps = await fetchSteps(number).catch(() => /** @type {Step[]} */ (null));
  if (number !== sequence || angle !== seat) return;
  byId("offline").hidden = Boolean(steps);
  if (!steps) return;
  draw(steps[number - startOf(number)], steps);
  for (const near of [startOf(number) - 1, startOf(number) + steps.length]) if (near >= 1 && near <= last) fetchSteps(near);
}

/** @type {(number: number, attributes: Record<string, string | boolean>, label: Child, angle?: string) => Element} */
function drawLink(number, attributes, label, angle = seat) {
  if (number < 1 || number > last) return h("a", { ...attributes, role: "link", "aria-disabled": "true", tabindex: -1 }, label);
  return h("a", { href: addressOf(number, angle), "data-step": number, "data-seat": angle, ...attributes }, label);
}

/** @param {Step} step */
function drawStepper({ event }) {
  // A running game may have gone on since the page was drawn, so its end is asked of the server.
  const end = page.isWhole ? {} : { href: addressOf(""), "data-step": false };
  return [
    h(
      "nav",
      { "aria-label": gettext("Step through the game") },
      drawLink(1, { class: "button", "data-shortcut": "Home" }, pgettext("step", "Start")),
      drawLink(sequence - 1, { class: "button", "data-shortcut": "ArrowLeft" }, pgettext("step", "Back")),
      drawLink(sequence + 1, { class: "button primary", "data-shortcut": "ArrowRight" }, pgettext("step", "Next")),
      drawLink(last, { class: "button", "data-shortcut": "End", ...end }, pgettext("step", "End")),
    ),
    h("p.lead", { id: "event-text", role: "status" }, withSigns(event.text), event.undone && [" ", h("span.badge.warning", {}, gettext("Undone by a ruling"))]),
  ];
}

/** @param {Step} step */
function drawFacts({ event, time, reason, choices, scored }) {
  /** @type {(name: string, ...value: Child[]) => Child} */
  const fact = (name, ...value) => [h("dt", {}, name), h("dd", {}, value)];
  return [
    fact(pgettext("in the log", "Event"), drawLink(sequence, {}, gettext("%(number)s of %(last)s", { number: sequence, last })), " · ", event.actor || gettext("The table")),
    fact(pgettext("of day", "Time"), time),
    reason && fact(gettext("Reason"), reason),
    choices.length > 0 && fact(pgettext("moves", "Legal"), withSigns(choices.join(" · "))),
    scored.map((score) => fact(`+${score.points}`, `${names[score.seat]} · ${labelScore(score)} `, h("span.muted", {}, withSigns(explainScore(score))))),
  ];
}

/** @param {Play} play */
function drawAngles({ dealer }) {
  const roles = names.map((name, place) => (place === dealer ? gettext("%(name)s (younger)", { name }) : gettext("%(name)s (elder)", { name })));
  const labels = dealer === null ? names : roles;
  return [...SEATS, "all"].map((angle, place) => drawLink(sequence, { "aria-current": String(angle === seat) }, labels[place] ?? gettext("All cards"), angle));
}

/** @param {Step} step */
function drawEntry({ event, ahead }) {
  const text = withSigns(event.sequence > sequence && SEATS.includes(seat) ? ahead : event.text);
  const label = [h("span.muted", {}, event.sequence), " ", h("span", {}, event.undone ? [h("s", {}, text), " ", h("span.badge", {}, pgettext("a move", "undone"))] : text)];
  return h("li", { "data-key": event.sequence }, drawLink(event.sequence, { "aria-current": event.sequence === sequence ? "step" : "false" }, label));
}

/** Show or hide the parts that the server drew, and point their links at this event. @param {Step} step */
function followStep(step) {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#replay [data-if], [data-ruled-at], [data-link]"))) {
    const { if: condition, ruledAt, link } = part.dataset;
    if (condition) part.hidden = !Reflect.get(step, condition);
    if (ruledAt) part.hidden = Number(ruledAt) > sequence && SEATS.includes(seat);
    if (link) part.setAttribute("href", link + sequence);
  }
}

/** @type {(step: Step, steps: Step[]) => void} */
function draw(step, steps) {
  followStep(step);
  fill(byId("stepper"), drawStepper(step));
  fill(byId("facts"), drawFacts(step));
  fill(byId("deals"), page.deals.map(([start, number]) => drawLink(start, { "aria-current": String(start === startOf(sequence)) }, gettext("Deal %(number)s", { number }))));
  fill(byId("events"), steps.map(drawEntry));
  if (!page.isPaper) {
    fill(byId("angles"), drawAngles(step.play));
    const tools = h("a.tool.home", { href: `${page.url}../`, "aria-label": gettext("Back to the table") }, drawIcon(BACK));
    render({ play: step.play, names, near: step.play.seat ?? 0, tools, clocks: step.time_left_ms?.map((ms) => ({ ms })) });
  }
  /** @type {HTMLElement} */
  const current = document.querySelector('[aria-current="step"]');
  byId("events").scrollTop = current.offsetTop - byId("events").clientHeight / 2;
  showAddress();
}

let addressTimer = 0;

/** Safari allows only so many changes of address a minute, so a held key makes one. */
function showAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", addressOf(sequence)), 150);
}

/** @param {KeyboardEvent | MouseEvent} event */
const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link?.dataset.step || isModified(event)) return;
  event.preventDefault();
  goTo(Number(link.dataset.step), link.dataset.seat);
});

document.addEventListener("keydown", (event) => {
  const links = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-shortcut][href]")]);
  const link = links.find((each) => each.dataset.shortcut === event.key);
  if (!link || isModified(event)) return;
  event.preventDefault();
  link.click();
});

draw(page.step, [page.step]);
goTo(sequence);
