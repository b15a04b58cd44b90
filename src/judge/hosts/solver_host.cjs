// The Node.js host for warm runs: runs one solver on case after case, each in a new V8 context.
// The solver gets only the listed globals and the listed part of Node's library. If it asks for
// more, the host exits, and the case gets a new process. docs/design.md has the argument.
//
// Arguments: the solver, and the pipes for requests and for reports.
// judge/system/linux/hosting.rs has the protocol.

"use strict";

const { Console } = require("console");
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const readline = require("readline");
const { Writable } = require("stream");
const { inspect, types } = require("util");
const vm = require("vm");

const solverPath = process.argv[2];
const [requests, reports] = process.argv.slice(3).map(Number);
const source = fs.readFileSync(solverPath, "utf8");
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
/** Thrown to unwind the solver's stack at `process.exit`. */
const EXIT = new Error("exit");
/** The language's own globals that a solver may use. Each context has its own copy of them. */
const LANGUAGE_GLOBALS = `Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date
  Error Float32Array Float64Array Infinity Int16Array Int32Array Int8Array JSON Map Math NaN Number
  Object Promise RangeError RegExp Set String Symbol TypeError Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakSet isFinite isNaN parseFloat parseInt undefined`.split(/\s+/);
/**
 * The parts of the language that could get past the lists, wherever they stand in the source. They
 * run after an exit or a stack overflow, tell the host's objects from the context's, or read frames.
 * A change to a built-in prototype would reach the context's objects only, and none of Node's.
 */
const UNSUPPORTED_SYNTAX = [
  /\b(?:catch|finally|then|import|instanceof|eval|globalThis|set(?:Timeout|Interval|Immediate))\b/,
  /\b(?:__proto__|[gs]etPrototypeOf|isPrototypeOf|caller|callee|\w+StackTrace)\b/,
  /\.\s*constructor\b/,
  new RegExp(String.raw`\b(?:${LANGUAGE_GLOBALS.join("|")})\s*\.\s*prototype\b`),
];
/**
 * Asks for a context with an ordinary global object. Before Node.js 20.18 there is none, and strict
 * code can assign a function to an undeclared name.
 */
const ORDINARY_GLOBAL = "constants" in vm ? vm.constants.DONT_CONTEXTIFY : undefined;
/** The members of Node's objects that a solver may replace. Node itself would use any other. */
const SETTABLE = ["module.exports", "process.exitCode"];
/** A process that ends abruptly loses the output that did not fit into its pipe at once. */
const MAX_OUTPUT_BEFORE_EXIT = 32 << 10;

/**
 * Reports a code for the reason, which --verbose puts into words.
 * @param {string} reason
 * @returns {never}
 */
function giveUp(reason) {
  fs.writeSync(reports, `!${reason.slice(0, 60)}\n`);
  process.exit(1);
}

/**
 * A stand-in for `real` that lasts one run, so that changes to it do too.
 * @template {object} Members
 * @param {string} name
 * @param {object} real
 * @param {string[]} shared the members that are taken from `real` as they are
 * @param {Members} own
 * @returns {Members}
 */
function partOf(name, real, shared, own) {
  for (const key of shared) Reflect.set(own, key, Reflect.get(real, key));
  Reflect.set(own, inspect.custom, () => giveUp("prints-object"));
  return new Proxy(own, {
    has: (target, key) => key in target || key in real,
    ownKeys: () => giveUp(`unsupported ${name}`),
    get: (target, key) =>
      key in target || !(key in real)
        ? Reflect.get(target, key)
        : giveUp(`unsupported ${name}.${String(key)}`),
    set: (target, key, value) => {
      const member = `${name}.${String(key)}`;
      if (key in real && !SETTABLE.includes(member)) giveUp(`unsupported ${member} =`);
      return Reflect.set(target, key, value);
    },
  });
}

/**
 * @param {string} name
 * @param {Writable} stream
 */
function writingPartOf(name, stream) {
  /**
   * Node's own method fails when it is called apart from its stream.
   * @this {unknown}
   * @param {Parameters<Writable["write"]>} parts
   * @returns {boolean}
   */
  function write(...parts) {
    return this === part ? stream.write(...parts) : giveUp(`unsupported ${name}.write`);
  }
  const part = partOf(name, stream, ["fd"], { write });
  return part;
}

/** @type {PropertyDescriptorMap} Each context gets these in place of the globals that are not listed. */
const refusedGlobals = {};
for (const name of Object.getOwnPropertyNames(globalThis)) {
  const refuse = () => giveUp(`unsupported ${name}`);
  if (!LANGUAGE_GLOBALS.includes(name)) refusedGlobals[name] = { get: refuse, set: refuse };
}

/** The deprecated call of `Buffer` itself, with or without `new`. */
function callBuffer() {
  giveUp("unsupported Buffer()");
}

/** The solver on one case. */
class Run {
  constructor() {
    /** @type {number | undefined} set once the solver has exited or crashed */
    this.exitCode = undefined;
    this.bytesPrinted = 0;
    /** @type {Map<string, object>} */
    this.modules = new Map();
    this.stdout = this.newOutput(1);
    this.stderr = this.newOutput(2);
    this.process = this.newProcess();
  }

  start() {
    const context = Object.defineProperties(vm.createContext(ORDINARY_GLOBAL), this.newGlobals());
    const module = partOf("module", require.main ?? {}, [], { exports: {}, filename: solverPath });
    const load = Object.assign((/** @type {string} */ id) => this.require(id), { main: module });
    const parameters = [module.exports, partOf("require", require, [], load), module];
    const options = { filename: solverPath, parsingContext: context };
    const main = vm.compileFunction(source, PARAMETERS, options);
    main.call(module.exports, ...parameters, solverPath, path.dirname(solverPath));
  }

