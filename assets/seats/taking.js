// Taking an offer, and answering its questions.

import { ask } from "./connection.js";
import { dialog, open } from "./dialog.js";
import { button, byId, el, element, say, sleep } from "./dom.js";

/**
 * @import { Content } from "./dom.js"
 * @typedef {{ who: string, offer: Offer, answers: Answer[], back: () => void }} Attempt
 */

export const DOUBLE_TAP = 450;

/** Requests go one at a time, as each needs the id that the last was answered with. */
let queue = Promise.resolve();
/** How many things are under way, and how many of them keep taps from counting. */
let [working, blocking] = [0, 0];
/** The offer whose question is open. */
let asking = "";

/** @param {Promise<unknown>} work */
async function busyWith(work, blocks = true) {
  [working, blocking] = [working + 1, blocking + Number(blocks)];
  document.body.setAttribute("aria-busy", "true");
  await work;
  [working, blocking] = [working - 1, blocking - Number(blocks)];
  if (working === 0) document.body.removeAttribute("aria-busy");
}

/** Something has just come under the thumb, and a tap that was on its way must not take it. */
export const steady = () => void busyWith(sleep(DOUBLE_TAP));

/** The GM may roll or settle while a player is answering. @param {Offer[]} offers */
export function dropLapsedQuestion(offers) {
  if (!dialog.open || !asking || offers.some((it) => it.id === asking)) return;
  if (!blocking) say("The table has moved on.");
  dialog.close();
}

/** @param {string} who @param {Offer} offer */
export const take = (who, offer) => attempt({ who, offer, answers: [], back: () => dialog.close() });

/** Dice can be ticked as fast as a thumb goes. Anything else takes one tap at a time. @param {Attempt} it */
function attempt(it) {
  if (blocking) return;
  say("");
  queue = queue.then(() => send(it));
  void busyWith(queue, it.offer.group !== "die" || it.answers.length > 0);
}

/** @param {Attempt} it */
async function send(it) {
  const { who, offer, answers } = it;
  const reply = await ask({ who, offer: offer.id, answers });
  if ("refused" in reply) {
    if (dialog.open && asking) byId("why").textContent = reply.refused;
    else say(reply.refused, true);
    return;
  }
  if (offer.group !== "die" || dialog.open || "question" in reply) steady();
  if ("question" in reply) return put(reply.question, it);
  if (asking) dialog.close();
  if ("unsaved" in reply) say(reply.unsaved, true);
  else if ("done" in reply && offer.group === "anytime") say(reply.done);
}

/** @param {Question} question @param {Attempt} it */
function put(question, it) {
  const faces = question.dice.map(() => 0);
  /** @type {Set<number>} */ const ticked = new Set();
  const isTyped = question.typing !== null && faces.length === 0;

  /** @param {Answer} given */
  const answer = (given) => attempt({ ...it, answers: [...it.answers, given], back: () => put(question, it) });
  const done = () => {
    if (faces.length > 0) answer({ typed: faces.join(" ") });
    else if (isTyped) answer({ typed: /** @type {HTMLInputElement} */ (byId("typed")).value });
    else answer({ several: question.choices.filter(([at]) => ticked.has(at)).map(([at, label]) => [at, label]) });
  };
  /** @type {(choice: Question["choices"][number]) => Content} */
  const choice = ([at, label, detail]) => {
    const pick = () => {
      if (!question.many) return answer({ pick: [at, label] });
      if (!ticked.delete(at)) ticked.add(at);
      show();
    };
    return button("wide", [label, el("small", detail)], pick, { "aria-pressed": question.many && `${ticked.has(at)}` });
  };
  /** @type {(die: Question["dice"][number], place: number) => Content} */
  const keypad = ([label, sides], place) => {
    /** @param {number} face */
    const key = (face) => button("", face, () => {
      faces[place] = face;
      show();
    }, { "aria-pressed": `${faces[place] === face}` });
    return el("fieldset", el("legend", label), el("div.keypad", Array.from({ length: sides }, (_, at) => key(at + 1))));
  };

  const show = open(it.offer.label, () => [
    faces.length === 0 && element("label", { for: "typed" }, question.label),
    question.dice.map(keypad),
    isTyped && element("input", { id: "typed", value: question.typing ?? "", maxlength: "120", autocomplete: "off" }),
    question.choices.map(choice),
    el("footer",
      element("p.Bad", { id: "why", role: "alert" }),
      el("div.row",
        button("", "Back", () => blocking || it.back()),
        question.skip && button("", `Skip: ${question.skip}`, () => answer("skip")),
        (question.typing !== null || question.many) && button("main", "Done", done, { id: "done", disabled: faces.includes(0) }))),
  ]);
  asking = it.offer.id;
  // A keyboard would cover the choices.
  if (isTyped && question.choices.length === 0) byId("typed").focus();
}

dialog.addEventListener("close", () => {
  if (!dialog.open) asking = "";
  steady();
});
dialog.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement) byId("done").click();
});
