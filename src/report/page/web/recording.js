// Decoding a recorded game for the page's replay. The rules are not here: baem has played it already.
/* exported unpack, snakeAt */
"use strict";

const HEADINGS = "ESWN";
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/**
 * @param {RecordingJson} json
 * @returns {Recording}
 */
function unpack(json) {
  /** @type {Visit[]} */
  const visits = [];
  let [row, col, longestStay] = [1, 1, 0];
  for (const [seconds, stay] of json.stays) {
    longestStay = Math.max(longestStay, stay || json.last + 1 - visits.length);
    for (let count = 0; count < seconds; count++) {
      const letter = json.headings[visits.length];
      const heading = HEADINGS.indexOf(letter.toUpperCase());
      const left = stay ? visits.length + stay : Infinity;
      visits.push({ row, col, heading, solid: HEADINGS.includes(letter), left });
      [row, col] = [row + STEPS[heading][0], col + STEPS[heading][1]];
    }
  }
  return { ...json, visits, longestStay };
}

/**
 * From the tail to the head.
 * @param {Recording} recording
 * @param {number} second
 * @returns {Visit[]}
 */
function snakeAt(recording, second) {
  const last = Math.min(second, recording.visits.length - 1);
  const recent = recording.visits.slice(Math.max(0, last - recording.longestStay), last + 1);
  return recent.filter((visit) => visit.left > last || visit === recording.visits[last]);
}
