// The host for JavaScript solvers: a Node.js process that stays running and runs one solver on case
// after case, to save the start-up time. Each run gets a new V8 context.
//
// The solver may use only the globals and the parts of Node's library that are listed in this file.
// If it uses anything else, the host exits, and baem repeats the case in a new process. "Why a warm
// run is exact" in docs/design.md explains the rules.
//
// Arguments: the solver's path, and the file descriptors of the pipes for requests and for reports.
// The protocol is described in judge/system/linux/hosting.rs.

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
/** A request is written to its pipe in one piece, and fits in this buffer. */
const request = Buffer.alloc(4096);
/** @type {string[]} the arguments of the current run */
let programArguments = [];
const source = fs.readFileSync(solverPath, "utf8");
/** The variables that Node.js passes to every CommonJS module. */
const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
/** Thrown to unwind the solver's stack at `process.exit`. */
const EXIT = new Error("exit");
/** The standard JavaScript globals that a solver may use. Each context has its own copy. */
const LANGUAGE_GLOBALS = `Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date
  Error Float32Array Float64Array Infinity Int16Array Int32Array Int8Array JSON Map Math NaN Number
  Object Promise RangeError RegExp Set String Symbol TypeError Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakSet isFinite isNaN parseFloat parseInt undefined`.split(/\s+/);
/**
 * A solver is refused if its source matches any of these patterns, even in a comment or a string.
 * The matched features could bypass the allow lists, run code after an exit or a stack overflow,
 * distinguish the host's objects from the context's, or read stack frames. Built-in prototypes are
 * refused because a change to one would affect the context's objects, but not Node's.
 */
const UNSUPPORTED_SYNTAX = [
  /\b(?:catch|finally|then|import|instanceof|eval|globalThis|set(?:Timeout|Interval|Immediate))\b/,
  /\b(?:__proto__|[gs]etPrototypeOf|isPrototypeOf|caller|callee|\w+StackTrace)\b/,
  /\.\s*constructor\b/,
  new RegExp(String.raw`\b(?:${LANGUAGE_GLOBALS.join("|")})\s*\.\s*prototype\b`),
];
/**
 * The argument that makes `vm.createContext` use an ordinary global object. It is undefined before
 * Node.js 20.18. In those versions, strict code in a context can assign a function to an undeclared
 * name, which would throw in a new process.
 */
const ORDINARY_GLOBAL = "constants" in vm ? vm.constants.DONT_CONTEXTIFY : undefined;
/**
 * The only members of Node's objects that a solver may assign to. In a new process, assigning to
 * any other member could change how Node itself behaves.
 */
const SETTABLE = ["module.exports", "process.exitCode"];
/**
 * A real process that exits abruptly loses any output that did not fit into its pipe. This much
 * output (32 KiB, half a pipe) always fits.
 */
const MAX_OUTPUT_BEFORE_EXIT = 32 << 10;

/**
 * Tells baem why this host cannot be used, and exits. The reason is a short code, which baem
 * translates into a message for --verbose.
 * @param {string} reason
 * @returns {never}
 */
function giveUp(reason) {
  fs.writeSync(reports, `!${reason.slice(0, 60)}\n`);
  process.exit(1);
}

/**
 * Returns a proxy that the solver gets in place of Node's object `real`. It offers the members in
 * `shared` and in `own`, and using any other member of `real` ends the host. Each run gets new
 * proxies, so a change that the solver makes to one cannot affect a later run.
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
 * Returns a proxy for an output stream that offers only `write` and `fd`.
 * @param {string} name
 * @param {Writable} stream
 */
