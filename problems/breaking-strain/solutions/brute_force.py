"""Finds the cheapest split of every length by trying them all."""

for _ in range(int(input())):
    n, a, b, _coins = map(int, input().split())
    cost, lower = [0, 0], [0, 0]
    for m in range(2, n + 1):
        best = min((max(b + cost[d], a + cost[m - d]), d) for d in range(1, m))
        cost.append(best[0])
        lower.append(best[1])
    low, high = 1, n
    while low < high:
        load = low + lower[high - low + 1]
        print("?", load, flush=True)
        if input() == "holds":
            low = load
        else:
            high = load - 1
    print("!", low, flush=True)
