"""Prints a case in which the snake sweeps the board row by row, and eats on its way.

Usage: zigzag.py SEED N
"""

import random
import sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
chance = random.Random(seed)
rows = chance.randint(size // 2, size - 1)

# The cells are numbered row by row from 0, which is the start and must stay free.
apples = chance.sample(range(1, rows * size), size)
print(size)
print(len(apples))
for cell in apples:
    print(cell // size + 1, cell % size + 1)

# At the end of each row, two turns to the same side lead into the next row.
print(2 * rows)
for row in range(1, rows + 1):
    side = "D" if row % 2 == 1 else "L"
    print(row * size - 1, side)
    print(row * size, side)
