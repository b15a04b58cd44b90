"""The Python host for warm runs: runs one solver on case after case. Each run gets a fork,
unless the solver cannot change anything that a later run would see.

Arguments: the solver, the pipes for requests and for reports, and the seccomp filter that each
fork is to take on, in hex. `judge/system/linux/hosting.rs` has the protocol.
"""

import _ast
import _thread
import atexit
import builtins
import gc
import io
import os
import sys
import types

# Importing these has no effect that a solver could see.
HARMLESS_MODULES = """array bisect collections copy dataclasses datetime decimal enum fractions
    functools heapq itertools math operator pprint queue random re string threading time typing"""
# A solver that keeps to these needs no fork.
STATELESS_MODULES = {"bisect", "collections", "copy", "heapq", "itertools", "math", "sys"}
RESET_IN_SYS = {"exit", "maxsize", "setrecursionlimit", "stderr", "stdin", "stdout"}
PLAIN_SPECIAL_NAMES = {"_", "__", "__name__", "__init__", "__eq__", "__hash__", "__lt__"}
FAR_REACHING_BUILTINS = """breakpoint compile delattr eval exec getattr globals help locals open
    setattr vars"""
IS_CPYTHON = sys.implementation.name == "cpython"
MAX_RECURSION_LIMIT = 2**31 - 1
PR_SET_SECCOMP = 22
SECCOMP_MODE_FILTER = 2
BYTES_PER_INSTRUCTION = 8


class Filter:
    """Keeps a fork from starting processes, as a fresh solver is kept."""

    def __init__(self, program: bytes) -> None:
        import ctypes

        self.instructions = ctypes.create_string_buffer(program)
        # A `struct sock_fprog`, on the little-endian machines that have the sandbox.
        self.program = (ctypes.c_ulong * 2)(
            len(program) // BYTES_PER_INSTRUCTION, ctypes.addressof(self.instructions)
        )
        self.prctl = ctypes.CDLL(None).prctl

    def apply(self) -> None:
        if self.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self.program) != 0:
            os.abort()


def pose_as(path: str) -> None:
    """Makes everything look as it does to that script."""
    module = types.ModuleType("__main__")
    vars(module).update(
        __file__=path, __cached__=None, __builtins__=builtins, __annotations__={}
    )
    sys.modules["__main__"] = module
    sys.argv[:] = [path]
    if sys.path[0] == os.path.dirname(__file__):
        sys.path[0] = os.path.dirname(path)


def import_harmless(code: types.CodeType) -> None:
    for name in set(HARMLESS_MODULES.split()).intersection(code.co_names):
        try:
            __import__(name)
        except ImportError:
            pass


def room_to_recurse() -> int:
    try:
        return room_to_recurse() + 1
    except RecursionError:
        return 0


