// The lobby's lists are drawn once for everybody. This fits them to their reader, and keeps them fresh.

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

// Arrivals are too frequent in a large club to be announced to all.
function refreshLater() {
  setTimeout(() => {
    if (!document.hidden) document.getElementById("lobby").dispatchEvent(new Event("changed"));
    refreshLater();
  }, 1000 * Number(document.getElementById("lobby").dataset.refreshSeconds));
}

fitToReader();
document.addEventListener("htmx:afterSwap", fitToReader);
refreshLater();
