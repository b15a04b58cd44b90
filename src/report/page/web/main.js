// The page's entry point: it builds a report, feedback or a replay from the data.
/* global say, element, button, makeOverview, makeReview, makeTable, makeMap, makeCases, solverDetail, caseAlone, caseDetail */
/* global PAGE, readPlace, writePlace, solverKeys */
"use strict";

/**
 * Makes the sections of a report, and connects them to each other and to the URL fragment.
 * @param {Page} page
 * @returns {Child[]}
 */
function reportSections(page) {
  const detail = element("section", { id: "detail", tabindex: -1 });
  const keys = solverKeys(page.solvers);
  /** @type {Solver | null | undefined} */
  let chosen;

  /** @type {Select} */
  const show = (solver, caseIndex) => {
    chosen = solver;
    const parts = solver ? solverDetail(page, solver, caseIndex) : caseAlone(page, caseIndex ?? 0, select);
    const backButton = button(say("BackToTable"), "link return", table.focus);
    detail.replaceChildren(backButton, ...parts.filter((part) => part !== null));
    table.mark(solver);
  };
  const focusDetail = () => {
    const player = detail.querySelector(".player");
    (player instanceof HTMLElement ? player : detail).focus({ preventScroll: true });
    detail.scrollIntoView({ block: "nearest" });
  };
  /** @type {Select} */
  const select = (solver, caseIndex) => {
    const name = caseIndex === undefined ? "" : page.cases[caseIndex].name;
    writePlace({ solver: (solver && keys.get(solver)) ?? "", case: name }, "push");
    show(solver, caseIndex);
    focusDetail();
  };
  /** @param {Solver[]} shown */
  const showFirst = (shown) => {
    const first = shown.find((solver) => solver.failures.length > 0) ?? shown[0];
    if (first) return show(first);
    chosen = undefined;
    detail.replaceChildren(element("p", { class: "hint" }, [say("NoRow")]));
  };

  const hasSuite = page.kind !== "stress";
  const map = hasSuite ? makeMap(page, select) : null;
  const table = makeTable(page, select, (shown) => {
    map?.show(shown);
    if (chosen && shown.includes(chosen)) return;
    writePlace({ solver: "", case: "" }, "replace");
    showFirst(shown);
  });

  // Restores the selection and the filters from the URL.
  const restore = () => {
    const place = readPlace();
    const shown = table.restore();
    const solver = page.solvers.find((candidate) => keys.get(candidate) === place.get("solver")) ?? null;
    const caseIndex = page.cases.findIndex(({ name }) => name === place.get("case"));
    map?.show(shown);
    if (!solver && caseIndex < 0) return showFirst(shown);
    show(solver, caseIndex < 0 ? undefined : caseIndex);
    requestAnimationFrame(focusDetail);
  };
  detail.addEventListener("keydown", (event) => {
    if (event.key === "Escape") table.focus();
  });
  addEventListener("popstate", restore);
  restore();

  const hasOverview = hasSuite && page.solvers.length > 1;
  return [
    page.review.length > 0 ? makeReview(page.review) : null,
    hasOverview ? makeOverview(page, select, table.filterByCause) : null,
    table.node,
    detail,
    map && map.node,
    hasSuite ? makeCases(page, select) : null,
  ];
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
function replaySections(page) {
  const causes = page.mistaken.map(({ name, sentence }) => element("p", { class: "cause" }, [`${name}: ${sentence}`]));
  return [element("section", { id: "detail" }, [...causes, caseDetail(page, 0, [], page.mistaken)])];
}

/**
 * @param {Page} page
 * @returns {Child[]}
 */
function feedbackSections(page) {
  const [student] = page.solvers;
  const points = page.subtasks.map(([name, worth], index) => {
    const [verdict] = student.subtasks[index];
    return element("li", {}, [say("SubtaskPoints", { name, score: verdict === "AC" ? worth : 0, worth, verdict: PAGE.verdicts[verdict] })]);
  });
  const lacksExample = !["AC", "CE", "SKIP", "MISSING"].includes(student.verdict) && page.cases.length === 0;
  return [element("section", { id: "detail" }, [
    ...solverDetail(page, student, undefined),
    lacksExample ? element("p", { class: "hint" }, [say("NoExample")]) : null,
    element("ol", { class: "points" }, points),
  ])];
}

/** @param {Page} page */
function start(page) {
  /** @type {Record<Page["kind"], [string, (page: Page) => Child[]]>} */
  const kinds = {
    grading: [say("ReportTitle"), reportSections],
    class: [say("ReportTitle"), reportSections],
    stress: [say("StressTitle"), reportSections],
    feedback: [say("FeedbackTitle"), feedbackSections],
    replay: [say("ReplayTitle"), replaySections],
  };
  const [heading, sections] = kinds[page.kind];
  document.title = `${heading}: ${page.title}`;
  document.body.append(element("main", { class: page.kind }, [
    element("header", {}, [
      element("h1", {}, [heading]),
      element("p", {}, [page.title]),
      ...page.cautions.map((caution) => element("p", { class: "caution" }, [caution])),
    ]),
    ...sections(page),
  ]));

  // Expand every long list before printing, since its button cannot be clicked on paper.
  addEventListener("beforeprint", () => {
    for (const more of document.querySelectorAll("button.more")) {
      if (more instanceof HTMLElement) more.click();
    }
  });
  const player = document.querySelector(".player");
  if (sections !== reportSections && player instanceof HTMLElement) player.focus({ preventScroll: true });
}

start(PAGE);
