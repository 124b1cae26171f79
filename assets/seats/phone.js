// A player's page: their character above, and its tabs below.

import { kept } from "./connection.js";
import { catchBack, dialog } from "./dialog.js";
import { button, el, element, redraw } from "./dom.js";
import { earlier, handout, picture } from "./handouts.js";
import { hasUnread, notes } from "./notes.js";
import * as parts from "./parts.js";
import { isInRoll, momentOf, play } from "./play.js";
import * as safety from "./safety.js";

/** @import { Content } from "./dom.js" */

const TABS = /** @type {const} */ (["Play", "Sheet", "Scene", "Log", "Notes"]);

/** The ids of the character being played, and of the one whose sheet is being read. */
let [chosen, browsed] = ["", ""];
/** @type {string | undefined} */ let lastMoment;

const currentTab = () => TABS.find((name) => name === kept("tab")) ?? "Play";

/** @param {(typeof TABS)[number]} tab */
function goTo(tab) {
  kept("tab", tab);
  browsed = "";
  if (tab !== "Play") catchBack();
  redraw();
}

/** A player's own roll brings them back to Play, unless they are writing. @param {TableView} table @param {Seat} seat */
function followRoll(table, seat) {
  const roller = seat.hands.find((hand) => isInRoll(table, hand) || (hand.wanted && hand.pool));
  if (roller && lastMoment !== undefined && lastMoment !== momentOf(table)) {
    chosen = roller.sheet.id;
    if (currentTab() !== "Notes") kept("tab", "Play");
  }
  lastMoment = momentOf(table);
}

/** @type {(all: Sheet[], current: string, pick: (id: string) => unknown) => Content} */
const names = (all, current, pick) => all.length > 1 && el("div.chips", all.map(({ id, name }) =>
  button("chip", name, () => {
    pick(id);
    redraw();
  }, { "aria-pressed": `${id === current}` })));

/** @param {TableView} table @param {Sheet} own */
function sheets(table, own) {
  const shown = table.sheets.find((it) => it.id === browsed) ?? own;
  return element("main", { name: `Sheet ${shown.id}` },
    shown.id !== own.id && parts.card("", el("h3", shown.name), parts.purse(shown), parts.standing(shown)),
    parts.sheet(shown),
    table.sheets.length > 1 && parts.card("Whose sheet", names(table.sheets, shown.id, (id) => (browsed = id))));
}

/** @param {TableView} table */
function scene(table) {
  kept("picture", table.picture ?? "");
  return element("main", { name: `Scene ${table.handout?.id}` },
    table.handout && handout(table.handout),
    el("section.card", el("h3", table.headings.join(" · ")), picture(table.picture), parts.story(table), parts.facts(table)),
    earlier(table));
}

/** @param {TableView} table @param {Seat} seat @returns {Content} */
export function phone(table, seat) {
  followRoll(table, seat);
  const hand = seat.hands.find((it) => it.sheet.id === chosen) ?? seat.hands[0];
  const tab = currentTab();
  const nobody = element("main", { name: "nobody" }, el("p.soft.idle", "Your character has left the game. The GM can give this seat another."));
  const content = {
    Play: () => (hand ? play(table, hand, () => goTo("Log")) : nobody),
    Sheet: () => (hand ? sheets(table, hand.sheet) : nobody),
    Scene: () => scene(table),
    Log: () => element("main", { name: tab }, parts.card("Newest first", parts.log(table))),
    Notes: () => element("main", { name: tab }, notes(seat)),
  }[tab]();
  const isWanted = hand?.sheet.turn === "acting" || hand?.offers.some((it) => it.group === "call" || it.group === "loan");
  /** @param {typeof tab} name */
  const link = (name) => {
    const isNew = name !== tab && Boolean((name === "Play" && isWanted) || (name === "Notes" && hasUnread(seat)));
    return button(isNew ? "new" : "", name, () => goTo(name), { "aria-current": name === tab && "page", "aria-label": isNew && `${name}, something new` });
  };
  const isUnseen = table.picture && table.picture !== kept("picture");
  const news = table.handout ? `Handout: ${table.handout.title}` : isUnseen && "A picture of the scene";
  return el("div.phone",
    el("header",
      el("div", el("h1", hand?.sheet.name ?? "No character"), hand && el("div.tags", parts.purse(hand.sheet), parts.standing(hand.sheet))),
      safety.menu(table)),
    el("div.lead",
      hand && tab === "Play" && names(seat.hands.map((it) => it.sheet), hand.sheet.id, (id) => (chosen = id)),
      tab !== "Scene" && news && button("wide.call", news, () => goTo("Scene"))),
    element("div.tab", { name: tab }, content),
    el("nav", TABS.map(link), safety.pause()));
}

window.addEventListener("popstate", () => {
  if (history.state) return;
  if (dialog.open) dialog.close();
  else if (currentTab() !== "Play") goTo("Play");
  else history.back();
});
