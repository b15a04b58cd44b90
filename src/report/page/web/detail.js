// The page's panel for one solver on one case: the input to copy, both answers, the cause and the replay.
/* global say, solversThatRan, element, button, verdictBadge, longList, solverLink, makePlayer, verdictOf */
/* exported solverDetail, caseAlone, caseDetail */
"use strict";

/** @typedef {[term: string, value: Child]} Fact */

const CAUGHT_SHOWN = 50;

/**
 * Makes a paragraph, or returns null if there is no text.
 * @param {string} text
 * @param {string} className
 * @returns {HTMLElement | null}
 */
function paragraph(text, className) {
  return text ? element("p", { class: className }, [text]) : null;
}

/**
 * Returns the text that explains a solver's verdict on one case.
 * @param {Solver} solver
 * @param {string} verdict
 * @param {string} causeOfRun It is empty unless the solver failed the case.
 * @returns {string}
 */
function noteOnCase(solver, verdict, causeOfRun) {
  if (verdict === "SKIP") return solver.skipReason || solver.note;
  if (verdict === "CE") return solver.note;
  return causeOfRun;
}

/**
 * Makes the panel for one solver.
 * @param {Page} page
 * @param {Solver} solver
 * @param {number | undefined} caseIndex Without it, the panel sums up the solver and shows its first failure.
 * @returns {Child[]}
 */
function solverDetail(page, solver, caseIndex) {
  const isSummary = caseIndex === undefined;
  const failure = isSummary ? solver.failures.at(0) : solver.failures.find(([index]) => index === caseIndex);
  const [failedCase, outputId, causeId] = failure ?? [];
  const verdict = isSummary ? solver.verdict : verdictOf(solver, caseIndex);
  const note = isSummary ? solver.note : noteOnCase(solver, verdict, causeId === undefined ? "" : page.texts[causeId]);
  const about = [solver.student?.id, solver.file, solver.student?.late ? say("IsLate") : ""];
  const passed = page.kind === "stress" ? say("PassedTried", { count: solver.count ?? 0 }) : say("PassedAll");
  const showsLine = solver.line && (isSummary || failure === solver.failures[0]);

  const parts = [
    element("h2", {}, [element("bdi", {}, [solver.name]), " ", verdictBadge(verdict)]),
    paragraph(about.filter(Boolean).join(" · "), "hint"),
    isSummary && solver.verdict === "AC" ? paragraph(passed, "") : null,
    paragraph(note, verdict === "AC" ? "hint" : "cause"),
    showsLine ? element("pre", { class: "line" }, [solver.line]) : null,
    ...solver.explanation.map((line) => paragraph(line, solver.isExplained ? "cause" : "unexplained")),
    ...solver.fixes.map((fix) => paragraph(say("Fix", { fix }), "fix")),
    solver.message.length > 0 ? element("pre", {}, [solver.message.join("\n")]) : null,
  ];
  const shownCase = caseIndex ?? failedCase;
  if (shownCase === undefined) return parts;

  /** @type {Fact[]} */
  const facts = [];
  if (outputId !== undefined) {
    facts.push([say("Actual"), element("code", { class: "actual" }, [page.texts[outputId] || say("NoOutput")])]);
  }

  // Mistakes are replayed on the first failure only, and only as far as the page has room.
  const isFirstFailure = failure !== undefined && failure === solver.failures[0];
  const mistaken = isFirstFailure ? solver.mistaken.map((index) => page.mistaken[index]) : [];
  const lacksReplays = failure !== undefined && mistaken.length < solver.mistakes;
  const whyNoMistakeReplay = isFirstFailure ? say("NoRoomForMistake") : say("MistakeOnFirst");
  return [...parts, caseDetail(page, shownCase, facts, mistaken), lacksReplays ? paragraph(whyNoMistakeReplay, "hint") : null];
}

/**
 * Makes the panel for a case by itself, with the solvers that failed it.
 * @param {Page} page
 * @param {number} index
 * @param {Select} select
 * @returns {Child[]}
 */
function caseAlone(page, index, select) {
  const ran = solversThatRan(page, index);
  const caught = ran.filter((solver) => verdictOf(solver, index) !== "AC");
  return [
    element("h2", {}, [say("Caught", { caught: caught.length, ran: ran.length })]),
    element("div", { id: "caught" }, [longList(caught, CAUGHT_SHOWN, (solver) =>
      [solverLink(solver, () => select(solver, index)), " ", verdictBadge(verdictOf(solver, index))])]),
    caseDetail(page, index, [], []),
  ];
}

/**
 * Shows a case: its name, its answer and any `more` facts, its input, and its replay.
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

  const whyNoInput = catches ? say("NoRoomForCase") : say("OnlyFailedCases");
  const whyNoReplay = input === null ? whyNoInput : say("NoReplay");
  const replay = element("div");
  /** @param {Mistaken | null} game The game with a mistake, to show beside the right one. */
  const play = (game) => {
    const parts = [
      game && element("p", { class: "difference" }, [game.difference]),
      recording ? makePlayer(recording, game, page.second) : paragraph(whyNoReplay, "hint"),
    ];
    replay.replaceChildren(...parts.filter((part) => part !== null));
  };
  const menu = element("select", { class: "mistake", "aria-label": say("MistakeMenu") },
    mistaken.map(({ name }) => element("option", {}, [say("WithMistake", { name })])));
  menu.addEventListener("input", () => play(mistaken[menu.selectedIndex]));
  play(mistaken[0] ?? null);

  return element("div", { class: "case" }, [
    element("div", {}, [element("dl", {}, terms), input === null ? null : inputBox(input)]),
    element("div", {}, [mistaken.length > 1 ? menu : null, replay]),
  ]);
}

/**
 * Shows an input with a button that copies it. If clipboard access is denied, the text is only selected.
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
