# Raises the recursion limit, but only to 50000.
import sys

n, *ends = map(int, sys.stdin.read().split())
adj: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adj[u].append(v)
    adj[v].append(u)
sys.setrecursionlimit(50000)


def unmatched(v: int, parent: int) -> tuple[int, bool]:
    total, taken = 1, False
    for u in adj[v]:
        if u != parent:
            count, waiting = unmatched(u, v)
            total += count
            taken |= waiting
    return total - 2 * taken, not taken


print("Ketani" if unmatched(1, 0)[0] else "Nilswap")
