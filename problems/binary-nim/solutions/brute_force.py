"""Plays the game by its rules, remembering each position."""

import sys

Stacks = tuple[str, ...]

STONE = {"Dee": "0", "Dum": "1"}
OTHER = {"Dee": "Dum", "Dum": "Dee"}


def wins(player: str, stacks: Stacks, known: dict[tuple[str, Stacks], bool]) -> bool:
    if (player, stacks) in known:
        return known[player, stacks]
    for i, stack in enumerate(stacks):
        if not stack.startswith(STONE[player]):
            continue
        for count in range(1, len(stack) + 1):
            after = tuple(sorted((*stacks[:i], stack[count:], *stacks[i + 1 :])))
            if not wins(OTHER[player], after, known):
                known[player, stacks] = True
                return True
    known[player, stacks] = False
    return False


def main() -> None:
    sys.setrecursionlimit(10_000)
    known: dict[tuple[str, Stacks], bool] = {}
    for _ in range(int(input())):
        n, starter = input().split()
        stacks = tuple(input() for _ in range(int(n)))
        print(starter if wins(starter, stacks, known) else OTHER[starter])


main()
