"""Wrong: each player takes the most raids on offer, leaving the fewest on a draw."""


def main() -> None:
    n, m = map(int, input().split())
    neighbours: list[set[int]] = [set() for _ in range(n)]
    for _ in range(m):
        a, b = map(int, input().split())
        neighbours[a - 1].add(b - 1)
        neighbours[b - 1].add(a - 1)

    free = set(range(n))
    held: list[set[int]] = [set(), set()]
    raids = [0, 0]
    for turn in range(n):
        player = turn % 2
        gain, _, pick = max(
            (len(neighbours[v] & held[1 - player]), -len(neighbours[v] & free), v)
            for v in free
        )
        raids[player] += gain
        held[player].add(pick)
        free.remove(pick)

    if raids[0] == raids[1]:
        print("tie")
    else:
        print("player 1" if raids[0] > raids[1] else "player 2")


main()
