"""Called as `interactor INPUT ANSWER FEEDBACK_FOLDER`, talking on stdin and stdout."""

import os
import sys
from pathlib import Path

ACCEPTED, WRONG = 42, 43


def send(line: object) -> None:
    os.write(sys.stdout.fileno(), f"{line}\n".encode())


def play() -> str:
    """Returns what the solution did wrong, or nothing."""
    n, x = map(int, Path(sys.argv[1]).read_text().split())
    send(n)
    for _ in range(int(os.environ["MAX_GUESSES"])):
        guess = int(sys.stdin.buffer.readline())
        if not 1 <= guess <= n:
            return "a guess out of range"
        send("higher" if x > guess else "lower" if x < guess else "correct")
        if guess == x:
            return ""
    return "too many guesses"


try:
    fault = play()
except (ValueError, BrokenPipeError):
    fault = "not a guess"
print(fault, file=sys.stderr)
sys.exit(WRONG if fault else ACCEPTED)
