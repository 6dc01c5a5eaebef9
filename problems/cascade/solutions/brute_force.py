"""Plays the game out by its rules."""

import sys

Fish = tuple[int, ...]


def solve() -> str:
    n, k = map(int, input().split())
    below = [int(token) - 1 for token in input().split()]
    start = tuple(map(int, input().split()))
    known: dict[Fish, str] = {}

    def answer(fish: Fish) -> str:
        for amount in range(min(k, max(fish)), 0, -1):
            for pool in range(n):
                if fish[pool] < amount:
                    continue
                moved = list(fish)
                moved[pool] -= amount
                if below[pool] >= 0:
                    moved[below[pool]] += amount
                after = tuple(moved)
                if after not in known:
                    known[after] = answer(after)
                if known[after] == "lose":
                    return f"{pool + 1} {amount}"
        return "lose"

    return answer(start)


sys.setrecursionlimit(10**9)
for _ in range(int(input())):
    print(solve())
