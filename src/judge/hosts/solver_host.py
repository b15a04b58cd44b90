"""The Python host for warm runs. Each run is a fork of an interpreter that has run no solver.

A fork differs from a new process in four ways: it has imported some modules, the host's frame is
on its stack, its objects have other addresses, and it skips the interpreter's shutdown. The lists
below admit only programs that cannot tell. docs/design.md has the argument.

Arguments: the solver, the pipes for requests and for reports, and the seccomp filter that each
fork is to take on, in hex. `judge/system/linux/hosting.rs` has the protocol.
"""

from __future__ import annotations

import _ast
import builtins
import gc
import os
import sys
from types import CodeType, ModuleType


def words(text: str) -> set[str]:
    return set(text.split())


# A solver may use every public member of these modules.
WHOLE_MODULES = words("""__future__ array bisect collections copy dataclasses datetime decimal enum
    fractions functools heapq itertools math operator pprint queue random re string time typing""")
# Of these modules, it may use the listed members only.
LISTED_MEMBERS = {
    "_collections": words("OrderedDict defaultdict deque"),
    "io": words("BytesIO StringIO"),
    "os": words("fstat path read write"),
    "sys": words("argv exit maxsize platform setrecursionlimit stderr stdin stdout"),
}
BUILTINS = words("""abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict
    dir divmod enumerate exit filter float format frozenset hex input int isinstance issubclass iter
    len list map max min next object oct ord pow print property quit range repr reversed round set
    slice sorted staticmethod str sum super tuple type zip NotImplemented ArithmeticError
    AssertionError AttributeError BaseException EOFError Exception FileNotFoundError IOError
    IndexError KeyError LookupError NameError NotImplementedError OSError OverflowError RuntimeError
    StopIteration SystemExit TypeError ValueError ZeroDivisionError""")
SPECIAL_NAMES = words("""__add__ __bool__ __call__ __contains__ __eq__ __file__ __ge__ __getitem__
    __gt__ __hash__ __iadd__ __init__ __iter__ __le__ __len__ __lt__ __mul__ __name__ __ne__ __neg__
    __next__ __post_init__ __repr__ __setitem__ __slots__ __str__ __sub__""")
STATEMENTS = words("""AnnAssign Assert Assign AugAssign Break ClassDef Continue Delete Expr For
    FunctionDef Global If Import ImportFrom Match Nonlocal Pass Raise Return Try While With""")
READING_MODES = words("r rb rt")
# These methods of a set do not show its order.
UNORDERED_METHODS = words("add clear discard isdisjoint issubset issuperset remove update")
# These functions walk a view of a dictionary, and do not hand the view on.
WALKING_FUNCTIONS = words("all any dict enumerate len list map max min print sorted sum tuple zip")

# A fork has less room than a new process, so a run that lacks room must reach the host.
NO_ROOM = (RecursionError, MemoryError)
PASS_ON_NO_ROOM = b"try: pass\nexcept (RecursionError, MemoryError): raise"
# An import that the host has already done needs no frames in a fork, so a fork gives up this many.
FRAMES_FOR_IMPORTS = 150
# A fork exits with this code to ask for a new process. A solver that uses it merely gets one too.
NEEDS_NEW_PROCESS = 199

PR_SET_SECCOMP = 22
SECCOMP_MODE_FILTER = 2
BYTES_PER_INSTRUCTION = 8


class NotAllowed(Exception):
    """The program uses something that is not on the lists. The argument names it."""


def require(is_allowed: object, name: str) -> None:
    if not is_allowed:
        raise NotAllowed(name)


def parse(text: bytes, path: str) -> _ast.Module:
    """Does what `ast.parse` does, without the modules that `ast` would import."""
    tree = compile(text, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    return tree


class Source:
    """One file of the program, as a syntax tree."""

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            text = file.read()
        # `compile` passes over such bytes in a comment, where Python refuses a script.
        require(text.decode(errors="replace").encode() == text, "coding")
        self.tree = parse(text, path)
        self.nodes: list[_ast.AST] = [self.tree]
        self.parents: dict[_ast.AST, _ast.AST] = {}
        for node in self.nodes:
            for field in node._fields:
                value = getattr(node, field, None)
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, _ast.AST):
                        self.nodes.append(child)
                        self.parents[child] = node
        self.kinds = {type(node).__name__ for node in self.nodes}

    def check(self) -> None:
        """Raises NotAllowed unless the file keeps to the listed built-ins and syntax."""
        self.check_builtins()
        for node in self.nodes:
            check_syntax(node)
        # The shutdown closes an unfinished generator, whose `except` could then print.
        require(not ("Try" in self.kinds and self.kinds & {"Yield", "YieldFrom"}), "yield")

    def check_builtins(self) -> None:
        """A variable may have the name of any built-in, such as `id`, if it is never called."""
        variables = set()
        calls = {}
        for node in self.nodes:
            if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store):
                variables.add(node.id)
            elif isinstance(node, _ast.arg):
                variables.add(node.arg)
            elif isinstance(node, _ast.Call):
                calls[node.func] = node

        unlisted = set(vars(builtins)) - BUILTINS - SPECIAL_NAMES
        for node in self.nodes:
            if isinstance(node, _ast.Name) and node.id in unlisted:
                if node in calls:
                    require(node.id == "open" and only_reads(calls[node]), node.id)
                else:
                    require(node.id in variables, node.id)

    def pass_on_lack_of_room(self) -> None:
        """Keeps every `try` from catching the errors in NO_ROOM."""
        template = parse(PASS_ON_NO_ROOM, "").body[0]
        assert isinstance(template, _ast.Try)
        for node in self.nodes:
            if isinstance(node, _ast.Try):
                node.handlers.insert(0, template.handlers[0])


