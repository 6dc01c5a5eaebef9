# Finds the depths by recursion, under the default recursion limit.
import sys
from functools import cache


def best_move(k: int, below: list[int], fish: list[int]) -> str:
    @cache
    def is_odd(pool: int) -> bool:
        return pool != 0 and not is_odd(below[pool])

    pools = range(1, len(below))
    total = 0
    for pool in filter(is_odd, pools):
        total ^= fish[pool] % (k + 1)
    if total == 0:
        return "lose"
    moves = []
    for pool in pools:
        odd = is_odd(pool)
        residue = fish[pool if odd else below[pool]] % (k + 1)
        target = residue ^ total
        amount = (residue - target if odd else target - residue) % (k + 1)
        if target <= k and amount <= fish[pool]:
            moves.append((amount, pool))
    amount, pool = min(moves)
    return f"{pool} {amount}"


def main() -> None:
    for _ in range(int(sys.stdin.readline())):
        _, k = map(int, sys.stdin.readline().split())
        below = [0, *map(int, sys.stdin.readline().split())]
        fish = [0, *map(int, sys.stdin.readline().split())]
        print(best_move(k, below, fish))


main()
