# Builds the table anew before every trial.
def tabulate(n: int, a: int, b: int, coins: int) -> list[int]:
    reach = [1] * (coins + 1)
    for c in range(max(a, b), coins + 1):
        reach[c] = min(n, reach[c - a] + reach[c - b])
    return reach


def find_strength(n: int, a: int, b: int, coins: int) -> int:
    low, high = 1, n
    while low < high:
        reach = tabulate(high - low + 1, a, b, coins)
        load = low + min(reach[coins - b], high - low)
        print("?", load, flush=True)
        if input() == "holds":
            low = load
            coins -= a
        else:
            high = load - 1
            coins -= b
    return low


def main() -> None:
    for _ in range(int(input())):
        n, a, b, coins = map(int, input().split())
        print("!", find_strength(n, a, b, coins), flush=True)


main()
