// The table for a television, which nobody scrolls.

import { el, element } from "./dom.js";
import { handout, picture } from "./handouts.js";
import * as parts from "./parts.js";
import * as safety from "./safety.js";

/** The sizes that a card's text tries, in parts of its usual one. */
const SCALES = [1, 0.9, 0.8, 0.72, 0.64];
/** A card that is still too long creeps by, a step to a tick, and rests at each end. */
const [TICK, RESTING_TICKS, STEPS_TO_A_SCREEN] = [100, 80, 1400];
/** @type {WeakMap<Element, number>} */ const ticks = new WeakMap();

const cards = () => [...document.querySelectorAll(".television .card")].filter((it) => it instanceof HTMLElement);
/** @param {Element} card */
const overflow = (card) => card.scrollHeight - card.clientHeight;

/** Makes the text of each card as large as fits. */
export function fit() {
  for (const card of cards()) {
    SCALES.some((scale) => {
      card.style.setProperty("--scale", `${scale}`);
      return overflow(card) <= 1;
    });
  }
}

function creep() {
  const step = innerHeight / STEPS_TO_A_SCREEN;
  for (const card of cards().filter((it) => overflow(it) > 1)) {
    const tick = ((ticks.get(card) ?? 0) + 1) % Math.ceil(overflow(card) / step + 2 * RESTING_TICKS);
    ticks.set(card, tick);
    card.scrollTop = (tick - RESTING_TICKS) * step;
  }
}

/** @param {Sheet} it */
const member = (it) => el(`section.card.${it.turn === "acting" ? "acting" : ""}`,
  el("h3", it.name), parts.purse(it), parts.standing(it),
  it.sections.filter(({ shape }) => shape !== "prose" && shape !== "harms").map((section) => parts.lines(section, false)));

/** A roll and a handout together take the whole stage. With neither, its middle has the scene. @param {TableView} table */
function middle(table) {
  const roll = table.roll && parts.roll(table.roll);
  const shown = table.handout ? handout(table.handout)
    : !roll && table.picture && el("section.card.told.pictured", picture(table.picture), parts.story(table));
  if (table.roll?.calls.length) roll?.append(el("p.accent", "Your call: ", table.roll.calls.join(" · ")));
  if (roll || shown) return [roll, shown];
  const latest = [...table.log].reverse().find((it) => it.tone !== "Scene" && it.tone !== "Episode");
  return [element("section.card.told", { name: table.scene ?? "" },
    el("h3", table.scene ?? table.headings[0]),
    parts.story(table) || el("p.passage.soft", latest?.text))];
}

/** @param {TableView} table */
export function television(table) {
  const [crew, stage] = [table.sheets.filter((it) => it.purse), middle(table).filter(Boolean)];
  const isShowing = table.handout || (table.picture && !table.roll);
  const gone = crew.filter((it) => it.gone).map((it) => `${it.name} (${it.condition})`);
  return el(`div.television.${table.roll || isShowing ? "busy" : ""}`,
    el("h1", table.headings.join(" · ")),
    el("div.stage",
      stage.length < 2 && !table.handout?.picture && table.facts.length > 0 && el("section.card.facts", parts.facts(table)),
      stage,
      !isShowing && el("aside", el("h2", "Log"), parts.log(table, 20))),
    el("div.crew", crew.filter((it) => !it.gone).map(member)),
    el("footer", safety.lists(table), el("p.soft", gone.join(", ")), el("div.row", safety.menu(table), safety.pause())));
}

setInterval(creep, TICK);
window.addEventListener("resize", fit);
