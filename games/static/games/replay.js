// The replay's keys, and its address: each event keeps a link of its own while only the table is redrawn.

function showCurrent() {
  const list = document.querySelector(".events");
  const current = list.querySelector('[aria-current="step"]');
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
}

document.addEventListener("htmx:afterSettle", () => {
  history.replaceState(null, "", document.getElementById("replay").dataset.url);
  document.getElementById("replay-voice").textContent = document.getElementById("event-text").textContent;
  showCurrent();
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = [...document.querySelectorAll("[data-shortcut]")].find((each) => each.dataset.shortcut === event.key);
  if (!link) return;
  event.preventDefault();
  link.click();
});

showCurrent();