class Program:
    """All the files of a program. They count as one namespace, since `import *` can make them so."""

    def __init__(self, sources: list[Source], own_modules: set[str]) -> None:
        self.own_modules = own_modules
        self.nodes = [node for source in sources for node in source.nodes]
        self.parents = {node: parent for source in sources for node, parent in source.parents.items()}
        self.names = {node.id for node in self.nodes if isinstance(node, _ast.Name)}
        self.attributes = {node.attr for node in self.nodes if isinstance(node, _ast.Attribute)}
        self.has_helpers = len(sources) > 1
        # Every module that is imported, and the library module that each imported name stands for.
        self.imported: set[str] = set()
        self.modules: dict[str, str] = {}

    def check(self) -> None:
        """Raises NotAllowed unless the program keeps to the lists. Imports the modules it uses."""
        for node in self.nodes:
            if isinstance(node, _ast.Import):
                for alias in node.names:
                    self.check_import(alias)
            elif isinstance(node, _ast.ImportFrom):
                self.check_import_from(node)
        for node in self.nodes:
            self.check_module_use(node)
            self.check_view(node)
        self.check_sets()

    def check_import(self, alias: _ast.alias) -> None:
        self.imported.add(alias.name)
        if alias.name.split(".")[0] not in self.own_modules:
            import_allowed(alias.name)
            name = alias.asname or alias.name
            require(self.modules.setdefault(name, alias.name) == alias.name, name)

    def check_import_from(self, node: _ast.ImportFrom) -> None:
        module = node.module or ""
        self.imported.add(module)
        if node.level or module.split(".")[0] in self.own_modules:
            # The checks follow modules and sets by their names.
            require(not any(alias.asname for alias in node.names), "import as")
            return
        import_allowed(module)
        members = {alias.name for alias in node.names}
        if "*" in members:
            used = self.names | self.attributes if self.has_helpers else self.names
            members = used & set(vars(sys.modules[module])) - SPECIAL_NAMES
        for member in members:
            check_member(module, member)

    def check_module_use(self, node: _ast.AST) -> None:
        # A module that a helper has imported is also an attribute of that helper.
        is_reference = isinstance(node, _ast.Name) or self.has_helpers
        module = self.modules.get(name_of(node))
        if module is None or not is_reference:
            return
        parent = self.parents[node]
        if isinstance(parent, _ast.Attribute):
            check_member(module, parent.attr)
            # A module that a new process imports later would see the change.
            member = f"{module}.{parent.attr}"
            require(isinstance(parent.ctx, _ast.Load) or member == "sys.stdin", f"{member} =")
        else:
            # A module that is passed around as a value could have any of its members read.
            require(module not in LISTED_MEMBERS, module)

    def check_view(self, node: _ast.AST) -> None:
        """An operator makes a set of a dictionary's view, so a view must be used on the spot."""
        if not (isinstance(node, _ast.Call) and name_of(node.func) in ("keys", "items")):
            return
        user = self.parents[node]
        is_walked = isinstance(user, _ast.Call) and name_of(user.func) in WALKING_FUNCTIONS
        is_used_up = isinstance(user, (_ast.For, _ast.comprehension, _ast.Compare, _ast.Starred))
        require(is_walked or is_used_up, f"{name_of(node.func)}()")

    def check_sets(self) -> None:
        """A set's order may follow addresses, so each set is traced to uses that cannot show it."""
        holders = ["set", "frozenset"]

        def trace(node: _ast.AST) -> None:
            # A data class shows its fields without naming them.
            require("dataclasses" not in self.imported, "dataclasses, set")
            holders.extend(set(self.receivers_of(node)) - set(holders))

        for node in self.nodes:
            if isinstance(node, (_ast.Set, _ast.SetComp)):
                trace(node)
        for holder in holders:
            for node in self.nodes:
                if name_of(node) == holder:
                    trace(node)

    def receivers_of(self, node: _ast.AST) -> list[str]:
        """Returns the names that get the value of `node`, which is a set or holds or makes sets."""
        user = self.parents[node]
        is_read = isinstance(getattr(node, "ctx", _ast.Load()), _ast.Load)
        if not is_read and not isinstance(user, _ast.AugAssign):
            return []
        is_annotation = node in (getattr(user, "annotation", None), getattr(user, "returns", None))
        if is_annotation or node is getattr(user, "test", None):
            return []
        if isinstance(user, (_ast.Compare, _ast.UnaryOp)):
            return []
        if isinstance(user, _ast.Attribute) and user.attr in UNORDERED_METHODS:
            return []
        if isinstance(user, (_ast.Assign, _ast.AnnAssign)):
            targets = user.targets if isinstance(user, _ast.Assign) else [user.target]
            return [variable_of(target) for target in targets]
        if isinstance(user, (_ast.List, _ast.ListComp)) or (
            isinstance(user, _ast.Subscript) and node is user.value
        ):
            return self.receivers_of(user)
        if not isinstance(user, _ast.Call):
            raise NotAllowed("set")
        if node is user.func or name_of(user.func) == "defaultdict":
            return self.receivers_of(user)
        return [] if name_of(user.func) == "len" else self.parameters_for(user, node)

    def parameters_for(self, call: _ast.Call, argument: _ast.AST) -> list[str]:
        """Returns the parameters that get the set `argument`, which must go to an own function."""
        position = next(index for index, other in enumerate(call.args) if other is argument)
        is_plain = not any(isinstance(other, _ast.Starred) for other in call.args)
        parameters = []
        for node in self.nodes:
            if isinstance(node, _ast.FunctionDef) and node.name == name_of(call.func):
                positional = node.args.posonlyargs + node.args.args
                is_global = isinstance(self.parents[node], _ast.Module)
                require(is_global and not node.decorator_list and position < len(positional), "set")
                parameters.append(positional[position].arg)
        require(is_plain and parameters and isinstance(call.func, _ast.Name), "set")
        return parameters


