// Stores the report's view state in the URL fragment, so that reload, Back and links restore it.
/* exported readPlace, writePlace */
"use strict";

/** @returns {URLSearchParams} */
function readPlace() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Updates keys in the URL fragment. An empty value removes its key.
 * @param {Record<string, string>} changes
 * @param {"push" | "replace"} how Only "push" adds a history entry that Back can undo.
 */
function writePlace(changes, how) {
  const place = readPlace();
  for (const [key, value] of Object.entries(changes)) {
    if (value) place.set(key, value);
    else place.delete(key);
  }
  if (String(place) === String(readPlace())) return;
  history[how === "push" ? "pushState" : "replaceState"](null, "", `#${place}`);
}
