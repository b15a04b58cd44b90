"""Pairs a number with itself, since the inner loop starts one position too early."""

count, target = map(int, input().split())
numbers = list(map(int, input().split()))
answer = "-1"
for first in range(count):
    for second in range(first, count):
        if numbers[first] + numbers[second] == target:
            answer = f"{first + 1} {second + 1}"
print(answer)
