"""Tests a baem binary on the system that this runs on: Windows, macOS, or Linux with BAEM_PORTABLE=1.

Usage: python tests/systems.py BINARY [unittest's arguments]. It needs GCC and Node.js on the path.
"""

from __future__ import annotations

import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

BAEM = Path(sys.argv.pop(1)).absolute()
EXAMPLES = Path(__file__).absolute().parent.parent / "examples" / "solvers"
RIGHT = (EXAMPLES / "accepted" / "scan.py").read_text(encoding="utf-8")
# This is the first sample, whose answer is 9.
SAMPLE = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n"
IS_WINDOWS = os.name == "nt"
# Wine reports no CPU time for a job, so there the wall-time limit stops a solver.
HAS_CPU_TIME = "UNDER_WINE" not in os.environ
C_HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n"


class Systems(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name) / "뱀 과제"
        self.write("s/1.in", SAMPLE)
        (self.folder / "임시").mkdir()
        self.variables = {**os.environ, "BAEM_LANG": "en", "BAEM_CACHE_DIR": str(self.folder / "캐시")}
        self.variables.update(dict.fromkeys(["TEMP", "TMP", "TMPDIR"], str(self.folder / "임시")))

    def write(self, name: str, text: str, encoding: str = "utf-8") -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode(encoding))

    def baem(self, arguments: str, code: int, binary: Path | str = BAEM) -> str:
        """Runs baem, checks its exit code, and returns all that it printed."""
        run = subprocess.run(
            [binary, *arguments.split()], cwd=self.folder, env=self.variables, input="",
            capture_output=True, encoding="utf-8", timeout=900, check=False,
        )
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def rows(self, file: Path | str) -> list[dict[str, str]]:
        with open(self.folder / file, encoding="utf-8", newline="") as table:
            return list(csv.DictReader(table))

    def test_each_verdict(self):
        crash = "STATUS_ACCESS_VIOLATION" if IS_WINDOWS else "SIGSEGV"
        deep = "int f(int n) { volatile char a[64]; a[0] = 1; return n ? f(n - 1) * a[0] : 9; }"
        solvers = {
            "김철수.py": (RIGHT, "AC", ""),
            "stdin.js": ("console.log(parseInt(require('fs').readFileSync('/dev/stdin')) + 3)", "AC", ""),
            "deep.c": (deep + 'int main() { printf("%d", f(500000)); }', "AC", ""),
            "untouched.c": ('char a[1 << 29]; int main() { printf("%d", a[getchar()] + 9); }', "AC", ""),
            "wrong.py": ("print(8)", "WA", ""),
            "spins.c": ("int main() { for (;;); }", "TLE", "CPU time" if HAS_CPU_TIME else "took more than 3s"),
            "memory.c": (
                "int main() { for (;;) { volatile char *a = malloc(4096); if (a) *a = 1; } }",
                "MLE",
                "needed more than 128M",
            ),
            "prints.py": ("print('9' * 2_000_000)", "OLE", "printed more than 1M"),
            "null.c": ("int *volatile a; int main() { return *a; }", "RE", crash),
            "raises.py": ("\nraise ValueError('값')", "RE", "ValueError: 값"),
            "broken.c": ("int main() { return nine; }", "CE", "nine"),
        }
        for name, (source, _, _) in solvers.items():
            self.write(f"반/{name}", C_HEADERS + source if name.endswith(".c") else source)
        self.assertIn("this system has no sandbox", self.baem("grade 반 --no-sandbox --cases s --report 결과", 1))
        rows = {Path(row["solver"]).name: row for row in self.rows("결과/summary.csv")}
        for name, (_, verdict, note) in solvers.items():
            with self.subTest(name):
                self.assertEqual(rows[name]["verdict"], verdict, rows[name]["note"])
                self.assertIn(note, rows[name]["note"])
        self.assertEqual(rows["raises.py"]["line"], "2")
        self.assertGreater(int(rows["deep.c"]["max_memory_kib"] or 0), 30_000 if HAS_CPU_TIME else -1)

    def test_a_folder_runs_unasked_only_if_it_holds_the_examples(self):
        # The default way to copy needs a call that Wine lacks.
        shutil.copytree(EXAMPLES / "wrong_answer", self.folder / "wrong_answer", copy_function=shutil.copyfile)
        self.baem("grade wrong_answer --exclude tail_first.rs", 0)
        self.write("wrong_answer/a.py", "print(8)")
        self.assertIn("nothing was run", self.baem("grade wrong_answer", 2))

    def test_cpp_has_the_header_of_the_judge(self):
        self.write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::deque<int> a(9); std::cout << a.size(); }")
        self.baem("grade a.cpp --cases s", 0)

    def test_the_children_of_a_solver_end_with_it(self):
        # The child appends to this file for as long as it lives.
        heartbeats = self.folder / "heartbeats"
        child = f"import time\nfor _ in range(600): open({str(heartbeats)!r}, 'a').write('.'); time.sleep(0.05)"
        self.write("parent.py", f"""import os, subprocess, sys, time
subprocess.Popen([sys.executable, '-c', {child!r}])
while not os.path.exists({str(heartbeats)!r}): time.sleep(0.01)
print(9)""")
        self.baem("grade parent.py --cases s --time-limit 10s", 0)
        before = heartbeats.read_text()
        time.sleep(1)
        self.assertEqual(heartbeats.read_text(), before)

    def test_the_input_file_is_beside_the_source_too(self):
        self.write("a.py", "import os\nprint(int(open(os.path.dirname(__file__) + '/in.txt').readline()) + 3)")
        self.write("b.js", "console.log(parseInt(require('fs').readFileSync('in.txt')) + 3)")
        self.baem("grade a.py b.js --cases s --input-file in.txt", 0)

    def test_stress_names_a_mistake(self):
        self.write("내풀이.c", (EXAMPLES / "wrong_answer" / "start_unmarked.c").read_text(encoding="utf-8"))
        self.baem("stress 내풀이.c --seed 1 --shrink-time 5m --report 이유", 1)
        self.assertEqual(self.rows("이유/stress.csv")[0]["diagnosis"], "start-unmarked")

    def test_the_script_of_a_handout_builds_and_judges(self):
        self.baem("export --format handout --cases s --out 배포 --lang ko", 0)
        self.write("풀이.py", RIGHT)
        self.write("nine.c", C_HEADERS + 'int main() { puts("9"); }')
        self.write("eight.js", "console.log(8)")
        self.variables["PYTHONIOENCODING"] = "utf-8"
        for solver, code in [("풀이.py", 0), ("nine.c", 0), ("eight.js", 1)]:
            self.assertIn(f"1개 중 {1 - code}개", self.baem(f"배포/check.py {solver}", code, sys.executable))

    def test_resume_runs_only_what_is_new(self):
        log = self.folder / "log"
        self.write("c/a.py", f"open({str(log)!r}, 'a').write('a'); print(9)")
        self.baem("grade c --cases s", 0)
        self.write("c/b.py", f"open({str(log)!r}, 'a').write('b'); print(9)")
        self.baem("grade c --no-sandbox --cases s --resume", 0)
        self.assertEqual(log.read_text(), "ab")
        [report] = self.folder.glob("reports/2*")
        self.assertEqual([row["verdict"] for row in self.rows(report / "summary.csv")], ["AC", "AC"])

    def test_a_class_in_a_zip_gets_its_marks(self):
        with zipfile.ZipFile(self.folder / "제출.zip", "w") as download:
            download.writestr("김철수_101_assignsubmission_file/뱀.py", ("# 뱀\n" + RIGHT).encode("cp949"))
            download.writestr("이영희_102_assignsubmission_file/뱀.py", "print(8)")
        self.write("명단.csv", "학번,이름\r\n101,김철수\r\n102,이영희\r\n103,박민수\r\n", "cp949")
        grade = "grade 제출.zip --students --roster 명단.csv --feedback --cases s --report 성적"
        self.assertIn("nothing was run", self.baem(grade, 2))
        self.baem(f"{grade} --no-sandbox --lang ko", 1)
        scores = {row["student"]: row["score"] for row in self.rows("성적/grades.csv")}
        self.assertEqual(scores, {"김철수": "100", "이영희": "0", "박민수": "0"})
        self.assertEqual(len(list((self.folder / "성적/feedback").rglob("*.html"))), len(scores))

    def test_two_thousand_runs_in_a_row(self):
        self.write("a.c", (EXAMPLES / "accepted" / "grid.c").read_text(encoding="utf-8"))
        self.baem("gen --family random --count 2000 --out many", 0)
        self.baem("grade a.c --cases many --report r", 0)
        self.assertEqual([row["verdict"] for row in self.rows("r/runs.csv")], ["AC"] * 2000)

    @unittest.skipUnless(IS_WINDOWS, "other shells expand patterns")
    def test_a_pattern_is_expanded(self):
        for name in ["a.py", "나.py", "c.js"]:
            self.write(name, "print(9)")
        self.assertIn("2 AC", self.baem("grade *.py --cases s", 0))

    @unittest.skipUnless(IS_WINDOWS, "other systems replace an open file")
    def test_an_open_report_stops_the_job_before_it_grades(self):
        log = self.folder / "log"
        self.write("a.py", f"open({str(log)!r}, 'a').write('a'); print(9)")
        self.baem("grade a.py --cases s --report r", 0)
        with open(self.folder / "r/summary.csv", "rb"):
            self.assertIn("summary.csv: is open in another program", self.baem("grade a.py --cases s --report r", 2))
        self.assertEqual(log.read_text(), "a")

    @unittest.skipUnless(IS_WINDOWS, "`cargo test` has this for other systems")
    def test_python_is_found_beside_baem_and_doctor_advises_for_windows(self):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", self.folder / "환경"], check=True)
        installed = shutil.copy(BAEM, self.folder / "환경/Scripts")
        self.variables.update(PATH=os.environ["SYSTEMROOT"] + "\\system32", WINEPATH="")
        printed = self.baem("doctor", 0, installed)
        self.assertRegex(printed, r"(?m)^python .* ready")
        self.assertIn("winget install", printed)
        self.assertIn("wsl --install", printed)
        self.assertNotIn("Debian", printed)


unittest.main(verbosity=2)
