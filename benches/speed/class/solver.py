from collections import deque
import sys

input = sys.stdin.readline
n = int(input())
board = [[0] * (n + 1) for _ in range(n + 1)]
for _ in range(int(input())):
    row, col = map(int, input().split())
    board[row][col] = 2
turns = {}
for _ in range(int(input())):
    second, letter = input().split()
    turns[int(second)] = letter

dr, dc = [0, 1, 0, -1], [1, 0, -1, 0]
snake = deque([(1, 1)])
board[1][1] = 1
row, col, heading, second = 1, 1, 0, 0
while True:
    second += 1
    row, col = row + dr[heading], col + dc[heading]
    if not (1 <= row <= n and 1 <= col <= n) or board[row][col] == 1:
        break
    if board[row][col] != 2:
        tail_row, tail_col = snake.popleft()
        board[tail_row][tail_col] = 0
    board[row][col] = 1
    snake.append((row, col))
    if second in turns:
        heading = (heading + (1 if turns[second] == "D" else -1)) % 4
print(second)
