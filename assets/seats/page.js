// A seat at the table: joining, following the game, and asking for what is on offer.

import * as parts from "./parts.js";

/** @typedef {parts.Content} Content */

const { button, card, el, element, patch } = parts;

const TABS = /** @type {const} */ (["Play", "Sheet", "Scene", "Log", "Notes"]);
/** Milliseconds: a poll that the server has not ended, a request, a retry, a double tap, a toast. */
const [POLL, REQUEST, RETRY, DOUBLE_TAP, TOAST] = [35_000, 10_000, 1500, 450, 4000];
/** A safety request that has waited this long was for another evening. */
const HOUR = 3_600_000;
const SILENCE = "The table did not answer. Look before you try again.";
const THANKS = {
  pause: "",
  forward: "The GM is asked to skip ahead, and is not told by whom.",
  rewind: "The GM is asked to rewind, and is not told by whom.",
};

/** @type {Lobby | null} */ let lobby = null;
/** @type {Snapshot | null} */ let snapshot = null;
/** @type {(typeof TABS)[number]} */ let tab = "Play";
let [token, version, chosen, browsed, draft, asking] = ["", "", "", "", "", ""];
/** Notes and safety requests that the table has yet to answer. They outlast a reload. @type {Envelope[]} */
let outbox = [];
let [nextId, notesRead, isBusy, toastTimer] = [0, 0, false, 0];
let polling = new AbortController();
/** Requests go one at a time, as each needs the id that the last was answered with. */
let queue = Promise.resolve();

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Reads or writes what this phone keeps for the campaign. A browser may refuse to keep anything.
 * @param {string} key @param {string} [value]
 */
function kept(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`${lobby?.table}.${key}`, value);
    return localStorage.getItem(`${lobby?.table}.${key}`) ?? "";
  } catch {
    return value ?? "";
  }
}

/** @param {string} text @param {boolean} [isBad] */
function say(text, isBad = false) {
  Object.assign(byId("toast"), { textContent: text, className: isBad ? "refusal" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), TOAST);
}

/**
 * Gives nothing if the table does not answer.
 * @param {string} path @param {Application | Envelope} body @returns {Promise<Reply | Outcome | Joined | null>}
 */
async function post(path, body) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const signal = AbortSignal.timeout(REQUEST);
  try {
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
    const reply = await response.json();
    if ("id" in reply) nextId = Math.max(nextId, reply.id);
    return reply;
  } catch {
    return null;
  }
}

/** Takes up what this phone has kept for the campaign. */
function restore() {
  [token, notesRead, draft] = [kept("token"), Number(kept("read")), kept("draft")];
  outbox = JSON.parse(kept("outbox") || "[]");
  outbox.forEach(deliver);
}

/** @param {string} text */
function keepDraft(text) {
  draft = text;
  kept("draft", text);
  const field = document.querySelector("textarea");
  if (field && field.value !== text) field.value = text;
}

/** @param {Envelope[]} all */
function keepOutbox(all) {
  outbox = all;
  kept("outbox", JSON.stringify(all));
  draw();
}

/** @param {Envelope} envelope */
const noteIn = ({ request }) => (typeof request === "object" && "note" in request ? request.note.text : "");

/** @param {SeatRequest} request */
function dispatch(request) {
  const envelope = { id: Date.now(), request };
  keepOutbox([...outbox, envelope]);
  void deliver(envelope);
}

/** Sends it until it is answered. The table knows it by its id, and does it once. @param {Envelope} envelope */
async function deliver(envelope) {
  const { id, request } = envelope;
  const isTool = typeof request === "string";
  const reply = isTool && Date.now() - id > HOUR ? { refused: "" } : await post("/ask", envelope);
  if (!reply) {
    if (isTool) say("The GM has not heard yet. This phone keeps asking.", true);
    setTimeout(deliver, RETRY, envelope);
    return;
  }
  keepOutbox(outbox.filter((it) => it !== envelope));
  if ("refused" in reply) {
    keepDraft([noteIn(envelope), draft].filter(Boolean).join("\n"));
    say(reply.refused, true);
  } else if (isTool) say(THANKS[request]);
}

/** The GM may roll or settle while a player is answering. @param {Snapshot} now @param {string} offer */
const isOnOffer = (now, offer) =>
  "id" in now && Boolean(now.seat?.hands.some((hand) => hand.offers.some((it) => it.id === offer)));

