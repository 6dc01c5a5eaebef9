"""Wrong: lets the stake stand beyond the ends of the path."""

import math
import sys

n, k, a, b, c, d, *rest = map(int, sys.stdin.read().split())
length = math.hypot(c - a, d - b)
dx, dy = ((c - a) / length, (d - b) / length) if length else (1.0, 0.0)


def enough(rope: float) -> bool:
    starts, ends = [], []
    for x, y in zip(rest[::2], rest[1::2]):
        along, aside = (x - a) * dx + (y - b) * dy, (x - a) * dy - (y - b) * dx
        if abs(aside) <= rope:
            half = math.sqrt(rope * rope - aside * aside)
            starts.append(along - half)
            ends.append(along + half)
    return any(s <= e for s, e in zip(sorted(starts)[k - 1 :], sorted(ends)))


low, high = 0.0, 3e6
for _ in range(48):
    middle = (low + high) / 2
    low, high = (low, middle) if enough(middle) else (middle, high)
print(f"{high:.9f}")
