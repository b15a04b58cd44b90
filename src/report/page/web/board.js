// Moves a board that ../board.rs has drawn to another second of its game.
/* global say, one, all, snakeAt */
/* exported moveBoard */
"use strict";

/**
 * @param {HTMLElement} board
 * @param {Recording} recording
 * @param {number} second
 */
function moveBoard(board, recording, second) {
  const [, top, left, walls] = recording.viewports.findLast(([since]) => since <= second) ?? recording.viewports[0];
  board.dataset.walls = walls;
  // The numbers are placed in hundredths of a cell.
  for (const number of all(".row-numbers text", board)) {
    number.textContent = String(top + Number(number.getAttribute("y")) / 100 - 1);
  }
  for (const number of all(".column-numbers text", board)) {
    number.textContent = String(left + Number(number.getAttribute("x")) / 100 - 1);
  }

  const pieces = one(".pieces", board);
  pieces.replaceChildren();
  /**
   * Whether a row or a column is in view. One in the wall is in view if the one beside it is.
   * @param {number} index
   * @param {number} first
   */
  const isInView = (index, first) => {
    const onBoard = Math.max(1, Math.min(index, recording.size));
    return onBoard >= first && onBoard < first + recording.cells;
  };
  /** @type {(shape: string, row: number, col: number, heading?: number, isHollow?: boolean) => void} */
  const place = (shape, row, col, heading = 0, isHollow = false) => {
    if (!isInView(row, top) || !isInView(col, left)) return;
    const piece = document.createElementNS("http://www.w3.org/2000/svg", "use");
    piece.setAttribute("href", `#${shape}`);
    piece.setAttribute("transform", `translate(${col - left + 1} ${row - top + 1})rotate(${90 * heading})`);
    if (isHollow) piece.setAttribute("class", "hollow");
    pieces.append(piece);
  };

  for (const [row, col, gone] of recording.apples) {
    if (gone === null || gone > second) place("apple", row, col);
  }
  const snake = snakeAt(recording, second);
  const head = snake[snake.length - 1];
  for (const [index, { row, col, heading, solid }] of snake.slice(0, -1).entries()) {
    place(index === 0 ? "tail" : "body", row, col, heading, !solid);
  }
  place("head", head.row, head.col, head.heading);
  if (recording.collision && second >= recording.last) place("collision", ...recording.collision);

  board.setAttribute("aria-label", say("Board", { second, row: head.row, col: head.col, length: snake.length }));
}
