// The pieces that phones and televisions share.

import { el, element } from "./dom.js";

/** @import { Content } from "./dom.js" */

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const card = (title, ...content) => el("section.card", title && el("h2", title), content);

/** @param {number} sides */
const size = (sides) => el(`b.size.d${sides}`, `d${sides}`);

/** A label that ends in a die shows it as one. @param {string} label */
export function rated(label) {
  const [, name, count, sides] = /^(.*) (\d*)d(\d+)$/.exec(label) ?? [];
  return sides ? [el("span", name, " "), count && `${count}×`, size(Number(sides))] : el("span", label);
}

/** @param {Chance[]} chances */
export const odds = (chances) =>
  chances.length > 0 && el("ul.odds", chances.map((it) => el("li", el("b", it.chance), " ", it.label)));

/** @param {Die} die */
function rolledDie({ sides, label, face, state }) {
  const picture = element(`span.die.d${sides}`, { role: "img", "aria-label": `d${sides} ${face ?? ""} ${state}` }, face ?? "?");
  return el(`li.${state}`, picture, el("small", `${label} d${sides}`));
}

/** The verdict is first, so that it is in sight however many dice there are. @param {Roll} it */
export function roll(it) {
  const sides = it.sides.map((side) =>
    el("div.side",
      el("h3", el("span", side.name, " ", el("span.soft", side.verb)), el("b.total", side.total)),
      el("ul.thrown", side.dice.map(rolledDie)),
      side.called && el("p.soft", side.called)));
  return el("section.card.roll",
    el("div",
      it.caption && el("h2", it.caption),
      element(`p.verdict.${it.mood}`, { "aria-live": "polite" }, it.verdict),
      odds(it.odds),
      it.notes.map((note) => el("p.soft", note))),
    el("div.sides", sides));
}

/** @param {Sheet} sheet */
export function purse({ purse: it }) {
  if (!it) return null;
  const extras = it.extras.map((extra) => el("span.tag", extra));
  // An empty sign is that of a game with no money.
  if (it.sign === "") return el("p.purse", extras);
  const money = /\p{L}\.?$/u.test(it.sign ?? "") ? `${it.amount} ${it.sign}` : `${it.sign}${it.amount}`;
  const pips = it.amount > 0 && it.amount < 7 ? "●".repeat(it.amount) : it.amount;
  const amount = element("b.accent", { role: "img", "aria-label": `${it.amount}` }, it.sign ? money : pips);
  return el("p.purse", el("small", it.label), " ", amount, extras);
}

/** What ails someone for now. @param {Sheet} sheet */
export function standing(sheet) {
  const passing = sheet.sections.filter((it) => it.shape === "harms");
  const harms = passing.flatMap((it) => it.lines).map((it) => `${it.name}${it.die ? ` d${it.die}` : ""}`);
  return el("p.tags", [sheet.condition, ...harms].map((it) => it && el("span.tag.Bad", it)));
}

/** @param {SheetSection} section @param {boolean} inFull */
export function lines({ shape, lines: all }, inFull) {
  return el(`ul.lines.${shape}`, all.map((it) =>
    el(`li.${it.spent ? "spent" : ""}`,
      it.name && el("span.name", it.name, it.spent && el("span.tag", "not now")),
      it.figure ? el("b.size.figure", it.figure) : it.die ? size(it.die) : null,
      inFull && it.detail && el("small", it.detail))));
}

/** @param {Sheet} it */
export const sheet = (it) => it.sections.map((section) => card(section.title, lines(section, true)));

/** @param {TableView} table */
export const facts = (table) => table.facts.map(({ label, items }) =>
  el("div.topic", el("h2", label), el("ul", items.map((spans) =>
    el("li", spans.map(([text, style]) => el(`span.${style}`, text)))))));

/** What has been read aloud in this scene. @param {TableView} table */
export const story = ({ aloud }) => aloud && el("p.passage", aloud);

/** @param {Block} it */
export function block(it) {
  if (it.kind !== "table") return it.text && el({ heading: "h4", prose: "p.passage", code: "pre" }[it.kind], it.text);
  const [heads, body] = it.headed ? [it.rows[0] ?? [], it.rows.slice(1)] : [[], it.rows];
  const rows = body.map((row) => el("tr", row.map((cell, at) => element("td", { "data-head": heads[at] ?? false }, cell))));
  return el(`div.columns.${heads.length > 3 ? "many" : ""}`, el("table", it.headed && el("tr.heads", heads.map((head) => el("th", head))), rows));
}

/** The newest is first. @param {TableView} table @param {number} [most] */
export const log = (table, most = Infinity) =>
  el("ol.log", table.log.slice(-most).reverse().map((it) => el(`li.${it.tone}`, it.text)));
