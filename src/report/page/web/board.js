// Drawing the board at one second of a game, as SVG. A cell is one unit, and the first cell in view
// has its middle at (1, 1).
/* global say, shape, snakeAt */
/* exported drawBoard */
"use strict";

const MAX_CELLS = 25;
/** The view moves in jumps, since a board that slides every second is hard to follow. */
const STRIDE = 8;

/**
 * The square of the board that is drawn. It is `cells` wide, and the whole board is `size` wide.
 * @typedef {{ top: number, left: number, cells: number, size: number }} View
 */

/**
 * @param {Recording} recording
 * @param {number} second
 * @returns {SVGElement}
 */
function drawBoard(recording, second) {
  const snake = snakeAt(recording, second);
  const head = snake[snake.length - 1];
  const cells = Math.min(recording.size, MAX_CELLS);
  /**
   * Returns the first row or column in view, when the head is in the one at `index`.
   * @param {number} index
   */
  const firstInView = (index) => {
    const middle = Math.round(index / STRIDE) * STRIDE;
    return Math.max(1, Math.min(middle - Math.floor(cells / 2), recording.size - cells + 1));
  };
  const view = { top: firstInView(head.row), left: firstInView(head.col), cells, size: recording.size };

  const scene = shape("g", {}, [
    ...drawApples(recording, second, view),
    ...drawSnake(snake, view),
    recording.collision && second >= recording.last ? drawCollision(recording.collision, view) : null,
  ]);
  const margin = 1 + labelSize(view) * 0.7 * String(recording.size).length;
  const label = say("Board", { second, row: head.row, col: head.col, length: snake.length });
  const side = cells + 1.5 + margin;
  const viewBox = `${-margin} ${-margin} ${side} ${side}`;
  return shape("svg", { class: "board", role: "img", "aria-label": label, viewBox }, [
    ...drawGround(view),
    scene,
  ]);
}

/**
 * @param {View} view
 * @returns {number}
 */
function labelSize(view) {
  return (view.cells + 3) / 26;
}

/**
 * Draws the empty board: its grid, the walls that are in view, and the numbers of rows and columns.
 * @param {View} view
 * @returns {SVGElement[]}
 */
function drawGround(view) {
  const { top, left, cells, size } = view;
  const end = cells + 0.5;
  const indices = Array.from({ length: cells }, (_, index) => index + 1);
  const grid = indices.map((index) => `M0.5 ${index + 0.5}H${end}M${index + 0.5} 0.5V${end}`);
  const walls = [
    top === 1 ? `M0.5 0.5H${end}` : "",
    left === 1 ? `M0.5 0.5V${end}` : "",
    top + cells > size ? `M0.5 ${end}H${end}` : "",
    left + cells > size ? `M${end} 0.5V${end}` : "",
  ];

  let labelStep = 1;
  if (cells > 12) labelStep = size < 1000 ? 5 : 10;
  /**
   * @param {number} number
   * @param {Attributes} place
   */
  const label = (number, place) => {
    if (number > 1 && number % labelStep !== 0) return [];
    return [shape("text", { "font-size": labelSize(view), ...place }, [String(number)])];
  };
  return [
    shape("rect", { class: "ground", x: 0.5, y: 0.5, width: cells, height: cells }),
    shape("path", { class: "grid", d: grid.join("") }),
    shape("path", { class: "wall", d: walls.join("") }),
    ...indices.flatMap((y) => label(top + y - 1, { class: "row", x: -0.45, y })),
    ...indices.flatMap((x) => label(left + x - 1, { class: "column", x, y: -0.45 })),
  ];
}

/**
 * Returns where a cell is drawn, or null if it is outside the view. A cell in the wall is in view if
 * the cell beside it is.
 * @param {number} row
 * @param {number} col
 * @param {View} view
 * @returns {{ x: number, y: number } | null}
 */
function placeIn(row, col, view) {
  const x = col - view.left + 1;
  const y = row - view.top + 1;
  const isInView = [[row, view.top], [col, view.left]].every(([index, first]) => {
    const onBoard = Math.max(1, Math.min(index, view.size));
    return onBoard >= first && onBoard < first + view.cells;
  });
  return isInView ? { x, y } : null;
}

/**
 * Moves some shapes to a cell and turns them. Returns null if the cell is outside the view.
 * @param {string} className
 * @param {[number, number]} cell
 * @param {View} view
 * @param {SVGElement[]} parts
 * @param {number} degrees
 * @returns {SVGElement | null}
 */
function piece(className, [row, col], view, parts, degrees = 0) {
  const place = placeIn(row, col, view);
  return place && shape("g", {
    class: className,
    "data-cell": `${row} ${col}`,
    transform: `translate(${place.x} ${place.y}) rotate(${degrees})`,
  }, parts);
}

/**
 * @param {Recording} recording
 * @param {number} second
 * @param {View} view
 * @returns {Child[]}
 */
function drawApples(recording, second, view) {
  return recording.apples
    .filter(([row, col, gone]) => (gone === null || gone > second) && placeIn(row, col, view))
    .map(([row, col]) => piece("apple", [row, col], view, [shape("circle", { r: 0.3 })]));
}

/**
 * @param {Visit[]} snake
 * @param {View} view
 * @returns {Child[]}
 */
function drawSnake(snake, view) {
  return snake.map((visit, place) => {
    if (!placeIn(visit.row, visit.col, view)) return null;
    const isHead = place === snake.length - 1;
    const next = snake[place + 1];
    const isJoined = next && Math.abs(next.row - visit.row) + Math.abs(next.col - visit.col) === 1;
    const half = place === 0 && !isHead ? 0.24 : 0.36;
    const square = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 0.16 };
    const parts = [
      ...isJoined ? [shape("rect", { class: "joint", y: -0.14, width: 0.7, height: 0.28 })] : [],
      shape("rect", square),
      ...isHead ? [shape("path", { class: "arrow", d: "M-0.1 -0.2L0.2 0L-0.1 0.2Z" })] : [],
    ];
    const className = isHead ? "head" : `body${visit.solid ? "" : " hollow"}`;
    return piece(className, [visit.row, visit.col], view, parts, 90 * visit.heading);
  });
}

/**
 * @param {[number, number]} cell
 * @param {View} view
 * @returns {Child}
 */
function drawCollision(cell, view) {
  const cross = shape("path", { d: "M-0.17 -0.17L0.17 0.17M-0.17 0.17L0.17 -0.17" });
  return piece("collision", cell, view, [shape("circle", { r: 0.42 }), cross]);
}
