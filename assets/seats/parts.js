// The pieces that every screen is made of. Words from the table only ever become text nodes.

/**
 * What can go inside an element. Anything false or empty is left out.
 * @typedef {Node | string | number | false | null | undefined | Contents} Content
 * @typedef {Content[]} Contents
 */

/** @type {WeakMap<EventTarget, () => unknown>} */
const actions = new WeakMap();

/**
 * @param {string} name A tag and its classes, as `p.soft`.
 * @param {Record<string, string | boolean>} attributes
 * @param {Content[]} content
 */
export function element(name, attributes, ...content) {
  const [tag = "div", ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(key, value === true ? "" : value);
  }
  /** @param {Content} it */
  const add = (it) => {
    if (Array.isArray(it)) it.forEach(add);
    else if (typeof it === "number") node.append(String(it));
    else if (it) node.append(it);
  };
  add(content);
  return node;
}

/** @type {(name: string, ...content: Content[]) => HTMLElement} */
export const el = (name, ...content) => element(name, {}, content);

/**
 * @param {string} classes
 * @param {Content} label
 * @param {() => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(classes, label, action, attributes = {}) {
  const node = element(`button.${classes}`, { type: "button", ...attributes }, label);
  actions.set(node, action);
  return node;
}

document.addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.closest("button");
  if (pressed) actions.get(pressed)?.();
});

/**
 * Makes the children of `old` like those of `fresh`, and keeps what it can. So news from the table
 * does not take a button from under a thumb, or the text from a field, or fold what was unfolded.
 * @param {Element} old
 * @param {Element} fresh
 */
export function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((next, place) => {
    const now = old.childNodes[place];
    if (!now) old.append(next);
    else if (now instanceof Element && next instanceof Element && isSame(now, next)) {
      for (const key of now.getAttributeNames()) if (key !== "open" && !next.hasAttribute(key)) now.removeAttribute(key);
      for (const { name, value } of next.attributes) now.setAttribute(name, value);
      const action = actions.get(next);
      if (action) actions.set(now, action);
      patch(now, next);
    } else if (!now.isEqualNode(next)) now.replaceWith(next);
  });
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/** A button that comes to mean something else is a new one. @type {(a: Element, b: Element) => boolean} */
const isSame = (a, b) => a.tagName === b.tagName && a.getAttribute("name") === b.getAttribute("name");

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

/** @param {Roll} it @param {boolean} listsCalls */
export function roll(it, listsCalls) {
  const sides = it.sides.map((side) =>
    el("div.side",
      el("h3", el("span", side.name, " ", el("span.soft", side.verb)), el("b.total", side.total)),
      el("ul.thrown", side.dice.map(rolledDie)),
      side.called && el("p.soft", side.called)));
  return el("section.card.roll",
    el("h2", it.caption || "The roll"),
    el("div.sides", sides),
    element(`p.verdict.${it.mood}`, { "aria-live": "polite" }, it.verdict),
    odds(it.odds),
    it.notes.map((note) => el("p.soft", note)),
    listsCalls && it.calls.length > 0 && el("p.accent", "Your call: ", it.calls.join(" · ")));
}

/** @param {Sheet} sheet */
export function purse({ purse: it }) {
  if (!it) return null;
  const pips = it.amount > 0 && it.amount < 7 ? "●".repeat(it.amount) : it.amount;
  const amount = element("b.accent", { role: "img", "aria-label": `${it.amount}` }, it.sign ? it.sign + it.amount : pips);
  return el("p.purse", el("small", it.label), " ", amount, it.extras.map((extra) => el("span.tag", extra)));
}

/** What helps or ails someone for now. @param {Sheet} sheet */
export function standing(sheet) {
  const passing = sheet.sections.filter((it) => it.shape === "harms");
  const harms = passing.flatMap((it) => it.lines).map((it) => `${it.name}${it.die ? ` d${it.die}` : ""}`);
  const bad = [sheet.condition, ...harms].filter(Boolean).map((it) => el("span.tag.Bad", it));
  return el("p.tags", sheet.turn === "acting" && el("span.tag.accent", "has the turn"), bad);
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

/** @param {Table} table */
export const facts = (table) => table.facts.map(({ label, items }) =>
  el("div.topic", el("h2", label), el("ul", items.map((spans) =>
    el("li", spans.map(([text, style]) => el(`span.${style}`, text)))))));

/** What has been read aloud in this scene. @param {Table} table */
export const story = ({ aloud }) => aloud && el("p.passage", aloud);

/** @param {Block} it */
export function block(it) {
  if (it.kind !== "table") return it.text && el({ heading: "h4", prose: "p.passage", code: "pre" }[it.kind], it.text);
  const rows = it.rows.map((row, at) => el("tr", row.map((cell) => el(it.headed && at === 0 ? "th" : "td", cell))));
  return el("div.columns", el("table", rows));
}

/** @param {Handout} it */
export const handout = (it) => el("section.card.handout", el("h2", "Handout"), el("h3", it.title), it.blocks.map(block));

/** @param {Table} table */
export function safety({ outOfBounds, offScreen }) {
  /** @type {(label: string, list: string[]) => Content} */
  const row = (label, list) => el("p", el("b", label), " ", list.join(", ") || el("span.soft", "nothing listed"));
  return el("div.safety", row("Out of bounds:", outOfBounds), row("Off-screen:", offScreen));
}

/** The newest is first. @param {Table} table @param {number} [most] */
export const log = (table, most = Infinity) =>
  el("ol.log", table.log.slice(-most).reverse().map((it) => el(`li.${it.tone}`, it.text)));

/** @param {Table} table */
export const skipped = (table) => table.skipped && el("p.banner", "»» ", table.skipped);

/** The table for a television, which nobody scrolls. @param {Table} table @param {Content} controls */
export function television(table, controls) {
  const crew = table.sheets.filter((it) => it.purse).map((it) =>
    el(`section.card.${it.turn === "acting" ? "acting" : ""}`,
      el("h3", it.name), purse(it), standing(it),
      it.sections.filter(({ shape }) => shape !== "prose" && shape !== "harms").map((section) => lines(section, false))));
  const shown = table.handouts.find((it) => it.up);
  const told = table.aloud && el("section.card.told", story(table));
  return el("main.television",
    el("header", el("h1", table.headings.join(" · ")), skipped(table)),
    el("div.stage",
      el("section.card.facts", facts(table)),
      shown ? handout(shown) : table.roll ? roll(table.roll, true) : told,
      card("Log", log(table, 20))),
    el("div.crew", crew),
    el("footer", safety(table), controls));
}
