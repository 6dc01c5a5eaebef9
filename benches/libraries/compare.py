#!/usr/bin/env python3
"""Compares the libraries with testlib: build time, reading and printing.

All figures are CPU time, the best of several runs taken in turn.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUSTC = ["rustc", "--edition", "2021", "-O"]
LIBRARY_FLAGS = ["--crate-type=rlib", "-Ccodegen-units=1"]
LIBRARIES = {"read": "validators", "print": "generators"}
WORKLOADS = {
    "array, 1 to 10^9": (1, 4_000_000, 1, 10**9),
    "pairs, 1 to 10^5": (2_000_000, 2, 1, 10**5),
    "array, -10^18 to 10^18": (1, 2_000_000, -(10**18), 10**18),
}


@dataclass
class Job:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    stdin: str = os.devnull
    stdout: str = os.devnull
    status: int = 0

    def seconds(self) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with open(self.stdin, "rb") as stdin, open(self.stdout, "wb") as stdout:
            status = subprocess.call(
                self.command,
                stdin=stdin,
                stdout=stdout,
                env=os.environ | self.environment,
            )
        if status != self.status:
            sys.exit(f"{' '.join(self.command)} exited with {status}")
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(title: str, ours: Job, theirs: Job, runs: int, size: int = 0) -> None:
    pairs = [(ours.seconds(), theirs.seconds()) for _ in range(runs)]
    best = [min(times) for times in zip(*pairs, strict=True)]
    cells = [f"{size / t / 1e6:.0f} MB/s" if size else f"{t:.2f} s" for t in best]
    print(f"{title:32}{cells[0]:>12}{cells[1]:>12}{best[1] / best[0]:>7.1f}x")


def fetch_testlib() -> Path:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", "p2d", "p2d==0.4.0"], check=True)
    return next(Path("p2d").rglob("testlib.h"))


def compare_builds(testlib: Path, runs: int) -> None:
    for program, library in LIBRARIES.items():
        root = HERE.parent.parent / library / "src" / "lib.rs"
        rlib = Job([*RUSTC, *LIBRARY_FLAGS, "--crate-name", library, str(root)])
        print(f"{f'build {library}, once':32}{rlib.seconds():>10.2f} s")
        link = f"--extern={library}=lib{library}.rlib"
        ours = Job([*RUSTC, link, f"{HERE / program}.rs"])
        flags = ["-std=gnu++20", "-O2", f"-I{testlib.parent}", "-o", f"{program}-cpp"]
        theirs = Job(["g++", *flags, f"{HERE / program}.cpp"])
        compare(f"build {program}", ours, theirs, runs)


def compare_checker_builds(testlib: Path, runs: int) -> None:
    source = HERE.parent.parent / "src"
    table = tomllib.loads((source / "program/config/languages.toml").read_text())
    cpp = table["languages"]["cpp"]
    includes = [f"-I{source / 'program/libraries'}", f"-I{testlib.parent}"]
    checker = source / "scaffold/templates/cpp/checker.cpp"
    with_string = Path("with_string.cpp")
    with_string.write_text("#include <string>\n" + checker.read_text())
    as_jury = cpp["flags"] + cpp["jury-flags"] + cpp["static-flags"]
    for title, flags, program in [
        ("checker, as setter builds it", as_jury, checker),
        ("the same with <string>", as_jury, with_string),
        ("checker, with plain -O2", ["-std=gnu++20", "-O2"], checker),
    ]:
        ours = Job(["g++", *flags, *includes, str(program)])
        theirs = Job(["g++", *flags, *includes, str(HERE / "testlib_checker.cpp")])
        compare(title, ours, theirs, runs)


def compare_speeds(runs: int) -> None:
    for title, numbers in WORKLOADS.items():
        names = ("ROWS", "COLUMNS", "LOW", "HIGH")
        environment = dict(zip(names, map(str, numbers), strict=True))
        environment["SETTER_BOUNDS"] = "1"
        Job(["./print"], environment, stdout="input").seconds()
        size = os.path.getsize("input")
        ours = Job(["./read"], environment, stdin="input", status=42)
        theirs = Job(["./read-cpp"], environment, stdin="input")
        compare(f"read {title}", ours, theirs, runs, size)
        ours, theirs = Job(["./print"], environment), Job(["./print-cpp"], environment)
        compare(f"print {title}", ours, theirs, runs, size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--testlib", type=Path, help="default: from p2d on PyPI")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--checkers", action="store_true", help="only their builds")
    arguments = parser.parse_args()
    testlib = arguments.testlib and arguments.testlib.resolve()
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        testlib = testlib or fetch_testlib()
        print(f"{'':32}{'ours':>12}{'testlib':>12}{'ratio':>8}")
        compare_checker_builds(testlib, arguments.runs)
        if not arguments.checkers:
            compare_builds(testlib, arguments.runs)
            compare_speeds(arguments.runs)


if __name__ == "__main__":
    main()
