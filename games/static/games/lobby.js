// The lobby's lists are drawn once for everybody. This fits them to their reader, and keeps them fresh.

// Arrivals are too frequent in a large club to be announced to all.
const REFRESH_MS = 10000;

/** The reader, and those whom they have muted or blocked. @type {Record<string, "self" | "muted" | "blocked">} */
const reader = JSON.parse(document.getElementById("reader").textContent);

function fitToReader() {
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#lobby [data-player]"))) {
    row.dataset.relation = reader[row.dataset.player] ?? "other";
  }
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#lobby [data-seats]"))) {
    if (row.dataset.seats.split(" ").some((id) => reader[id] === "self")) row.dataset.relation = "self";
  }
}

fitToReader();
document.addEventListener("htmx:afterSwap", fitToReader);
setInterval(() => document.hidden || document.getElementById("lobby").dispatchEvent(new Event("changed")), REFRESH_MS);
