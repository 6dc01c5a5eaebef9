"""Crashes: the right idea, but deep trees overrun Python's default recursion limit."""

import sys


def unmatched(neighbours: list[list[int]], node: int, parent: int) -> int:
    """Gives 1 if the node needs its parent, 0 if not, and 2 if matching has failed."""
    waiting = 0
    for child in neighbours[node]:
        if child != parent:
            waiting += unmatched(neighbours, child, node)
    return 2 if waiting > 1 else 1 - waiting


def main() -> None:
    n, *ends = map(int, sys.stdin.read().split())
    neighbours: list[list[int]] = [[] for _ in range(n + 1)]
    for u, v in zip(ends[::2], ends[1::2]):
        neighbours[u].append(v)
        neighbours[v].append(u)
    print("Nilswap" if unmatched(neighbours, 1, 0) == 0 else "Ketani")


main()
