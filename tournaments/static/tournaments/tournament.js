// A tournament's pages: opens a number's terms in place, marks the reader's rows, and takes a player to a table that has just been made.

async function openTerms(link) {
  const page = new DOMParser().parseFromString(await (await fetch(link.pathname)).text(), "text/html");
  const sum = page.getElementById(link.hash.slice(1));
  const dialog = Object.assign(document.createElement("dialog"), { className: "site terms" });
  const close = Object.assign(document.createElement("button"), { className: "button", textContent: sum.dataset.close });
  dialog.ariaLabel = sum.querySelector("h3").textContent;
  sum.append(close);
  dialog.append(sum);
  dialog.onclick = ({ target }) => [dialog, close].includes(target) && dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-terms]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openTerms(link).catch(() => location.assign(link.href));
});

const ownTable = () => document.querySelector("a[data-table]")?.href;
let knownTable = ownTable();

// The tables are drawn once for everybody, so each reader's own rows are marked here.
function markOwnRows() {
  for (const id of document.getElementById("you")?.dataset.me.split(" ") ?? []) {
    for (const row of document.querySelectorAll(`[data-players~="${id}"]`)) row.classList.add("mine");
  }
}

markOwnRows();
document.addEventListener("htmx:afterSwap", () => {
  markOwnRows();
  const table = ownTable();
  // A hidden tab must not sit down for a player who is away, or who is playing in another.
  if (table && table !== knownTable && !document.hidden) location.assign(table);
  knownTable = table;
});
