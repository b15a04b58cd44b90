"""The host for Python solvers: an interpreter that stays running, to save the start-up time.

For each case the host forks, and the fork runs the solver. The host itself never runs a solver.

A fork differs from a new process in four ways: it has already imported some modules, the host's
frames are on its stack, its objects have other addresses, and it skips the interpreter's shutdown.
The host accepts only programs that cannot observe these differences, by checking them against the
lists below. "Why a warm run is exact" in docs/design.md explains the rules.

Arguments: the solver's path, the file descriptors of the pipes for requests and for reports, and a
hex-encoded seccomp filter for each fork to install. The protocol is described in
`judge/system/linux/hosting.rs`.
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
# The built-ins, double-underscore names and kinds of statement that a solver may use.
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
# Set methods that do not reveal the set's iteration order.
UNORDERED_METHODS = words("add clear discard isdisjoint issubset issuperset remove update")
# Functions that only iterate over a dictionary view such as `d.keys()`, and do not return it.
WALKING_FUNCTIONS = words("all any dict enumerate len list map max min print sorted sum tuple zip")

# A fork has less stack and memory than a new process, which might not raise these errors. So the
# solver must not catch them, and a run that raises one is repeated in a new process.
NO_ROOM = (RecursionError, MemoryError)
PASS_ON_NO_ROOM = b"try: pass\nexcept (RecursionError, MemoryError): raise"
# In a new process an import needs stack frames, but in a fork the module is already loaded. A
# fork's recursion limit is lowered by this much, so that it never has more stack to spare.
FRAMES_FOR_IMPORTS = 150
# A fork exits with this code to have the case repeated in a new process. If a solver happens to
# exit with the same code, its case is repeated too, which is harmless.
NEEDS_NEW_PROCESS = 199
# A request is written to its pipe in one piece, and is shorter than this.
MAX_REQUEST_BYTES = 4096

# Constants from the Linux headers, and the size of one instruction of a seccomp filter.
# Set for a switchboard of the patch search. Its runs need not be exact, so the lists do not apply.
IS_SCREENING = "BAEM_SCREENING" in os.environ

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
        # Refuse invalid UTF-8. `compile` ignores it in a comment, but Python would refuse to run
        # the script.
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
        """Raises NotAllowed unless the file uses only the listed built-ins and syntax."""
        self.check_builtins()
        for node in self.nodes:
            check_syntax(node)
        # At shutdown Python closes unfinished generators, which can run an `except` block that
        # prints. A fork skips the shutdown, so refuse a file with both `try` and `yield`.
        require(not ("Try" in self.kinds and self.kinds & {"Yield", "YieldFrom"}), "yield")

    def check_builtins(self) -> None:
        """Refuses the built-ins that are not listed, except for `open` in a reading mode.

        A variable may share its name with an unlisted built-in, such as `id`, if it is not called.
        """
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
        """Makes every `try` re-raise RecursionError and MemoryError, by adding a first handler."""
        template = parse(PASS_ON_NO_ROOM, "").body[0]
        assert isinstance(template, _ast.Try)
        for node in self.nodes:
            if isinstance(node, _ast.Try):
                node.handlers.insert(0, template.handlers[0])


class Program:
    """All the files of a program: the main script, and the "helper" modules beside it.

    The checks treat the files as one namespace, since `import *` can merge their names.
    """

    def __init__(self, sources: list[Source], own_modules: set[str]) -> None:
        self.own_modules = own_modules
        self.nodes = [node for source in sources for node in source.nodes]
        self.parents = {node: parent for source in sources for node, parent in source.parents.items()}
        self.names = {node.id for node in self.nodes if isinstance(node, _ast.Name)}
        self.attributes = {node.attr for node in self.nodes if isinstance(node, _ast.Attribute)}
        self.has_helpers = len(sources) > 1
        # `imported` has the name of every imported module. `modules` maps each name that an
        # `import` statement binds to the library module that the name refers to.
        self.imported: set[str] = set()
        self.modules: dict[str, str] = {}

    def check(self) -> None:
        """Raises NotAllowed if the program uses anything unlisted. Imports its library modules."""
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
            # Refuse `as`: the checks track modules and sets by name, and would miss an alias.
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
        """If `node` refers to a library module, checks which member is used, and how."""
        # A module that a helper has imported is also an attribute of that helper.
        is_reference = isinstance(node, _ast.Name) or self.has_helpers
        module = self.modules.get(name_of(node))
        if module is None or not is_reference:
            return
        parent = self.parents[node]
        if isinstance(parent, _ast.Attribute):
            check_member(module, parent.attr)
            # Refuse to replace a member. In a new process, a module that is imported later would
            # see the replacement, but in a fork that module may already be loaded.
            member = f"{module}.{parent.attr}"
            require(isinstance(parent.ctx, _ast.Load) or member == "sys.stdin", f"{member} =")
        else:
            # A module that is passed around as a value could have any of its members read.
            require(module not in LISTED_MEMBERS, module)

    def check_view(self, node: _ast.AST) -> None:
        """Requires the result of `keys()` or `items()` to be iterated or compared immediately.

        Otherwise an operator such as `&` could turn it into a set that `check_sets` does not see.
        """
        if not (isinstance(node, _ast.Call) and name_of(node.func) in ("keys", "items")):
            return
        user = self.parents[node]
        is_walked = isinstance(user, _ast.Call) and name_of(user.func) in WALKING_FUNCTIONS
        is_used_up = isinstance(user, (_ast.For, _ast.comprehension, _ast.Compare, _ast.Starred))
        require(is_walked or is_used_up, f"{name_of(node.func)}()")

    def check_sets(self) -> None:
        """Refuses any use of a set that could reveal its iteration order.

        The order may depend on object addresses, which differ in a fork. `holders` collects every
        name that may refer to a set or create one, and each use of those names is checked in turn.
        """
        holders = ["set", "frozenset"]

        def trace(node: _ast.AST) -> None:
            # A data class prints its fields without the source naming them, so a set in a field
            # could not be tracked.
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
        """Returns the variables and parameters that the value of `node` is passed to.

        That value is a set, a container of sets, or a function that creates sets. Raises NotAllowed
        if it is used in a way that could reveal a set's order.
        """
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
        """Returns the names of the parameters that receive the set `argument` in `call`.

        Raises NotAllowed unless the call is to a top-level function of the program itself.
        """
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
    """Returns the name of a variable or an attribute, or an empty string for any other node."""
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
        # Refuse submodules and missing members. Whether they exist can depend on which other
        # modules have been imported, and that differs in a fork.
        members = vars(sys.modules[module])
        is_public = member in members and not member.startswith("_")
        is_allowed = is_public and not isinstance(members[member], ModuleType)
    require(is_allowed, f"{module}.{member}")


def only_reads(call: _ast.Call) -> bool:
    """Tells whether a call of `open` is certainly read-only, so that nothing needs flushing."""
    modes = call.args[1:2] + [word.value for word in call.keywords if word.arg in ("mode", None)]
    is_plain = not any(isinstance(argument, _ast.Starred) for argument in call.args)
    return is_plain and all(getattr(mode, "value", None) in READING_MODES for mode in modes)


def check_syntax(node: _ast.AST) -> None:
    """Raises NotAllowed if the node is unsupported syntax. Its children are not checked."""
    if isinstance(node, _ast.stmt):
        require(type(node).__name__ in STATEMENTS, type(node).__name__)
    if isinstance(node, _ast.Try):
        require(not node.finalbody, "finally")
    if isinstance(node, _ast.Compare):
        # Allow `is` only with None, True and False. Whether other equal values are the same object
        # depends on what the interpreter did before.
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
            # These give access to a stack frame, or to an attribute that is named by a string.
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

    # The other modules are compiled by Python's normal import, so the host cannot make their `try`
    # statements re-raise RecursionError and MemoryError.
    require(not any("Try" in helper.kinds for helper in helpers), "try")
    script_module = os.path.splitext(os.path.basename(path))[0]
    require(script_module not in program.imported, f"import {script_module}")
    # Refuse a file with the name of a loaded library module. A new process might import the
    # student's file, whereas a fork would get the library module.
    for module in own_modules:
        is_library = module in sys.modules or module in sys.builtin_module_names
        require(not is_library, f"{module}.py")
    # Refuse a folder with the name of a library module. If the folder has no `__init__.py`, Python
    # imports the library module instead, which the checks above took for the program's own.
    for module in own_modules:
        if not os.path.exists(os.path.join(folder, f"{module}.py")):
            finders = sys.meta_path
            require(not any(finder.find_spec(module, None) for finder in finders), module)

    script.pass_on_lack_of_room()
    return compile(script.tree, path, "exec", dont_inherit=True)


def compile_unchecked(path: str) -> CodeType:
    """Returns the script's code, and imports the library modules that it names."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    for module in WHOLE_MODULES.intersection(code.co_names):
        __import__(module)
    return code


