// The overview of a report: held marks, the score histogram, the most common causes, and who was
// not graded.
/* global say, element, button, countsOf, longList, solverLink */
/* exported makeOverview, makeReview, causeOf */
"use strict";

const BANDS = 10;
const SHORT_LIST = 8;

/**
 * Returns the diagnosis, or else the verdict. The result is empty unless the solver's code failed.
 * @param {Solver} solver
 * @returns {string}
 */
function causeOf(solver) {
  if (["AC", "SKIP", "MISSING"].includes(solver.verdict)) return "";
  if (solver.isExplained) return solver.diagnosis;
  return solver.verdict === "CE" ? say("CompileError") : `${solver.verdict}, ${solver.diagnosis || say("NoDiagnosis")}`;
}

/**
 * Returns a student's mark, or else a solver's score.
 * @param {Solver} solver
 * @returns {number | null}
 */
function pointsOf(solver) {
  return solver.student ? solver.student.points : solver.score;
}

/**
 * Makes the list of what the teacher must decide.
 * @param {Review[]} review
 * @returns {HTMLElement}
 */
function makeReview(review) {
  const items = review.map(({ who, held, suggested, detail }) => element("li", {}, [
    element("bdi", {}, [who]),
    " ",
    element("code", {}, [held]),
    element("p", {}, [detail]),
    suggested ? element("p", { class: "hint" }, [say("Suggested", { suggested })]) : null,
  ]));
  return element("section", { id: "review" }, [
    element("h2", {}, [say("ToDecide", { count: review.length })]),
    element("p", { class: "hint" }, [say("HowToDecide")]),
    element("ol", {}, items),
  ]);
}

/**
 * Makes the histogram of the scores, with their mean and their median.
 * @param {Page} page
 * @returns {Child[]}
 */
function scoreSpread(page) {
  const full = page.fullMark ?? (page.subtasks.reduce((sum, [, points]) => sum + points, 0) || 100);
  const scores = page.solvers.flatMap((solver) => pointsOf(solver) ?? []).sort((one, other) => one - other);
  if (scores.length === 0) return [element("p", { class: "hint" }, [say("NoScores")])];

  const counts = Array(BANDS + 1).fill(0);
  // The last band holds only full scores. The epsilon absorbs floating-point rounding.
  for (const score of scores) {
    counts[Math.min(BANDS, Math.floor(score / full * BANDS + 1e-9))]++;
  }
  /** @param {number} value */
  const round = (value) => String(Math.round(value * 100) / 100);
  const bars = counts.map((count, band) => {
    const from = round(band * full / BANDS);
    const to = round((band + 1) * full / BANDS);
    return element("li", { title: band === BANDS ? from : say("Band", { from, to }) }, [
      element("span", { class: "count" }, [count ? String(count) : ""]),
      element("span", { class: "bar", style: `height:${5 * count / Math.max(...counts)}rem` }),
      element("span", { class: "hint" }, [from]),
    ]);
  });

  const middle = (scores.length - 1) / 2;
  const median = (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2;
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  return [
    element("ol", { class: "spread" }, bars),
    element("p", { class: "hint" }, [say("Averages", { mean: round(mean), median: round(median), count: scores.length })]),
  ];
}

/**
 * @param {Page} page
 * @param {Select} select
 * @param {(cause: string) => void} filter
 * @returns {HTMLElement}
 */
function makeOverview(page, select, filter) {
  const causes = countsOf(page.solvers.map(causeOf));
  const ungraded = page.solvers.filter((solver) => pointsOf(solver) === null || solver.verdict === "MISSING");
  const nobody = () => element("p", { class: "hint" }, [say("Nobody")]);
  return element("section", { id: "overview" }, [
    element("div", { id: "scores" }, [element("h2", {}, [say("Scores")]), ...scoreSpread(page)]),
    element("div", { id: "causes" }, [
      element("h2", {}, [say("Causes")]),
      causes.length === 0 ? nobody() : longList(causes, SHORT_LIST, ([cause, count]) =>
        [button(cause, "link", () => filter(cause)), element("span", { class: "number" }, [String(count)])]),
    ]),
    element("div", { id: "ungraded" }, [
      element("h2", {}, [say("Ungraded", { count: ungraded.length })]),
      ungraded.length === 0 ? nobody() : longList(ungraded, SHORT_LIST, (solver) => [
        solverLink(solver, () => select(solver)),
        " ",
        element("span", { class: "hint" }, [solver.skipReason || solver.note]),
      ]),
    ]),
  ]);
}
