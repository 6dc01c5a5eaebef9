"""How many wrong solutions the tests of `setter harden` stop, beside as many random tests.

It takes a folder of stripped problems. Each has a declared input, its jury programs, its
reference and its samples, and a folder wrong/ with solutions that the jury's own tests stop. The
search sees none of those. strip.py makes such a folder from problems/.
"""

import argparse
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = 0.98
# After this many seeds in a row that give no valid input, there is no baseline.
MOST_REFUSED = 200


@dataclass
class Result:
    tests: int
    wrong: int
    missed: list[str]
    missed_by_random: list[str]


def copy_without_wrong(problem: Path, to: Path) -> None:
    shutil.copytree(problem, to, ignore=shutil.ignore_patterns("wrong"))


def passing(setter: str, problem: Path, wrong: Path) -> tuple[int, list[str]]:
    """The number of tests, and the solutions in `wrong` that pass them all."""
    shutil.copytree(wrong, problem / "wrong")
    names = [f"wrong/{file.name}" for file in sorted(wrong.iterdir())]
    spec = problem / "problem.toml"
    heading = "[solutions]\n"
    listing = f"{heading}rejected = {json.dumps(names)}\n"
    spec.write_text(spec.read_text().replace(heading, listing))
    verify = [setter, "verify", str(problem), "--json"]
    ran = subprocess.run(verify, capture_output=True, check=False)
    report = json.loads(ran.stdout)["problems"][0]
    verdicts = {own["name"]: own.get("verdict") for own in report["solutions"]}
    if any(verdicts.get(name) in [None, "CE", "JE"] for name in names):
        findings = json.dumps(report["findings"], indent=2)
        sys.exit(f"{problem.name} could not be judged:\n{findings}")
    passed = [Path(name).name for name in names if verdicts[name] == "AC"]
    return len(report["tests"]), passed


def add_random_tests(setter: str, problem: Path, count: int) -> None:
    """The first inputs of `setter random` that the validator accepts too."""
    (problem / "tests/secret").mkdir()
    seeds = itertools.count()
    for number in range(count):
        file = problem / f"tests/secret/random-{number}.in"
        for seed in itertools.islice(seeds, MOST_REFUSED):
            draw = [setter, "random", str(problem), "--seed", str(seed)]
            drawn = subprocess.run(draw, capture_output=True, check=False)
            if drawn.returncode != 0:
                continue
            file.write_bytes(drawn.stdout)
            validate = [setter, "validate", str(problem), str(file)]
            ran = subprocess.run(validate, capture_output=True, check=False)
            if ran.returncode != 1:
                break
        else:
            sys.exit(f"{problem.name} gives no valid random inputs")


def measure(problem: Path, args: argparse.Namespace, folder: Path) -> Result:
    hardened = folder / "hardened" / problem.name
    copy_without_wrong(problem, hardened)
    command = [args.setter, "harden", hardened, "--for", args.budget, "--save"]
    command += ["--seed", args.seed]
    command += ["--inputs", args.inputs] if args.inputs else []
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    (folder / f"{problem.name}.log").write_text(ran.stdout + ran.stderr)
    if ran.returncode != 0:
        print(f"{problem.name}: harden exits with {ran.returncode}", file=sys.stderr)
    tests, missed = passing(args.setter, hardened, problem / "wrong")

    plain = folder / "random" / problem.name
    copy_without_wrong(problem, plain)
    samples = len(list(problem.glob("tests/sample/*.in")))
    add_random_tests(args.setter, plain, tests - samples)
    _, missed_by_random = passing(args.setter, plain, problem / "wrong")
    shutil.rmtree(plain)
    wrong = len(list((problem / "wrong").iterdir()))
    return Result(tests, wrong, missed, missed_by_random)


def print_row(name: str, result: Result, with_names: bool) -> None:
    cells = [name, str(result.tests), str(result.wrong)]
    for missed in [result.missed, result.missed_by_random]:
        stopped = result.wrong - len(missed)
        cells.append(f"{stopped} ({stopped / result.wrong:.0%})")
    if with_names:
        cells += [", ".join(result.missed), ", ".join(result.missed_by_random)]
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of stripped problems")
    parser.add_argument("only", nargs="*", help="names of problems; default: all")
    parser.add_argument("--setter", help="the binary; default: a new release build")
    parser.add_argument("--for", dest="budget", default="60s")
    parser.add_argument("--inputs", help="end each search after so many inputs")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", type=Path, help="a folder for the results and logs")
    parser.add_argument("--names", action="store_true", help="name what was missed")
    args = parser.parse_args()
    if args.setter is None:
        subprocess.run(["cargo", "build", "--release"], cwd=CHECKOUT, check=True)
        args.setter = str(CHECKOUT / "target/release/setter")
    problems = sorted(spec.parent for spec in args.folder.glob("*/problem.toml"))
    problems = [own for own in problems if not args.only or own.name in args.only]
    if not problems:
        sys.exit(f"{args.folder} holds no such problem")

    columns = ["Problem", "Tests", "Wrong solutions", "Stopped by `harden`"]
    columns += ["By as many random tests"]
    columns += ["Missed", "Missed by random tests"] if args.names else []
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    total = Result(0, 0, [], [])
    with tempfile.TemporaryDirectory() as folder:
        for problem in problems:
            result = measure(problem, args, args.keep or Path(folder))
            print_row(problem.name, result, args.names)
            total.tests += result.tests
            total.wrong += result.wrong
            total.missed += result.missed
            total.missed_by_random += result.missed_by_random
    print_row("All", total, False)
    missed = len(total.missed)
    is_strong = missed <= (1 - TARGET) * total.wrong
    sys.exit(0 if is_strong and 2 * missed <= len(total.missed_by_random) else 1)


if __name__ == "__main__":
    main()
