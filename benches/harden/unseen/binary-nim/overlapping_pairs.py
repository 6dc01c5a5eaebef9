# Counts equal neighbours with str.count, which skips overlapping pairs.
import sys


def moves(stack: str) -> int:
    own = stack[0]
    other = "1" if own == "0" else "0"
    # After the top stone, an own stone lies under an own one or under another.
    return 1 + stack.count(own + own) + stack.count(other + own)


def main() -> None:
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        count, starter = int(next(words)), next(words)
        reserve = {"Dee": 0, "Dum": 0}
        for _ in range(count):
            stack = next(words)
            reserve["Dee" if stack[0] == "0" else "Dum"] += moves(stack)
        second = "Dum" if starter == "Dee" else "Dee"
        print(starter if reserve[starter] > reserve[second] else second)


main()
