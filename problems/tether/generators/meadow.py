"""Prints a meadow. Takes shape=, n=, k=, size= (the largest coordinate) and seed=."""

import math
import random
import sys

args = dict(argument.split("=") for argument in sys.argv[1:])
n, k, size = int(args["n"]), int(args["k"]), int(args["size"])
rng = random.Random(int(args["seed"]))


def between(low: int, high: int) -> int:
    # Of the module's functions, only random() is the same in every Python.
    return low + int(rng.random() * (high - low + 1))


a, b = -size, between(-size, 0)
c, d = size, between(0, size)


def by_the_path(steps: int) -> tuple[int, int]:
    step = between(0, steps)
    return a + (c - a) * step // steps, b + (d - b) * step // steps


def tuft(shape: str) -> tuple[int, int]:
    if shape == "scatter":
        return between(-size, size), between(-size, size)
    if shape == "ring":
        x = between(-size, size)
        return x, math.isqrt(size * size - x * x) * (2 * between(0, 1) - 1)
    steps, spread = {"verge": (2 * size, 2), "clusters": (30, 50)}[shape]
    x, y = by_the_path(steps)
    return x + between(-spread, spread), y + between(-spread, spread)


print(n, k)
print(a, b, c, d)
for _ in range(n):
    print(*(max(-size, min(size, value)) for value in tuft(args["shape"])))
