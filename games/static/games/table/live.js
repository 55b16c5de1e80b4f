// Runs the live table, for a player or a spectator: it keeps what the socket has said, and draws it.

/** @import { Card, Child, Choice, Clock, Move, Scene, View } from "./types.js" */
/** @import { Message } from "./connection.js" */
/** @import { Finding } from "./fairness.js" */
/** @import { Line } from "./story.js" */
import { Connection } from "./connection.js";
import { findChoice, findPicked, findPrompt, foresee, nameChoice, wasMade } from "./controls.js";
import { byId, h } from "./dom.js";
import { checkDeals, noteCards } from "./fairness.js";
import { render } from "./felt.js";
import { drawGuide, listenToGuide } from "./guide.js";
import { wantsMotion } from "./motion.js";
import { copyPart, refreshNotes } from "./notes.js";
import { claimPress, listenToHand, restoreFocus } from "./picking.js";
import { drawSitting, mustSit, sitDown } from "./sitting.js";
import { signal } from "./sounds.js";
import { keep, makeRandom, recall } from "./storage.js";
import { speak, tellStory } from "./story.js";
import { drawTools } from "./tools.js";
import { drawTurn } from "./turn.js";
import { gettext } from "./words.js";

const DELAYED_MS = 700; // A move that has waited longer says so.
const BLIP_MS = 2000; // A shorter loss of the connection is not worth a word.
const PACE_MS = 450; // The computer answers at once, and its cards would go by unseen.
const HURRY_MS = 60000;

/**
 * @type {{view: View, notes: string, names: string[], bots: boolean[], isQuick: boolean, isDuplicate: boolean,
 *   sitUrl: string, auditUrl: string, csrfToken: string}}
 */
const page = JSON.parse(byId("boot").textContent);
const { names } = page;
const title = document.title;
const forcedMoves = /** @type {HTMLInputElement} */ (byId("forced-moves"));

let { view } = page;
let readAt = performance.now();
/** The cards picked so far. A phone may reload the page while its owner thinks. @type {{choice: string, cards: Card[]}} */
let picks = JSON.parse(recall("picks")) ?? { choice: "", cards: [] };
let [refusal, isDelayed, shownAt] = ["", true, 0];
let [delayTimer, offlineTimer] = [0, 0];
/** @type {boolean[]} */
let present;
/** @type {Finding} */
let finding;
/** Views wait here for their turn to be shown. @type {{view: View, at: number}[]} */
const arrivals = [];

const connection = new Connection(view, { heard, refused, changed: showConnection, shutOut });

const isSeated = () => view.seat !== null;
const isPlaying = () => isSeated() && view.status === "playing";
const isMyTurn = () => isPlaying() && view.play.turn === view.seat;
const isOver = () => view.status === "closed" || view.status === "held";
const isSending = () => Boolean(connection.waiting || arrivals.length);

/** @type {(seat: number) => Clock} */
function readClock(seat) {
  if (!view.time_left_ms || page.bots[seat]) return null;
  return { ms: view.time_left_ms[seat], readAt: view.clock_is_running && view.play.turn === seat ? readAt : null };
}

/** @returns {Child} */
function drawNotices() {
  const notice = copyPart("notice");
  const verdict = isOver() && copyPart("verdict");
  if (verdict && finding) verdict.append(h("p.finding", { class: finding.isFair ? "fair" : "unfair" }, finding.text));
  return [
    notice?.getAttribute("data-key") !== recall(`read-${view.id}`) && notice,
    refusal && !isPlaying() && h("p.refusal.caption", { role: "alert" }, refusal),
    drawGuide(view),
    verdict,
    view.status === "waiting" && drawSitting(view, names, page.isQuick),
  ];
}

