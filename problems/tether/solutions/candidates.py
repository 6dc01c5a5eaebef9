"""Tries, exactly, each end, each foot of a tuft and each place equally far from two."""

import math
import sys

n, k, a, b, c, d, *rest = map(int, sys.stdin.read().split())
u, v = c - a, d - b
tufts = [(x - a, y - b) for x, y in zip(rest[::2], rest[1::2])]


def rope(top: int, bottom: int) -> float:
    """The rope for a stake at top / bottom of the way, if that is on the path."""
    if bottom <= 0 or not 0 <= top <= bottom:
        return math.inf
    squares = sorted(
        (top * u - bottom * x) ** 2 + (top * v - bottom * y) ** 2 for x, y in tufts
    )
    return math.sqrt(squares[k - 1]) / bottom


best = min(rope(0, 1), rope(1, 1))
for x, y in tufts:
    best = min(best, rope(x * u + y * v, u * u + v * v))
    for p, q in tufts:
        top = x * x + y * y - p * p - q * q
        best = min(best, rope(top, 2 * ((x - p) * u + (y - q) * v)))
print(f"{best:.9f}")
