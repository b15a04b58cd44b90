// The page's panel for one solver on one case: the input to copy, both answers, the cause and the replay.
/* global element, button, verdictBadge, makePlayer, verdictOf */
/* exported solverDetail, caseDetail */
"use strict";

/** @typedef {[term: string, value: Child]} Fact */

/**
 * @param {Page} page
 * @param {Solver} solver
 * @param {number | undefined} caseIndex Its first failing case, if left out.
 * @returns {Child[]}
 */
function solverDetail(page, solver, caseIndex) {
  const failure = solver.failures.find(([index]) => index === (caseIndex ?? index));
  const index = caseIndex ?? failure?.[0];
  const verdict = caseIndex === undefined ? solver.verdict : verdictOf(solver, caseIndex);
  const heading = element("h2", {}, [element("bdi", {}, [solver.name]), " ", verdictBadge(verdict)]);
  const cause = solver.explanation.map((line) => element("p", { class: "cause" }, [line]));
  if (index === undefined) {
    const passed = page.kind === "stress" ? `It passed all ${solver.count} cases that were tried.` : "";
    const message = solver.message.length > 0 ? element("pre", {}, [solver.message.join("\n")]) : null;
    return [heading, element("p", {}, [solver.note || passed || "It passed every case."]), message];
  }
  /** @type {Fact[]} */
  const facts = [];
  if (failure) {
    const [output, note] = [page.texts[failure[1]], page.texts[failure[2]]];
    facts.push(["Actual", element("code", { class: "actual" }, [output || "(nothing)"])]);
    if (note) facts.push(["Note", note]);
  }
  const isFirst = failure !== undefined && failure === solver.failures[0];
  const mistaken = isFirst && solver.mistaken !== null ? page.mistaken[solver.mistaken] : null;
  return [heading, ...cause, caseDetail(page, index, facts, mistaken)];
}

/**
 * @param {Page} page
 * @param {number} index
 * @param {Fact[]} more
 * @param {Mistaken | null} mistaken
 * @returns {HTMLElement}
 */
function caseDetail(page, index, more, mistaken) {
  const { name, answer, input, recording, catches } = page.cases[index];
  /** @type {Fact[]} */
  const facts = [
    ["Case", element("bdi", {}, [name])],
    ["Expected", element("code", { class: "expected" }, [answer])],
    ...more,
  ];
  const terms = facts.flatMap(([term, value]) => [element("dt", {}, [term]), element("dd", {}, [value])]);
  const leftOut = catches
    ? "There is no room for this case on the page; `baem replay` shows it."
    : "No solver fails this case; `baem replay` shows it.";
  return element("div", { class: "case" }, [
    element("div", {}, [element("dl", {}, terms), input === null ? null : inputBox(input)]),
    element("div", {}, [
      mistaken && element("p", { class: "difference" }, [mistaken.difference]),
      recording && makePlayer(recording, mistaken, page.second),
      input === null ? element("p", { class: "hint" }, [leftOut]) : null,
    ]),
  ]);
}

/**
 * @param {string} input
 * @returns {HTMLElement}
 */
function inputBox(input) {
  const rows = Math.min(input.split("\n").length, 16);
  const box = element("textarea", { readonly: "", rows, "aria-label": "Input" }, [input]);
  const copy = button("Copy input", "copy", async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(input);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Selected; press Ctrl-C";
    }
  });
  return element("div", { class: "input" }, [box, copy]);
}
