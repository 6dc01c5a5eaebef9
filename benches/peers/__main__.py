"""Compares `setter` with its peers. Run `python3 -m benches.peers [SECTION…]`.

It needs g++, gcc, rustc, Python 3.11 and, for BAPCtools, pypy3. Times are CPU time of the
whole process tree. Each tool runs with its default settings and compiler flags, and must
end with success and the expected verdicts.

tree  The diameter of a tree: one sample and 30 generated tests, 20 of them with n = 100000;
      four C++ solutions (two accepted, one wrong, one too slow for the limit of 1 s); a
      validator and a generator in testlib, or for "Rust jury" in our libraries; each tool's
      own comparison of tokens. The commands are `setter verify`, `bt run`, `rbx run` and
      `verifyproblem` without its statement part. problemtools has no generators, so its time
      from an empty cache includes a script that makes the data.
      - From an empty cache: one run.
      - Nothing changed: the median of 21 runs for us, the best of two for a peer.
      - One solution edited: an accepted one, so that its binary changes. The baseline
        compiles it with our flags and spawns it on every input, with no harness. The figure
        is the median ratio of nine pairs of runs; a peer runs once.
tiny  What one more test adds to judging an edited C solution of a + b, with every other
      result cached: the difference between two numbers of typed tests (100 and 2,100 for
      us, 20 and 320 for a peer), divided by that of the numbers, and the median of several
      such pairs. We run the whole of `verify`, with the sandbox on and each result stored;
      a peer is told to judge only that solution. measure/bare.py defines the bare spawn.
"""

from pathlib import Path
from statistics import median

from ..measure.table import against, duration, figure, heading
from ..measure.workspace import Workspace, common_options, workspace
from .install import Packages
from .kattis import Bapctools, Problemtools
from .ours import Ours
from .problem import diameter, tiny
from .rbx import Rbx
from .tool import Tool

PEERS: dict[str, type[Tool]] = {
    "bapctools": Bapctools,
    "problemtools": Problemtools,
    "rbx": Rbx,
}


def shown(title: str, seconds: float) -> float:
    figure(title, duration(seconds))
    return seconds


def lead(title: str, ours: float, theirs: list[float], goal: float) -> None:
    if theirs:
        against(f"{title}: times faster than the best", min(theirs) / ours, goal)


def from_empty_cache(ours: Ours, peers: list[Tool]) -> None:
    heading("From an empty cache")
    theirs = [shown(peer.name, peer.verify_first()) for peer in peers]
    rust = Ours(ours.work, ours.packages, diameter("rs"))
    for title, tool, goal in [("setter", ours, 2), ("setter, Rust jury", rust, 5)]:
        lead(title, shown(title, tool.verify_first()), theirs, goal)


def nothing_changed(ours: Ours, peers: list[Tool]) -> None:
    heading("Nothing changed")
    theirs = [shown(peer.name, min(peer.verify(), peer.verify())) for peer in peers]
    lead("setter", shown("setter", ours.setter.unchanged(runs=21)), theirs, goal=100)


def one_edited(ours: Ours, peers: list[Tool]) -> None:
    heading("One solution edited")
    for peer in peers:
        peer.edit()
        shown(peer.name, peer.verify())
    ours.check_edit()
    pairs = [(ours.compile_and_run_bare(ours.edit()), ours.verify()) for _ in range(9)]
    shown("its bare compile and runs", median(bare for bare, _ in pairs))
    shown("setter", median(whole for _, whole in pairs))
    ratio = median(whole / bare for bare, whole in pairs)
    against("setter, as a multiple of those", ratio, at_most=1.1)


def tree(work: Workspace, packages: Packages, kinds: list[type[Tool]]) -> None:
    ours = Ours(work, packages, diameter("cpp"))
    peers = [kind(work, packages, diameter("cpp")) for kind in kinds]
    for row in (from_empty_cache, nothing_changed, one_edited):
        row(ours, peers)


def cost_of_a_test(few: Tool, many: Tool, pairs: int) -> float:
    def judge(tool: Tool) -> float:
        tool.edit()
        return tool.judge_edited()

    differences = [judge(many) - judge(few) for _ in range(pairs)]
    return median(differences) / (many.problem.tests - few.problem.tests)


def tiny_tests(work: Workspace, packages: Packages, kinds: list[type[Tool]]) -> None:
    heading("One tiny test judged")
    for kind in kinds:
        few, many = (kind(work, packages, tiny(tests)) for tests in (20, 320))
        for peer in (few, many):
            peer.judge_edited()
        cpu, spawn = cost_of_a_test(few, many, pairs=3), work.bare.spawn()
        spawns = f"{cpu / spawn.dynamic:.1f} dynamic or {cpu / spawn.static:.1f} static"
        figure(kind.name, f"{duration(cpu)}: {spawns} spawns")
    ours = [Ours(work, packages, tiny(tests)) for tests in (100, 2100)]
    for tool in ours:
        tool.verify_first()
        tool.check_edit()
    cpu, spawn = cost_of_a_test(ours[0], ours[1], pairs=5), work.bare.spawn()
    figure("setter", f"{duration(cpu)}; a bare spawn: {spawn}")
    spawn.show("setter", cpu, goal=1.5)


SECTIONS = {"tree": tree, "tiny": tiny_tests}


def main() -> None:
    parser = common_options(__doc__, list(SECTIONS))
    parser.add_argument(
        "--peers",
        nargs="*",
        choices=list(PEERS),
        default=list(PEERS),
        help="default: all; name none to measure only setter",
    )
    parser.add_argument(
        "--tools",
        type=Path,
        help="keep the peers in this folder, and use those that are there already",
    )
    options = parser.parse_args()
    with workspace(options) as work:
        packages = Packages((options.tools or work.folder / "tools").resolve())
        for name in options.sections:
            SECTIONS[name](work, packages, [PEERS[peer] for peer in options.peers])


if __name__ == "__main__":
    main()
