"""Called as `checker INPUT ANSWER FEEDBACK_FOLDER < output`."""

import sys
from pathlib import Path
from typing import NoReturn

JUDGE_ERROR, ACCEPTED, WRONG = 1, 42, 43


def verdict(status: int, message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(status)


n, *values = map(int, Path(sys.argv[1]).read_text().split())
best = values[int(Path(sys.argv[2]).read_text()) - 1]
try:
    position = int(sys.stdin.buffer.read())
except ValueError:
    verdict(WRONG, "not one number")
if not 1 <= position <= n:
    verdict(WRONG, "not a position")
if values[position - 1] > best:
    verdict(JUDGE_ERROR, "better than the jury")
if values[position - 1] < best:
    verdict(WRONG, "there is a larger number")
sys.exit(ACCEPTED)
