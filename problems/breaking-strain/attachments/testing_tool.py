#!/usr/bin/env python3
"""Runs your solution to Breaking Strain against ropes of your choice.

    python3 testing_tool.py ropes.txt ./solution
    python3 testing_tool.py ropes.txt python3 solution.py

The file holds the number of ropes, then a line "n a b c s" for each, where s is
the strength. For example:

    1
    5 1 3 6 3

Unlike the judge, this tool is not adaptive and has no time limit. It does not
check that the coins suffice.
"""

import contextlib
import subprocess
import sys
from typing import IO


class WrongAnswerError(Exception):
    pass


class Solution:
    def __init__(self, stdin: IO[str], stdout: IO[str]) -> None:
        self.stdin = stdin
        self.stdout = stdout

    def send(self, line: str) -> None:
        print("<", line, flush=True)
        with contextlib.suppress(OSError):
            print(line, file=self.stdin, flush=True)

    def receive(self, n: int) -> tuple[str, int]:
        line = self.stdout.readline()
        if not line:
            raise WrongAnswerError("the solution stopped too early")
        print(">", line.rstrip(), flush=True)
        try:
            kind, text = line.split()
            value = int(text)
        except ValueError:
            raise WrongAnswerError("expected '? x' or '! s'") from None
        if kind not in ("?", "!") or not 1 <= value <= n:
            raise WrongAnswerError(f"expected '?' or '!' and a number from 1 to {n}")
        return kind, value


def test_rope(solution: Solution, rope: list[int]) -> None:
    n, a, b, coins, strength = rope
    solution.send(f"{n} {a} {b} {coins}")
    kind, value = solution.receive(n)
    while kind == "?":
        coins -= a if value <= strength else b
        if coins < 0:
            raise WrongAnswerError("out of coins")
        solution.send("holds" if value <= strength else "snaps")
        kind, value = solution.receive(n)
    if value != strength:
        raise WrongAnswerError(f"the strength is {strength}")


def read_ropes(path: str) -> list[list[int]]:
    with open(path, encoding="utf-8-sig") as file:
        numbers = [int(token) for token in file.read().split()]
    if not numbers or len(numbers) != 1 + 5 * numbers[0]:
        raise ValueError("expected the number of ropes, then five numbers for each")
    return [numbers[start : start + 5] for start in range(1, len(numbers), 5)]


def run(ropes: list[list[int]], command: list[str]) -> None:
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, errors="replace")
    assert process.stdin and process.stdout
    try:
        solution = Solution(process.stdin, process.stdout)
        solution.send(str(len(ropes)))
        for rope in ropes:
            test_rope(solution, rope)
        if process.stdout.read().strip():
            raise WrongAnswerError("there is more output after the last rope")
        if process.wait() != 0:
            raise WrongAnswerError(f"the solution exited with {process.returncode}")
    finally:
        process.kill()


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        run(read_ropes(sys.argv[1]), sys.argv[2:])
    except WrongAnswerError as error:
        sys.exit(f"Wrong: {error}")
    except ValueError as error:
        sys.exit(f"{sys.argv[1]}: {error}")
    except OSError as error:
        sys.exit(str(error))
    print("Correct")


if __name__ == "__main__":
    main()
