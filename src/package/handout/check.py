"""Runs a program on the cases in `cases/`, and compares its outputs as the grader will.

    python3 check.py snake.cpp

It needs Python 3.8 or later, and the compiler of the program's language. The rule for comparing and
the words that it prints are in `check.json`.
"""

from __future__ import annotations

import io
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
# These are the only bytes that separate words. Python's own `split` also knows a few others.
SPACES = b" \t\n\r\f"
NUMBER = re.compile(rb"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity|nan)", re.IGNORECASE)
# A class file that contains this method descriptor and the name `main` can be started.
MAIN_SIGNATURE = b"([Ljava/lang/String;)V"
MAX_LINES_SHOWN = 10
MAX_LINE_LENGTH = 100


@dataclass
class Rule:
    """How an output is compared with the answer."""

    # How a text is cut into the parts that are compared; see `parts_of`.
    parts: str
    # Whether each part is compared word by word, and not byte by byte.
    by_words: bool
    ignores_case: bool
    # The absolute and the relative error that a number may have, or None if it must be the same text.
    tolerance: list[float] | None

    def accepts(self, answer: bytes, output: bytes) -> bool:
        wanted = self.parts_of(answer)
        given = self.parts_of(output)
        if not self.by_words:
            return wanted == given
        return len(wanted) == len(given) and all(map(self.has_same_words, wanted, given))

    def parts_of(self, text: bytes) -> list[bytes]:
        if self.parts == "whole":
            return [text]
        if self.parts == "trimmed-lines":
            text = text.rstrip(SPACES)
        lines = [line.rstrip(SPACES) for line in text.rstrip(b"\r\n").split(b"\n")]
        if self.parts == "non-empty-lines":
            return [line for line in lines if line]
        return lines

    def has_same_words(self, answer: bytes, output: bytes) -> bool:
        wanted = words_of(answer)
        given = words_of(output)
        return len(wanted) == len(given) and all(map(self.is_same_word, wanted, given))

    def is_same_word(self, wanted: bytes, given: bytes) -> bool:
        if wanted == given or (self.ignores_case and wanted.lower() == given.lower()):
            return True
        if self.tolerance is None or not (NUMBER.fullmatch(wanted) and NUMBER.fullmatch(given)):
            return False
        right = float(wanted)
        actual = float(given)
        if not (math.isfinite(right) and math.isfinite(actual)):
            return right == actual or (math.isnan(right) and math.isnan(actual))
        absolute, relative = self.tolerance
        # An error of exactly the bound passes, although decimal numbers are rounded when parsed.
        rounding = sys.float_info.epsilon * abs(right)
        return abs(right - actual) <= max(absolute, relative * abs(right)) + rounding


@dataclass
class Settings:
    """The contents of `check.json`."""

    rule: Rule
    # A run is stopped after this many seconds, or when it has printed this many bytes.
    max_seconds: float
    max_output_bytes: int
    texts: dict[str, str]

    @staticmethod
    def read() -> Settings:
        values = json.loads((FOLDER / "check.json").read_text(encoding="utf-8"))
        return Settings(rule=Rule(**values.pop("rule")), **values)

    def say(self, key: str, **values: object) -> None:
        print(self.texts[key].format(**values), flush=True)


class CannotRun(Exception):
    """The program could not be built or started. `key` names the text that says why."""

    def __init__(self, key: str, name: object = "") -> None:
        super().__init__(key)
        self.key = key
        self.name = name


@dataclass
class Run:
    output: bytes
    exit_code: int
    timed_out: bool


def words_of(text: bytes) -> list[bytes]:
    return re.findall(b"[^" + SPACES + b"]+", text)


def find_tool(*names: str) -> str:
    """Returns the path of the first of these programs that is installed."""
    for name in names:
        path = shutil.which(name)
        if path:
            return path
    raise CannotRun("no_tool", ", ".join(names))


def compile_with(command: list[str], folder: Path, variables: dict[str, str] | None = None) -> None:
    """Runs a compiler, which prints its own errors."""
    if subprocess.run(command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, check=False).returncode != 0:
        raise CannotRun("compile_error")


def compile_with_mingw(compiler: str, sources: list[Path], options: list[str], program: str) -> None:
    """Builds `program`, and keeps the user's own folders out of the paths that the compiler sees.

    Some releases of MinGW fail on a path that is not ASCII.
    """
    home = sources[0].parent
    names = [f"./{source.name}" if source.parent == home else str(source) for source in sources]
    variables = {**os.environ, **dict.fromkeys(["TMP", "TEMP", "TMPDIR"], str(Path(program).parent))}
    compile_with([compiler, *names, *options, "-o", program], home, variables)


def new_build_folder() -> Path:
    """Creates a temporary folder. On Windows its path is ASCII, for the sake of MinGW."""
    needs_other_place = os.name == "nt" and not tempfile.gettempdir().isascii()
    return Path(tempfile.mkdtemp(dir=os.environ.get("PROGRAMDATA") if needs_other_place else None))


