// The Play tab. It shows either the open roll or the dice to pick up, with what can be done now at its foot.

import { button, el, element, redraw } from "./dom.js";
import * as parts from "./parts.js";
import { steady, take } from "./taking.js";

/** @import { Content } from "./dom.js" */

/** Which of the two the player has turned to. It holds until the roll moves on. */
let turned = { moment: "", toRoll: false };
/** What was last under the thumb. */
let shown = /** @type {string[]} */ ([]);

/** Changes when a roll begins, when its dice fall and when it ends. @param {TableView} table */
export const momentOf = ({ roll }) => (roll ? `${roll.number}.${roll.done}` : "");

/** @param {TableView} table @param {Hand} hand */
export const isInRoll = ({ roll }, { sheet, offers }) =>
  Boolean(roll?.sides.some((side) => side.who === sheet.id) || (roll && offers.some((it) => it.group === "loan")));

/** Someone else's roll never takes the dice from under a player who is picking them. @param {TableView} table @param {Hand} hand */
function showsRoll(table, hand) {
  if (!table.roll) return false;
  if (turned.moment === momentOf(table)) return turned.toRoll;
  return isInRoll(table, hand) || !(hand.pool || hand.wanted || hand.sheet.turn === "acting");
}

/** @param {TableView} table @param {boolean} toRoll */
const turnTo = (table, toRoll) => () => {
  turned = { moment: momentOf(table), toRoll };
  redraw();
};

/** @param {Hand} hand @param {Offer["group"][]} groups */
const offersOf = (hand, ...groups) => hand.offers.filter((it) => groups.includes(it.group));

/** @type {(hand: Hand, offer: Offer, classes: string, words?: Content) => Content} */
const taker = ({ sheet }, offer, classes, words = [offer.label, el("small", offer.detail)]) =>
  button(classes, words, () => take(sheet.id, offer), { name: offer.id, "aria-pressed": offer.group === "die" && `${offer.ticked}` });

/** @param {TableView} table @param {Hand} hand */
const whoseTurn = ({ acting }, { sheet }) =>
  sheet.turn === "acting" ? el("b.turn.yours", "Your turn") : acting && el("b.turn", `${acting} has the turn`);

/**
 * What has just happened. It keeps its height, so that news moves no die.
 * @param {TableView} table @param {Hand} hand @param {() => void} openLog
 */
function strip(table, hand, openLog) {
  const { roll, log } = table;
  const first = roll?.sides[0];
  const toBeat = hand.wanted && first && el("span.beat", el("small", "to beat"), el("b.total", first.total));
  const opening = !roll?.done && first &&
    [[first.name, first.verb, first.total].join(" ").trim(), roll.caption].filter(Boolean).map((it) => `${it}. `);
  const news = roll ? el(`span.news.${roll.mood}`, opening, el("b", roll.verdict)) : el("span.news", log[log.length - 1]?.text);
  const heading = whoseTurn(table, hand) || el("b.turn", roll ? "The roll" : "Latest");
  return button("strip", [el("span", heading, news), toBeat], roll ? turnTo(table, true) : openLog);
}

/** @param {Hand} hand */
function dice(hand) {
  const all = offersOf(hand, "die");
  /** @param {Offer} die */
  const chip = (die) => taker(hand, die, die.detail ? "wide" : "chip", [parts.rated(die.label), el("small", die.detail)]);
  const groups = [...new Set(all.map((die) => die.fold ?? die.section))].map((name) => {
    const members = all.filter((die) => (die.fold ?? die.section) === name);
    const [chips, held] = [el("div.chips", members.map(chip)), members.filter((die) => die.ticked).length];
    if (!members[0]?.fold) return el("fieldset", name && el("legend", name), chips);
    return element("details", { name }, el("summary", name, held > 0 && el("span.tag", `${held} in hand`)), chips);
  });
  return all.length > 0 && parts.card("", groups);
}

/** It is there before the first die is tapped, so that Roll never arrives under a second tap. @param {Hand} hand */
function pool(hand) {
  const { pool: held, wanted } = hand;
  const [roll, ...others] = offersOf(hand, "throw");
  const hint = held?.ready && !wanted ? "Ready. The dice fall with the GM's." : roll && others.length === 0 && "The GM says what is at stake.";
  return el("div.pool",
    held ? el("p.summary", held.summary) : el("p.soft", "Tap the dice that you will roll."),
    el("div", parts.odds(held?.odds ?? []), hint && el("p.accent", hint)),
    el("div.row",
      others.reverse().map((it) => taker(hand, it, "")),
      roll ? taker(hand, roll, others.length > 0 ? "main" : "") : button("main", "Roll", () => {}, { disabled: true })));
}

/** @param {TableView} table @param {Hand} hand @param {() => void} openLog @returns {Content} */
export function play(table, hand, openLog) {
  const roll = showsRoll(table, hand) && table.roll;
  const [calls, hasDice] = [offersOf(hand, "call"), offersOf(hand, "die").length > 0];
  const now = [roll ? "roll" : "dice", ...calls.map((it) => it.id)];
  if (shown.length > 0 && now.some((it) => !shown.includes(it))) steady();
  shown = now;

  const loans = offersOf(hand, "loan").map((it) =>
    el("div.loan", el("p", el("b", it.section), el("small", it.detail)), taker(hand, it, "", it.label)));
  const rest = offersOf(hand, "aside", "anytime").map((it) => taker(hand, it, "wide"));
  const idle = hand.sheet.condition && !hasDice && !roll && el("p.soft.idle", `${hand.sheet.name} is ${hand.sheet.condition}.`);
  return [
    roll ? el("div.lead", whoseTurn(table, hand)) : strip(table, hand, openLog),
    element("main", { name: roll ? momentOf(table) : hand.sheet.id },
      el("div", roll ? parts.roll(roll) : dice(hand), idle),
      rest.length > 0 && parts.card("You can also", rest)),
    el("div.tray",
      el("div", loans),
      el("div.calls",
        calls.map((it) => (roll ? taker(hand, it, it.detail ? "wide.main" : "main") : taker(hand, it, "call", it.label))),
        offersOf(hand, "help").map((it) => taker(hand, it, "")),
        roll && hasDice && button("", hand.pool ? "Back to your dice" : "Pick up dice", turnTo(table, false))),
      !roll && hasDice && pool(hand)),
  ];
}
