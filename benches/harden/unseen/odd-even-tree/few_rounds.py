# Strips leaves for three rounds only, and then trusts the parity of what is left.
import sys

n, *ends = map(int, sys.stdin.read().split())
adj: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adj[u].append(v)
    adj[v].append(u)

degree = [len(around) for around in adj]
gone = [False] * (n + 1)
for _ in range(3):
    for leaf in [v for v in range(1, n + 1) if degree[v] == 1 and not gone[v]]:
        partner = next((u for u in adj[leaf] if not gone[u]), 0)
        if gone[leaf] or not partner:
            continue
        gone[leaf] = gone[partner] = True
        for u in adj[partner]:
            degree[u] -= 1
stuck = any(degree[v] == 0 and not gone[v] for v in range(1, n + 1))
print("Ketani" if stuck or n % 2 else "Nilswap")
