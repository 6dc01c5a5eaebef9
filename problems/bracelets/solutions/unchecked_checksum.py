"""Wrong: now and then, another of the 160 readings has a right checksum too."""

import sys

PRIME = 65521


def checksum(body: int) -> int:
    return (body * 0x9E3779B97F4A7C15 >> 40 ^ body >> 7 ^ 12345) % PRIME


def readings(beads: str) -> set[int]:
    """The numbers of all readings whose last 16 beads are the checksum of the rest."""
    found = set()
    for side in (beads, beads[::-1]):
        twice = int(side + side, 2)
        for turn in range(80):
            body = twice >> turn + 16 & (1 << 64) - 1
            if checksum(body) == twice >> turn & 0xFFFF:
                found.add(body >> 4)
    return found


def encode(x: int) -> str:
    return f"{x << 4:064b}{checksum(x << 4):016b}"


mode, _, *items = sys.stdin.read().split()
for item in items:
    print(encode(int(item)) if mode == "encode" else min(readings(item)))