function draw() {
  const { waiting } = connection;
  /** @type {Scene} */
  const scene = {
    play: view.play,
    ...(isPlaying() && waiting?.number === view.number && foresee(view.play, waiting)),
    names,
    near: view.seat ?? 0,
    clocks: [0, 1].map(readClock),
    present: connection.isUp ? present : null,
    tools: drawTools(view),
    notices: drawNotices(),
    isCleared: view.status === "waiting",
  };
  if (isPlaying()) {
    if (picks.choice !== nameChoice(view.play)) picks = { choice: nameChoice(view.play), cards: findPicked(view.play) };
    const isHeldUp = Boolean(waiting) && isDelayed;
    scene.turn = drawTurn(scene, view, { picked: picks.cards, isSending: Boolean(waiting) || (isMyTurn() && isSending()), isDelayed: isHeldUp, refusal });
  }
  render(scene);
  Object.assign(byId("table").dataset, { number: view.number, status: view.status });
  const call = isMyTurn() ? gettext("Your turn") : mustSit(view) && view.away === view.seat && gettext("Your opponent is here");
  document.title = call ? `● ${call} · ${title}` : title;
  speak(tell());
  restoreFocus();
}

function tell() {
  /** @type {Line[]} */
  const lines = [
    [view.number, isMyTurn() && `${findPrompt(view, "")}.`],
    ["waiting", connection.waiting && isDelayed && gettext("Your move is waiting")],
    ["away", isPlaying() && present?.[1 - view.seat] === false && gettext("%(name)s is not connected.", { name: names[1 - view.seat] })],
    ["notice", document.querySelector(".notice p")?.textContent],
    ["end", document.querySelector(".verdict.ended p")?.textContent],
    ["check", finding?.text],
  ];
  return [...tellStory(view.play, names), ...lines.filter(([, text]) => text)];
}

/** @param {Choice} choice */
function move(choice) {
  if (!choice || !isMyTurn() || isSending() || !claimPress()) return;
  connection.sendMove({ ...choice, number: view.number, key: makeRandom() });
  [refusal, isDelayed, shownAt] = ["", false, 0];
  clearTimeout(delayTimer);
  delayTimer = setTimeout(() => connection.waiting && ((isDelayed = true), draw()), DELAYED_MS);
  if (choice.kind === "play" || choice.kind === "exchange") signal("card");
  draw();
}

/** @type {(move: Move, reason: string) => void} */
function refused(move, reason) {
  if (wasMade(view.play, move)) return; // In another tab.
  refusal = gettext("Your move was not made. %(reason)s", { reason });
  signal("refusal");
  draw();
}

/** @param {Message} message */
function heard(message) {
  present = message.present ?? present;
  if ("forced_moves" in message && forcedMoves) forcedMoves.checked = message.forced_moves;
  if (message.page?.notes && message.page.notes !== page.notes) {
    page.notes = message.page.notes;
    refreshNotes(notesChanged);
  }
  if (!message.view) return draw();
  message.view.play.earlier ??= (arrivals.at(-1)?.view ?? view).play.earlier;
  noteCards(message.view);
  if (arrivals.push({ view: message.view, at: performance.now() }) === 1) showNextView();
}

/** @returns {void} */
function showNextView() {
  const next = arrivals[0];
  const hasTime = !next.view.time_left_ms || next.view.time_left_ms[view.seat] > HURRY_MS;
  const isPaced = page.bots[view.play.turn] && hasTime && wantsMotion();
  const wait = isPaced ? shownAt + PACE_MS - performance.now() : 0;
  if (wait > 0) return void setTimeout(showNextView, wait);

  const before = view;
  [view, readAt, shownAt] = [arrivals.shift().view, next.at, performance.now()];
  if (before.paused ? !view.paused : view.number !== before.number && before.play.turn === view.seat) refusal = "";
  markChange(before);
  draw();
  actOnView();
  if (arrivals.length) showNextView();
}