  /**
   * Nothing that the solver does after this has an effect.
   * @param {unknown} code
   */
  end(code) {
    const number = code ?? this.process.exitCode ?? 0;
    this.exitCode ??= Number.isInteger(number) ? Number(number) : giveUp("unsupported exitCode");
    return this.exitCode;
  }

  /** @param {unknown} code */
  endAbruptly(code) {
    if (this.bytesPrinted > MAX_OUTPUT_BEFORE_EXIT) giveUp("unusual-end");
    this.end(code);
  }

  /** @param {unknown} error */
  crash(error) {
    if (this.exitCode !== undefined) return;
    // A stack overflow is a RangeError, and the host has less stack than a new process.
    if (!types.isNativeError(error) || error.name === "RangeError") giveUp("unusual-end");
    fs.writeSync(2, `${error.stack}\n\nNode.js ${process.version}\n`);
    this.endAbruptly(1);
  }

  /** @param {Parameters<typeof fs.writeSync>} parts */
  write(...parts) {
    if (parts[0] !== 1 && parts[0] !== 2) giveUp("unsupported fs.writeSync");
    if (this.exitCode !== undefined) throw EXIT;
    const count = fs.writeSync(...parts);
    this.bytesPrinted += count;
    // A new process may find its pipe full, and then throws or writes only a part.
    return this.bytesPrinted > MAX_OUTPUT_BEFORE_EXIT ? giveUp("unsupported fs.writeSync") : count;
  }

  /** @param {string} id */
  require(id) {
    // This throws Node's own error for a module that is missing.
    const name = createRequire(solverPath).resolve(id).replace(/^node:/, "");
    const module = this.modules.get(name) ?? this.newModule(name);
    this.modules.set(name, module);
    return module;
  }

  /** @param {string} name */
  newModule(name) {
    switch (name) {
      case "fs":
        return partOf(name, fs, ["existsSync", "readFileSync", "readSync"], {
          writeSync: this.write.bind(this),
        });
      case "path":
        return partOf(name, path, ["basename", "dirname", "join", "resolve", "sep"], {});
      case "process":
        return this.process;
      case "readline":
        return partOf(name, readline, ["createInterface"], {});
      default:
        return giveUp(`unsupported ${path.basename(name)}`);
    }
  }

  newProcess() {
    /** @type {fs.ReadStream | undefined} */
    let stdin;
    const close = (/** @type {number} */ _, /** @type {() => void} */ done) => done();
    const keptOpen = { open: fs.open, read: fs.read, close };
    const shared = ["arch", "cwd", "hrtime", "nextTick", "platform", "version"];
    return partOf("process", process, shared, {
      argv: [process.argv[0], solverPath],
      env: { ...process.env },
      /** @type {unknown} */
      exitCode: undefined,
      exit: (/** @type {unknown} */ code) => {
        this.endAbruptly(code);
        throw EXIT;
      },
      get stdin() {
        return (stdin ??= fs.createReadStream("", { fd: 0, autoClose: false, fs: keptOpen }));
      },
      stdout: writingPartOf("process.stdout", this.stdout),
      stderr: writingPartOf("process.stderr", this.stderr),
    });
  }

  /** @param {number} fd */
  newOutput(fd) {
    const stream = new Writable({
      write: (chunk, _, done) => {
        if (this.exitCode === undefined) this.bytesPrinted += fs.writeSync(fd, chunk);
        done();
      },
    });
    return Object.assign(stream, { fd });
  }

  newGlobals() {
    const buffers = ["alloc", "byteLength", "concat", "from", "isBuffer"];
    const globals = {
      // A bound function has no `prototype` of its own to hide the real one.
      Buffer: partOf("Buffer", Buffer, buffers, callBuffer.bind(undefined)),
      console: new Console(this.stdout, this.stderr),
      process: this.process,
    };
    return { ...refusedGlobals, ...Object.getOwnPropertyDescriptors(globals) };
  }
}

/** @type {Run | undefined} */
let current;

/** A run is over when the event loop is empty, as a process would be. */
function serveNextRequest() {
  fs.writeSync(reports, `${((current?.end(undefined) ?? 0) & 0xff) << 8}\n`);
  if (fs.readSync(requests, Buffer.alloc(1)) === 0) process.exit(0);
  const run = (current = new Run());
  setImmediate(() => run.start());
}

/**
 * Tells whether the folder or one above it has a package.json, which may make the solver a module.
 * @param {string} folder
 * @returns {boolean}
 */
function isInPackage(folder) {
  const parent = path.dirname(folder);
  return fs.existsSync(path.join(folder, "package.json")) || (parent !== folder && isInPackage(parent));
}

function checkSource() {
  try {
    vm.compileFunction(source, PARAMETERS);
  } catch {
    giveUp("no-script");
  }
  if (solverPath.endsWith(".mjs") || isInPackage(path.dirname(solverPath))) giveUp("no-script");
  for (const pattern of UNSUPPORTED_SYNTAX) {
    const found = pattern.exec(source);
    if (found) giveUp(`unsupported ${found[0]}`);
  }
  const strictCode = /use strict|\bclass\b/.exec(source);
  if (strictCode && !ORDINARY_GLOBAL) giveUp(`unsupported ${strictCode[0]}`);
  // A solver may well have a member named `stack`. Only that of an error shows the host's frames.
  if (/Error\b/.test(source) && /\bstack\b/.test(source)) giveUp("unsupported Error.stack");
}

checkSource();
process.on("uncaughtException", (error) => current?.crash(error));
process.on("beforeExit", serveNextRequest);