function writingPartOf(name, stream) {
  /**
   * Node's `write` fails if `this` is not the stream, so the host gives up on such a call.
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

/**
 * Replacements for the globals that are not listed. Reading or assigning one ends the host.
 * @type {PropertyDescriptorMap}
 */
const refusedGlobals = {};
for (const name of Object.getOwnPropertyNames(globalThis)) {
  const refuse = () => giveUp(`unsupported ${name}`);
  if (!LANGUAGE_GLOBALS.includes(name)) refusedGlobals[name] = { get: refuse, set: refuse };
}

/** Refuses the deprecated calls `Buffer()` and `new Buffer()`. */
function callBuffer() {
  giveUp("unsupported Buffer()");
}

/** One run of the solver on one case. */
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
   * Records the exit code, unless one is already recorded. Any later output is discarded.
   * @param {unknown} code
   */
  end(code) {
    const number = code ?? this.process.exitCode ?? 0;
    this.exitCode ??= Number.isInteger(number) ? Number(number) : giveUp("unsupported exitCode");
    return this.exitCode;
  }

  /**
   * Ends the run because of `process.exit` or an uncaught exception.
   * @param {unknown} code
   */
  endAbruptly(code) {
    if (this.bytesPrinted > MAX_OUTPUT_BEFORE_EXIT) giveUp("unusual-end");
    this.end(code);
  }

  /**
   * Prints an uncaught exception as Node.js would, and ends the run.
   * @param {unknown} error
   */
  crash(error) {
    if (this.exitCode !== undefined) return;
    // A stack overflow is a RangeError, and the host has less stack than a new process.
    if (!types.isNativeError(error) || error.name === "RangeError") giveUp("unusual-end");
    fs.writeSync(2, `${error.stack}\n\nNode.js ${process.version}\n`);
    this.endAbruptly(1);
  }

  /**
   * Replaces `fs.writeSync` for the solver. Only stdout and stderr are supported.
   * @param {Parameters<typeof fs.writeSync>} parts
   */
  write(...parts) {
    if (parts[0] !== 1 && parts[0] !== 2) giveUp("unsupported fs.writeSync");
    if (this.exitCode !== undefined) throw EXIT;
    const count = fs.writeSync(...parts);
    this.bytesPrinted += count;
    // With more output, a new process might find its pipe full. Its `writeSync` would then throw,
    // or write only part of the data.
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
    // Closing stdin does nothing, because later runs need the descriptor.
    const close = (/** @type {number} */ _, /** @type {() => void} */ done) => done();
    const keptOpen = { open: fs.open, read: fs.read, close };
    const shared = ["arch", "cwd", "hrtime", "nextTick", "platform", "version"];
    return partOf("process", process, shared, {
      argv: [process.argv[0], solverPath, ...programArguments],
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
      // Bind the function, so that it has no `prototype`. The proxy then treats `Buffer.prototype`
      // as an unlisted member, and refuses it.
      Buffer: partOf("Buffer", Buffer, buffers, callBuffer.bind(undefined)),
      console: new Console(this.stdout, this.stderr),
      process: this.process,
    };
    return { ...refusedGlobals, ...Object.getOwnPropertyDescriptors(globals) };
  }
}

/** @type {Run | undefined} */
let current;

/**
 * Reports the previous run, or that the host is ready, and starts the next run. This is called when
 * the event loop is empty, which is when a real process would exit.
 */
function serveNextRequest() {
  // Report a Unix wait status, which has the exit code in its second byte.
  fs.writeSync(reports, `${((current?.end(undefined) ?? 0) & 0xff) << 8}\n`);
  const length = fs.readSync(requests, request);
  if (length === 0) process.exit(0);
  programArguments = request.toString("ascii", 0, length).match(/\S+/g) ?? [];
  const run = (current = new Run());
  setImmediate(() => run.start());
}

/**
 * Tells whether the folder or any ancestor has a package.json. That file could make Node.js load
 * the solver as an ES module, which the host does not support.
 * @param {string} folder
 * @returns {boolean}
 */
function isInPackage(folder) {
  const parent = path.dirname(folder);
  return fs.existsSync(path.join(folder, "package.json")) || (parent !== folder && isInPackage(parent));
}

/** Exits unless the solver is a valid CommonJS script that uses only supported syntax. */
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
  // The `stack` of an error would show the host's frames. Solvers often use that name for their own
  // data, so refuse it only if the source also mentions an error type.
  if (/Error\b/.test(source) && /\bstack\b/.test(source)) giveUp("unsupported Error.stack");
}

checkSource();
process.on("uncaughtException", (error) => current?.crash(error));
process.on("beforeExit", serveNextRequest);
