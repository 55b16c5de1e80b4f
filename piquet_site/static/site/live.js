// Keeps a page up to date. Every element with data-live="topic …" gets a `changed` event when one of its
// topics changes, and whenever a message may have been missed. The event's `detail` lists the topics, if known.

const RETRY_MS = 1500;
const HIDDEN_POLL_MS = 5000;
const BELL_POLL_MS = 60000; // While another tab's bell is listening.
const OVERLAP_MS = 2000; // For the last messages of a stream that has been replaced.
const SILENCE_MS = 40000; // The server pings well within this.

let source, ending, timer, notice, listeningTo;

// Browsers allow six connections to a host. So of the hidden tabs only the last one seen keeps its stream, and
// only until another tab opens one. The rest poll.
const tabs = new BroadcastChannel("live");
let wasSeenLast = false;
let [otherBellAt, bellPolledAt] = [0, 0];
const tellTabs = () => tabs.postMessage({ hasBell: Boolean(document.getElementById("bell")) });

const regions = () => [...document.querySelectorAll("[data-live]")];
const topics = () => [...new Set(regions().flatMap((region) => region.dataset.live.split(" ")))].sort();

// A region that is replaced takes its queued request with it, so its id waits here until a request has begun.
const stale = new Set();

function redrawStale() {
  for (const region of regions()) if (stale.has(region.id)) region.dispatchEvent(new Event("changed"));
}

/** @param {string[]} changed The topics that have changed; none, if any may have. */
function refresh(changed = [], among = regions()) {
  const follows = (region) => region.dataset.live.split(" ").some((topic) => changed.includes(topic));
  for (const region of among.filter((each) => !changed.length || follows(each))) {
    if (!region.hasAttribute("hx-get")) region.dispatchEvent(new CustomEvent("changed", { detail: changed }));
    else if (!(document.hidden && region.closest("[data-only-in-view]"))) stale.add(region.id);
  }
  redrawStale();
}

function poll() {
  const skipsBell = Date.now() - otherBellAt < SILENCE_MS && Date.now() - bellPolledAt < BELL_POLL_MS;
  if (!skipsBell) bellPolledAt = Date.now();
  refresh([], regions().filter((region) => !(skipsBell && region.id === "bell")));
  connect();
}

function later(action, ms) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function showOffline(offline) {
  // With only the bell to keep up, nothing on the page is out of date; and the table has its own word for it.
  if (regions().every((region) => region.id === "bell")) return;
  const banner = document.getElementById("offline");
  if (offline) {
    notice ??= setTimeout(() => (banner.hidden = false), RETRY_MS * 2); // A blip is not worth a word.
  } else {
    notice = void clearTimeout(notice);
    banner.hidden = true;
  }
}

function disconnect() {
  source?.close();
  ending?.close();
}

function connect() {
  disconnect();
  clearTimeout(timer);
  listeningTo = topics().join();
  if (!listeningTo) return;
  if (!document.hidden) {
    wasSeenLast = true;
    tellTabs();
  }
  if (!wasSeenLast) return later(poll, HIDDEN_POLL_MS);
  listen();
}

function listen() {
  let isFirst = true;
  source = new EventSource(`/live/?named=1&renew=1&${new URLSearchParams(topics().map((topic) => ["topic", topic]))}`);
  source.onmessage = ({ data }) => {
    showOffline(false);
    tellTabs();
    later(connect, SILENCE_MS);
    const [word, ...changed] = data.split(" ");
    // A stream begins with "changed", which is no news while the one that it replaces is still open.
    const isCovered = isFirst && ending?.readyState === EventSource.OPEN;
    if (isCovered) setTimeout(ending.close.bind(ending), OVERLAP_MS);
    isFirst = false;
    if (word === "changed" && !isCovered) refresh(changed);
  };
  // Opening the next stream shows the server that the player is still here.
  source.addEventListener("renew", () => {
    ending?.close();
    ending = source;
    ending.onerror = () => ending.close();
    listen();
  });
  source.onerror = () => {
    if (source.readyState !== EventSource.CLOSED) return recover();
    // The server answered and refused. Fetching the page leads to sign-in, or keeps it current.
    refresh();
    later(connect, HIDDEN_POLL_MS);
  };
}

function recover() {
  if (!listeningTo) return;
  disconnect();
  showOffline(true);
  later(connect, RETRY_MS);
}

/** A page that was drawn for a member would otherwise turn into a visitor's without a word. */
function showSignedOut({ detail }) {
  const banner = document.getElementById("signed-out");
  if (detail.xhr.getResponseHeader("X-Shared")) return; // It may have been drawn for another follower.
  if (banner && detail.xhr.status < 400) banner.hidden = !detail.xhr.getResponseHeader("X-Signed-Out");
}

document.addEventListener("htmx:beforeOnLoad", showSignedOut);
for (const failure of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(failure, recover);
document.addEventListener("htmx:responseError", ({ detail }) => detail.xhr.status >= 500 && recover());
// A page's own script may ask for a redraw too, and its request can be lost in the same way.
document.addEventListener("changed", ({ target }) => target.hasAttribute("hx-get") && stale.add(target.id), { capture: true });
// The server answers marked requests one at a time. `data-at-once` exempts a region that shows its reader's own actions.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.triggeringEvent?.type === "changed" && !detail.elt.hasAttribute("data-at-once")) detail.headers["X-Redraw"] = "1";
});
document.addEventListener("htmx:beforeRequest", ({ target }) => stale.delete(target.id));
document.addEventListener("htmx:afterSettle", redrawStale);
for (const event of ["htmx:afterSettle", "topicschange"]) {
  document.addEventListener(event, () => topics().join() !== listeningTo && connect());
}
tabs.onmessage = ({ data }) => {
  if (data.hasBell) otherBellAt = Date.now();
  const hadStream = wasSeenLast;
  wasSeenLast = !document.hidden;
  if (hadStream && !wasSeenLast) connect();
};
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pageshow", connect);
addEventListener("pagehide", disconnect);

// What a reader has unfolded stays open through a redraw, and what they have scrolled stays in view.
// `data-redrawn` marks a part that is redrawn along with a live one.
/** @type {string[]} */
let unfolded = [];
/** @type {number[]} */
let offsets = [];
const summaries = () => [...document.querySelectorAll(":is([data-live], [data-redrawn]) details > summary")];
const scrollers = () => [...document.querySelectorAll("[data-live] .scroll")];

document.addEventListener("htmx:beforeSwap", () => {
  unfolded = summaries().filter((each) => each.parentElement.open).map((each) => each.textContent);
  offsets = scrollers().map((each) => each.scrollLeft);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const each of summaries()) if (unfolded.includes(each.textContent)) each.parentElement.open = true;
  scrollers().forEach((each, index) => (each.scrollLeft = offsets[index] ?? 0));
});
