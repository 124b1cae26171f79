// Pause, fast-forward and rewind, which every seat has and every screen shows.

import { dispatch } from "./connection.js";
import { dialog, open } from "./dialog.js";
import { button, el } from "./dom.js";
import { DOUBLE_TAP } from "./taking.js";

/** @param {"pause" | "forward" | "rewind"} tool */
const use = (tool) => () => {
  dialog.close();
  dispatch(tool);
};

/** A question's Done lies over Pause, so the second half of a double tap on it would stop the game. */
let uncovered = -Infinity;
dialog.addEventListener("close", () => (uncovered = performance.now()));

export const pause = () => button("pause", "Pause", () => performance.now() - uncovered < DOUBLE_TAP || use("pause")());

/** @type {(label: string, subjects: string[]) => HTMLElement} */
const list = (label, subjects) => el("p", el("b", label), " ", subjects.join(", ") || el("span.soft", "nothing listed"));

/** @param {TableView} table */
export const lists = ({ outOfBounds, offScreen }) =>
  el("div.safety", list("Out of bounds:", outOfBounds), list("Off-screen:", offScreen));

/** @param {TableView} table */
export const tools = (table) => [
  lists(table),
  button("wide", ["Fast-forward", el("small", "Skip past this part")], use("forward")),
  button("wide", ["Ask to rewind", el("small", "Stop, and take back what just happened")], use("rewind")),
  el("p.soft", "You need give no reason, and nobody is told who asked."),
];

/** @param {TableView} table */
export const menu = (table) => button("quiet", "Safety", () =>
  open("Safety", () => [tools(table), el("footer", el("div.row", button("", "Back", () => dialog.close())))]));

/** What someone has asked for. @param {TableView} table */
export const banners = ({ skipped, rewind }) =>
  [skipped && el("p.banner", "»» ", skipped), rewind && el("p.banner", "«« Someone asks to rewind")];
