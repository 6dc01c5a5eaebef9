"""BAPCtools and problemtools, which share the Kattis package format."""

import json
import re
from collections.abc import Iterable

from ..measure.cost import measure
from ..measure.workspace import write_files
from .problem import PROGRAMS
from .tool import Tool

FOLDERS = {"AC": "accepted", "WA": "wrong_answer", "TLE": "time_limit_exceeded"}


class Kattis(Tool):
    format_version: str

    def solution(self, name: str) -> str:
        return f"submissions/{FOLDERS[self.problem.verdicts[name]]}/{name}"

    def write_package(self, data: dict[str, str]) -> None:
        problem, sources = self.problem, self.problem.sources
        metadata = {
            "problem_format_version": self.format_version,
            "name": problem.name,
            "uuid": "5e77e200-0000-4000-8000-000000000000",
            "limits": {"time_limit": 1.0, "memory": 256},
        }
        files = {self.solution(name): sources[name] for name in problem.verdicts}
        files[f"input_validators/main/{problem.validator}"] = sources[problem.validator]
        files["statement/problem.en.tex"] = f"\\problemname{{{problem.name}}}\n"
        # JSON is YAML.
        files["problem.yaml"] = json.dumps(metadata, indent=1) + "\n"
        write_files(self.folder, files | data)
        if problem.generator:
            generator = {problem.generator: sources[problem.generator]}
            write_files(self.folder / "generators/tree", generator)
        if problem.uses_testlib:
            self.packages.copy_testlib(self.folder / "input_validators/main")
            self.packages.copy_testlib(self.folder / "generators/tree")

    def verdict_lines(self, names: Iterable[str]) -> list[str]:
        verdicts = self.problem.verdicts
        return [rf"{re.escape(name)}.*\b{verdicts[name]}\b" for name in names]


class Bapctools(Kattis):
    name = "BAPCtools"
    format_version = "2025-09"

    def lay_out(self) -> None:
        problem = self.problem
        if not problem.generator:
            self.write_package(problem.typed_files("data"))
            return
        sample = dict(zip(("in", "ans"), problem.typed[0], strict=True))
        secret = [{"tree": f"tree {arguments}"} for arguments in problem.arguments]
        plan = {
            "solution": f"/{self.solution(problem.reference)}",
            "data": {"sample": {"data": {"1": sample}}, "secret": {"data": secret}},
        }
        validator = (PROGRAMS / "answer_validator.c").read_text()
        self.write_package(
            {
                "generators/generators.yaml": json.dumps(plan, indent=1),
                "answer_validators/answer_validator.c": validator,
            }
        )
        # Any warning fails the run, and it warns of the lines in which testlib bans rand().
        for header in self.folder.rglob("testlib.h"):
            text = re.sub(r".*rand\(\).*", r"\g<0> // bt ignore", header.read_text())
            header.write_text(text)

    def bt_run(self, words: list[str], names: Iterable[str]) -> float:
        bt = self.packages.home("bapctools") / "bin/bt"
        return self.run_peer([bt, "run", "--no-bar", *words], self.verdict_lines(names))

    def verify(self) -> float:
        return self.bt_run([], self.problem.verdicts)

    def judge_edited(self) -> float:
        edited = self.problem.edited
        return self.bt_run(["--no-generate", self.solution(edited)], [edited])


class Problemtools(Kattis):
    name = "problemtools"
    format_version = "2023-07-draft"

    def lay_out(self) -> None:
        self.write_package(self.problem.typed_files("data"))

    def make_data(self) -> float:
        """problemtools runs no generators, so its users write a script like this."""
        problem, gxx = self.problem, "g++ -std=gnu++20 -O2"
        lines = [
            f"{gxx} -o ../tree generators/tree/{problem.generator}",
            f"{gxx} -o ../reference {self.solution(problem.reference)}",
            "mkdir data/secret",
        ]
        for index, arguments in enumerate(problem.arguments):
            test = f"data/secret/{index:02}"
            lines.append(f"../tree {arguments} >{test}.in")
            lines.append(f"../reference <{test}.in >{test}.ans")
        return measure(["sh", "-ec", "\n".join(lines)], self.folder).cpu

    def verifyproblem(self, words: list[str], names: Iterable[str]) -> float:
        program = self.packages.home("problemtools") / "bin/verifyproblem"
        expected = [*self.verdict_lines(names), "tested: 0 errors"]
        return self.run_peer([program, self.folder, *words], expected)

    def verify_first(self) -> float:
        return (self.make_data() if self.problem.generator else 0) + self.verify()

    def verify(self) -> float:
        parts = ["--parts", "config", "data", "validators", "submissions"]
        return self.verifyproblem(parts, self.problem.verdicts)

    def judge_edited(self) -> float:
        edited = self.problem.edited
        return self.verifyproblem(["-s", edited, "--parts", "submissions"], [edited])
