# Picks a salt against false rotations, but forgets to try the reversed ones.
import sys

BEADS = 80
MASK = (1 << 64) - 1


def checksum(payload: int) -> int:
    mixed = (payload + 1) * 0x9E3779B97F4A7C15 & MASK
    mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 & MASK
    return mixed >> 48


def readings(beads: str) -> list[int]:
    twice = int(beads + beads, 2)
    words = (twice >> turn & (1 << BEADS) - 1 for turn in range(BEADS))
    return [word >> 20 for word in words if checksum(word >> 16) == word & 0xFFFF]


def encode(number: int) -> str:
    for salt in range(16):
        payload = number << 4 | salt
        beads = f"{payload:064b}{checksum(payload):016b}"
        if readings(beads) == [number]:
            break
    return beads


def decode(beads: str) -> int:
    return (readings(beads) or readings(beads[::-1]))[0]


def main() -> None:
    mode, _, *items = sys.stdin.read().split()
    for item in items:
        print(encode(int(item)) if mode == "encode" else decode(item))


main()
