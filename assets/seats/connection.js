// Joining the table, following it, and sending to it.

import { byId, redraw, say, sleep } from "./dom.js";

/** Milliseconds: a poll that the server has not ended, a request, and a retry. */
const [POLL, REQUEST, RETRY] = [35_000, 10_000, 1500];
/** A safety request that has waited this long was for another evening. */
const HOUR = 3_600_000;
const SILENCE = "The table did not answer. Look before you try again.";
const THANKS = {
  pause: "",
  forward: "The GM is asked to skip ahead, and is not told by whom.",
  rewind: "The GM is asked to rewind, and is not told by whom.",
};

/** @type {Lobby | null} */ export let lobby = null;
/** @type {Snapshot | null} */ export let snapshot = null;
/** Notes and safety requests that the table has yet to answer. They outlast a reload. @type {Envelope[]} */
export let outbox = [];
let [token, version, nextId] = ["", "", 0];
/** Ends the poll that is under way, so that another starts at once. */
let pollAgain = () => {};
/** @type {Map<string, string>} */ const remembered = new Map();

/**
 * Reads or writes what this phone keeps for the campaign. A browser may refuse to keep anything.
 * @param {string} name @param {string} [value]
 */
export function kept(name, value) {
  const key = `${lobby?.table}.${name}`;
  if (value !== undefined) remembered.set(key, value);
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return remembered.get(key) ?? localStorage.getItem(key) ?? "";
  } catch {
    return remembered.get(key) ?? "";
  }
}

/**
 * Without `no-store`, Chromium makes two windows that ask for one address wait for each other.
 * @param {string} path @param {RequestInit} options @param {Record<string, string>} [headers]
 */
export const call = (path, options, headers) =>
  fetch(path, { ...options, cache: "no-store", headers: { Authorization: `Bearer ${token}`, ...headers } });

/**
 * Gives nothing if the table does not answer.
 * @param {string} path @param {Application | Envelope} body @returns {Promise<Reply | Outcome | Joined | null>}
 */
async function post(path, body) {
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), REQUEST);
  try {
    const options = { method: "POST", body: JSON.stringify(body), signal: request.signal };
    const reply = await (await call(path, options, { "Content-Type": "application/json" })).json();
    if ("id" in reply) nextId = Math.max(nextId, reply.id);
    return reply;
  } catch {
    return null;
  } finally {
    clearTimeout(deadline);
  }
}

/** @param {Taking} take */
export const ask = async (take) => (await post("/ask", { id: nextId, request: { take } })) ?? { refused: SILENCE };

/** @param {string | null} who */
export async function join(who) {
  const reply = await post("/join", { who });
  if (reply && "token" in reply) token = kept("token", reply.token);
  else say(reply && "refused" in reply ? reply.refused : SILENCE, true);
  pollAgain();
}

/** The note that is being written. @param {string} text */
export function keepDraft(text) {
  kept("draft", text);
  const field = document.querySelector("textarea");
  if (field && field.value !== text) field.value = text;
}

/** @param {Envelope} envelope */
export const noteIn = ({ request }) => (typeof request === "object" && "note" in request ? request.note.text : "");

/** @param {Envelope[]} all */
function keepOutbox(all) {
  outbox = all;
  kept("outbox", JSON.stringify(all));
  redraw();
}

/** Sends a note or a safety request, now or when the table is back. @param {SeatRequest} request */
export function dispatch(request) {
  if (outbox.some((it) => it.request === request)) return;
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
    keepDraft([noteIn(envelope), kept("draft")].filter(Boolean).join("\n"));
    say(reply.refused, true);
  } else if (isTool) say(THANKS[request]);
}

/** Takes up the seat that this phone has kept, or else waits for it to ask for one. @param {AbortSignal} signal */
async function visitLobby(signal) {
  const before = lobby?.table;
  lobby = /** @type {Lobby} */ (await (await call("/lobby", { signal })).json());
  if (lobby.table !== before) {
    [token, outbox] = [kept("token"), JSON.parse(kept("outbox") || "[]")];
    outbox.forEach(deliver);
  }
  if (token) return;
  kept("token", "");
  byId("offline").textContent = "";
  redraw();
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
}

/** @param {AbortSignal} signal */
async function awaitNews(signal) {
  const response = await call("/view", { signal }, { "Stakes-Version": version });
  if (response.status === 401) {
    if (snapshot) say("This phone has no seat now. You can ask again.", true);
    [token, version, snapshot] = ["", "", null];
  } else if (response.status === 200) {
    snapshot = /** @type {Snapshot} */ (await response.json());
    version = response.headers.get("Stakes-Version") ?? "";
    if ("id" in snapshot) nextId = Math.max(nextId, snapshot.id);
  } else if (!response.ok) throw new Error(response.statusText);
}

async function poll() {
  const request = new AbortController();
  const deadline = setTimeout(() => request.abort(), POLL);
  let isReplaced = false;
  pollAgain = () => {
    isReplaced = true;
    request.abort();
  };
  try {
    await (token ? awaitNews : visitLobby)(request.signal);
    byId("offline").textContent = "";
  } catch {
    version = "";
    if (isReplaced) return;
    byId("offline").textContent = "Offline: looking for the table…";
    await sleep(RETRY);
  } finally {
    clearTimeout(deadline);
  }
  if (snapshot) redraw();
}

/** Only a page that is in sight asks, as a phone drops the others silently. */
export function follow() {
  if (document.hidden) document.addEventListener("visibilitychange", follow, { once: true });
  else void poll().finally(follow);
}

document.addEventListener("visibilitychange", () => pollAgain());
window.addEventListener("online", () => pollAgain());