def name_of(node: _ast.AST) -> str:
    """Returns the name of a variable or an attribute, and an empty text for any other node."""
    if isinstance(node, _ast.Name):
        return node.id
    return node.attr if isinstance(node, _ast.Attribute) else ""


def variable_of(target: _ast.AST) -> str:
    """Returns the name under which an assignment stores a set."""
    require(name_of(target), "set")
    return name_of(target)


def import_allowed(module: str) -> None:
    require(module in WHOLE_MODULES or module in LISTED_MEMBERS, module)
    __import__(module)


def check_member(module: str, member: str) -> None:
    if module in LISTED_MEMBERS:
        is_allowed = member in LISTED_MEMBERS[module]
    else:
        # A submodule, or a member that is missing now, may come to exist through another import.
        members = vars(sys.modules[module])
        is_public = member in members and not member.startswith("_")
        is_allowed = is_public and not isinstance(members[member], ModuleType)
    require(is_allowed, f"{module}.{member}")


def only_reads(call: _ast.Call) -> bool:
    """Tells whether a call of `open` surely gives a file that the shutdown need not flush."""
    modes = call.args[1:2] + [word.value for word in call.keywords if word.arg in ("mode", None)]
    is_plain = not any(isinstance(argument, _ast.Starred) for argument in call.args)
    return is_plain and all(getattr(mode, "value", None) in READING_MODES for mode in modes)


def check_syntax(node: _ast.AST) -> None:
    """Looks at the node itself, and not at its children."""
    if isinstance(node, _ast.stmt):
        require(type(node).__name__ in STATEMENTS, type(node).__name__)
    if isinstance(node, _ast.Try):
        require(not node.finalbody, "finally")
    if isinstance(node, _ast.Compare):
        # Whether two equal values are one object depends on what the interpreter did before.
        for operator, right in zip(node.ops, node.comparators):
            if isinstance(operator, (_ast.Is, _ast.IsNot)):
                is_constant = isinstance(right, _ast.Constant)
                value = getattr(right, "value", None)
                require(is_constant and (value is None or isinstance(value, bool)), "is")
    for field in ("id", "attr", "name"):
        name = getattr(node, field, None)
        if isinstance(name, str):
            is_special = name.startswith("__") and name.endswith("__") and name.strip("_")
            require(name in SPECIAL_NAMES or not is_special, name)
            require(name not in ("gi_frame", "attrgetter", "methodcaller"), name)


