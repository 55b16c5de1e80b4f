// Opening or closing a page writes nothing to the log, so a part that shows an arena's queue redraws itself.

const REDRAW_MS = 5000;

setInterval(() => {
  if (document.hidden) return;
  document.querySelector("[data-arena]")?.closest("[data-live]")?.dispatchEvent(new Event("changed"));
}, REDRAW_MS);
