// The sheet that slides over the page, and the browser's Back.

import { byId, el, element, patch } from "./dom.js";

/** @import { Content } from "./dom.js" */

export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** Gives Back something of the page's own to undo, so that it does not leave. */
export function catchBack() {
  if (!history.state) history.pushState(true, "");
}

/** Gives a way to draw it again. @param {string} title @param {() => Content} content */
export function open(title, content) {
  const show = () => patch(dialog, el("div", element("h2", { id: "asked", tabindex: "-1" }, title), content()));
  dialog.textContent = "";
  show();
  if (!dialog.open) dialog.showModal();
  byId("asked").focus();
  catchBack();
  return show;
}
