// Making and updating elements. Words from the table only ever become text nodes.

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

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Asks for the page to be drawn again. */
export const redraw = () => document.dispatchEvent(new Event("redraw"));

const [TOAST, WARNING] = [4000, 8000];
let toastTimer = 0;

/** Words over the top of the page, for some seconds. @param {string} text */
export function say(text, isBad = false) {
  Object.assign(byId("toast"), { textContent: text, className: isBad ? "refusal" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), isBad ? WARNING : TOAST);
}