/** @param {View} before */
function markChange({ play: was, number }) {
  const { play, seat } = view;
  const isTheirs = was.turn !== seat && view.number !== number;
  if (play.deal && play.deal.number !== was.deal?.number) signal("deal");
  else if (isTheirs && (was.phase === "tricks" || was.phase === "exchange")) signal("card");
  if (isMyTurn() && was.turn !== seat) signal("turn");
}

function notesChanged() {
  const wasShown = byId("verdict");
  draw();
  if (!wasShown && byId("verdict") && isSeated()) signal(document.querySelector(".verdict.won") ? "win" : "end");
}

/** Do what a view asks of the page itself: sit down where that is no decision, or check the deals. */
function actOnView() {
  // Against a person with a clock, sitting down is a decision. A player who has made it need only be there.
  const hasAccepted = location.hash === "#sit" && !view.has_begun; // Accepting a challenge leads here.
  if (mustSit(view) && !document.hidden && (hasAccepted || page.bots[1 - view.seat] || !view.terms.clock || view.away === view.seat)) sit();
  if (view.status !== "closed") finding = undefined;
  else if (isSeated() && finding === undefined) check();
}

async function sit() {
  const sitting = sitDown(() => view, page);
  refusal = "";
  draw();
  if (await sitting) return;
  refusal = gettext("You could not be seated. Reload the page, and try again.");
  draw();
}

async function check() {
  finding = null;
  // If the file cannot be had, the next view tries again.
  finding = await checkDeals(view, page).catch(() => /** @type {Finding} */ (undefined));
  draw();
}

function showConnection() {
  clearTimeout(offlineTimer);
  if (connection.isUp) for (const banner of document.querySelectorAll("#offline, #signed-out")) banner.setAttribute("hidden", "");
  else offlineTimer = setTimeout(() => (byId("offline").hidden = false), BLIP_MS);
  if (forcedMoves) forcedMoves.disabled = !connection.isUp;
  // A rematch may have been offered, or the ratings changed, while the page was not listening.
  if (connection.isUp && isOver()) refreshNotes(notesChanged);
  draw();
}

/** @type {(isSignedOut: boolean, reason: string) => void} */
function shutOut(isSignedOut, reason) {
  clearTimeout(offlineTimer);
  byId("offline").hidden = true;
  if (isSignedOut && byId("signed-out")) byId("signed-out").hidden = false;
  else if (present) location.reload(); // The page says why. One whose socket never worked would reload for ever.
  else refusal = reason;
  draw();
}

/** @param {Card[]} cards */
function pick(cards) {
  [picks.cards, refusal] = [cards, ""];
  // Not a card to play, which one more tap would send.
  keep("picks", view.play.phase === "tricks" ? null : JSON.stringify(picks));
  draw();
}

const confirm = () => move(findChoice(view.play, picks.cards));

/** @type {Record<string, (button: HTMLElement) => void>} */
const ACTIONS = {
  confirm,
  sit,
  open: (button) => /** @type {HTMLDialogElement} */ (byId(button.dataset.key)).showModal(),
  dismiss: (button) => (keep(`read-${view.id}`, button.parentElement.dataset.key), draw()),
};

byId("felt").addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button?.dataset.do) return ACTIONS[button.dataset.do](button);
  if (!button?.dataset.move) return;
  const count = /** @type {HTMLSelectElement} */ (byId("blank-count"))?.value;
  move({ ...JSON.parse(button.dataset.move), ...(count && { count: Number(count) }) });
});
byId("settings").addEventListener("change", ({ target }) => (target === forcedMoves ? connection.send({ forced_moves: forcedMoves.checked }) : draw()));
document.addEventListener("visibilitychange", actOnView);
// The chat would lead a signed-out player away from the table, which has its own word for that.
document.addEventListener("htmx:beforeOnLoad", (event) => /** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("HX-Redirect") && event.preventDefault());
listenToHand(pick, confirm);
listenToGuide(pick, draw);

noteCards(view);
showConnection();
actOnView();
