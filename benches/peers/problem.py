"""The two problems, in no tool's format."""

from dataclasses import dataclass, field
from pathlib import Path

from ..measure.bare import SUM

PROGRAMS = Path(__file__).resolve().parent / "programs"
TREE_SIZES = [10, 1000, 100_000, 100_000, 100_000, 100_000]
# From a path to a shallow random tree.
TREE_WINDOWS = [1, 3, 30, 1000, 100_000]


@dataclass(frozen=True)
class Problem:
    name: str
    # The text of each program, by the name of its file.
    sources: dict[str, str]
    # The first is the reference, and the second is the one that gets edited.
    verdicts: dict[str, str]
    validator: str
    # The input and answer of each typed test. The first is the sample.
    typed: list[tuple[str, str]]
    generator: str = ""
    arguments: list[str] = field(default_factory=list)

    @property
    def reference(self) -> str:
        return next(iter(self.verdicts))

    @property
    def edited(self) -> str:
        return list(self.verdicts)[1]

    @property
    def tests(self) -> int:
        return len(self.typed) + len(self.arguments)

    @property
    def uses_testlib(self) -> bool:
        return "testlib.h" in self.sources[self.validator]

    def typed_files(self, folder: str) -> dict[str, str]:
        return {
            f"{folder}/{'secret' if index else 'sample'}/{index:05}.{extension}": text
            for index, test in enumerate(self.typed)
            for extension, text in zip(("in", "ans"), test, strict=True)
        }


def diameter(jury: str) -> Problem:
    """`jury` is the extension of the validator and the generator."""
    verdicts = {
        "two_sweeps.cpp": "AC",
        "peel.cpp": "AC",
        "one_sweep.cpp": "WA",
        "every_start.cpp": "TLE",
    }
    validator, generator = f"validator.{jury}", f"tree.{jury}"
    names = [*verdicts, validator, generator]
    trees = [(n, window) for n in TREE_SIZES for window in TREE_WINDOWS]
    return Problem(
        name="diameter",
        sources={name: (PROGRAMS / name).read_text() for name in names},
        verdicts=verdicts,
        validator=validator,
        typed=[("4\n2 1\n2 3\n3 4\n", "3\n")],
        generator=generator,
        arguments=[
            f"n={n} window={window} seed={seed}"
            for seed, (n, window) in enumerate(trees)
        ],
    )


def tiny(tests: int) -> Problem:
    validator = "sum_validator.c"
    return Problem(
        name=f"tiny{tests}",
        sources={
            "first.c": SUM,
            "second.c": f"{SUM}int edit;\n",
            validator: (PROGRAMS / validator).read_text(),
        },
        verdicts={"first.c": "AC", "second.c": "AC"},
        validator=validator,
        typed=[(f"{index} 1\n", f"{index + 1}\n") for index in range(tests)],
    )