def give_back_frames(frames: int) -> None:
    """The host's own frames must not count against the solver's recursion limit."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def set_solvers_limit(limit: int, /) -> None:
        is_legal = 0 < limit <= MAX_RECURSION_LIMIT - frames
        set_limit(limit + frames if is_legal else limit)

    vars(sys).update(
        getrecursionlimit=lambda: get_limit() - frames,
        setrecursionlimit=set_solvers_limit,
    )
    set_solvers_limit(get_limit())


def leaves_no_state(node: _ast.AST) -> bool:
    """Looks at the node itself, and not at its children."""
    if isinstance(node, _ast.Import):
        return all(it.name in STATELESS_MODULES for it in node.names)
    if isinstance(node, _ast.ImportFrom):
        names = {it.name for it in node.names}
        is_public = not any(name.startswith("_") for name in names)
        is_reset = node.module != "sys" or names <= RESET_IN_SYS
        return node.module in STATELESS_MODULES and is_public and is_reset
    if isinstance(node, _ast.Attribute):
        is_own = isinstance(node.value, _ast.Name) and node.value.id == "self"
        if node.attr.startswith("_"):
            return node.attr in PLAIN_SPECIAL_NAMES
        is_reset = node.attr in RESET_IN_SYS or node.attr not in vars(sys)
        return is_own or (is_reset and isinstance(node.ctx, _ast.Load))
    if isinstance(node, (_ast.Name, _ast.FunctionDef)):
        name = node.id if isinstance(node, _ast.Name) else node.name
        is_special = name.startswith("__") and name not in PLAIN_SPECIAL_NAMES
        return not is_special and name not in FAR_REACHING_BUILTINS.split()
    # A generator's `finally` may run as late as the shutdown.
    return not isinstance(node, (_ast.Yield, _ast.YieldFrom, _ast.AsyncFunctionDef))


def needs_no_fork(text: bytes, path: str) -> bool:
    neighbours = {name.split(".")[0] for name in os.listdir(os.path.dirname(path) or ".")}
    if not IS_CPYTHON or neighbours & STATELESS_MODULES:
        return False
    waiting: list[object] = [compile(text, path, "exec", _ast.PyCF_ONLY_AST)]
    for node in waiting:
        if isinstance(node, list):
            waiting.extend(node)
        elif isinstance(node, _ast.AST):
            if not leaves_no_state(node):
                return False
            waiting.extend(vars(node).values())
    return True


def open_new_streams() -> None:
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        first = getattr(sys, f"__{name}__")
        stream = open(  # noqa: SIM115
            descriptor, first.mode, -1, first.encoding, first.errors, "\n", closefd=False
        )
        setattr(sys, name, stream)


def exit_code_after(error: "Exception | SystemExit") -> int:
    """Also prints what the interpreter would."""
    if not isinstance(error, SystemExit):
        sys.excepthook(type(error), error, error.__traceback__)
    elif isinstance(error.code, int):
        return error.code & 0xFF
    else:
        print(error.code, file=sys.stderr)
    return 1


def fork_for_each_request(requests: int, reports: int) -> None:
    """Returns only in a fork."""
    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            os.close(requests)
            os.close(reports)
            return
        _, status, used = os.wait4(child, 0)
        microseconds = (used.ru_utime + used.ru_stime) * 1e6
        os.write(reports, b"%d %d %d\n" % (status, microseconds, used.ru_maxrss))
    os._exit(0)


def run(code: types.CodeType, namespace: "dict[str, object]") -> None:
    try:
        # A plain call is specialised after some runs, and then takes one frame less.
        exec(*(code, namespace))  # noqa: S102
    except SystemExit as request:
        if not (request.code is None or (type(request.code) is int and request.code == 0)):
            raise


def may_act_at_exit(thing: object) -> bool:
    if isinstance(thing, io.IOBase):
        return not thing.closed and thing.writable()
    return True


def exit_early(exit_hooks: int, error: "Exception | None") -> None:
    """Skips the interpreter's slow shutdown. Returns if that could still do something."""
    if not IS_CPYTHON or _thread._count() or atexit._ncallbacks() != exit_hooks:
        return
    try:
        objects = gc.get_objects()
        kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
        kinds -= {io.BytesIO, io.StringIO}
        if kinds and any(may_act_at_exit(it) for it in objects if type(it) in kinds):
            return
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if stream is not None:
                stream.flush()
        if error is not None:
            sys.__excepthook__(type(error), error, error.__traceback__)
            sys.stderr.flush()
    except Exception:  # noqa: BLE001 - the shutdown meets it again, as a fresh one would
        return
    os._exit(0 if error is None else 1)


# The rest is at the top level, where a script's own frame would be.
solver_path, requests_pipe, reports_pipe, filter_in_hex = sys.argv[1:]
with open(solver_path, "rb") as source:
    solver_text = source.read()
solver = compile(solver_text, solver_path, "exec", dont_inherit=True)
runs_in_host = needs_no_fork(solver_text, solver_path)
no_processes = Filter(bytes.fromhex(filter_in_hex)) if filter_in_hex else None
import_harmless(solver)
if IS_CPYTHON:
    probe: "dict[str, object]" = {"measure": room_to_recurse}
    run(compile("room = measure()", "", "exec"), probe)
    give_back_frames(room_to_recurse() - int(str(probe["room"])))
host_module = sys.modules["__main__"]
pose_as(solver_path)
hooks_before = atexit._ncallbacks()
if IS_CPYTHON:
    # Later collections then leave these pages shared, and see only the solver's objects.
    gc.freeze()
os.write(int(reports_pipe), b"0\n")
if not runs_in_host:
    fork_for_each_request(int(requests_pipe), int(reports_pipe))
if no_processes:
    no_processes.apply()
first_recursion_limit = sys.getrecursionlimit()
while runs_in_host:
    if not os.read(int(requests_pipe), 1):
        os._exit(0)
    open_new_streams()
    exit_code, solver_globals = 0, vars(sys.modules["__main__"]).copy()
    solver_globals["__annotations__"] = {}
    try:
        run(solver, solver_globals)
    except (Exception, SystemExit) as failure:  # noqa: BLE001
        exit_code = exit_code_after(failure)
    sys.setrecursionlimit(first_recursion_limit)
    sys.stdout.close()
    sys.stderr.close()
    solver_globals.clear()
    os.write(int(reports_pipe), b"%d\n" % (exit_code << 8))
try:
    # A name for its module here would change the order in which the shutdown clears it.
    run(solver, vars(sys.modules["__main__"]))
    exit_early(hooks_before, None)
except Exception as failure:
    if sys.excepthook is sys.__excepthook__:
        exit_early(hooks_before, failure)
    raise
finally:
    if IS_CPYTHON:
        # The shutdown must be able to collect the solver's globals.
        gc.unfreeze()
