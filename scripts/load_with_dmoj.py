"""Loads the package `snake` in a folder with DMOJ's own code, and prints the points of a solver."""

import subprocess
import sys

from dmoj import judgeenv
from dmoj.problem import Problem, TestCase

folder, *solver = sys.argv[1:]
judgeenv.problem_globs = [f"{folder}/*/"]
problem = Problem("snake", 1, 128 << 10, {})


def passes(case: TestCase) -> bool:
    run = subprocess.run(solver, input=case.input_data(), capture_output=True, check=False)
    return bool(case.checker()(run.stdout, case.output_data()))


points = 0
for entry in problem.config.test_cases:
    if all(passes(TestCase(0, 0, config, problem)) for config in entry.batched or [entry]):
        points += entry.points
print(points)
