"""Looks each number's partner up among the earlier ones. It often finds another pair than the solution does."""

count, target = map(int, input().split())
positions: dict = {}
for position, number in enumerate(map(int, input().split()), start=1):
    if target - number in positions:
        print(position, positions[target - number])
        break
    positions[number] = position
else:
    print(-1)
