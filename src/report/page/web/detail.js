// The page's panel for one solver on one case: the input to copy, both answers, the cause and the replay.
/* global say, solversThatRan, element, button, verdictBadge, longList, solverLink, makePlayer, verdictOf */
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
  const passed = page.kind === "stress" ? say("PassedTried", { count: solver.count ?? 0 }) : say("PassedAll");
  const parts = [
    element("h2", {}, [element("bdi", {}, [solver.name]), " ", verdictBadge(verdict)]),
    paragraph([solver.student?.id, solver.file, solver.student?.late ? say("IsLate") : ""].filter(Boolean).join(" · "), "hint"),
    paragraph(solver.verdict === "AC" && caseIndex === undefined ? passed : "", ""),
    paragraph(caseIndex === undefined ? solver.note : ofCase, verdict === "AC" ? "hint" : "cause"),
    solver.line && (caseIndex === undefined || failure === solver.failures[0]) ? element("pre", { class: "line" }, [solver.line]) : null,
    ...solver.explanation.map((line) => paragraph(line, solver.isExplained ? "cause" : "unexplained")),
    ...solver.fixes.map((fix) => paragraph(say("Fix", { fix }), "fix")),
    solver.message.length > 0 ? element("pre", {}, [solver.message.join("\n")]) : null,
  ];
  if (index === undefined) return parts;
  /** @type {Fact[]} */
  const facts = failure ? [[say("Actual"), element("code", { class: "actual" }, [page.texts[failure[1]] || say("NoOutput")])]] : [];
  const isFirst = failure !== undefined && failure === solver.failures[0];
  const mistaken = isFirst ? solver.mistaken.map((it) => page.mistaken[it]) : [];
  const why = isFirst
    ? say("NoRoomForMistake")
    : say("MistakeOnFirst");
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
    element("h2", {}, [say("Caught", { caught: caught.length, ran: ran.length })]),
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
    [say("Case"), element("bdi", {}, [name])],
    [say("Expected"), element("code", { class: "expected" }, [answer])],
    ...more,
  ];
  const terms = facts.flatMap(([term, value]) => [element("dt", {}, [term]), element("dd", {}, [value])]);
  const noInput = catches
    ? say("NoRoomForCase")
    : say("OnlyFailedCases");
  const noReplay = say("NoReplay");
  const replay = element("div");
  /** @param {Mistaken | null} one */
  const play = (one) => replay.replaceChildren(...[
    one && element("p", { class: "difference" }, [one.difference]),
    recording ? makePlayer(recording, one, page.second) : paragraph(input === null ? noInput : noReplay, "hint"),
  ].flatMap((it) => it ?? []));
  const menu = element("select", { class: "mistake", "aria-label": say("MistakeMenu") },
    mistaken.map((it) => element("option", {}, [say("WithMistake", { name: it.name })])));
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
  const box = element("textarea", { readonly: "", rows, "aria-label": say("Input") }, [input]);
  const copy = button(say("Copy"), "copy", async () => {
    box.select();
    try {
      await navigator.clipboard.writeText(input);
      copy.textContent = say("Copied");
    } catch {
      copy.textContent = say("Selected");
    }
  });
  return element("div", { class: "input" }, [box, copy]);
}