class Filter:
    """A seccomp filter that stops a fork from starting processes, as in a normal solver run."""

    def __init__(self, program: bytes) -> None:
        import ctypes

        self.instructions = ctypes.create_string_buffer(program)
        # A `struct sock_fprog`: the number of instructions, then their address. Writing its 16-bit
        # count as a `long` works because the sandbox runs only on little-endian machines.
        self.program = (ctypes.c_ulong * 2)(
            len(program) // BYTES_PER_INSTRUCTION, ctypes.addressof(self.instructions)
        )
        self.prctl = ctypes.CDLL(None).prctl

    def apply(self) -> None:
        if self.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, self.program) != 0:
            os.abort()


def pose_as(path: str) -> dict[str, object]:
    """Sets up `__main__`, `sys.argv` and `sys.path` as if Python had been started on `path`.

    Returns the globals in which to run the script.
    """
    module = ModuleType("__main__")
    vars(module).update(__file__=path, __cached__=None, __builtins__=builtins, __annotations__={})
    sys.modules["__main__"] = module
    sys.argv[:] = [path]
    if sys.path[0] == os.path.dirname(__file__):
        sys.path[0] = os.path.dirname(path)
    return vars(module)


def lower_recursion_limits() -> None:
    """Subtracts FRAMES_FOR_IMPORTS from the recursion limit, and from any that the solver sets."""
    set_limit = sys.setrecursionlimit

    def set_lowered(limit: int, /) -> None:
        # Set the unchanged limit first, so that a bad argument raises the usual exception.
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
        return 1 if IS_SCREENING else NEEDS_NEW_PROCESS
    except SystemExit as request:
        if request.code is None:
            return 0
        is_plain = type(request.code) is int and 0 <= request.code <= 0xFF
        return int(request.code) if is_plain else NEEDS_NEW_PROCESS
    except Exception as error:  # noqa: BLE001
        if IS_SCREENING:
            return 1
        solver_frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(solver_frames), solver_frames)
        return 1
    return 0


