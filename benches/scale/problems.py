"""Writes problems that are cheap to verify, and share no program and no test.

Each asks for the sum of some numbers, and has a generator, a validator and solutions in C.
"""

import random
from dataclasses import dataclass
from pathlib import Path

from ..measure.bare import SUM
from ..measure.workspace import write_files

PROGRAMS = Path(__file__).resolve().parent / "programs"


@dataclass(frozen=True)
class Tests:
    count: int
    numbers: int = 2
    typed: bool = False


def marked(source: str, mark: str) -> str:
    """The same program, with a source and a binary of its own."""
    return f'{source}\nconst char mark[] = "{mark}";\n'


def typed_tests(name: str, tests: Tests) -> dict[str, str]:
    rng, files = random.Random(name), {}
    for index in range(tests.count):
        values = rng.choices(range(10**8, 10**9), k=tests.numbers)
        files[f"tests/secret/{name}-{index}.in"] = "".join(f"{v}\n" for v in values)
        files[f"tests/secret/{name}-{index}.ans"] = f"{sum(values)}\n"
    return files


def write_problem(
    folder: Path,
    groups: list[Tests],
    solutions: int = 1,
    source: str = SUM,
    limits: str = "",
) -> None:
    """All solutions are accepted, so each runs on every test."""
    paths = [f"solutions/{index}.c" for index in range(solutions)]
    programs = dict.fromkeys(paths, source)
    programs["validator.c"] = (PROGRAMS / "validator.c").read_text()
    spec = f"""format = 1
title = "{folder.name}"
[limits]
{limits}
[input]
validator = "validator.c"
[solutions]
reference = "{paths[0]}"
accepted = {paths[1:]}
"""
    for index, tests in enumerate(groups):
        # Seeds come from the name, so this one makes the tests the problem's own.
        name = f"{folder.name}-{index}"
        if tests.typed:
            write_files(folder, typed_tests(name, tests))
            continue
        programs["generators/numbers.c"] = (PROGRAMS / "numbers.c").read_text()
        spec += f"""[[generate]]
name = "{name}"
run = "numbers {tests.numbers} {{seed}}"
count = {tests.count}
"""
    files = {
        path: marked(text, f"{folder.name}/{path}") for path, text in programs.items()
    }
    write_files(folder, {**files, "problem.toml": spec})
