// What a player and the GM write to each other.

import { dispatch, keepDraft, kept, noteIn, outbox } from "./connection.js";
import { button, el, element } from "./dom.js";
import { picture } from "./handouts.js";
import { card } from "./parts.js";

function send() {
  const text = kept("draft");
  keepDraft("");
  if (text.trim()) dispatch({ note: { text } });
}

export const composer = () => card("Between you and the GM",
  element("label", { for: "note" }, "Nobody else sees what you write"),
  element("textarea", { id: "note", rows: "3", maxlength: "1000" }, kept("draft")),
  el("div.row", button("main", "Send", send)),
  outbox.map(noteIn).map((text) => text && el("p.passage.soft", "Sending: ", text)));

/** To draw them is to have read them. @param {Seat} seat */
export function notes({ notes: all }) {
  kept("read", `${all.length}`);
  return [composer(), [...all].reverse().map((it) =>
    el(`section.card.${it.mine ? "mine" : ""}`, el("h2", it.mine ? "You" : "From the GM"), it.title && el("h3", it.title), picture(it.picture), el("p.passage", it.text)))];
}

/** @param {Seat} seat */
export function hasUnread({ notes: all }) {
  // The GM may have deleted some.
  if (Number(kept("read")) > all.length) kept("read", `${all.length}`);
  return all.slice(Number(kept("read"))).some((it) => !it.mine);
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) keepDraft(target.value);
});
