// Helpers that create DOM elements. A string always becomes text, never markup.
/* global say, PAGE */
/* exported element, shape, button, verdictBadge, solverLink, countsOf, longList */
"use strict";

/** @typedef {Node | string | null} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * Gives a new element its attributes and its children. A null child is left out.
 * @template {Element} Target
 * @param {Target} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Target}
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child !== null) node.append(child);
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, attributes = {}, children = []) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * Makes an element of SVG.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
function shape(tag, attributes, children = []) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {string} className
 * @param {() => void} onClick
 * @returns {HTMLButtonElement}
 */
function button(label, className, onClick) {
  const node = element("button", { type: "button", class: className }, [label]);
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @param {string} verdict
 * @returns {HTMLElement}
 */
function verdictBadge(verdict) {
  return element("span", { class: "verdict", "data-verdict": verdict }, [PAGE.verdicts[verdict]]);
}

/**
 * @param {Solver} solver
 * @param {() => void} onClick
 * @returns {HTMLButtonElement}
 */
function solverLink(solver, onClick) {
  return button(solver.name, "link", onClick);
}

/**
 * Counts the values that are not empty. The commonest comes first.
 * @param {string[]} values
 * @returns {[string, number][]}
 */
function countsOf(values) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const value of values.filter(Boolean)) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1]);
}

/**
 * Makes a list of the first few items, with a button that shows the rest.
 * @template Item
 * @param {Item[]} items
 * @param {number} initialCount
 * @param {(item: Item) => Child[]} render
 * @returns {HTMLElement}
 */
function longList(items, initialCount, render) {
  /** @param {Item[]} some */
  const rendered = (some) => some.map((item) => element("li", {}, render(item)));
  const list = element("ol", {}, rendered(items.slice(0, initialCount)));
  const more = button(say("ShowAll", { count: items.length }), "link more", () => {
    for (const item of rendered(items.slice(initialCount))) list.append(item);
    more.remove();
  });
  return element("div", {}, [list, items.length > initialCount ? more : null]);
}
