// The score pad. Each entry waits in the phone's storage until the server has it. An entry names its deal, so
// sending one twice is harmless, and carries the pad as it was shown, so it overwrites nothing unseen.

const RETRY_MS = 3000;
const TIMEOUT_MS = 8000;

const pad = document.getElementById("pad");
const part = (name) => document.getElementById(`pad-${name}`);
let unsent, confirmed, sending, retry, offered;

function load() {
  try {
    return JSON.parse(localStorage.getItem(pad.dataset.store)) ?? [];
  } catch {
    return [];
  }
}

function save() {
  try {
    if (unsent.length) localStorage.setItem(pad.dataset.store, JSON.stringify(unsent));
    else localStorage.removeItem(pad.dataset.store);
  } catch {
    // With storage turned off, entries last as long as the page.
  }
}

/** @param {number} deal */
function offerDeal(deal) {
  part("deal").value = offered = deal;
}

/** Draws the server's lines with the unsent ones over them, and gives how many there are. */
function draw() {
  part("lines").innerHTML = confirmed;
  const table = pad.querySelector("table");
  const { rows } = table.tBodies[0];
  for (const { deal, first, second, strike } of unsent) {
    const row = rows[deal - 1] ?? table.tBodies[0].appendChild(table.tFoot.rows[0].cloneNode(true));
    const badge = Object.assign(document.createElement("span"), { className: "badge warning", textContent: pad.dataset.unsent });
    row.cells[0].replaceChildren(`${deal} `, badge);
    [row.cells[1].textContent, row.cells[2].textContent] = [Number(first), Number(second)];
    if (strike) row.remove();
  }
  for (const column of [1, 2]) {
    table.tFoot.rows[0].cells[column].textContent = [...rows].reduce((sum, row) => sum + Number(row.cells[column].textContent), 0);
  }
  table.hidden = !rows.length;
  // A pad has no gaps.
  part("deal").max = rows.length + 1;
  return rows.length;
}

/**
 * Says why an entry was refused, beside the pad as the server now has it.
 * @param {string} reason
 */
async function showRefusal(reason) {
  const response = await fetch(location.href, { signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  confirmed = page.getElementById("pad-lines")?.innerHTML ?? confirmed;
  Object.assign(part("problem"), { textContent: reason, hidden: false });
}

async function sendOldest() {
  const form = part("form");
  const body = new URLSearchParams({ ...unsent[0], fragment: "yes", csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
  const response = await fetch(form.action, { method: "POST", body, redirect: "error", signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  const text = await response.text();
  if (response.ok) confirmed = text;
  else if ([400, 409].includes(response.status)) await showRefusal(text);
  else throw new Error(response.statusText);
  unsent.shift();
  save();
  const lines = draw();
  // The server may have lines that this page has not shown, and the next entry belongs after them.
  if (!part("first").value && !part("second").value && Number(part("deal").value) === offered) offerDeal(lines + 1);
}

async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    while (unsent.length) await sendOldest();
  } catch {
    retry = setTimeout(send, RETRY_MS);
  }
  part("waiting").hidden = !unsent.length;
  sending = false;
}

function write(event) {
  if (!event.target.matches(".writes")) return;
  event.preventDefault();
  const { csrfmiddlewaretoken, ...entry } = Object.fromEntries(new FormData(event.target));
  const shown = [...pad.querySelector("tbody").rows].map(({ cells }) => `${cells[1].textContent}-${cells[2].textContent}`);
  unsent.push({ ...entry, seen: ["pad", ...shown].join(" ") });
  save();
  part("problem").hidden = true;
  part("form").reset();
  offerDeal(draw() + 1);
  send();
}

if (pad) {
  [unsent, confirmed] = [load(), part("lines").innerHTML];
  offerDeal(draw() + 1);
  pad.addEventListener("submit", write);
  addEventListener("online", send);
  send();
}
