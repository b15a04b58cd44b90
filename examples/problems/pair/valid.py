"""The validator. It rejects a case by failing an assertion."""

import sys

heading, row = sys.stdin.read().splitlines()
count, target = map(int, heading.split())
numbers = list(map(int, row.split()))
assert 2 <= count <= 200, "N is out of range"
assert len(numbers) == count, "there are not N numbers"
assert all(1 <= number <= 1000 for number in [target, *numbers]), "a number is out of range"
