// Counts the clocks down between redraws. The server alone decides when time is up.

const SHORT_MS = 20000;
let readAt = performance.now();

export const timeLeft = (clock) =>
  Math.max(0, clock.dataset.ms - ("running" in clock.dataset ? performance.now() - readAt : 0));

function format(clock) {
  const seconds = Math.ceil(timeLeft(clock) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (number) => String(number).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}${clock.dataset.days} ${hours % 24}${clock.dataset.hours}`;
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const text = format(clock);
    if (clock.textContent !== text) clock.textContent = text; // Even the same text would be painted again.
    clock.classList.toggle("short", timeLeft(clock) < SHORT_MS);
  }
}

export function setClocks() {
  readAt = performance.now();
  tick();
}

setInterval(tick, 250);
