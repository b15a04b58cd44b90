# Right, but searches the whole body each second. That is too slow for the last subtask.
from collections import deque

size = int(input())
apples = {tuple(map(int, input().split())) for _ in range(int(input()))}
turns = dict(input().split() for _ in range(int(input())))
body, (down, right), second = deque([(1, 1)]), (0, 1), 0
while True:
    second += 1
    head = (body[-1][0] + down, body[-1][1] + right)
    if min(head) < 1 or max(head) > size or head in body:
        break
    body.append(head)
    if head in apples:
        apples.remove(head)
    else:
        body.popleft()
    if str(second) in turns:
        down, right = (right, -down) if turns[str(second)] == "D" else (-right, down)
print(second)
