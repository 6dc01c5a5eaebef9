"""Compares `setter verify` with another build. Run `python3 -m benches.baseline --other FILE`.

Times are CPU time of the whole process tree. The two builds run in turns on one problem, each
with a cache of its own, and each figure is a median. scale/problems.py defines the problem,
which has typed tests, a validator and one solution. The other build writes its snapshot.

unchanged  31 and 1,000 tests, with every result in the cache.
runs       1,000 tests after an edit of the solution: one build, and 1,000 runs in the sandbox.
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from statistics import median

from ..measure.bare import SUM
from ..measure.table import against, duration, figure, heading
from ..measure.workspace import Setter, Workspace, common_options, workspace
from ..scale.problems import Tests, marked, write_problem

Pair = tuple[Setter, Setter]


def prepared(work: Workspace, other: Path, name: str, tests: int) -> Pair:
    ours = work.setter(name)
    theirs = Setter(other, ours.folder, work.folder / f"{name}-other-cache")
    write_problem(ours.folder, [Tests(tests, typed=True)])
    theirs.run("verify", "--accept")
    ours.run("verify")
    theirs.settle()
    ours.settle()
    return ours, theirs


def compare(title: str, pair: Pair, turns: int, before: Callable[[int], None]) -> None:
    times = []
    for turn in range(turns):
        before(turn)
        # The first to run may warm something up for the second.
        order = pair if turn % 2 == 0 else pair[::-1]
        cpu = {setter: setter.run("verify").cpu for setter in order}
        times.append([cpu[setter] for setter in pair])
    ours, theirs = (median(column) for column in zip(*times, strict=True))
    figure(title, f"{duration(ours)}; the other build: {duration(theirs)}")
    against(f"{title}, as a multiple of the other", ours / theirs, at_most=1)


def unchanged(work: Workspace, other: Path) -> None:
    heading("An unchanged problem")
    for tests in (31, 1000):
        pair = prepared(work, other, f"unchanged-{tests}", tests)
        compare(f"{tests} tests", pair, 60, lambda _: None)


def runs(work: Workspace, other: Path) -> None:
    heading("Runs in the sandbox")
    pair = prepared(work, other, "runs", 1000)

    def edit(turn: int) -> None:
        (pair[0].folder / "solutions/0.c").write_text(marked(SUM, f"edit {turn}"))

    compare("1000 runs", pair, 16, edit)


SECTIONS = {"unchanged": unchanged, "runs": runs}


def main() -> None:
    parser = common_options(__doc__, list(SECTIONS))
    parser.add_argument("--other", type=Path, required=True, help="the other binary")
    options = parser.parse_args()
    with workspace(options) as work:
        # Ours is a fresh copy too. How a file lies in memory changes what it costs to start.
        other = Path(shutil.copy(options.other, work.new_folder("other")))
        for name in options.sections:
            SECTIONS[name](work, other)


if __name__ == "__main__":
    main()
