// The score pad. Each entry waits in the phone's storage until the server has it. An entry names its deal, so
// sending one twice is harmless.

const RETRY_MS = 3000;
const TIMEOUT_MS = 8000;

const pad = document.getElementById("pad");
const part = (name) => document.getElementById(`pad-${name}`);
let unsent, confirmed, sending, retry;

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

async function sendOldest() {
  const form = part("form");
  const body = new URLSearchParams({ ...unsent[0], fragment: "yes", csrfmiddlewaretoken: form.csrfmiddlewaretoken.value });
  const response = await fetch(form.action, { method: "POST", body, redirect: "error", signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  const text = await response.text();
  if (response.ok) confirmed = text;
  else if ([400, 409].includes(response.status)) Object.assign(part("problem"), { textContent: text, hidden: false });
  else throw new Error(response.statusText);
  unsent.shift();
  save();
  draw();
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
  unsent.push(entry);
  save();
  part("problem").hidden = true;
  part("form").reset();
  part("deal").value = draw() + 1;
  send();
}

if (pad) {
  [unsent, confirmed] = [load(), part("lines").innerHTML];
  part("deal").value = draw() + 1;
  pad.addEventListener("submit", write);
  addEventListener("online", send);
  send();
}
