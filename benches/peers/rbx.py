"""rbx."""

import json
import re
import shutil
from collections.abc import Iterable

from ..measure.workspace import write_files
from .tool import Tool

OUTCOMES = {"AC": "ACCEPTED", "WA": "WRONG_ANSWER", "TLE": "TIME_LIMIT_EXCEEDED"}


class Rbx(Tool):
    name = "rbx"

    def solution(self, name: str) -> str:
        return f"sols/{name}"

    def lay_out(self) -> None:
        problem, sources = self.problem, self.problem.sources
        files = problem.typed_files("tests")
        files |= {self.solution(name): sources[name] for name in problem.verdicts}
        secret: dict[str, object] = {"testcaseGlob": "tests/secret/*.in"}
        jury: dict[str, object] = {}
        if problem.uses_testlib:
            files |= {
                name: sources[name] for name in (problem.validator, problem.generator)
            }
            calls = [{"name": "tree", "args": words} for words in problem.arguments]
            secret = {"generators": calls}
            jury = {
                "validator": {"path": problem.validator},
                "generators": [{"name": "tree", "path": problem.generator}],
            }
        spec = {
            "name": problem.name,
            "timeLimit": 1000,
            "memoryLimit": 256,
            "testcases": [
                {"name": "samples", "testcaseGlob": "tests/sample/*.in"},
                {"name": "secret", **secret},
            ],
            "solutions": [
                {"path": self.solution(name), "outcome": OUTCOMES[verdict]}
                for name, verdict in problem.verdicts.items()
            ],
        }
        # JSON is YAML.
        files["problem.rbx.yml"] = json.dumps(spec | jury, indent=1)
        write_files(self.folder, files)
        # Without these it goes online for testlib.h and its checker.
        bundled = self.packages.file("rbx-cp", "rbx/resources/predownloaded")
        shutil.copytree(bundled, self.home / "config/rbx")
        shutil.copy(bundled / "testlib.h", self.folder)

    def rbx_run(self, words: list[str], names: Iterable[str]) -> float:
        rbx = self.packages.home("rbx-cp") / "bin/rbx"
        # Each solution's part of the report ends in OK if it did as expected.
        part = r" \(\.rbx/runs.*\n((?!sols/).*\n)*?OK"
        expected = [re.escape(name) + part for name in names]
        return self.run_peer([rbx, "run", *words], expected)

    def verify(self) -> float:
        return self.rbx_run([], self.problem.verdicts)

    def judge_edited(self) -> float:
        edited = self.problem.edited
        return self.rbx_run([self.solution(edited)], [edited])
