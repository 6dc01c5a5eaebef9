# Matches nodes in order of their degrees, which it never updates.
import sys

n, *ends = map(int, sys.stdin.read().split())
adj: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adj[u].append(v)
    adj[v].append(u)

free = set(range(1, n + 1))
for v in sorted(free, key=lambda v: len(adj[v])):
    options = [u for u in adj[v] if u in free]
    if v in free and options:
        free -= {v, min(options, key=lambda u: len(adj[u]))}
print("Ketani" if free else "Nilswap")
