// Stores the report's view state in the URL fragment, so that reload, Back and links restore it.
/* exported readPlace, writePlace, solverKeys */
"use strict";

/** @returns {URLSearchParams} */
function readPlace() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Changes some keys of the address. An empty value takes its key out.
 * @param {Record<string, string>} changes
 * @param {"push" | "replace"} how Back undoes only what was pushed.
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

/**
 * Returns what each solver is called in the address. The keys differ even if two students have one name.
 * @param {Solver[]} solvers
 * @returns {Map<Solver, string>}
 */
function solverKeys(solvers) {
  const taken = new Set();
  return new Map(solvers.map((solver, index) => {
    const named = `${solver.name} ${solver.student?.id ?? ""}`.trim();
    const key = taken.has(named) ? `${named} ${index + 1}` : named;
    taken.add(key);
    return [solver, key];
  }));
}
