// The Node.js host for warm runs: runs one solver on case after case, each in a new V8 context.
// The solver gets only the part of Node's library that solvers use. If it asks for more, the host
// exits, and the case gets a new process.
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
const { types } = require("util");
const vm = require("vm");

const solverPath = process.argv[2];
const [requests, reports] = process.argv.slice(3).map(Number);
const source = fs.readFileSync(solverPath, "utf8");
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
/** Thrown to unwind the solver's stack at `process.exit`. */
const EXIT = new Error("exit");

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
  return new Proxy(own, {
    has: (target, key) => key in target || key in real,
    get: (target, key) =>
      key in target || !(key in real)
        ? Reflect.get(target, key)
        : giveUp(`unsupported ${name}.${String(key)}`),
  });
}

/** The prototype of each context's globals: those that Node adds to the language, all refused. */
const refusedGlobals = Object.create(null);
const languageGlobals = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
for (const name of Object.getOwnPropertyNames(globalThis)) {
  const refuse = () => giveUp(`unsupported ${name}`);
  if (!languageGlobals.includes(name)) {
    Object.defineProperty(refusedGlobals, name, { get: refuse, set: refuse });
  }
}

/** The solver on one case. */
class Run {
  constructor() {
    /** @type {number | undefined} set once the solver has exited or crashed */
    this.exitCode = undefined;
    /** @type {(() => void)[]} */
    this.timerStops = [];
    /** @type {Map<string, object>} */
    this.modules = new Map();
    this.process = this.newProcess();
  }

  start() {
    const context = vm.createContext(this.newGlobals());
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
    this.timerStops.splice(0).forEach((stop) => stop());
    return this.exitCode;
  }

  /** @param {unknown} error */
  crash(error) {
    if (this.exitCode !== undefined) return;
    const report = types.isNativeError(error) ? error.stack : giveUp("unsupported throw");
    fs.writeSync(2, `${report}\n\nNode.js ${process.version}\n`);
    this.end(1);
  }

  /** @param {Parameters<typeof fs.writeSync>} parts */
  write(...parts) {
    if (parts[0] !== 1 && parts[0] !== 2) giveUp("unsupported fs.writeSync");
    if (this.exitCode !== undefined) throw EXIT;
    return fs.writeSync(...parts);
  }

  /** @param {string} id */
  require(id) {
    const name = String(id).replace(/^node:/, "");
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
        // For a module that is missing, this throws what `require` would.
        createRequire(solverPath).resolve(name);
        return giveUp(`unsupported ${name}`);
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
        this.end(code);
        throw EXIT;
      },
      get stdin() {
        return (stdin ??= fs.createReadStream("", { fd: 0, autoClose: false, fs: keptOpen }));
      },
      stdout: this.newOutput(1),
      stderr: this.newOutput(2),
    });
  }

  /** @param {number} fd */
  newOutput(fd) {
    const stream = new Writable({
      write: (chunk, _, done) => {
        if (this.exitCode === undefined) fs.writeSync(fd, chunk);
        done();
      },
    });
    return Object.assign(stream, { fd });
  }

  newGlobals() {
    const buffers = ["alloc", "allocUnsafe", "byteLength", "concat", "from", "isBuffer"];
    const globals = {
      Buffer: partOf("Buffer", Buffer, buffers, {}),
      console: new Console(this.process.stdout, this.process.stderr),
      process: this.process,
      queueMicrotask,
      setImmediate: this.stoppable(setImmediate, clearImmediate),
      setInterval: this.stoppable(setInterval, clearInterval),
      setTimeout: this.stoppable(setTimeout, clearTimeout),
      clearImmediate,
      clearInterval,
      clearTimeout,
    };
    return Object.setPrototypeOf(globals, refusedGlobals);
  }

  /**
   * Timers must not outlive their run.
   * @template Timer
   * @param {(callback: () => void) => Timer} start
   * @param {(timer: Timer) => void} stop
   */
  stoppable(start, stop) {
    return (/** @type {Parameters<typeof start>} */ ...parts) => {
      if (this.exitCode !== undefined) throw EXIT;
      const timer = start(...parts);
      this.timerStops.push(() => stop(timer));
      return timer;
    };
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

try {
  vm.compileFunction(source, PARAMETERS);
} catch {
  giveUp("no-script");
}
if (solverPath.endsWith(".mjs") || /\bimport\s*\(/.test(source)) giveUp("no-script");
process.on("uncaughtException", (error) => current?.crash(error));
process.on("beforeExit", serveNextRequest);
