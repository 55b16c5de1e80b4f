// The table's chat. The server draws its lines as a live region of their own, apart from the table's socket.
// This sends, and shows what is new.

/** @import { Child } from "./types.js" */
import { byId, fill, h } from "./dom.js";
import { drawIcon } from "./icons.js";
import { keep, makeRandom, recall } from "./storage.js";
import { gettext } from "./words.js";

const BUBBLE = "M4 5h16v11h-9l-4 4v-4H4z";
const NEWS_MS = 6000;
const TIMEOUT_MS = 8000;

const chat = byId("chat");
const box = /** @type {HTMLInputElement} */ (byId("chat-text"));

/** A message keeps its key until it is answered, so that sending it again says it once. @type {Map<string, string>} */
const keys = new Map();
let [latest, newsTimer] = [0, 0];

/** @returns {Child} */
export const drawChatTool = () =>
  chat && h("button.tool.to-chat", { "aria-controls": "chat", "aria-label": gettext("Chat"), title: gettext("Chat") }, drawIcon(BUBBLE));

/** Ask the API, and show any refusal. @type {(method: string, url: string, body?: object) => Promise<boolean>} */
async function ask(method, url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": chat.dataset.csrf };
  const problem = await fetch(url, { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then(async (answer) => (answer.ok ? "" : (await answer.json()).error.message))
    .catch(() => gettext("The club did not answer. Try again."));
  Object.assign(byId("chat-problem"), { textContent: problem, hidden: !problem });
  if (!problem) byId("chat-lines").dispatchEvent(new Event("changed"));
  return !problem;
}

/** @param {{text?: string, phrase?: string}} message */
async function send(message) {
  const name = JSON.stringify(message);
  if (!keys.has(name)) keys.set(name, makeRandom());
  keepDraft();
  if (!(await ask("POST", chat.dataset.url, { ...message, key: keys.get(name) }))) return;
  // Not at once, or the second half of a double tap would be another message.
  setTimeout(() => keys.delete(name), 1000);
  if (box.value === message.text) box.value = "";
  keepDraft();
}

/** Named for the opponent too, since both players may use one browser. */
const nameDraft = () => `draft-${chat.dataset.game}-${chat.dataset.opponent}`;

/** A phone may reload the page whenever its player comes back to it. A line that is on its way keeps its key. */
function keepDraft() {
  const text = box.value;
  keep(nameDraft(), text ? JSON.stringify({ text, key: keys.get(JSON.stringify({ text })) }) : null, "sessionStorage");
}

function restoreDraft() {
  const { text = "", key } = JSON.parse(recall(nameDraft(), "sessionStorage") ?? "{}");
  box.value = text;
  if (key) keys.set(JSON.stringify({ text }), key);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  chat.classList.toggle("open", isOpen);
  showLines();
  /** @type {HTMLElement} */ (isOpen ? chat : document.querySelector(".to-chat")).focus({ preventScroll: true });
}

/** Show the end of the chat; or while it is closed, mark the button and show a new line for a moment. */
function showLines() {
  if (!byId("chat-lines").hasAttribute("data-fetched")) return;
  const line = /** @type {HTMLElement} */ ([...chat.querySelectorAll("li.theirs:not(.erased)")].at(-1));
  const [id, isShown, readKey] = [Number(line?.dataset.id ?? 0), chat.offsetHeight > 0, `chat-${chat.dataset.game}`];
  const isUnread = id > Number(recall(readKey));
  byId("chat-scroll").scrollTop = byId("chat-scroll").scrollHeight;
  byId("table").classList.toggle("has-unread", isUnread && !isShown);
  byId("chat-news").classList.toggle("visually-hidden", isShown);
  if (isUnread && isShown) keep(readKey, String(id));
  if (isUnread && id > latest) {
    fill(byId("chat-news"), h("p", {}, [...line.children].map((part) => part.cloneNode(true))));
    clearTimeout(newsTimer);
    newsTimer = setTimeout(() => fill(byId("chat-news")), NEWS_MS);
  } else if (id !== latest || !isUnread) fill(byId("chat-news"));
  latest = id;
}

/** @param {boolean} isShown */
function showOptions(isShown) {
  byId("chat-options").setAttribute("aria-expanded", String(isShown));
  showLines();
}

/** @param {HTMLButtonElement} button */
async function press(button) {
  const { phrase, erase } = button.dataset;
  if (button.matches(".to-chat, #chat-close")) setOpen(!chat.classList.contains("open"));
  else if (button.id === "chat-options") showOptions(button.getAttribute("aria-expanded") !== "true");
  else if (phrase) send({ phrase });
  else if (erase && window.confirm(gettext("Erase this message for both of you? A director can still read it in a dispute."))) ask("DELETE", `${chat.dataset.url}${erase}/`);
  else if (button.name === "level" && (await ask("POST", chat.dataset.silenceUrl, { level: button.value }))) showOptions(false);
}

if (chat) {
  byId("table").addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button?.matches(".to-chat, #chat button")) press(button);
  });
  byId("chat-form").addEventListener("submit", (event) => (event.preventDefault(), send({ text: box.value })));
  restoreDraft();
  box.addEventListener("input", keepDraft);
  chat.addEventListener("keydown", ({ key }) => key === "Escape" && chat.classList.contains("open") && setOpen(false));
  chat.addEventListener("htmx:afterSettle", showLines);
  showLines();
}
