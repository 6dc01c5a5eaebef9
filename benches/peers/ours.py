"""`setter`."""

import sys
import tomllib
from functools import cached_property
from pathlib import Path

from ..measure.cost import measure
from ..measure.workspace import REPOSITORY, Setter, fresh_runs, write_files
from .tool import Tool

KINDS = {"AC": "accepted", "WA": "wrong-answer", "TLE": "time-limit"}


class Ours(Tool):
    name = "setter"

    @cached_property
    def setter(self) -> Setter:
        return Setter(self.work.executable, self.folder, self.home / "cache")

    def solution(self, name: str) -> str:
        return f"solutions/{name}"

    def lay_out(self) -> None:
        problem, sources = self.problem, self.problem.sources
        files = problem.typed_files("tests")
        files[problem.validator] = sources[problem.validator]
        files |= {self.solution(name): sources[name] for name in problem.verdicts}
        spec = f"""format = 1
title = "{problem.name}"
[input]
validator = "{problem.validator}"
[solutions]
reference = "{self.solution(problem.reference)}"
"""
        for name, verdict in list(problem.verdicts.items())[1:]:
            spec += f'{KINDS[verdict]} = ["{self.solution(name)}"]\n'
        for index, arguments in enumerate(problem.arguments):
            files[f"generators/{problem.generator}"] = sources[problem.generator]
            spec += f'[[generate]]\nname = "tree-{index}"\nrun = "tree {arguments}"\n'
        write_files(self.folder, {**files, "problem.toml": spec})
        if problem.uses_testlib:
            self.packages.copy_testlib(self.folder)
            self.packages.copy_testlib(self.folder / "generators")

    def verify_first(self) -> float:
        cpu = self.setter.run("verify", "--accept").cpu
        self.setter.settle()
        return cpu

    def verify(self) -> float:
        return self.setter.run("verify").cpu

    def judge_edited(self) -> float:
        return self.verify()

    def check_edit(self) -> None:
        """Makes sure that an edit runs that solution on every test, and no other."""
        self.edit()
        ran = fresh_runs(self.setter.report())
        if ran != {self.solution(self.problem.edited): self.problem.tests}:
            sys.exit(f"after an edit of {self.problem.edited}, these ran: {ran}")

    @cached_property
    def inputs(self) -> list[Path]:
        self.setter.run("generate", ".", "--out", self.home / "data")
        return sorted((self.home / "data").rglob("*.in"))

    def compile_and_run_bare(self, source: Path) -> float:
        languages = tomllib.loads(
            (REPOSITORY / "src/program/config/languages.toml").read_text()
        )
        cpp, program = languages["languages"]["cpp"], self.home / "bare"
        command = ["g++", *cpp["flags"], *cpp["static-flags"], "-o", program, source]
        return measure(command, self.home).cpu + self.work.bare.runs(
            program, self.inputs
        )
