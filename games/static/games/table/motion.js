// Moves each card from where it lay to where it now lies. The table is drawn at once, so motion delays nothing.

const TRAVEL = { duration: 260, easing: "cubic-bezier(.2, .7, .3, 1)" };
const DEAL_STEP_MS = 28;

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsMotion = () => !reduced.matches && !document.hidden;

/** @param {Element} felt */
function findCards(felt) {
  const cards = /** @type {SVGElement[]} */ ([...felt.querySelectorAll("[data-card]")]);
  const found = cards.map((card) => ({ card, box: card.getBoundingClientRect() })).filter(({ box }) => box.width);
  return new Map(found.map((each) => [each.card.dataset.card, each]));
}

/** The transform that lays something at `box` over the centre of `other`.
 * @type {(box: DOMRect, other: DOMRect, scale: number) => string} */
function shift(box, other, scale) {
  const x = other.x + other.width / 2 - box.x - box.width / 2;
  const y = other.y + other.height / 2 - box.y - box.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/** @type {(felt: Element, change: () => void) => void} */
export function withMotion(felt, change) {
  if (!wantsMotion()) return change();
  const before = findCards(felt);
  change();
  const after = findCards(felt);
  const boxOf = (/** @type {string} */ selector) => selector && felt.querySelector(selector)?.getBoundingClientRect();

  let dealt = 0;
  for (const [id, { card, box }] of after) {
    const was = before.get(id)?.box;
    const source = !was && boxOf(card.dataset.from);
    if (was && Math.abs(was.x - box.x) + Math.abs(was.y - box.y) + Math.abs(was.width - box.width) > 1) {
      for (const flight of card.getAnimations()) flight.finish();
      const rest = card.getBoundingClientRect();
      card.animate({ transform: [shift(rest, was, was.width / rest.width), "none"] }, TRAVEL);
    } else if (source) {
      const frames = { transform: [shift(box, source, 0.6), "none"], opacity: [0, 1, 1] };
      card.animate(frames, { ...TRAVEL, delay: (dealt++ % 12) * DEAL_STEP_MS, fill: "backwards" });
    }
  }
  for (const [id, { card, box }] of before) {
    const target = !after.has(id) && boxOf(card.dataset.to);
    if (target) gather(card, box, target);
  }
}

/** Send a copy of a card that has left the table to whoever took it.
 * @type {(card: SVGElement, box: DOMRect, target: DOMRect) => void} */
function gather(card, box, target) {
  const copy = /** @type {SVGElement} */ (card.cloneNode(true));
  copy.classList.add("leaving");
  copy.setAttribute("aria-hidden", "true");
  Object.assign(copy.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px` });
  document.body.append(copy);
  const frames = { transform: ["none", shift(box, target, 0.5)], opacity: [1, 0.9, 0] };
  copy.animate(frames, { duration: 380, easing: "ease-in" }).onfinish = () => copy.remove();
}
