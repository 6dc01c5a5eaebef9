"""Each stack is a whole number of spare moves: positive for Dee, negative for Dum."""

import sys


def main() -> None:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        n, starter = int(next(words)), next(words)
        stacks = [next(words) for _ in range(n)]
        balance = sum(s.count("0") if s[0] == "0" else -s.count("1") for s in stacks)
        if balance == 0:
            print("Dum" if starter == "Dee" else "Dee")
        else:
            print("Dee" if balance > 0 else "Dum")


main()
