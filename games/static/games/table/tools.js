// The buttons in the bar at the top of the live table.

/** @import { Child, View } from "./types.js" */
import { drawChatTool } from "./chat.js";
import { h } from "./dom.js";
import { drawIcon, FLAG, SHEET, SLIDERS } from "./icons.js";
import { copyPart } from "./notes.js";
import { gettext } from "./words.js";

/** @param {string} label */
const named = (label) => ({ "aria-label": label, title: label });

/** @type {(dialog: string, label: string, icon: string) => Element} */
const drawOpener = (dialog, label, icon) => h("button.tool", { "data-do": "open", "data-key": dialog, ...named(label) }, drawIcon(icon));

/** @type {(view: View) => Child} */
export const drawTools = (view) => [
  copyPart("home"),
  (view.number > 1 || view.outcome) && copyPart("flag"),
  drawChatTool(),
  view.has_begun && h("a.tool.to-sheet", { href: "#sheet", ...named(gettext("Score sheet")) }, drawIcon(SHEET)),
  view.seat !== null && view.has_begun && ["waiting", "playing"].includes(view.status) && drawOpener("resign", gettext("Resign"), FLAG),
  drawOpener("settings", gettext("Settings"), SLIDERS),
];
