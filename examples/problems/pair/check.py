"""The checker. Its arguments are the files of the input, the solver's output and the answer."""

from __future__ import annotations

import re
import sys


def words_in(path: str) -> list[str]:
    with open(path, errors="replace") as file:
        return file.read().split()


def fault_in(output: list[str], answer: list[str], target: int, numbers: list[int]) -> str:
    """Says what is wrong with the output. Returns an empty text if it is right."""
    if output == ["-1"]:
        return "" if answer == output else "there is a pair"
    if len(output) != 2 or not all(re.fullmatch("[0-9]{1,9}", word) for word in output):
        return "the output is neither two positions nor -1"
    first, second = map(int, output)
    if not (1 <= first <= len(numbers) and 1 <= second <= len(numbers)):
        return "a position is outside the list"
    if first == second:
        return "the two positions are the same"
    total = numbers[first - 1] + numbers[second - 1]
    return "" if total == target else f"the two numbers add up to {total}"


input_file, output_file, answer_file = sys.argv[1:]
_, target, *numbers = map(int, words_in(input_file))
fault = fault_in(words_in(output_file), words_in(answer_file), target, numbers)
print(fault, file=sys.stderr)
sys.exit(1 if fault else 0)