def run_and_exit(code: CodeType, script_globals: dict[str, object]) -> None:
    """Runs the solver in the fork, flushes stdout and stderr, and exits at once.

    For a program that passed the checks, the interpreter's shutdown would do nothing more.
    """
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
        code = compile_unchecked(path) if IS_SCREENING else compile_if_allowed(path)
    except NotAllowed as refusal:
        os.write(reports, f"!unsupported {str(refusal)[:30]}\n".encode())
        return

    script_globals = pose_as(path)
    lower_recursion_limits()
    if hasattr(gc, "freeze"):
        # Hide the existing objects from the garbage collector. Otherwise a collection in a fork
        # would write to them, and force the kernel to copy their memory pages.
        gc.freeze()

    # The first report says that the host is ready.
    os.write(reports, b"0\n")
    while request := os.read(requests, MAX_REQUEST_BYTES):
        child = os.fork()
        if child == 0:
            os.close(requests)
            os.close(reports)
            if no_processes:
                no_processes.apply()
            sys.argv += request.decode().split()
            run_and_exit(code, script_globals)
        _, status, used = os.wait4(child, 0)
        # A wait status has the exit code in its second byte.
        if status == NEEDS_NEW_PROCESS << 8:
            os.write(reports, b"!unusual-end\n")
            return
        microseconds = (used.ru_utime + used.ru_stime) * 1e6
        os.write(reports, b"%d %d %d\n" % (status, microseconds, used.ru_maxrss))


# `pose_as` replaces this module in `sys.modules`. Keep a reference, so that it is not freed.
host_module = sys.modules["__main__"]
main()
