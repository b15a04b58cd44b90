// Helpers that find and create DOM elements. A string always becomes text, never markup.
/* exported one, all, element, button, copyOfPart */
"use strict";

/** @typedef {Node | string | null} Child */

/**
 * Returns the first element under `root` that matches. baem wrote the page, so there is one.
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement}
 */
function one(selector, root = document) {
  return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement[]}
 */
function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Makes an element. A null child is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, attributes = {}, children = []) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, String(value));
  }
  node.append(...children.filter((child) => child !== null));
  return node;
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
 * Returns a copy of one of the pieces of HTML that the report stores once, or nothing for null.
 * @param {PartId | null} id
 * @returns {DocumentFragment}
 */
function copyOfPart(id) {
  if (id === null) return new DocumentFragment();
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("parts")?.children[id]);
  return document.importNode(template.content, true);
}
