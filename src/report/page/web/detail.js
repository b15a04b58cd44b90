// The panel under a report's table, which shows one solver on one case, or a case alone.
/* global say, one, all, element, button, copyOfPart, addCaseControls, verdictOf */
/* exported makeDetail */
"use strict";

/**
 * Takes the solvers' summaries out of the panel, to show them one at a time.
 * @param {Runs} runs
 * @param {Select} select
 * @param {() => void} backToTable
 * @returns {Detail}
 */
function makeDetail(runs, select, backToTable) {
  const node = one("#detail");
  const summaries = new Map(all("article", node).map((summary, index) => [runs.solvers[index], summary]));
  // Some summaries come with a case, for readers without scripts.
  for (const fixedCase of all(".run", node)) fixedCase.remove();
  // With its id, the browser would scroll to a summary whenever the address names it.
  for (const summary of summaries.values()) summary.removeAttribute("id");
  node.replaceChildren();

  /** @type {Select} */
  const show = (solver, caseIndex) => {
    const shownCase = caseIndex ?? solver?.firstCase ?? null;
    node.replaceChildren(button(say("BackToTable"), "link return", backToTable));
    if (solver) node.append(summaries.get(solver) ?? "");
    if (shownCase === null) return;
    if (!solver) node.append(whoFailed(runs, shownCase, select));
    node.append(caseSection(runs, shownCase, solver));
    addCaseControls(node);
  };
  return {
    node,
    show,
    showNotice: (text) => node.replaceChildren(element("p", { class: "remark" }, [text])),
    focus: () => {
      (all(".player", node).at(0) ?? node).focus({ preventScroll: true });
      node.scrollIntoView({ block: "nearest" });
    },
  };
}

/**
 * Fills the layout of a case with its parts, and with the run of `solver` on it.
 * @param {Runs} runs
 * @param {number} caseIndex
 * @param {Solver | null} solver
 * @returns {DocumentFragment}
 */
function caseSection(runs, caseIndex, solver) {
  const { name, answers, input, replay } = runs.cases[caseIndex];
  const [, failedAnswers, failureNote] = solver?.failures.find(([index]) => index === caseIndex) ?? [];
  const isFirstCase = solver?.firstCase === caseIndex;

  const section = copyOfPart(runs.blankCase);
  /** @param {string} slotName */
  const slot = (slotName) => one(`[data-slot=${slotName}]`, section);
  slot("name").append(name);
  slot("answers").append(copyOfPart(failedAnswers ?? answers));
  slot("input").append(copyOfPart(input));
  slot("replay").append(copyOfPart(isFirstCase ? solver.firstReplay : replay));

  // The solver's summary already has the verdict and the note of its first case.
  if (!solver || isFirstCase) return section;
  const verdict = verdictOf(solver, caseIndex);
  slot("verdict").append(copyOfPart(runs.badges[verdict]));
  slot("note").append(copyOfPart((verdict === "SKIP" ? solver.skipNote : failureNote) ?? null));
  const replaysMistake = all(".difference", copyOfPart(solver.firstReplay)).length > 0;
  if (failedAnswers !== undefined && replaysMistake) {
    slot("replay").append(element("p", { class: "hint" }, [say("MistakeOnFirst")]));
  }
  return section;
}

/**
 * Lists the solvers that failed a case.
 * @param {Runs} runs
 * @param {number} caseIndex
 * @param {Select} select
 * @returns {HTMLElement}
 */
function whoFailed(runs, caseIndex, select) {
  const ran = runs.solvers.filter((solver) => !solver.isAbsent && !["CE", "SKIP"].includes(verdictOf(solver, caseIndex)));
  const caught = ran.filter((solver) => verdictOf(solver, caseIndex) !== "AC");
  const items = caught.map((solver) => element("li", {}, [
    button(solver.name, "link", () => select(solver, caseIndex)),
    copyOfPart(runs.badges[verdictOf(solver, caseIndex)]),
  ]));
  return element("div", { id: "caught", class: "names" }, [
    element("h2", {}, [say("Caught", { caught: caught.length, ran: ran.length })]),
    element("ol", {}, items),
  ]);
}
