// The page's panel for one solver on one case: the input to copy, both answers, the cause and the replay.
/* global solversThatRan, element, button, verdictBadge, longList, solverLink, makePlayer, verdictOf */
/* exported solverDetail, caseAlone, caseDetail */
"use strict";

/** @typedef {[term: string, value: Child]} Fact */

const CAUGHT_SHOWN = 50;

/**
 * @param {string} text
 * @param {string} className
 * @returns {HTMLElement | null}
 */
function paragraph(text, className) {
  return text ? element("p", { class: className }, [text]) : null;
}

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
  const ofRun = failure ? page.texts[failure[2]] : "";
  const ofCase = verdict === "SKIP" ? solver.skipReason || solver.note : verdict === "CE" ? solver.note : ofRun;
  const passed = page.kind === "stress" ? `It passed all ${solver.count} cases that were tried.` : "It passed every case.";
  const parts = [
    element("h2", {}, [element("bdi", {}, [solver.name]), " ", verdictBadge(verdict)]),
    paragraph([solver.id, solver.file, solver.late ? "late" : ""].filter(Boolean).join(" · "), "hint"),
    paragraph(solver.verdict === "AC" && caseIndex === undefined ? passed : "", ""),
    paragraph(caseIndex === undefined ? solver.note : ofCase, verdict === "AC" ? "hint" : "cause"),
    ...solver.explanation.map((line) => paragraph(line, solver.isExplained ? "cause" : "unexplained")),
    solver.message.length > 0 ? element("pre", {}, [solver.message.join("\n")]) : null,
  ];
  if (index === undefined) return parts;
  /** @type {Fact[]} */
  const facts = failure ? [["Actual", element("code", { class: "actual" }, [page.texts[failure[1]] || "(nothing)"])]] : [];
  const isFirst = failure !== undefined && failure === solver.failures[0];
  const mistaken = isFirst ? solver.mistaken.map((it) => page.mistaken[it]) : [];
  const why = isFirst
    ? "The page has no room to replay each mistake; `baem replay --mistake` does."
    : "The mistake is replayed on the first case that the solver fails.";
  const isLacking = failure !== undefined && mistaken.length < solver.mistakes;
  return [...parts, caseDetail(page, index, facts, mistaken), paragraph(isLacking ? why : "", "hint")];
}

/**
 * A case with the solvers that it caught.
 * @param {Page} page
 * @param {number} index
 * @param {Select} select
 * @returns {Child[]}
 */
function caseAlone(page, index, select) {
  const ran = solversThatRan(page, index);
  const caught = ran.filter((it) => verdictOf(it, index) !== "AC");
  return [
    element("h2", {}, [`This case caught ${caught.length} of the ${ran.length} that ran it`]),
    element("div", { id: "caught" }, [longList(caught, CAUGHT_SHOWN, (it) =>
      [solverLink(it, () => select(it, index)), " ", verdictBadge(verdictOf(it, index))])]),
    caseDetail(page, index, [], []),
  ];
}

/**
 * @param {Page} page
 * @param {number} index
 * @param {Fact[]} more
 * @param {Mistaken[]} mistaken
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
  const noInput = catches
    ? "There is no room for this case on the page; `baem replay` shows it."
    : "The page holds only cases that a solver was seen to fail; `baem replay` shows this one.";
  const noReplay = "There is no replay: the game is too long for the page, or the case is not one of Snake.";
  const replay = element("div");
  /** @param {Mistaken | null} one */
  const play = (one) => replay.replaceChildren(...[
    one && element("p", { class: "difference" }, [one.difference]),
    recording ? makePlayer(recording, one, page.second) : paragraph(input === null ? noInput : noReplay, "hint"),
  ].flatMap((it) => it ?? []));
  const menu = element("select", { class: "mistake", "aria-label": "The mistake to replay" },
    mistaken.map((it) => element("option", {}, [`With ${it.name}`])));
  menu.addEventListener("input", () => play(mistaken[menu.selectedIndex]));
  play(mistaken[0] ?? null);
  return element("div", { class: "case" }, [
    element("div", {}, [element("dl", {}, terms), input === null ? null : inputBox(input)]),
    element("div", {}, [mistaken.length > 1 ? menu : null, replay]),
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
