// The page's entry point: it reads the JSON data, and builds a report or a replay from it.
/* global element, button, makeTable, makeMap, solverDetail, caseDetail */
"use strict";

const MAX_CATCHERS = 10;

/**
 * The cases that caught the most solvers.
 * @param {Page} page
 * @param {Select} select
 * @returns {HTMLElement | null}
 */
function makeCatchers(page, select) {
  const ranked = [...page.cases.entries()].filter(([, it]) => it.catches > 0)
    .sort(([, one], [, other]) => other.catches - one.catches);
  const items = ranked.slice(0, MAX_CATCHERS).map(([index, { name, catches }]) => element("li", {}, [
    button(name, "link", () => select(null, index)),
    element("meter", { max: page.solvers.length, value: catches, "aria-hidden": "true" }),
    element("span", { class: "number" }, [`${catches} of ${page.solvers.length}`]),
  ]));
  return items.length === 0 ? null : element("section", { id: "catchers" }, [
    element("h2", {}, ["Cases that caught the most solvers"]),
    element("ol", {}, items),
  ]);
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
function reportSections(page) {
  const detail = element("section", { id: "detail", tabindex: -1 });
  /** @type {Select} */
  const show = (solver, caseIndex) => {
    const parts = solver
      ? solverDetail(page, solver, caseIndex)
      : [element("h2", {}, ["The case alone"]), caseDetail(page, caseIndex ?? 0, [], null)];
    detail.replaceChildren(element("div", {}, parts));
    table.mark(solver);
  };
  /** @type {Select} */
  const select = (solver, caseIndex) => {
    show(solver, caseIndex);
    const player = detail.querySelector(".player");
    (player instanceof HTMLElement ? player : detail).focus({ preventScroll: true });
    detail.scrollIntoView({ block: "nearest" });
  };
  const map = page.kind === "grading" ? makeMap(page, select) : null;
  const table = makeTable(page, select, (shown) => map?.show(shown));
  show(page.solvers.find((solver) => solver.failures.length > 0) ?? page.solvers[0]);
  return [table.node, detail, map && map.node, makeCatchers(page, select)];
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
function replaySections(page) {
  const mistaken = page.mistaken[0] ?? null;
  return [element("section", { id: "detail" }, [
    mistaken && element("p", { class: "cause" }, [`${mistaken.name}: ${mistaken.sentence}`]),
    caseDetail(page, 0, [], mistaken),
  ])];
}

/** @param {Page} page */
function start(page) {
  const heading = { grading: "baem report", stress: "baem stress", replay: "baem replay" }[page.kind];
  document.title = `${heading}: ${page.title}`;
  document.body.append(element("main", {}, [
    element("header", {}, [
      element("h1", {}, [heading]),
      element("p", {}, [page.title]),
      ...page.cautions.map((caution) => element("p", { class: "caution" }, [caution])),
    ]),
    ...page.kind === "replay" ? replaySections(page) : reportSections(page),
  ]));
  const player = document.querySelector(".player");
  if (page.kind === "replay" && player instanceof HTMLElement) player.focus({ preventScroll: true });
}

start(JSON.parse(document.getElementById("data")?.textContent ?? ""));
