"""Strips the problems in problems/ for measure.py.

Each keeps its declared input, its jury programs, its reference and one sample. Its wrong
solutions, and those in unseen/, go into its folder wrong/.
"""

import argparse
import json
import shutil
import tomllib
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
WRONG = [
    "wrong-answer",
    "time-limit",
    "memory-limit",
    "runtime-error",
    "rejected",
    "partial",
]


def file_of(entry: str | dict[str, str]) -> str:
    return entry if isinstance(entry, str) else entry["file"]


def strip(problem: Path, spec: dict[str, Any], to: Path) -> None:
    dropped = ["solutions", "generators", "tests", "snapshots", "*.md"]
    shutil.copytree(problem, to, ignore=shutil.ignore_patterns(*dropped))
    sample = min((problem / "tests/sample").glob("*.in"))
    reference = file_of(spec["solutions"]["reference"])
    for file in [sample, sample.with_suffix(".ans"), problem / reference]:
        if file.exists():
            (to / file.relative_to(problem)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, to / file.relative_to(problem))
    lines = ["format = 1", f"title = {json.dumps(problem.name)}"]
    for table in ["limits", "constants", "input", "output", "grader"]:
        if table in spec:
            lines.append(f"[{table}]")
            for key, value in spec[table].items():
                lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}")
    lines += ["[solutions]", f"reference = {json.dumps(reference)}", ""]
    (to / "problem.toml").write_text("\n".join(lines))

    (to / "wrong").mkdir()
    for key in WRONG:
        for entry in spec["solutions"].get(key, []):
            for file in problem.glob(file_of(entry)):
                shutil.copy(file, to / "wrong")
    for file in HERE.glob(f"unseen/{problem.name}/*.*"):
        shutil.copy(file, to / "wrong" / f"unseen_{file.name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("to", type=Path, help="a new folder")
    to = parser.parse_args().to
    for path in sorted(HERE.parents[1].glob("problems/*/problem.toml")):
        spec = tomllib.loads(path.read_text())
        if "layout" in spec.get("input", {}):
            strip(path.parent, spec, to / path.parent.name)


if __name__ == "__main__":
    main()
