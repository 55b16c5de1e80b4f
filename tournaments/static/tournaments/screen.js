// The hall screen: counts its clock down, and turns the pages of any list that is too long for the wall.

const PAGE_MS = 8000;
// How far a list may shrink, in per cent, so that its longest name is whole.
const SIZES = [100, 90, 80, 70, 60];

let turn = 0;
let drawnAt;
/** @type {Map<HTMLElement, HTMLElement[][]>} The rows on each page of each list. */
const pagesOf = new Map();

/** @param {HTMLElement} list */
function fitNames(list) {
  const names = [...list.querySelectorAll("span")];
  for (const size of SIZES) {
    list.style.fontSize = `${size}%`;
    if (names.every((name) => name.scrollWidth <= name.clientWidth)) return;
  }
}

/** A group or a team match stays with its title, if a page can hold it whole. */
function heightOfBlock(row, list) {
  const own = row.getBoundingClientRect().height;
  if (!row.matches(".title")) return own;
  let last = row;
  while (last.nextElementSibling?.matches(":not(.title, .remark)")) last = last.nextElementSibling;
  const whole = last.getBoundingClientRect().bottom - row.getBoundingClientRect().top;
  return whole <= list.clientHeight ? whole : own * 2;
}

function layOut() {
  pagesOf.clear();
  for (const list of document.querySelectorAll("[data-paged]")) {
    for (const row of list.children) row.hidden = false;
    fitNames(list);
    const pages = [];
    let room = 0;
    for (const row of list.children) {
      const { height } = row.getBoundingClientRect();
      if (heightOfBlock(row, list) > room || !pages.length) {
        pages.push([]);
        room = list.clientHeight;
      }
      pages.at(-1).push(row);
      room -= height;
    }
    pagesOf.set(list, pages);
  }
  showPages();
}

function showPages() {
  for (const [list, pages] of pagesOf) {
    const page = turn % pages.length;
    pages.forEach((rows, index) => rows.forEach((row) => (row.hidden = index !== page)));
    list.parentElement.querySelector("[data-page-number]").textContent = pages.length > 1 ? `${page + 1} / ${pages.length}` : "";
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
  layOut();
}

draw();
document.addEventListener("htmx:afterSwap", draw);
addEventListener("resize", layOut);
setInterval(showClock, 250);
setInterval(() => (turn++, showPages()), PAGE_MS);
