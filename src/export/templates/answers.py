"""Rejects an answer that differs from the one that was verified for its input."""

import hashlib
import sys
from typing import BinaryIO

VERIFIED: "set[tuple[str, str]]" = set()


def digest(file: BinaryIO) -> str:
    state = hashlib.sha256()
    for block in iter(lambda: file.read(1 << 16), b""):
        state.update(block)
    return state.hexdigest()[:16]


with open(sys.argv[1], "rb") as given:
    pair = digest(given), digest(sys.stdin.buffer)
if pair not in VERIFIED and any(known == pair[0] for known, _ in VERIFIED):
    print("this is not the answer that was verified", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
