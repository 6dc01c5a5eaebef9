# Makes room for 100000 nodes but numbers them from 1.
import sys

n, *ends = map(int, sys.stdin.read().split())
adj: list[list[int]] = [[] for _ in range(n + 1)]
for u, v in zip(ends[::2], ends[1::2]):
    adj[u].append(v)
    adj[v].append(u)

parent = [0] * 100000
order = [1]
for v in order:
    for u in adj[v]:
        if u != parent[v]:
            parent[u] = v
            order.append(u)
size = [1] * (n + 1)
for v in reversed(order):
    size[parent[v]] += size[v]
odd = sum(size[v] % 2 for v in order)
print("Nilswap" if n % 2 == 0 and 2 * odd == n else "Ketani")
