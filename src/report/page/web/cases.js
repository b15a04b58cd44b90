// The page's list of cases: how many solvers fail each case, and which cases no solver fails.
/* global say, element, button, longList, verdictOf */
/* exported makeCases, solversThatRan */
"use strict";

const CASES_SHOWN = 10;
const NAMES_SHOWN = 100;

/**
 * @param {Page} page
 * @param {number} index of a case
 * @returns {Solver[]}
 */
function solversThatRan(page, index) {
  return page.solvers.filter((solver) => !["CE", "SKIP"].includes(verdictOf(solver, index)));
}

/**
 * @param {Page} page
 * @param {Select} select
 * @returns {HTMLElement}
 */
function makeCases(page, select) {
  const all = [...page.cases.entries()];
  const ranked = all
    .filter(([, { catches }]) => catches > 0)
    .sort(([, one], [, other]) => other.catches - one.catches);
  const neverFailed = all.filter(([, { catches }]) => catches === 0);
  const isPartial = page.solvers.some(({ skipped }) => skipped !== null && skipped < page.cases.length);

  return element("section", { id: "cases" }, [
    element("div", { id: "catchers" }, [
      element("h2", {}, [say("Catchers", { count: ranked.length })]),
      longList(ranked, CASES_SHOWN, ([index, { name, catches }]) => {
        const ran = solversThatRan(page, index).length;
        return [
          button(name, "link", () => select(null, index)),
          element("meter", { max: ran, value: catches, "aria-hidden": "true" }),
          element("span", { class: "number" }, [say("PartOf", { part: catches, all: ran })]),
        ];
      }),
    ]),
    element("div", { id: "idle" }, [
      element("h2", {}, [say("Idle", { count: neverFailed.length })]),
      isPartial ? element("p", { class: "caution" }, [say("NotAllRun")]) : null,
      longList(neverFailed, NAMES_SHOWN, ([index, { name }]) => [button(name, "link", () => select(null, index))]),
    ]),
  ]);
}
