"""How many wrong solutions the tests of `setter harden` stop, beside as many random tests.

Each problem is stripped to its declared input, its jury programs, its reference and one sample.
The wrong solutions are those that it lists and those in unseen/; the search sees none of them.
"""

import argparse
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
WRONG = [
    "wrong-answer",
    "time-limit",
    "memory-limit",
    "runtime-error",
    "rejected",
    "partial",
]
TARGET = 0.8

Spec = dict[str, Any]


def file_of(entry: str | dict[str, str]) -> str:
    return entry if isinstance(entry, str) else entry["file"]


def strip(problem: Path, spec: Spec, to: Path) -> None:
    dropped = ["solutions", "generators", "tests", "snapshots", "*.md"]
    shutil.copytree(problem, to, ignore=shutil.ignore_patterns(*dropped))
    sample = min((problem / "tests/sample").glob("*.in"))
    reference = file_of(spec["solutions"]["reference"])
    for file in [sample, sample.with_suffix(".ans"), problem / reference]:
        if file.exists():
            (to / file.relative_to(problem)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, to / file.relative_to(problem))
    lines = ["format = 1", f"title = {json.dumps(problem.name)}"]
    for table in ["limits", "constants", "input", "output"]:
        lines.append(f"[{table}]")
        for key, value in spec.get(table, {}).items():
            lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}")
    lines += ["[solutions]", f"reference = {json.dumps(reference)}", ""]
    (to / "problem.toml").write_text("\n".join(lines))


def wrong_solutions(problem: Path, spec: Spec) -> list[Path]:
    listed = [
        problem / file_of(entry)
        for key in WRONG
        for entry in spec["solutions"].get(key, [])
    ]
    return listed + sorted(HERE.glob(f"unseen/{problem.name}/*.*"))


def passing(setter: str, stripped: Path, wrong: list[Path]) -> tuple[int, list[str]]:
    """The number of tests, and the wrong solutions that pass them all."""
    names = [f"wrong/{index}/{file.name}" for index, file in enumerate(wrong)]
    for name, file in zip(names, wrong, strict=True):
        (stripped / name).parent.mkdir(parents=True)
        shutil.copy(file, stripped / name)
    spec = stripped / "problem.toml"
    heading = "[solutions]\n"
    spec.write_text(
        spec.read_text().replace(heading, f"{heading}rejected = {json.dumps(names)}\n")
    )
    ran = subprocess.run(
        [setter, "verify", stripped, "--json"], capture_output=True, check=False
    )
    report = json.loads(ran.stdout)["problems"][0]
    verdicts = {
        solution["name"]: solution.get("verdict") for solution in report["solutions"]
    }
    if any(verdicts.get(name) in [None, "CE", "JE"] for name in names):
        sys.exit(
            f"{stripped.name} could not be judged:\n{json.dumps(report['findings'], indent=2)}"
        )
    passed = [
        file.name
        for name, file in zip(names, wrong, strict=True)
        if verdicts[name] == "AC"
    ]
    return len(report["tests"]), passed


def add_random_tests(setter: str, stripped: Path, count: int) -> None:
    """The first inputs of `setter random` that the validator accepts too."""
    (stripped / "tests/secret").mkdir()
    seeds = itertools.count()
    for number in range(count):
        file = stripped / f"tests/secret/random-{number}.in"
        for seed in seeds:
            draw = [setter, "random", str(stripped), "--seed", str(seed)]
            file.write_bytes(subprocess.check_output(draw))
            validate = [setter, "validate", str(stripped), str(file)]
            if (
                subprocess.run(validate, capture_output=True, check=False).returncode
                != 1
            ):
                break


def measure(problem: Path, args: argparse.Namespace, folder: Path) -> bool:
    spec = tomllib.loads((problem / "problem.toml").read_text())
    if "layout" not in spec.get("input", {}):
        sys.exit(f"{problem.name} has no declared input")
    wrong = wrong_solutions(problem, spec)
    hardened, plain = (
        folder / "hardened" / problem.name,
        folder / "random" / problem.name,
    )
    strip(problem, spec, hardened)
    command = [args.setter, "harden", hardened, "--for", args.budget, "--save"]
    command += ["--inputs", args.inputs] if args.inputs else []
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    (folder / f"{problem.name}.log").write_text(ran.stdout + ran.stderr)
    if ran.returncode != 0:
        sys.exit(ran.stdout + ran.stderr)
    tests, missed = passing(args.setter, hardened, wrong)

    strip(problem, spec, plain)
    add_random_tests(args.setter, plain, tests - 1)
    _, missed_by_random = passing(args.setter, plain, wrong)

    shares = [1 - len(names) / len(wrong) for names in [missed, missed_by_random]]
    cells = [f"{round(share * len(wrong))} ({share:.0%})" for share in shares]
    names = f" {', '.join(missed)} |" if args.names else ""
    print(
        f"| {problem.name} | {tests} | {len(wrong)} | {' | '.join(cells)} |{names}",
        flush=True,
    )
    return shares[0] >= TARGET


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "problems", nargs="*", type=Path, help="default: all in problems/"
    )
    parser.add_argument(
        "--setter", help="the binary to measure; default: a new release build"
    )
    parser.add_argument("--for", dest="budget", default="60s")
    parser.add_argument("--inputs", help="end each search after so many inputs")
    parser.add_argument(
        "--keep", type=Path, help="a new folder for the stripped problems and logs"
    )
    parser.add_argument(
        "--names", action="store_true", help="name the solutions that harden missed"
    )
    args = parser.parse_args()
    if args.setter is None:
        subprocess.run(["cargo", "build", "--release"], cwd=CHECKOUT, check=True)
        args.setter = str(CHECKOUT / "target/release/setter")
    problems = args.problems or sorted(
        spec.parent for spec in CHECKOUT.glob("problems/*/problem.toml")
    )
    columns = [
        "Problem",
        "Tests",
        "Wrong solutions",
        "Stopped by `harden`",
        "By random tests",
    ]
    columns += ["Missed"] if args.names else []
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    with tempfile.TemporaryDirectory() as folder:
        held = [
            measure(problem, args, args.keep or Path(folder)) for problem in problems
        ]
    sys.exit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
