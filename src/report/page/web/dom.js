// Helpers that create DOM elements. A string always becomes text, never markup.
/* exported element, shape, button, verdictBadge */
"use strict";

/** @typedef {Node | string | null} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Made}
 */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child !== null) made.append(child);
  }
  return made;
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
 * @param {() => void} press
 * @returns {HTMLButtonElement}
 */
function button(label, className, press) {
  const made = element("button", { type: "button", class: className }, [label]);
  made.addEventListener("click", press);
  return made;
}

/**
 * @param {string} verdict
 * @returns {HTMLElement}
 */
function verdictBadge(verdict) {
  return element("span", { class: "verdict", "data-verdict": verdict }, [verdict]);
}