def build(sources: list[Path], folder: Path) -> list[str]:
    """Builds the program in `folder`, and returns the command that runs it."""
    for source in sources:
        if not source.is_file():
            raise CannotRun("no_file", source)
    extension = sources[0].suffix.lower()
    files = [str(source) for source in sources]
    program = str(folder / "program.exe")

    if extension == ".py":
        return [sys.executable, files[0]]
    if extension in (".js", ".cjs", ".mjs"):
        return [find_tool("node"), files[0]]
    if extension == ".java":
        return build_java(sources, folder)
    if extension == ".kt":
        compile_with([find_tool("kotlinc"), *files, "-include-runtime", "-d", "program.jar"], folder)
        return [find_tool("java"), "-jar", str(folder / "program.jar")]

    if extension in (".c", ".cpp", ".cc", ".cxx"):
        is_c = extension == ".c"
        compiler = find_tool("gcc", "clang", "cl") if is_c else find_tool("g++", "clang++", "cl")
        if Path(compiler).stem.lower() == "cl":
            options = ["/nologo", "/O2", "/EHsc", "/std:c++17", "/DONLINE_JUDGE", "/Fe" + program]
            compile_with([compiler, *files, *options], folder)
        else:
            options = ["-O2", "-std=gnu11" if is_c else "-std=gnu++17", "-DONLINE_JUDGE", "-lm"]
            if os.name == "nt":
                compile_with_mingw(compiler, sources, options, program)
            else:
                compile_with([compiler, *files, *options, "-o", program], folder)
    elif extension == ".rs":
        compile_with([find_tool("rustc"), "--edition=2021", "-O", "-o", program, files[0]], folder)
    elif extension == ".go":
        compile_with([find_tool("go"), "build", "-o", program, *files], folder)
    else:
        # Any other file is taken for a program that the student has built already.
        return [files[0]]
    return [program]


def build_java(sources: list[Path], folder: Path) -> list[str]:
    copies = []
    for source in sources:
        # The grader takes a source in any encoding, and under any name. Java needs UTF-8 here, and
        # a file that is named after its public class.
        text = source.read_text(encoding="utf-8-sig", errors="replace")
        public_class = re.search(r"^public\s+(?:final\s+)?class\s+(\w+)", text, re.MULTILINE)
        name = public_class[1] + ".java" if public_class else source.name
        (folder / name).write_text(text, encoding="utf-8")
        copies.append(name)
    compile_with([find_tool("javac"), "-encoding", "UTF-8", "-d", ".", *copies], folder)

    for class_file in sorted(folder.rglob("*.class"), key=lambda file: file.stem != "Main"):
        content = class_file.read_bytes()
        if MAIN_SIGNATURE in content and b"\x00\x04main" in content:
            main_class = ".".join(class_file.relative_to(folder).with_suffix("").parts)
            return [find_tool("java"), "-Xss64m", "-Dfile.encoding=UTF-8", "-cp", str(folder), main_class]
    raise CannotRun("no_main")


def run_case(command: list[str], case: Path, folder: Path, settings: Settings) -> Run:
    """Runs the program on one case. What it writes to stderr goes straight to the terminal."""
    variables = {**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": "1"}
    with case.open("rb") as stdin:
        try:
            process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, cwd=folder, env=variables)
        except OSError as error:
            raise CannotRun("not_runnable", command[0]) from error

    timed_out = threading.Event()

    def stop() -> None:
        timed_out.set()
        process.kill()

    timer = threading.Timer(settings.max_seconds, stop)
    timer.daemon = True
    with process:
        assert process.stdout is not None
        timer.start()
        output = process.stdout.read(settings.max_output_bytes + 1)
        if len(output) > settings.max_output_bytes:
            process.kill()
        exit_code = process.wait()
        timer.cancel()

    if os.name == "nt":
        # Windows turns each line feed into two bytes, which the same program does not do elsewhere.
        output = output.replace(b"\r\n", b"\n")
    return Run(output, exit_code, timed_out.is_set())


def show(label: str, text: bytes) -> None:
    """Prints the start of a text, with its control characters escaped."""
    lines = text.decode("utf-8", errors="replace").rstrip("\n").split("\n")
    print(f"  {label}")
    for line in lines[:MAX_LINES_SHOWN]:
        letters = (letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line[:MAX_LINE_LENGTH])
        print("    " + "".join(letters) + ("..." if len(line) > MAX_LINE_LENGTH else ""))
    if len(lines) > MAX_LINES_SHOWN:
        print("    ...")


def check_case(command: list[str], case: Path, folder: Path, settings: Settings) -> bool:
    """Prints the verdict on one case, and returns whether the program passed."""
    answer = case.with_suffix(".ans").read_bytes()
    run = run_case(command, case, folder, settings)
    name = f"cases/{case.name}"
    if run.timed_out:
        settings.say("timed_out", case=name, seconds=settings.max_seconds)
    elif len(run.output) > settings.max_output_bytes:
        settings.say("too_much_output", case=name)
    elif run.exit_code != 0:
        settings.say("crashed", case=name, code=run.exit_code)
    elif settings.rule.accepts(answer, run.output):
        settings.say("passed", case=name)
        return True
    else:
        settings.say("wrong", case=name)
        show(settings.texts["answer"], answer)
        show(settings.texts["output"], run.output)
    return False


def main(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console with a legacy encoding cannot show every character.
        sys.stdout.reconfigure(errors="replace")
    settings = Settings.read()
    if not arguments or arguments[0].startswith("-"):
        settings.say("usage")
        return 2

    cases = sorted((FOLDER / "cases").glob("*.in"), key=lambda case: (len(case.name), case.name))
    folder = new_build_folder()
    try:
        if not cases:
            raise CannotRun("no_file", FOLDER / "cases" / "1.in")
        command = build([Path(argument).resolve() for argument in arguments], folder)
        passed = sum(check_case(command, case, folder, settings) for case in cases)
    except CannotRun as error:
        settings.say(error.key, name=error.name)
        return 2
    finally:
        # On Windows, a virus scanner may still hold the program open.
        shutil.rmtree(folder, ignore_errors=True)

    settings.say("summary", passed=passed, total=len(cases))
    return 0 if passed == len(cases) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
