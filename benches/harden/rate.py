"""How many tiny inputs `setter stress` tries in a second on one core, beside another binary.

The problem is a tree of up to 11 vertices. Each input goes to the reference and to one more
solution. The time of a short search is taken off that of a long one, so builds do not count.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

SPEC = """format = 1
title = "Leaves"
[input]
layout = "n\\nrepeat n - 1\\n  u v"
constraints = ["2 <= n <= 11", "1 <= u, v <= n", "tree(n, u, v)"]
[solutions]
reference = "solutions/leaves.{ending}"
"""
CPP = """#include <iostream>
int main() {
    int n, v, degree[12] = {}, leaves = 0;
    for (std::cin >> n; std::cin >> v;) degree[v]++;
    for (v = 1; v <= n; v++) leaves += degree[v] == 1;
    std::cout << leaves << "\\n";
}
"""
PYTHON = """import sys
ends = sys.stdin.read().split()[1:]
print(sum(ends.count(end) == 1 for end in ends))
"""
# The ending, the source, and the inputs of the long search with each binary.
LANGUAGES = [("cpp", CPP, 10_000, 4000), ("py", PYTHON, 2000, 200)]


def search(setter: str, solution: Path, inputs: int) -> tuple[int, float]:
    """The inputs that a search tried, and its seconds."""
    problem = solution.parents[1]
    command = [setter, "stress", str(problem), str(solution), "--for", "10m"]
    command += ["--inputs", str(inputs), "--seed", "1", "--jobs", "1"]
    before = time.perf_counter()
    printed = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    tried = re.findall(r"passed (\d+) inputs", printed)
    return int(tried[0]), time.perf_counter() - before


def rate(setter: str, solution: Path, inputs: int) -> float:
    search(setter, solution, 10)
    few, short = search(setter, solution, inputs // 10)
    many, long = search(setter, solution, inputs)
    return (many - few) / (long - short)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setter", help="the binary to measure")
    parser.add_argument("baseline", help="the binary to compare it with")
    args = parser.parse_args()
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    print("| Solutions | Inputs a second | Baseline | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SETTER_CACHE"] = f"{folder}/cache"
        for ending, source, inputs, baseline_inputs in LANGUAGES:
            solution = Path(folder, ending, "solutions", f"leaves.{ending}")
            solution.parent.mkdir(parents=True)
            solution.write_text(source)
            Path(folder, ending, "problem.toml").write_text(SPEC.format(ending=ending))
            own = rate(args.setter, solution, inputs)
            other = rate(args.baseline, solution, baseline_inputs)
            print(f"| {ending} | {own:.0f} | {other:.0f} | {own / other:.1f} |")


if __name__ == "__main__":
    main()
