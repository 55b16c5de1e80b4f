// The pegging board. As on a real one, the back peg stays where the player stood before this deal.

/** @import { Scene } from "./types.js" */
import { h } from "./dom.js";

const TRACK = 1000;

/** The track runs to the target; without one, to the next hundred. @param {Scene} scene */
export function drawBoard({ play, near }) {
  const length = play.target || (Math.floor(Math.max(...play.totals, 0) / 100) + 1) * 100;
  const step = length <= 120 ? 10 : 50;
  const marks = Array.from({ length: Math.floor(length / step) + 1 }, (_mark, count) => count * step);

  /** @param {number} points */
  const place = (points) => Math.round((Math.min(Math.max(points, 0), length) * TRACK) / length);

  /** @type {(side: string, seat: number, y: number) => Element} */
  function drawPegs(side, seat, y) {
    const total = play.totals[seat];
    return h(
      `g.${side}`,
      {},
      h("path.run", { d: `M0 ${y}H${place(total)}` }),
      h("circle.behind", { cx: place(total - (play.deal?.points[seat] ?? 0)), cy: y, r: 7 }),
      h("circle", { cx: place(total), cy: y, r: 13 }),
    );
  }

  return h(
    "svg.board",
    { viewBox: "-34 0 1074 88", "aria-hidden": "true" },
    h("rect.wood", { x: -34, width: 1074, height: 88, rx: 20 }),
    marks.map((points) => [h("path.mark", { d: `M${place(points)} 8v18M${place(points)} 62v18` }), h("text", { x: place(points), y: 53 }, points)]),
    h("path.holes", { d: "M0 17h1001M0 71h1001" }),
    drawPegs("far", 1 - near, 17),
    drawPegs("near", near, 71),
  );
}
