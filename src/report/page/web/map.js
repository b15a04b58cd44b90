// The page's grid of verdicts: a row for each solver, a column for each case. It is a canvas, since a
// class may have a hundred thousand runs.
/* global say, element, verdictBadge */
/* exported makeMap, verdictOf */
"use strict";

/** @type {Record<string, string>} */
const VERDICTS = {
  A: "AC", S: "SKIP", C: "CE", "-": "MISSING", O: "OLE", M: "MLE", T: "TLE", R: "RE", W: "WA",
};
const MAX_MAP_HEIGHT = 1000;
const MAX_ROW_HEIGHT = 14;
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
 * Labels for as many of `names` as fit in `length` pixels, each at its own row or column.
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
  const [pen, style] = [canvas.getContext("2d"), getComputedStyle(canvas)];
  if (!pen) return;
  const [width, height] = [canvas.width / cases, canvas.height / solvers.length];
  /**
   * The start and the length of a cell, in whole pixels, with a gap where there is room for one.
   * @param {number} index
   * @param {number} pitch
   */
  const span = (index, pitch) => {
    const start = Math.round(index * pitch);
    return [start, Math.max(1, Math.round((index + 1) * pitch) - start - (pitch >= 5 ? 1 : 0))];
  };
  // Failures come last, so that they show where cases share a pixel.
  for (const [letter, verdict] of Object.entries(VERDICTS)) {
    pen.fillStyle = style.getPropertyValue(`--map-${verdict.toLowerCase()}`);
    solvers.forEach(({ verdicts }, row) => {
      const [y, tall] = span(row, height);
      for (let at = verdicts.indexOf(letter); at >= 0; at = verdicts.indexOf(letter, at)) {
        const [x] = span(at, width);
        while (verdicts[at] === letter) at++;
        pen.fillRect(x, y, Math.max(1, Math.round(at * width) - x), tall);
      }
    });
  }
  for (let column = 1; column < cases && width >= 5; column++) {
    pen.clearRect(Math.round(column * width) - 1, 0, 1, canvas.height);
  }
}

/**
 * @param {Page} page
 * @param {Select} select
 * @returns {{ node: HTMLElement, show: (solvers: Solver[]) => void }}
 */
function makeMap(page, select) {
  const hint = say("MapHint");
  const canvas = element("canvas", { tabindex: 0, role: "img", "aria-label": say("MapKeys", { hint }) });
  const [caption, cursor] = [element("output", { class: "hint" }, [hint]), element("div", { class: "cursor", hidden: "" })];
  const cases = page.cases.length;
  let [solvers, row, column] = [page.solvers, 0, 0];

  /**
   * @param {number} toRow
   * @param {number} toColumn
   */
  const point = (toRow, toColumn) => {
    if (!solvers.length) return;
    row = Math.max(0, Math.min(Math.floor(toRow), solvers.length - 1));
    column = Math.max(0, Math.min(Math.floor(toColumn), cases - 1));
    const verdict = page.verdicts[verdictOf(solvers[row], column)];
    caption.value = say("MapRun", { solver: solvers[row].name, name: page.cases[column].name, verdict });
    const [wide, tall] = [100 / cases, 100 / solvers.length];
    cursor.style.cssText = `left:${column * wide}%;top:${row * tall}%;width:${wide}%;height:${tall}%`;
    cursor.hidden = false;
  };
  /** @param {MouseEvent} event */
  const pointAt = (event) =>
    point(event.offsetY / canvas.clientHeight * solvers.length, event.offsetX / canvas.clientWidth * cases);
  const open = () => solvers[row] && select(solvers[row], column);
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
  const [rowLabels, columnLabels] = [element("div", { class: "rows" }), element("div", { class: "columns" })];
  const paint = () => {
    paintMap(canvas, solvers, cases);
    const names = solvers.map((it) => it.name.split("/").slice(-2).join("/"));
    rowLabels.replaceChildren(...mapLabels(names, canvas.clientHeight, "top"));
  };
  const paintAll = () => {
    columnLabels.replaceChildren(...mapLabels(page.cases.map((it) => it.name), canvas.clientWidth, "left"));
    paint();
  };
  const letters = Object.keys(VERDICTS).filter((letter) => page.solvers.some((it) => it.verdicts.includes(letter)));
  const legend = element("div", { class: "controls" }, letters.map((letter) => verdictBadge(VERDICTS[letter])));
  const node = element("section", { id: "map" }, [
    element("h2", {}, [page.kind === "class" ? say("StudentMap") : say("SolverMap")]),
    legend,
    element("div", { class: "labelled" }, [columnLabels, rowLabels, element("div", { class: "sheet" }, [canvas, cursor])]),
    caption,
  ]);
  addEventListener("resize", paintAll);
  addEventListener("load", paintAll);
  addEventListener("beforeprint", paint);
  // Painting would slow each key in the filter, so it waits until the grid is in view.
  const inView = new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && paint());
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
