// Loads the test data in a folder with Hydro's own code, and prints the points of a solver.
"use strict";
const { spawnSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { normalizeSubtasks } = require("hydro-subtask");
const { load } = require("js-yaml");

const [folder, program, ...words] = process.argv.slice(2);
const config = load(readFileSync(join(folder, "config.yaml"), "utf8"));
const subtasks = normalizeSubtasks(config.subtasks, (name) => join(folder, name), config.time, config.memory);
const passes = ({ input, output }) =>
  spawnSync(program, words, { input: readFileSync(input) }).stdout.equals(readFileSync(output));
const passed = subtasks.filter((subtask) => subtask.cases.every(passes));
const earned = passed.filter((subtask) => subtask.if.every((id) => passed.some((other) => other.id === id)));
console.log(earned.reduce((sum, subtask) => sum + subtask.score, 0));
