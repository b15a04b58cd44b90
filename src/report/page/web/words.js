// The page's JSON data, and its localized strings.
/* exported say */
"use strict";

/** @type {Page} */
const PAGE = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * Returns a sentence in the page's language, with its arguments filled in.
 * @param {string} key An attribute of `Page` in page.ftl.
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
function say(key, values = {}) {
  return PAGE.words[key].replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));
}
