"""The generator. Its arguments are a seed, and a size from 1 to 100."""

import random
import sys

seed, size = map(int, sys.argv[1:])
random.seed(seed)
count = 2 * size
largest = random.choice([size + 5, 10 * size])
print(count, random.randint(1, largest))
print(*(random.randint(1, largest) for _ in range(count)))
