"""What the benchmark asks of each tool. Every method that measures gives CPU seconds."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

from ..measure.cost import measure
from ..measure.workspace import Workspace
from .install import Packages
from .problem import Problem


class Tool(ABC):
    """One tool with one problem, laid out in a new folder, and an empty cache."""

    name: str

    def __init__(self, work: Workspace, packages: Packages, problem: Problem) -> None:
        self.work, self.packages, self.problem = work, packages, problem
        self.home = work.new_folder(self.name)
        self.folder = self.home / problem.name
        self.edits = 0
        self.lay_out()

    @abstractmethod
    def lay_out(self) -> None: ...

    @abstractmethod
    def solution(self, name: str) -> str:
        """Its path in the problem's folder."""

    @abstractmethod
    def verify(self) -> float:
        """Makes and validates the tests, and judges every solution."""

    @abstractmethod
    def judge_edited(self) -> float:
        """Does as little as the tool can to judge one solution on every test."""

    def verify_first(self) -> float:
        return self.verify()

    def edit(self) -> Path:
        """Changes the binary too, so that no cache can spare the runs."""
        self.edits += 1
        path = self.folder / self.solution(self.problem.edited)
        source = self.problem.sources[self.problem.edited]
        path.write_text(f"{source}int edit = {self.edits};\n")
        return path

    def run_peer(self, command: list[str | Path], expected: Iterable[str]) -> float:
        """Requires exit status 0, and a match in the output for each `expected` pattern."""
        places = {
            "TMPDIR": "tmp",
            "XDG_CONFIG_HOME": "config",
            "XDG_CACHE_HOME": "cache",
        }
        environment = {"COLUMNS": "200", "NO_COLOR": "1"}
        for variable, place in places.items():
            (self.home / place).mkdir(exist_ok=True)
            environment[variable] = str(self.home / place)
        cost = measure(command, self.folder, environment)
        said = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", cost.errors + cost.output)
        (self.home / "output.txt").write_text(said)
        for pattern in expected:
            if not re.search(pattern, said):
                sys.exit(f"{said}\n{self.name} printed nothing like `{pattern}`")
        return cost.cpu
