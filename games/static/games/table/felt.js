// The one renderer: it draws a scene for a player, a spectator or the replay. It knows nothing but the view that
// the server sent, so it can show nothing hidden.

/** @import { Play, Scene } from "./types.js" */
import { drawBoard } from "./board.js";
import { byId, fill, h } from "./dom.js";
import { fit } from "./fit.js";
import { drawKnownCards, drawMiddle } from "./middle.js";
import { withMotion } from "./motion.js";
import { drawHand, drawSeat } from "./seats.js";
import { drawSheet } from "./sheet.js";
import { gettext } from "./words.js";

/** @param {Play} play */
function describeDeal({ deal_number: number, last_deal: last, target, time_called: isLast }) {
  if (isLast) return gettext("Time is called: deal %(number)s is the last", { number });
  if (target) return gettext("Deal %(number)s · first to %(target)s", { number, target });
  return gettext("Deal %(number)s of %(last)s", { number, last });
}

/** Draw a scene into the page's `#felt` and `#sheet`. @param {Scene} scene */
export function render(scene) {
  const { play, near, names } = scene;
  const felt = byId("felt");
  withMotion(felt, () => {
    fill(
      felt,
      h("div.bar", {}, h("p.stage", {}, describeDeal(play)), scene.tools),
      drawSeat(scene, 1 - near),
      drawHand(scene, 1 - near),
      drawBoard(scene),
      h("div.middle", { class: `phase-${play.phase}` }, scene.notices, !scene.isCleared && drawMiddle(scene)),
      drawKnownCards(scene),
      scene.turn || (play.players[near].hand_count > 0 && drawHand(scene, near)),
      drawSeat(scene, near),
    );
    fit(felt, `${play.deal_number} ${play.phase} ${play.deal?.tricks.length < 2}`);
  });
  fill(byId("sheet"), drawSheet(play, names));
}