/** Waits for one change. Only a page that is in sight asks, as a phone drops the others silently. */
async function poll() {
  const signal = (polling = new AbortController()).signal;
  const deadline = setTimeout(() => polling.abort("silence"), POLL);
  try {
    if (!token) {
      const before = lobby?.table;
      lobby = /** @type {Lobby} */ (await (await fetch("/lobby", { signal })).json());
      if (lobby.table !== before) restore();
      if (token) return;
      kept("token", "");
      byId("offline").textContent = "";
      draw();
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      return;
    }
    const headers = { Authorization: `Bearer ${token}`, "Stakes-Version": version };
    const response = await fetch("/view", { headers, signal });
    if (response.status === 401) {
      if (snapshot) say("This phone has no seat now. You can ask again.", true);
      [token, version, snapshot] = ["", "", null];
    } else if (response.status === 200) {
      snapshot = /** @type {Snapshot} */ (await response.json());
      version = response.headers.get("Stakes-Version") ?? "";
      if ("id" in snapshot) nextId = Math.max(nextId, snapshot.id);
      if (!isBusy && !isOnOffer(snapshot, asking)) dialog.close();
      draw();
    } else if (!response.ok) throw new Error(response.statusText);
    byId("offline").textContent = "";
  } catch {
    version = "";
    if (signal.reason === "again") return;
    byId("offline").textContent = "Offline: looking for the table…";
    await sleep(RETRY);
  } finally {
    clearTimeout(deadline);
  }
}

/** @param {string | null} who */
async function join(who) {
  const reply = await post("/join", { who });
  if (reply && "token" in reply) token = kept("token", reply.token);
  else say(reply && "refused" in reply ? reply.refused : SILENCE, true);
  polling.abort("again");
}

/** @param {keyof THANKS} tool */
function useSafetyTool(tool) {
  if (!outbox.some((it) => it.request === tool)) dispatch(tool);
}

/**
 * Dice can be ticked as fast as a thumb goes. Anything else takes one tap at a time.
 * @param {Taking} taking @param {string} title @param {boolean} [isDie]
 */
function take(taking, title, isDie = false) {
  if (isBusy) return;
  isBusy = !isDie;
  queue = queue.then(() => send(taking, title, isDie));
}

/** @param {Taking} taking @param {string} title @param {boolean} isDie */
async function send(taking, title, isDie) {
  document.body.ariaBusy = "true";
  const reply = (await post("/ask", { id: nextId, request: { take: taking } })) ?? { refused: SILENCE };
  if ("question" in reply) put(reply.question, taking, title);
  else if (!("refused" in reply)) {
    dialog.close();
    if ("unsaved" in reply) say(reply.unsaved, true);
    if (!("done" in reply) || reply.done) window.scrollTo(0, 0);
  } else if (dialog.open) byId("why").textContent = reply.refused;
  else say(reply.refused, true);
  // The second half of a double tap would land on whatever has just come under the thumb.
  if ("question" in reply || !(isDie || "refused" in reply)) {
    isBusy = true;
    await sleep(DOUBLE_TAP);
    isBusy = false;
  }
  [isBusy, document.body.ariaBusy] = [isBusy && isDie, null];
}

