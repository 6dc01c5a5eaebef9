"""Wrong: the distance to the k-th nearest tuft has many local minima."""

import math
import sys

n, k, a, b, c, d, *rest = map(int, sys.stdin.read().split())


def rope(t: float) -> float:
    stake = a + t * (c - a), b + t * (d - b)
    return sorted(math.dist(stake, tuft) for tuft in zip(rest[::2], rest[1::2]))[k - 1]


low, high = 0.0, 1.0
for _ in range(90):
    left, right = (2 * low + high) / 3, (low + 2 * high) / 3
    low, high = (low, right) if rope(left) < rope(right) else (left, high)
print(f"{rope(low):.9f}")
