// The script's entry point. The page can be read without it, and gains its controls here.
/* global PAGE, say, one, all, addCaseControls, makeDetail, makeTable, makeMap, readPlace, writePlace */
"use strict";

/**
 * Connects the table, the panel and the map of a report to each other and to the URL fragment.
 * @param {Runs} runs
 */
function startReport(runs) {
  /** @type {Solver | null} The solver in the panel. */
  let chosen = null;
  /** Whether the panel shows a case without a solver. */
  let showsCaseAlone = false;

  /** @type {Select} */
  const show = (solver, caseIndex) => {
    chosen = solver;
    showsCaseAlone = solver === null;
    detail.show(solver, caseIndex);
    table.mark(solver);
  };
  /** @param {string} text */
  const showNotice = (text) => {
    chosen = null;
    showsCaseAlone = false;
    detail.showNotice(text);
    table.mark(null);
  };
  /** @param {Solver[]} shown */
  const showFirst = (shown) => {
    const first = shown.find((solver) => solver.firstCase !== null) ?? shown[0];
    if (first) show(first);
    else showNotice(say("NoRow"));
  };
  /** @type {Select} */
  const select = (solver, caseIndex) => {
    const name = caseIndex === undefined ? "" : runs.cases[caseIndex].name;
    writePlace({ solver: solver?.key ?? "", case: name }, "push");
    show(solver, caseIndex);
    detail.focus();
  };
  /** @param {string | null} key */
  const solverWith = (key) => runs.solvers.find((solver) => solver.key === key) ?? null;

  const detail = makeDetail(runs, select, () => table.focus());
  const map = runs.hasSuite ? makeMap(runs, select) : null;
  const table = makeTable(runs.solvers, (shown, reason) => {
    map?.show(shown);
    // The panel changes only if the filter has hidden its solver.
    if (reason === "sorted" || showsCaseAlone || (chosen && shown.includes(chosen))) return;
    showFirst(shown);
    writePlace({ solver: chosen?.key ?? "", case: "" }, "replace");
  });
  if (map) detail.node.after(map.node);

  // Restores the selection and the filters from the URL.
  const restore = () => {
    const shown = table.restore();
    map?.show(shown);
    const key = readPlace().get("solver");
    const caseName = readPlace().get("case");
    if (!key && !caseName) return showFirst(shown);

    const solver = solverWith(key);
    const caseIndex = runs.cases.findIndex(({ name }) => name === caseName);
    if (key && !solver) showNotice(say("NotInReport", { name: key }));
    else if (caseName && caseIndex < 0) showNotice(say("NotInReport", { name: caseName }));
    else show(solver, caseName ? caseIndex : undefined);
    requestAnimationFrame(detail.focus);
  };
  addEventListener("popstate", restore);
  restore();

  detail.node.addEventListener("keydown", (event) => {
    if (event.key === "Escape") table.focus();
  });
  // The page's links and buttons say in their attributes which solver, case or cause they open.
  one("main").addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a, button") : null;
    const opensNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(link instanceof HTMLElement) || opensNewTab) return;
    const caseIndex = link.dataset.case ? Number(link.dataset.case) : undefined;
    if (link instanceof HTMLAnchorElement) {
      event.preventDefault();
      select(solverWith(new URLSearchParams(link.hash.slice(1)).get("solver")), caseIndex);
    } else if (link.dataset.cause) {
      table.filterByCause(link.dataset.cause);
    } else if (caseIndex !== undefined) {
      select(null, caseIndex);
    }
  });
  // A folded list cannot be opened on paper.
  addEventListener("beforeprint", () => {
    for (const list of all("details")) list.setAttribute("open", "");
  });
}

// This runs before the body is read, so the style can hide at once what the script will replace.
document.documentElement.classList.add("scripted");
document.title = PAGE.title;
addEventListener("DOMContentLoaded", () => {
  if (PAGE.runs) return startReport(PAGE.runs);
  addCaseControls(document);
  all(".replay .player").at(0)?.focus({ preventScroll: true });
});