/** Puts a question to the player. @param {Question} question @param {Taking} taking @param {string} title */
function put(question, taking, title) {
  asking = taking.offer;
  /** @type {(answer: Answer) => void} */
  const answer = (it) => take({ ...taking, answers: [...taking.answers, it] }, title);
  /** @type {number[]} */ const faces = question.dice.map(() => 0);
  /** @type {Set<number>} */ const ticked = new Set();
  const typed = () => answer({ typed: /** @type {HTMLInputElement} */ (byId("typed")).value });
  const several = () => answer({ several: question.choices.filter(([at]) => ticked.has(at)).map(([at, label]) => [at, label]) });
  /** @type {(choice: Question["choices"][number]) => Content} */
  const choice = ([at, label, detail]) => {
    const toggle = () => {
      if (!ticked.delete(at)) ticked.add(at);
      show();
    };
    const pressed = question.many && `${ticked.has(at)}`;
    return button("wide", [label, el("small", detail)], question.many ? toggle : () => answer({ pick: [at, label] }), { "aria-pressed": pressed });
  };
  /** @type {(place: number, face: number) => void} */
  const setFace = (place, face) => {
    faces[place] = face;
    show();
  };
  /** @type {(die: Question["dice"][number], place: number) => Content} */
  const keypad = ([label, sides], place) => el("fieldset", el("legend", label), el("div.keypad",
    Array.from({ length: sides }, (_, at) => button("", at + 1, () => setFace(place, at + 1), { "aria-pressed": `${faces[place] === at + 1}` }))));
  const isTyped = question.typing !== null && faces.length === 0;
  const show = () => patch(dialog, el("div",
    element("h2", { id: "asked" }, title),
    faces.length === 0 && element("label", { for: "typed" }, question.label),
    question.dice.map(keypad),
    isTyped && element("input", { id: "typed", value: question.typing ?? "", maxlength: "120", autocomplete: "off" }),
    question.choices.map(choice),
    element("p.Bad", { id: "why", role: "alert" }),
    el("div.row",
      button("", "Back", () => isBusy || dialog.close()),
      question.skip && button("", `Skip: ${question.skip}`, () => answer("skip")),
      faces.length > 0 && button("main", "Done", () => answer({ typed: faces.join(" ") }), { disabled: faces.includes(0) }),
      isTyped && button("main", "Done", typed, { id: "done" }),
      question.many && button("main", "Done", several))));
  dialog.replaceChildren();
  show();
  if (!dialog.open) dialog.showModal();
}

/** @param {Table} table @param {Hand} hand */
function play(table, { sheet, offers, pool }) {
  /** @param {Offer["group"]} group */
  const of = (group) => offers.filter((it) => it.group === group);
  /** @type {(offer: Offer, classes: string, label: Content, more?: Record<string, string>) => Content} */
  const taker = ({ id, label, group }, classes, words, more) =>
    button(classes, words, () => take({ who: sheet.id, offer: id, answers: [] }, label, group === "die"), { name: id, ...more });
  /** @type {(title: string, classes: string, all: Offer[]) => Content} */
  const list = (title, classes, all) =>
    all.length > 0 && card(title, all.map((it) => taker(it, classes, [it.label, el("small", it.detail)])));
  const dice = [...new Set(of("die").map((it) => it.section))].map((section) =>
    el("fieldset", el("legend", section), el("div.chips", of("die").filter((it) => it.section === section).map((it) =>
      taker(it, it.detail ? "wide" : "chip", [parts.rated(it.label), it.detail && el("small", it.detail)], { "aria-pressed": `${it.ticked}` })))));
  const hint = pool?.ready && !of("throw").some((it) => it.id.startsWith("raise")) ? "Ready. The dice fall with the GM's." : of("throw").length === 1 && "The GM says what is at stake.";
  return [
    el("div", table.roll ? parts.roll(table.roll, false) : card("Latest", parts.log(table, 2))),
    el("div", table.handouts.filter((it) => it.up).map((it) => el("details.card", el("summary", "Handout: ", it.title), it.blocks.map(parts.block)))),
    el("div", list("Your call", "wide.main", of("call")), list("If you like", "wide", of("aside"))),
    el("div", dice.length > 0 && card("Pick up your dice", dice)),
    el("div", list("Also", "wide", [...of("help"), ...of("anytime")])),
    pool && el("section.tray",
      el("p", pool.summary), parts.odds(pool.odds ?? []), hint && el("p.accent", hint),
      el("div.row", of("throw").reverse().map((it, at, all) => taker(it, at > 0 && at === all.length - 1 ? "main" : "", it.label)))),
  ];
}

/** @param {Seat} seat */
function notes(seat) {
  const field = element("textarea", { id: "note", rows: "3", maxlength: "1000" }, draft);
  const write = () => {
    if (!draft.trim()) return;
    dispatch({ note: { text: draft } });
    keepDraft("");
  };
  return [
    card("Between you and the GM", element("label", { for: "note" }, "Nobody else sees what you write"), field,
      el("div.row", button("main", "Send", write)),
      outbox.map(noteIn).map((text) => text && el("p.passage.soft", "Sending: ", text))),
    [...seat.notes].reverse().map((it) =>
      el(`section.card.${it.mine ? "mine" : ""}`, el("h2", it.mine ? "You" : "From the GM"), it.title && el("h3", it.title), el("p.passage", it.text))),
  ];
}

