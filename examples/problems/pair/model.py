"""The solution, which tries every pair."""

from itertools import combinations

count, target = map(int, input().split())
numbers = list(map(int, input().split()))
for first, second in combinations(range(count), 2):
    if numbers[first] + numbers[second] == target:
        print(first + 1, second + 1)
        break
else:
    print(-1)
