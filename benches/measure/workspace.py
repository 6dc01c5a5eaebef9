"""The options of every benchmark, its scratch folder, and `setter` at work in it."""

import json
import shutil
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from .bare import Bare
from .cost import Cost, measure

REPOSITORY = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Workspace:
    folder: Path
    executable: Path
    bare: Bare

    def new_folder(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.folder))

    def setter(self, name: str) -> "Setter":
        return Setter(
            self.executable, self.folder / name, self.folder / f"{name}-cache"
        )


@dataclass(frozen=True)
class Setter:
    """`setter` on one tree of problems, with a cache of its own."""

    executable: Path
    folder: Path
    cache: Path

    def run(self, *words: str | Path, watch_memory: bool = False) -> Cost:
        environment = {"SETTER_CACHE": str(self.cache)}
        command = [self.executable, *words]
        return measure(command, self.folder, environment, watch_memory)

    def report(self, *words: str | Path) -> Any:
        report = json.loads(self.run("verify", "--json", *words).output)
        if report["status"] != "passed":
            sys.exit(f"{self.folder} is {report['status']}")
        if report["unenforced"]:
            sys.exit(f"the sandbox is not whole here: {report['unenforced']}")
        return report

    def empty_cache(self) -> None:
        shutil.rmtree(self.cache, ignore_errors=True)

    def settle(self) -> None:
        """Makes sure that the problems pass, and that no solution runs again."""
        # A cache has to read a file again while its time stamp is too fresh to trust.
        time.sleep(3)
        if ran := fresh_runs(self.report()):
            sys.exit(f"nothing changed in {self.folder}, yet these ran: {ran}")

    def unchanged(self, runs: int) -> float:
        self.settle()
        return median(self.run("verify").cpu for _ in range(runs))


def fresh_runs(report: Any) -> dict[str, int]:
    """How many tests each solution ran on, not counting those from the cache."""
    return {
        solution["name"]: sum(not run["cached"] for run in solution["tests"])
        for problem in report["problems"]
        for solution in problem["solutions"]
        if not all(run["cached"] for run in solution["tests"])
    }


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def common_options(method: str | None, sections: Sequence[str]) -> ArgumentParser:
    def section(name: str) -> str:
        if name not in sections:
            raise ValueError(name)
        return name

    parser = ArgumentParser(
        description=method, formatter_class=RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "sections",
        nargs="*",
        type=section,
        default=list(sections),
        help=f"of {', '.join(sections)}; default: all",
    )
    parser.add_argument("--setter", type=Path, help="default: a new release build")
    parser.add_argument("--keep", type=Path, help="work in this new folder and keep it")
    return parser


@contextmanager
def workspace(options: Namespace) -> Iterator[Workspace]:
    if options.keep and options.keep.exists():
        sys.exit(f"{options.keep} exists; give --keep a new folder")
    if not options.setter:
        measure(["cargo", "build", "--release", "--target-dir", "target"], REPOSITORY)
    with tempfile.TemporaryDirectory(prefix="setter-bench-") as temporary:
        folder = Path(options.keep or temporary).resolve()
        bare = Bare(folder / "bare")
        # A copy, so that a build during the benchmark does not change what is measured.
        executable = folder / "bare" / "setter"
        shutil.copy(options.setter or REPOSITORY / "target/release/setter", executable)
        yield Workspace(folder, executable, bare)