/** @param {Table} table @param {Seat} seat @param {Hand} hand */
function phone(table, seat, hand) {
  /** @type {(all: Sheet[], current: string, pick: (id: string) => unknown) => Content} */
  const names = (all, current, pick) => all.length > 1 && el("div.chips", all.map(({ id, name }) =>
    button("chip", name, () => turn(() => pick(id)), { "aria-pressed": `${id === current}` })));
  const shown = table.sheets.find((it) => it.id === browsed) ?? hand.sheet;
  const content = {
    Play: () => [el("div", names(seat.hands.map((it) => it.sheet), hand.sheet.id, (id) => (chosen = id))), play(table, hand)],
    Sheet: () => [
      shown.id !== hand.sheet.id && card("", el("h3", shown.name), parts.purse(shown), parts.standing(shown)),
      parts.sheet(shown),
      card("Whose sheet", names(table.sheets, shown.id, (id) => (browsed = id))),
    ],
    Scene: () => [
      el("section.card.facts", el("h3", table.headings.join(" · ")), parts.story(table), parts.facts(table)),
      card("Safety", parts.safety(table), safetyTools()),
      table.handouts.map(parts.handout),
    ],
    Log: () => card("Newest first", parts.log(table)),
    Notes: () => notes(seat),
  }[tab]();
  if (tab === "Notes" || notesRead > seat.notes.length) notesRead = Number(kept("read", `${seat.notes.length}`));
  const calls = { Play: hand.offers.some((it) => it.group === "call"), Notes: seat.notes.slice(notesRead).some((it) => !it.mine) };
  /** @param {typeof tab} name */
  const link = (name) => {
    const isNew = name !== tab && (name === "Play" || name === "Notes") && calls[name];
    const go = () => turn(() => ([tab, browsed] = [name, ""]));
    return button(isNew ? "new" : "", name, go, { "aria-current": name === tab && "page", "aria-label": isNew && `${name}, something new` });
  };
  return [
    el("header.own", el("div", el("h1", hand.sheet.name), parts.purse(hand.sheet)), parts.standing(hand.sheet)),
    element("main.phone", { name: tab }, el("div", parts.skipped(table)), content),
    el("nav", TABS.map(link), button("pause", "Pause", () => useSafetyTool("pause"))),
  ];
}

const safetyTools = () => el("div",
  el("div.row", button("", "Fast-forward", () => useSafetyTool("forward")), button("", "Ask to rewind", () => useSafetyTool("rewind"))),
  el("p.soft", "You need give no reason, and nobody is told who asked."));

/** @returns {Content} */
function screen() {
  if (!snapshot) {
    return lobby && el("main.notice", el("h1", lobby.title), el("p.soft", "Who do you play? The GM will let you in."),
      lobby.characters.map(({ id, name }) => button("wide.main", name, () => join(id))),
      button("wide", ["Just watch", el("small", "The whole table, for a television")], () => join(null)));
  }
  if ("code" in snapshot) {
    return el("main.notice", el("p.soft", "Tell the GM your code"), el("h1.code", snapshot.code), el("p.soft", "Your seat opens when they let you in."));
  }
  const { table, seat } = snapshot;
  const hand = seat?.hands.find((it) => it.sheet.id === chosen) ?? seat?.hands[0];
  if (table.paused) {
    dialog.close();
    const write = seat && el("details", el("summary", "Write to the GM, under your name"), notes(seat)[0]);
    return el("main.notice", el("h1.code", "Paused"), el("p.soft", "Take all the time you need."), parts.skipped(table), card("", parts.safety(table), safetyTools()), write);
  }
  const pause = button("pause", "Pause", () => useSafetyTool("pause"));
  if (!seat) return parts.television(table, pause);
  if (hand) return phone(table, seat, hand);
  return el("main.notice", el("h1", "No character"), el("p.soft", "The GM can give this seat another."), pause, notes(seat));
}

function draw() {
  patch(byId("page"), el("div", screen()));
}

/** Goes to another part of the page, and starts at its top. @param {() => unknown} change */
function turn(change) {
  change();
  draw();
  window.scrollTo(0, 0);
}

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) keepDraft(target.value);
});
dialog.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement) byId("done").click();
});
document.addEventListener("visibilitychange", () => polling.abort("again"));
window.addEventListener("online", () => polling.abort("again"));

const follow = () => {
  if (document.hidden) document.addEventListener("visibilitychange", follow, { once: true });
  else void poll().then(follow);
};
follow();
