// Tells a player of a notice or a turn on whatever page is open: by the bell, the tab's title, a line and a sound.
// A move costs no request: the name of the topic that changed says whose turn it is.

import { h } from "./table/dom.js";
import { signal, wake } from "./table/sounds.js";
import { keep, recall } from "./table/storage.js";

/**
 * @typedef {{key: string, at: number, kind: string, text: string, url: string}} Notice
 * @typedef {{url: string, text: string, isMyTurn: boolean, mine: string, theirs: string}} Game
 * @typedef {{unread: number, label: string, latest: Notice, isAboutPage: boolean, games: Game[]}} State
 */

const SHOWN_MS = 10000;
const RETRY_MS = 5000;
/** A sound that the browser holds back for longer than this would only puzzle. */
const LATE_MS = 1000;
/** Within this time, other tabs do not ring for the same thing. */
const ECHO_MS = 6000;

const bell = document.getElementById("bell");
const { live: topic, url, csrfToken, turn, close, drawnAt } = bell.dataset;
const news = h("div", { id: "news", role: "status" });

/** @type {State} */
let state;
let [toldUntil, ownTitle, request, answered, newsTimer] = [Number(drawnAt), document.title, 0, 0, 0];

const findTurn = () => state.games.find((game) => game.isMyTurn);

/** @type {(method?: "GET" | "POST") => Promise<void>} */
async function load(method = "GET") {
  const number = ++request;
  const address = `${url}?${new URLSearchParams({ page: location.pathname })}`;
  const headers = { "X-CSRFToken": csrfToken, "X-Redraw": "1" };
  const answer = await fetch(address, { method, headers, redirect: "manual" }).catch(() => Response.error());
  /** @type {State} */
  const next = answer.ok && (await answer.json().catch(() => false));
  if (number !== request) return;
  answered = number;
  if (!next) return void ((answer.type === "error" || answer.status >= 500) && setTimeout(() => number === request && load(), RETRY_MS));

  const waited = state?.games.filter((game) => !game.isMyTurn).map((game) => game.url) ?? [];
  const due = next.games.find((game) => game.isMyTurn && waited.includes(game.url));
  const { latest } = (state = next);
  if (latest?.at > toldUntil) {
    toldUntil = latest.at;
    tell(latest.text, latest.url, latest.kind === "challenge");
  } else if (due) tell(due.text, due.url, true);
  draw();
  if (state.isAboutPage && !document.hidden) load("POST");
}

/** @type {(topics: string[]) => void} */
function hear(topics) {
  const moved = state?.games.filter((game) => topics.includes(game.mine) || topics.includes(game.theirs));
  const isUnclear = moved?.some((game) => topics.includes(game.mine) && topics.includes(game.theirs));
  // An answer that is on its way may be older than this move.
  if (!moved?.length || isUnclear || answered !== request || topics.includes(topic)) return void load();
  for (const game of moved) {
    game.isMyTurn = topics.includes(game.mine);
    if (game.isMyTurn) tell(game.text, game.url, true);
    else if (news.querySelector("a")?.pathname === game.url) news.replaceChildren();
  }
  draw();
}

/** @type {(text: string, address: string, isOnAgenda: boolean) => void} */
function tell(text, address, isOnAgenda) {
  const isHere = address === location.pathname;
  // The table has sounds of its own.
  if (!(isHere && document.getElementById("felt"))) ring(text);
  if (isHere || (isOnAgenda && document.querySelector("#home, #agenda"))) return;
  const button = h("button", { type: "button", "aria-label": close }, "×");
  button.addEventListener("click", () => news.replaceChildren());
  news.replaceChildren(h("p", {}, h("a", { href: address || bell.getAttribute("href") }, text), button));
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => news.replaceChildren(), SHOWN_MS);
}

/** @param {string} text */
async function ring(text) {
  const [now, last] = [Date.now(), JSON.parse(recall("rang") ?? "{}")];
  if (last.text === text && now - last.at < ECHO_MS) return;
  await wake();
  if (Date.now() - now > LATE_MS) return;
  keep("rang", JSON.stringify({ text, at: now }));
  signal("turn");
}

// The table and htmx set the title too.
const titleWatch = new MutationObserver(() => {
  ownTitle = document.title;
  if (state) drawTitle();
});

function drawTitle() {
  if (titleWatch.takeRecords().length) ownTitle = document.title;
  const mark = findTurn() && !ownTitle.startsWith("●") ? `● ${turn} · ` : "";
  document.title = (state.unread ? `(${state.unread}) ` : "") + mark + ownTitle;
  titleWatch.takeRecords();
}

function draw() {
  const { unread, games } = state;
  bell.setAttribute("aria-label", state.label);
  bell.querySelector(".count").textContent = unread > 9 ? "9+" : String(unread || "");
  bell.firstElementChild.classList.toggle("accent", unread > 0);
  for (const game of games) {
    for (const mark of document.querySelectorAll(`[data-turn-in="${game.url}"]`)) mark.toggleAttribute("hidden", !game.isMyTurn);
  }
  drawTitle();
  const wanted = [topic, ...games.flatMap((game) => [game.mine, game.theirs])];
  // A new stream redraws the whole page, which dropping a finished game's silent topics is not worth.
  if (wanted.every((each) => bell.dataset.live.split(" ").includes(each))) return;
  bell.dataset.live = wanted.join(" ");
  document.dispatchEvent(new Event("topicschange"));
}

document.body.append(news);
bell.addEventListener("changed", (event) => hear(/** @type {CustomEvent<string[]>} */ (event).detail));
titleWatch.observe(document.querySelector("title"), { childList: true });
