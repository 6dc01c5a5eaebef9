"""Plays the game out by its rules."""

import sys
from collections.abc import Iterator
from functools import lru_cache

Fish = tuple[int, ...]


def solve() -> str:
    n, k = map(int, input().split())
    below = [int(token) - 1 for token in input().split()]
    start = tuple(map(int, input().split()))

    def moves(fish: Fish, amount: int) -> Iterator[tuple[int, Fish]]:
        for pool in range(n):
            if fish[pool] >= amount:
                moved = list(fish)
                moved[pool] -= amount
                if below[pool] >= 0:
                    moved[below[pool]] += amount
                yield pool, tuple(moved)

    @lru_cache(maxsize=100_000)
    def wins(fish: Fish) -> bool:
        # Large moves first, which keeps the recursion shallow.
        for amount in range(min(k, max(fish)), 0, -1):
            for _, after in moves(fish, amount):
                if not wins(after):
                    return True
        return False

    for amount in range(1, min(k, max(start)) + 1):
        for pool, after in moves(start, amount):
            if not wins(after):
                return f"{pool + 1} {amount}"
    return "lose"


sys.setrecursionlimit(50_000)
for _ in range(int(input())):
    print(solve())
