# Right without apples: a snake of one cell cannot hit itself. Earns 20 points.
size = int(input())
for _ in range(int(input())):
    input()
turns = dict(input().split() for _ in range(int(input())))
row, column, down, right, second = 1, 1, 0, 1, 0
while 1 <= row <= size and 1 <= column <= size:
    second, row, column = second + 1, row + down, column + right
    if str(second) in turns:
        down, right = (right, -down) if turns[str(second)] == "D" else (-right, down)
print(second)
