"""Programs run with no harness at all.

A bare spawn is `posix_spawn` and `waitpid` from a C loop, of a C program (`gcc -O2`) that
reads two numbers from a file and prints their sum to /dev/null, in an empty environment.
Its cost is the CPU time of parent and child: the median of five rounds of 400. There are
two: of the program linked dynamically, as gcc does by default, and statically, as `setter`
does. The static one is cheaper, and so the stricter unit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .cost import measure
from .table import against

HERE = Path(__file__).resolve().parent
SUM = (HERE / "sum.c").read_text()
ROUNDS, SPAWNS = 5, 400


@dataclass(frozen=True)
class Spawn:
    dynamic: float
    static: float

    def __str__(self) -> str:
        return f"{self.dynamic * 1e3:.2f} ms dynamic, {self.static * 1e3:.2f} ms static"

    def show(self, title: str, seconds: float, goal: float) -> None:
        against(f"{title}, in dynamic spawns", seconds / self.dynamic, at_most=goal)
        against(f"{title}, in static spawns", seconds / self.static, at_most=goal)


class Bare:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True)
        (folder / "tiny.in").write_text("1 2\n")
        gcc = ["gcc", "-O2", "-o"]
        measure([*gcc, "spawn", HERE / "spawn.c"], folder)
        measure([*gcc, "dynamic", HERE / "sum.c"], folder)
        measure([*gcc, "static", HERE / "sum.c", "-static", "-s"], folder)

    def runs(self, program: Path, inputs: Sequence[Path], times: int = 1) -> float:
        return measure(["./spawn", str(times), program, *inputs], self.folder).cpu

    def spawn(self) -> Spawn:
        """Measured anew for each figure, since a machine's speed drifts."""

        def each(name: str) -> float:
            program, inputs = self.folder / name, [self.folder / "tiny.in"]
            rounds = [self.runs(program, inputs, SPAWNS) for _ in range(ROUNDS)]
            return median(rounds) / SPAWNS

        return Spawn(each("dynamic"), each("static"))
