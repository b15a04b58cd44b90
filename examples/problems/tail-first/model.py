"""Snake with one rule changed: the tail leaves its cell before the head moves, so a head may follow
the tail directly."""

import sys
from collections import deque

words = iter(sys.stdin.read().split())
size = int(next(words))
apples = {(int(next(words)), int(next(words))) for _ in range(int(next(words)))}
turns = {int(next(words)): next(words) for _ in range(int(next(words)))}

body = deque([(1, 1)])
down, right = 0, 1
second = 0
while True:
    second += 1
    head = (body[0][0] + down, body[0][1] + right)
    if head in apples:
        apples.remove(head)
    else:
        body.pop()
    if min(head) < 1 or max(head) > size or head in body:
        break
    body.appendleft(head)
    if turns.get(second) == "D":
        down, right = right, -down
    elif turns.get(second) == "L":
        down, right = -right, down
print(second)
