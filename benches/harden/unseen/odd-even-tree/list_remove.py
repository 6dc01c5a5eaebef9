# Removes edges from lists, which is quadratic at a node of huge degree.
import sys

n, *ends = map(int, sys.stdin.read().split())
adj: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adj[u].append(v)
    adj[v].append(u)

leaves = [v for v in range(1, n + 1) if len(adj[v]) == 1]
pairs = 0
while leaves:
    leaf = leaves.pop()
    if not adj[leaf]:
        continue
    partner = adj[leaf][0]
    pairs += 1
    for u in adj[partner]:
        adj[u].remove(partner)
        if len(adj[u]) == 1:
            leaves.append(u)
    adj[partner] = []
print("Nilswap" if 2 * pairs == n else "Ketani")
