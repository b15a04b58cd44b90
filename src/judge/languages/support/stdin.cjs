// Node.js loads this file before a solver on Windows, which has no /dev/stdin. It patches `fs`, so
// that reading "/dev/stdin" reads file descriptor 0 (standard input) instead.
"use strict";

const fs = require("fs");

for (const name of ["readFileSync", "readFile"]) {
  /** @type {(file: unknown, ...rest: unknown[]) => unknown} */
  const read = Reflect.get(fs, name);
  /** @type {typeof read} */
  const readOrStdin = (file, ...rest) => read(/^(\.?\/)?dev\/stdin$/.test(String(file)) ? 0 : file, ...rest);
  Reflect.set(fs, name, readOrStdin);
}
