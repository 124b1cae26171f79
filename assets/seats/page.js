// A seat at the table: which screen it shows.

import { follow, join, lobby, snapshot } from "./connection.js";
import { dialog } from "./dialog.js";
import { button, byId, el, element, patch } from "./dom.js";
import { forgetWithdrawn } from "./handouts.js";
import { composer } from "./notes.js";
import { card } from "./parts.js";
import { phone } from "./phone.js";
import * as safety from "./safety.js";
import { dropLapsedQuestion } from "./taking.js";
import { fit, television } from "./television.js";

/** @import { Content } from "./dom.js" */

/** @type {(name: string, ...content: Content[]) => Content} */
const notice = (name, ...content) => element("main.notice", { name }, el("div", content));

/** @param {Lobby} it */
const welcome = ({ title, characters }) => notice("lobby",
  el("h1", title), el("p.soft", "Who do you play? The GM will let you in."),
  characters.map(({ id, name }) => button("wide.main", name, () => join(id))),
  button("wide", ["Just watch", el("small", "The whole table, for a television")], () => join(null)));

/** @param {number} code */
const waiting = (code) => notice("code",
  el("p.soft", "Tell the GM your code"), el("h1.code", code), el("p.soft", "Your seat opens when they let you in."));

/** @param {TableView} table @param {Seat | null} seat */
const paused = (table, seat) => notice("paused",
  el("h1.code", "Paused"), el("p.soft", "Take all the time you need."), card("", safety.tools(table)),
  seat && el("details", el("summary", "Write to the GM, under your name"), composer()));

/** @returns {Content} */
function screen() {
  if (!snapshot) return lobby && welcome(lobby);
  if ("code" in snapshot) return waiting(snapshot.code);
  const { table, seat } = snapshot;
  const banners = element("div", { role: "status" }, safety.banners(table));
  if (table.paused) return [banners, paused(table, seat)];
  return [banners, seat ? phone(table, seat) : television(table)];
}

function draw() {
  const seated = snapshot && "table" in snapshot ? snapshot : null;
  if (!seated || seated.table.paused) dialog.close();
  dropLapsedQuestion(seated?.seat?.hands.flatMap((hand) => hand.offers) ?? []);
  forgetWithdrawn(seated?.table, seated?.seat);
  document.documentElement.classList.toggle("watching", seated?.seat === null);
  patch(byId("page"), el("div", screen()));
  fit();
}

document.addEventListener("redraw", draw);
follow();
