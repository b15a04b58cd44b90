"""Loads the package `snake` in a folder with DMOJ's own code, and checks a right solver on it."""

import subprocess
import sys

from dmoj import judgeenv
from dmoj.problem import Problem, TestCase

folder, solver = sys.argv[1:]
judgeenv.problem_globs = [f"{folder}/*/"]
problem = Problem("snake", 1, 128 << 10, {})
cases = [TestCase(n, 0, entry, problem) for n, entry in enumerate(problem.config.test_cases)]
for case in cases:
    run = subprocess.run([solver], input=case.input_data(), capture_output=True, check=True)
    assert case.checker()(run.stdout, case.output_data()), case.config["in"]
assert len(cases) == 100
print(f"{len(cases)} cases loaded and passed, {sum(case.points for case in cases)} points")
