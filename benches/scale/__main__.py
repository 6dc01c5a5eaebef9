"""Measures how `setter verify` scales. Run `python3 -m benches.scale [SECTION…]`.

Times are CPU time of the whole process tree. "Cold" is one `verify --accept` from an empty
cache. "Unchanged" is the median of repeated `verify` runs, after one whose report shows
that every result came from the cache. Memory is the harness's own: the peak resident
sizes of `setter` and its sandbox helpers, added up and sampled every 2 ms. Growth counts
as linear when ten times the work costs at most 12 times as much. measure/bare.py defines
the bare spawn, and scale/problems.py the problems.

unchanged  500 tests, four accepted solutions and a validator. The tests are generated,
           typed, or half of each; nine in ten have 20 bytes and the others 1 MB.
stream     A generated input of 1 GB, which two solutions copy to their output.
tests      One problem with 1,000 and with 10,000 tiny generated tests, and two solutions.
archive    20, 100, 200 and 1,000 problems, each with three programs and five tests.
shards     40 problems of 5 to 500 tests, in four shards. Each shard runs from an empty
           cache, first without `--costs` and then with the merged report of that run. The
           figure is how much more CPU time the dearest shard took than the cheapest.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from ..measure.table import against, duration, figure, heading
from ..measure.workspace import Setter, Workspace, common_options, workspace
from .problems import PROGRAMS, Tests, write_problem

LINEAR = 12
SHARDS = 4


@dataclass(frozen=True)
class Point:
    """The costs at one size."""

    cold: float
    cold_mib: float
    unchanged: float
    unchanged_mib: float


def point(title: str, setter: Setter) -> Point:
    cold = setter.run("verify", "--accept", watch_memory=True)
    cpu = setter.unchanged(runs=5)
    mib = setter.run("verify", watch_memory=True).own_mib
    wall = f"{duration(cold.wall)} of wall time"
    figure(f"{title}, cold", f"{duration(cold.cpu)}, {cold.own_mib:.1f} MiB, {wall}")
    figure(f"{title}, unchanged", f"{duration(cpu)}, {mib:.1f} MiB")
    return Point(cold.cpu, cold.own_mib, cpu, mib)


def growth(title: str, small: Point, large: Point) -> None:
    for what, ratio in {
        "cold time": large.cold / small.cold,
        "cold memory": large.cold_mib / small.cold_mib,
        "unchanged time": large.unchanged / small.unchanged,
        "unchanged memory": large.unchanged_mib / small.unchanged_mib,
    }.items():
        against(f"{title}: growth of {what}", ratio, at_most=LINEAR)


def unchanged(work: Workspace, shrink: int) -> None:
    heading("An unchanged problem with 500 tests")
    kinds = {"generated": [False], "typed": [True], "mixed": [False, True]}
    for name, forms in kinds.items():
        setter = work.setter(name)
        groups = [
            Tests(count // len(forms), numbers, typed)
            for typed in forms
            for count, numbers in [(450, 2), (50, 100_000 // shrink)]
        ]
        write_problem(setter.folder, groups, solutions=4)
        setter.run("verify", "--accept")
        cpu, spawn = setter.unchanged(runs=21), work.bare.spawn()
        figure(name, f"{duration(cpu)}; a bare spawn: {spawn}")
        spawn.show(name, cpu, goal=50)


def stream(work: Workspace, shrink: int) -> None:
    heading(f"An input and an output of {1000 // shrink} MB")
    setter = work.setter("stream")
    write_problem(
        setter.folder,
        [Tests(1, 10**8 // shrink)],
        solutions=2,
        source=(PROGRAMS / "echo.c").read_text(),
        limits='time = "60s"\noutput = "2048MiB"',
    )
    costs = point("verify", setter)
    against("peak MiB", max(costs.cold_mib, costs.unchanged_mib), at_most=100)
    setter.empty_cache()


def tests(work: Workspace, shrink: int) -> None:
    heading("Many tests")
    points = []
    for count in (1000 // shrink, 10_000 // shrink):
        setter = work.setter(f"tests-{count}")
        write_problem(setter.folder, [Tests(count)], solutions=2)
        points.append(point(f"{count} tests", setter))
    growth("ten times the tests", *points)


def archive(work: Workspace, shrink: int) -> None:
    heading("Many problems")
    points = {}
    for size in (20, 100, 200, 1000):
        count = size // shrink
        setter = work.setter(f"archive-{count}")
        for index in range(count):
            groups = [Tests(1, typed=True), Tests(4)]
            write_problem(setter.folder / f"p{index}", groups)
        points[size] = point(f"{count} problems", setter)
    for size in (20, 100):
        title = f"{size // shrink} to {size * 10 // shrink} problems"
        growth(title, points[size], points[size * 10])
    spawn = work.bare.spawn()
    figure("a bare spawn", str(spawn))
    title = f"{1000 // shrink} unchanged problems"
    spawn.show(title, points[1000].unchanged, goal=10_000 // shrink)


def run_shards(setter: Setter, title: str, *words: str) -> float:
    """Leaves the merged report in merged.json, and gives the shards' spread in percent."""
    times, reports = [], []
    for number in range(1, SHARDS + 1):
        setter.empty_cache()
        shard = f"--shard={number}/{SHARDS}"
        cost = setter.run("verify", "--accept", "--json", shard, *words)
        times.append(cost.cpu)
        reports.append(setter.folder / f"{number}.json")
        reports[-1].write_text(cost.output)
    merged = setter.run("merge", "--json", *reports).output
    (setter.folder / "merged.json").write_text(merged)
    figure(title, ", ".join(map(duration, times)))
    return (max(times) / min(times) - 1) * 100


def shards(work: Workspace, shrink: int) -> None:
    heading(f"{SHARDS} shards")
    setter, rng = work.setter("shards"), random.Random(1)
    for index in range(max(40 // shrink, SHARDS)):
        groups = [Tests(round(5 * 100 ** rng.random()), rng.choice([2, 1000, 10_000]))]
        write_problem(setter.folder / f"p{index}", groups, solutions=2)
    figure("their spread, in percent", f"{run_shards(setter, 'without costs'):.2f}")
    spread = run_shards(setter, "with costs", "--costs=merged.json")
    against("their spread, in percent", spread, at_most=20)


SECTIONS: dict[str, Callable[[Workspace, int], None]] = {
    section.__name__: section for section in (unchanged, stream, tests, archive, shards)
}


def main() -> None:
    parser = common_options(__doc__, list(SECTIONS))
    parser.add_argument(
        "--quick", action="store_true", help="a tenth of the sizes, to try it out"
    )
    options = parser.parse_args()
    with workspace(options) as work:
        for name in options.sections:
            SECTIONS[name](work, 10 if options.quick else 1)


if __name__ == "__main__":
    main()
