// Handouts and pictures, which are fetched when they are first drawn.

import { call } from "./connection.js";
import { button, el, element, redraw } from "./dom.js";
import { block, card } from "./parts.js";

const RETRY = 4000;

/** Each is null until it has come. @type {Map<string, Handout | null>} */
const texts = new Map();
/** The address of each one's bytes in this browser. @type {Map<string, string | null>} */
const pictures = new Map();
/** The id of the earlier handout that is open. */
let opened = "";

/**
 * @template T
 * @param {Map<string, T | null>} cache @param {string} kind @param {string} id
 * @param {(response: Response) => Promise<T>} read
 */
async function load(cache, kind, id, read) {
  cache.set(id, null);
  try {
    const response = await call(`/${kind}/${id}`, {});
    if (!response.ok) throw new Error(response.statusText);
    cache.set(id, await read(response));
    redraw();
  } catch {
    setTimeout(() => cache.get(id) || (cache.delete(id) && redraw()), RETRY);
  }
}

/** An `img` cannot send the seat's token itself. @param {string | null} id */
export function picture(id) {
  if (!id) return null;
  if (!pictures.has(id)) void load(pictures, "picture", id, async (it) => URL.createObjectURL(await it.blob()));
  const src = pictures.get(id);
  return element("figure", { name: id }, src ? element("img", { src, alt: "The GM's picture" }) : el("p.soft", "Fetching the picture…"));
}

/** @param {Handout} it */
export const handout = (it) => element(`section.card.handout.${it.picture ? "pictured" : ""}`, { name: it.id },
  el("h2", "Handout"), el("h3", it.title), picture(it.picture), it.blocks.map(block));

/** @param {TableView} table */
export const earlier = ({ handouts }) => handouts.length > 0 && card("Handouts", handouts.map(([id, title]) => {
  if (id === opened && !texts.has(id)) void load(texts, "handout", id, (it) => it.json());
  const text = texts.get(id);
  const toggle = () => {
    opened = id === opened ? "" : id;
    redraw();
  };
  return element("div.earlier", { name: id },
    button("wide", title, toggle, { "aria-expanded": `${id === opened}` }),
    id === opened && (text ? [picture(text.picture), text.blocks.map(block)] : el("p.soft", "Fetching it…")));
}));

/** Lets go of whatever the GM has taken back. @param {TableView | undefined} table @param {Seat | null | undefined} seat */
export function forgetWithdrawn(table, seat) {
  for (const id of texts.keys()) if (!table?.handouts.some(([listed]) => listed === id)) texts.delete(id);
  const holders = [table, table?.handout, ...texts.values(), ...(seat?.notes ?? [])];
  for (const [id, address] of pictures) {
    if (holders.some((it) => it?.picture === id)) continue;
    if (address) URL.revokeObjectURL(address);
    pictures.delete(id);
  }
}
