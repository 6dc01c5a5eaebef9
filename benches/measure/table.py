"""Prints figures as they come, each beside its goal."""

import math


def heading(title: str) -> None:
    print(f"\n{title}", flush=True)


def figure(title: str, text: str) -> None:
    print(f"  {title:58}{text}", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1e3:.2f} ms"


def against(
    title: str, value: float, at_least: float = 0, at_most: float = math.inf
) -> None:
    goal = f"at most {at_most:g}" if at_most < math.inf else f"at least {at_least:g}"
    verdict = "met" if at_least <= value <= at_most else "MISSED"
    figure(title, f"{value:<10.2f}goal: {goal}, {verdict}")
