// The hall screen: counts its clock down, and turns the pages of any list that is too long for the wall.

const PAGE_MS = 8000;

let turn = 0;
let drawnAt;

function showPages() {
  for (const list of document.querySelectorAll("[data-paged]")) {
    const rows = [...list.children];
    const height = rows.find((row) => !row.hidden)?.getBoundingClientRect().height;
    if (!height) continue;
    const fit = Math.max(1, Math.floor(list.clientHeight / height));
    const pages = Math.ceil(rows.length / fit);
    const page = turn % pages;
    rows.forEach((row, index) => (row.hidden = Math.floor(index / fit) !== page));
    list.parentElement.querySelector("[data-page-number]").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
  }
}

// The server says how long is left, so a wall computer whose own clock is wrong still shows the right time.
function showClock() {
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  const left = Math.max(0, Math.round(clock.dataset.seconds - (Date.now() - drawnAt) / 1000));
  const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60].slice(left < 3600 ? 1 : 0);
  clock.textContent = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

function draw() {
  drawnAt = Date.now();
  showClock();
  showPages();
}

draw();
document.addEventListener("htmx:afterSwap", draw);
addEventListener("resize", showPages);
setInterval(showClock, 250);
setInterval(() => (turn++, showPages()), PAGE_MS);
