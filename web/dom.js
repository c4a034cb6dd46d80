// Builds elements. Nothing here parses markup, so text is always text.
import { say } from "./words.js";

/** @typedef {Node | import("./words.js").Words | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */

/** @type {WeakMap<Node, (() => void)[]>} */
const rewordings = new WeakMap();

/**
 * @param {Node} node
 * @param {() => void} word Runs now, and whenever the language changes.
 */
function follow(node, word) {
  rewordings.set(node, [...(rewordings.get(node) ?? []), word]);
  word();
}

/** Puts all phrases on the page into the current language. */
export function reword() {
  const walker = document.createTreeWalker(document);

  while (walker.nextNode()) {
    rewordings.get(walker.currentNode)?.forEach((word) => word());
  }
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => {
    if (child instanceof Node) return [child];
    if (child === false || child === null || child === undefined || child === "") return [];

    const node = new Text(say(child));
    if (typeof child === "function") follow(node, () => (node.data = child()));
    return [node];
  });
}

/**
 * An element. An attribute may be a phrase; `true` sets it, and `false` or nothing leaves it out.
 * `onclick` and the like are listeners.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);

  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (typeof value === "function")
      follow(element, () => element.setAttribute(name, value()));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * The same for a list's rows, except that those which it has already stay as they are, and so keep
 * the focus.
 * @param {Element} list
 * @param {Element[]} rows
 */
export function refill(list, rows) {
  for (const old of [...list.children]) if (!rows.includes(old)) old.remove();
  rows.forEach((row, i) => row === list.children[i] || list.insertBefore(row, list.children[i]));
}
