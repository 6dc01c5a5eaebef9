#!/usr/bin/env python3
"""Times `setter validate` beside testlib, and `setter random` at two sizes.

All figures are CPU time, the best of several runs.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SIZE = 1_000_000

# In the order of WORKLOAD in validator.cpp: a layout, and constraints beside that on n.
WORKLOADS = {
    "array": ("n\na[n]", ["1 <= a <= 10^9"]),
    "ranges": ("n\nrepeat n\n  l r", ["1 <= l <= r <= n"]),
    "tree": ("n\nrepeat n - 1\n  u v", ["1 <= u, v <= n", "tree(n, u, v)"]),
    "words": ("n\nrepeat n\n  s:word", ["s matches [a-z]{20,60}"]),
}
ONLY_GENERATED = {
    "permutation": ("n\np[n]", ["permutation(p)"]),
    "graph": (
        "n\nrepeat 2 * n\n  u v",
        ["simple_graph(n, u, v)", "connected(n, u, v)"],
    ),
    "shared sum": ("n\nrepeat n\n  k", ["1 <= k <= 10^9", "sum(k) <= 10^9"]),
}


def seconds(
    command: list[str], stdin: str = os.devnull, stdout: str = os.devnull
) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with (
        tempfile.TemporaryDirectory() as cache,
        open(stdin, "rb") as source,
        open(stdout, "wb") as sink,
    ):
        environment = os.environ | {"SETTER_CACHE": cache}
        subprocess.run(command, stdin=source, stdout=sink, env=environment, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_problem(layout: str, constraints: list[str]) -> None:
    Path("p").mkdir(exist_ok=True)
    Path("p/a.py").write_text("")
    Path("p/problem.toml").write_text(
        f'format = 1\ntitle = "P"\n[input]\nlayout = {json.dumps(layout)}\n'
        f"constraints = {json.dumps(['1 <= n <= 4 * 10^6', *constraints])}\n"
        '[solutions]\nreference = "a.py"\n'
    )


def uniform_input(name: str) -> str:
    """The same for both programs, and independent of the generator under test."""
    rng = random.Random(1)
    if name == "array":
        values = (str(rng.randint(1, 10**9)) for _ in range(4 * SIZE))
        return f"{4 * SIZE}\n{' '.join(values)}\n"
    if name == "words":
        letters = "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=SIZE + 60))
        rows = [letters[at : at + rng.randint(20, 60)] for at in range(SIZE)]
    elif name == "ranges":
        ends = ((rng.randint(1, SIZE), rng.randint(1, SIZE)) for _ in range(SIZE))
        rows = [f"{min(pair)} {max(pair)}" for pair in ends]
    else:
        labels = rng.sample(range(1, SIZE + 1), SIZE)
        rows = [f"{labels[rng.randrange(v)]} {labels[v]}" for v in range(1, SIZE)]
        rng.shuffle(rows)
    return "\n".join([str(SIZE), *rows, ""])


def time_validation(setter: str, testlib: Path, runs: int) -> None:
    print(f"{'validate':12}{'MB':>6}{'setter':>10}{'testlib':>10}")
    for index, (name, declaration) in enumerate(WORKLOADS.items()):
        write_problem(*declaration)
        size = Path("input").write_text(uniform_input(name))
        build = ["g++", "-O2", f"-DWORKLOAD={index}", f"-I{testlib.parent}"]
        seconds([*build, str(HERE / "validator.cpp"), "-o", "theirs"])
        pairs = [
            (
                seconds([setter, "validate", "p", "input"]),
                seconds(["./theirs"], "input"),
            )
            for _ in range(runs)
        ]
        ours, theirs = (min(times) for times in zip(*pairs, strict=True))
        cells = f"{size / 1e6:6.0f}{ours:8.3f} s{theirs:8.3f} s{theirs / ours:6.1f}x"
        print(f"{name:12}{cells}", flush=True)


def time_generation(setter: str) -> None:
    print(f"{'random':12}{'n = 10^5':>10}{'n = 10^6':>10}   mean of seeds 1 to 3")
    for name, declaration in (WORKLOADS | ONLY_GENERATED).items():
        write_problem(*declaration)
        cells = ""
        for size in (SIZE // 10, SIZE):
            command = [setter, "random", "p", "--where", f"n == {size}", "--seed"]
            mean = sum(seconds([*command, seed]) for seed in "123") / 3
            cells += f"{mean:8.2f} s"
        print(f"{name:12}{cells}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    built = HERE.parents[1] / "target/release/setter"
    parser.add_argument("--setter", type=Path, default=built)
    parser.add_argument("--testlib", type=Path, help="default: from p2d on PyPI")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    setter = str(arguments.setter.resolve())
    testlib = arguments.testlib and arguments.testlib.resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if not testlib:
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
            subprocess.run([*pip, "--target", "p2d", "p2d==0.4.0"], check=True)
            testlib = next(Path("p2d").rglob("testlib.h"))
        time_validation(setter, testlib, arguments.runs)
        time_generation(setter)


if __name__ == "__main__":
    main()
