// A second click makes the browser drop the answer to the first, and with it any sign-in that it carried.
// So a form that has just been sent is not sent again unchanged.

const DOUBLE_CLICK_MS = 3000;

/** @type {{form: HTMLFormElement, submitter: HTMLElement, data: string, timeStamp: number} | undefined} */
let last;

// On the window, so that scripts which send a form themselves have had their turn.
addEventListener("submit", (event) => {
  const { submitter, timeStamp } = event;
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const data = JSON.stringify([...new FormData(form)]);
  const isRepeat = last?.form === form && last.submitter === submitter && last.data === data;
  if (isRepeat && timeStamp - last.timeStamp < DOUBLE_CLICK_MS) event.preventDefault();
  else last = { form, submitter, data, timeStamp };
});
addEventListener("pageshow", () => {
  last = undefined;
  // Back can restore a page with its old token, and the server would take a new press for the old one sent again.
  for (const input of document.querySelectorAll("input[data-fresh]")) input.setAttribute("value", crypto.getRandomValues(new Uint32Array(2)).join("-"));
});

// A browser can point at a bad value only if it is in view.
addEventListener("invalid", ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""), true);
