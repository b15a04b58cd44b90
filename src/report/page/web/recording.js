// Decodes a recorded game for the replay. No game rules are needed here, since baem has already
// simulated the game.
/* exported unpack, snakeAt */
"use strict";

const HEADINGS = "ESWN";
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/**
 * Works out where the head is at each second, and when the tail leaves that cell again.
 * @param {RecordingJson} json
 * @returns {Recording}
 */
function unpack(json) {
  /** @type {Visit[]} */
  const visits = [];
  let row = 1;
  let col = 1;
  let longestStay = 0;
  // A stay of 0 means that the snake never leaves the cell.
  for (const [seconds, stay] of json.stays) {
    longestStay = Math.max(longestStay, stay || json.last + 1 - visits.length);
    for (let count = 0; count < seconds; count++) {
      const letter = json.headings[visits.length];
      const heading = HEADINGS.indexOf(letter.toUpperCase());
      const left = stay ? visits.length + stay : Infinity;
      visits.push({ row, col, heading, solid: HEADINGS.includes(letter), left });
      const [down, right] = STEPS[heading];
      row += down;
      col += right;
    }
  }
  return { ...json, visits, longestStay };
}

/**
 * Returns the snake's cells at one second, from the tail to the head.
 * @param {Recording} recording
 * @param {number} second
 * @returns {Visit[]}
 */
function snakeAt(recording, second) {
  const last = Math.min(second, recording.visits.length - 1);
  const recent = recording.visits.slice(Math.max(0, last - recording.longestStay), last + 1);
  return recent.filter((visit) => visit.left > last || visit === recording.visits[last]);
}
