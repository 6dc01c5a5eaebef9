"""Measures a round trip between a solution and its manager.

Run `python3 -m benches.communication [SECTION…]`. The manager sends four bytes, and the
solution sends them back. The baseline is the same two C programs with no harness, on two
pipes. A trip's cost is the difference between a run of 100,001 trips and a run of one, so
starting the programs does not count. Each figure is the median of five rounds, in which
`setter run` and the bare programs take turns. Everything is pinned to one core, since a
trip between two cores costs several times as much, and the kernel chooses at random.

streams  The solution uses its standard streams.
fifos    The solution opens the two FIFOs itself.
"""

import os
import shutil
import sys
from pathlib import Path
from statistics import median

from ..measure.cost import Cost, measure
from ..measure.table import against, figure, heading
from ..measure.workspace import (
    Setter,
    Workspace,
    common_options,
    workspace,
    write_files,
)

HERE = Path(__file__).resolve().parent
TRIPS, ROUNDS = 100_000, 5

SPEC = """format = 1
title = "Echo"
[limits]
time = "30s"
[output]
manager = "manager.c"
channel = "{channel}"
[solutions]
reference = "solutions/echo.c"
"""
BARE = "./echo <to >from & echo {trips} | ./manager from to; wait"


def judged(setter: Setter, trips: int) -> Cost:
    # Spaces make the input new, so that the cache cannot answer.
    test = setter.folder / "tests/sample/1.in"
    spaces = test.read_text().count(" ") + 1
    test.write_text(f"{trips}{' ' * spaces}\n")
    return setter.run("run", ".", "solutions/echo.c")


def bare(folder: Path, trips: int) -> Cost:
    cost = measure(["sh", "-c", BARE.format(trips=trips)], folder)
    if cost.output != "1\n":
        sys.exit("the bare programs did not understand each other")
    return cost


def section(work: Workspace, channel: str) -> None:
    heading(f"A round trip, with the solution on {channel}")
    setter, folder = work.setter(channel), work.new_folder("pipes")
    files = {
        "problem.toml": SPEC.format(channel=channel),
        "solutions/echo.c": (HERE / "echo.c").read_text(),
        "tests/sample/1.in": "1\n",
    }
    write_files(setter.folder, files)
    shutil.copy(HERE / "manager.c", setter.folder)
    for name in ("manager", "echo"):
        measure(["gcc", "-O2", "-static", "-o", name, HERE / f"{name}.c"], folder)
    for name in ("from", "to"):
        os.mkfifo(folder / name)
    judged(setter, 1)

    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(judged(setter, TRIPS + 1).cpu - judged(setter, 1).cpu)
        theirs.append(bare(folder, TRIPS + 1).cpu - bare(folder, 1).cpu)
    figure("in setter, CPU time", f"{median(ours) / TRIPS * 1e6:.2f} µs")
    figure("bare, CPU time", f"{median(theirs) / TRIPS * 1e6:.2f} µs")
    against("their ratio", median(ours) / median(theirs), at_most=2)


def main() -> None:
    options = common_options(__doc__, ["streams", "fifos"]).parse_args()
    with workspace(options) as work:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        for channel in options.sections:
            section(work, channel)


if __name__ == "__main__":
    main()
