// The page's grid of verdicts: a row for each solver, a column for each case. It is a canvas, since a
// class may have a hundred thousand runs.
/* global say, element, copyOfPart */
/* exported makeMap, verdictOf */
"use strict";

/**
 * The verdicts by their letters in the data, in the order in which they are painted.
 * @type {Record<string, string>}
 */
const VERDICTS = {
  A: "AC", S: "SKIP", C: "CE", "-": "MISSING", O: "OLE", M: "MLE", T: "TLE", R: "RE", W: "WA",
};
const MAX_MAP_HEIGHT = 1000;
const MAX_ROW_HEIGHT = 14;
/** Rows or columns that are at least this many pixels apart get a gap between them. */
const MIN_PITCH_FOR_GAP = 5;
const LABEL_PITCH = 10;
const MAX_LABELS = 100;

/**
 * @param {Solver} solver
 * @param {number} caseIndex
 * @returns {string}
 */
function verdictOf(solver, caseIndex) {
  return VERDICTS[solver.verdicts[caseIndex] ?? "S"];
}

/**
 * Makes labels for as many of `names` as fit in `length` pixels, each at its own row or column.
 * @param {string[]} names
 * @param {number} length
 * @param {"top" | "left"} side
 * @returns {HTMLElement[]}
 */
function mapLabels(names, length, side) {
  const step = Math.max(Math.ceil(names.length * LABEL_PITCH / length), Math.ceil(names.length / MAX_LABELS));
  return names.flatMap((name, index) => index % step === 0
    ? [element("bdi", { style: `${side}:${100 * (index + 0.5) / names.length}%` }, [name])]
    : []);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Solver[]} solvers
 * @param {number} cases
 */
function paintMap(canvas, solvers, cases) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  if (!context) return;
  const style = getComputedStyle(canvas);
  const columnPitch = canvas.width / cases;
  const rowPitch = canvas.height / solvers.length;

  // Failures are painted last, so that they stay visible when several cases share a pixel.
  for (const [letter, verdict] of Object.entries(VERDICTS)) {
    context.fillStyle = style.getPropertyValue(`--map-${verdict.toLowerCase()}`);
    for (const [row, { verdicts }] of solvers.entries()) {
      const top = Math.round(row * rowPitch);
      const gap = rowPitch >= MIN_PITCH_FOR_GAP ? 1 : 0;
      const height = Math.max(1, Math.round((row + 1) * rowPitch) - top - gap);

      // Neighbouring cases with the same verdict are painted as one rectangle.
      let column = verdicts.indexOf(letter);
      while (column >= 0) {
        const left = Math.round(column * columnPitch);
        while (verdicts[column] === letter) column++;
        context.fillRect(left, top, Math.max(1, Math.round(column * columnPitch) - left), height);
        column = verdicts.indexOf(letter, column);
      }
    }
  }

  if (columnPitch < MIN_PITCH_FOR_GAP) return;
  for (let column = 1; column < cases; column++) {
    context.clearRect(Math.round(column * columnPitch) - 1, 0, 1, canvas.height);
  }
}

/**
 * @param {Runs} runs
 * @param {Select} select
 * @returns {{ node: HTMLElement, show: (solvers: Solver[]) => void }}
 */
function makeMap(runs, select) {
  const hint = say("MapHint");
  const canvas = element("canvas", { tabindex: 0, role: "img", "aria-label": say("MapKeys", { hint }) });
  const caption = element("output", { class: "hint" }, [hint]);
  const cursor = element("div", { class: "cursor", hidden: "" });
  const cases = runs.cases.length;
  let solvers = runs.solvers;
  let row = 0;
  let column = 0;

  /**
   * Moves the cursor to a run, and describes that run in the caption.
   * @param {number} toRow
   * @param {number} toColumn
   */
  const point = (toRow, toColumn) => {
    if (!solvers.length) return;
    row = Math.max(0, Math.min(Math.floor(toRow), solvers.length - 1));
    column = Math.max(0, Math.min(Math.floor(toColumn), cases - 1));
    const verdict = copyOfPart(runs.badges[verdictOf(solvers[row], column)]).textContent ?? "";
    caption.value = say("MapRun", { solver: solvers[row].name, name: runs.cases[column].name, verdict });
    const width = 100 / cases;
    const height = 100 / solvers.length;
    cursor.style.cssText = `left:${column * width}%;top:${row * height}%;width:${width}%;height:${height}%`;
    cursor.hidden = false;
  };
  /** @param {MouseEvent} event */
  const pointAt = (event) =>
    point(event.offsetY / canvas.clientHeight * solvers.length, event.offsetX / canvas.clientWidth * cases);
  const open = () => {
    if (solvers[row]) select(solvers[row], column);
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowUp: () => point(row - 1, column),
    ArrowDown: () => point(row + 1, column),
    ArrowLeft: () => point(row, column - 1),
    ArrowRight: () => point(row, column + 1),
    Enter: open,
  };
  canvas.addEventListener("mousemove", pointAt);
  canvas.addEventListener("click", (event) => {
    pointAt(event);
    open();
  });
  canvas.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  });

  const rowLabels = element("div", { class: "rows" });
  const columnLabels = element("div", { class: "columns" });
  const paint = () => {
    paintMap(canvas, solvers, cases);
    const names = solvers.map(({ name }) => name.split("/").slice(-2).join("/"));
    rowLabels.replaceChildren(...mapLabels(names, canvas.clientHeight, "top"));
  };
  const paintAll = () => {
    columnLabels.replaceChildren(...mapLabels(runs.cases.map(({ name }) => name), canvas.clientWidth, "left"));
    paint();
  };

  const letters = Object.keys(VERDICTS)
    .filter((letter) => runs.solvers.some(({ verdicts }) => verdicts.includes(letter)));
  const badges = letters.map((letter) => copyOfPart(runs.badges[VERDICTS[letter]]));
  const legend = element("div", { class: "controls" }, badges);
  const node = element("section", { id: "map" }, [
    element("h2", {}, [say("Map")]),
    legend,
    element("div", { class: "labelled" }, [columnLabels, rowLabels, element("div", { class: "sheet" }, [canvas, cursor])]),
    caption,
  ]);

  addEventListener("resize", paintAll);
  addEventListener("load", paintAll);
  addEventListener("beforeprint", paint);
  // Repainting on every keystroke in the filter is slow, so painting waits until the grid is
  // visible.
  const inView = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) paint();
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
  return {
    node,
    show: (shown) => {
      solvers = shown;
      cursor.hidden = true;
      canvas.style.height = `${Math.min(MAX_ROW_HEIGHT * solvers.length, MAX_MAP_HEIGHT)}px`;
      inView.disconnect();
      inView.observe(node);
    },
  };
}