def compile_if_allowed(path: str) -> CodeType:
    """Checks the script and the modules beside it, and returns the script's code."""
    folder = os.path.dirname(path)
    own_modules = set()
    for name in os.listdir(folder):
        if name.endswith(".py") or os.path.isdir(os.path.join(folder, name)):
            own_modules.add(name.split(".")[0])
    own_modules.discard("__pycache__")

    script = Source(path)
    helpers = []
    for parent, _, names in os.walk(folder):
        paths = (os.path.join(parent, name) for name in names if name.endswith(".py"))
        helpers += [Source(other) for other in paths if other != path]
    sources = [script, *helpers]
    for source in sources:
        source.check()
    program = Program(sources, own_modules)
    program.check()

    # Python itself compiles a helper, so the host cannot change its handlers.
    require(not any("Try" in helper.kinds for helper in helpers), "try")
    script_module = os.path.splitext(os.path.basename(path))[0]
    require(script_module not in program.imported, f"import {script_module}")
    # A new process might find the student's file where the host has loaded the library's.
    for module in own_modules:
        is_library = module in sys.modules or module in sys.builtin_module_names
        require(not is_library, f"{module}.py")
    # A folder without `__init__.py` does not hide a library module, which would go unchecked.
    for module in own_modules:
        if not os.path.exists(os.path.join(folder, f"{module}.py")):
            finders = sys.meta_path
            require(not any(finder.find_spec(module, None) for finder in finders), module)

    script.pass_on_lack_of_room()
    return compile(script.tree, path, "exec", dont_inherit=True)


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


def pose_as(path: str) -> dict[str, object]:
    """Makes everything look as it does to that script, and returns the script's globals."""
    module = ModuleType("__main__")
    vars(module).update(__file__=path, __cached__=None, __builtins__=builtins, __annotations__={})
    sys.modules["__main__"] = module
    sys.argv[:] = [path]
    if sys.path[0] == os.path.dirname(__file__):
        sys.path[0] = os.path.dirname(path)
    return vars(module)


def lower_recursion_limits() -> None:
    """Takes FRAMES_FOR_IMPORTS off the limit, and off each limit that the solver sets."""
    set_limit = sys.setrecursionlimit

    def set_lowered(limit: int, /) -> None:
        # This raises what a new process would for a bad argument.
        set_limit(limit)
        if limit < 2 * FRAMES_FOR_IMPORTS:
            os._exit(NEEDS_NEW_PROCESS)
        set_limit(limit - FRAMES_FOR_IMPORTS)

    set_limit(sys.getrecursionlimit() - FRAMES_FOR_IMPORTS)
    vars(sys).update(setrecursionlimit=set_lowered)


def run(code: CodeType, script_globals: dict[str, object]) -> int:
    """Runs the solver, prints what the interpreter would, and returns the exit code."""
    try:
        exec(code, script_globals)  # noqa: S102
    except NO_ROOM:
        return NEEDS_NEW_PROCESS
    except SystemExit as request:
        if request.code is None:
            return 0
        is_plain = type(request.code) is int and 0 <= request.code <= 0xFF
        return int(request.code) if is_plain else NEEDS_NEW_PROCESS
    except Exception as error:  # noqa: BLE001
        solver_frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(solver_frames), solver_frames)
        return 1
    return 0


def run_and_exit(code: CodeType, script_globals: dict[str, object]) -> None:
    """Flushing the streams is all that the shutdown would do for an allowed program."""
    exit_code = NEEDS_NEW_PROCESS
    try:
        solver_exit_code = run(code, script_globals)
        for stream in (sys.stdout, sys.stderr):
            if not stream.closed:
                stream.flush()
        exit_code = solver_exit_code
    finally:
        os._exit(exit_code)


def main() -> None:
    path, requests_pipe, reports_pipe, filter_in_hex = sys.argv[1:]
    requests = int(requests_pipe)
    reports = int(reports_pipe)
    no_processes = Filter(bytes.fromhex(filter_in_hex)) if filter_in_hex else None
    try:
        code = compile_if_allowed(path)
    except NotAllowed as refusal:
        os.write(reports, f"!unsupported {str(refusal)[:30]}\n".encode())
        return

    script_globals = pose_as(path)
    lower_recursion_limits()
    if hasattr(gc, "freeze"):
        # Collections in a fork then leave the host's pages shared.
        gc.freeze()

    os.write(reports, b"0\n")
    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            os.close(requests)
            os.close(reports)
            if no_processes:
                no_processes.apply()
            run_and_exit(code, script_globals)
        _, status, used = os.wait4(child, 0)
        if status == NEEDS_NEW_PROCESS << 8:
            os.write(reports, b"!unusual-end\n")
            return
        microseconds = (used.ru_utime + used.ru_stime) * 1e6
        os.write(reports, b"%d %d %d\n" % (status, microseconds, used.ru_maxrss))


# The solver takes the place of this module, which must outlive that.
host_module = sys.modules["__main__"]
main()
