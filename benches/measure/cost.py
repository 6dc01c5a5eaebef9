"""Runs a command and measures its whole process tree. Linux only.

CPU time is user plus system time. This process adopts the command's orphans and waits for
them too, so helpers that outlive the command are counted, with all that they ran.
"""

import ctypes
import os
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
SAMPLE_SECONDS = 0.002


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    output: str
    errors: str
    own_mib: float


class MemoryWatch(threading.Thread):
    """Adds up the peak resident sizes of the processes that run one executable."""

    def __init__(self, root: int, executable: Path) -> None:
        super().__init__()
        self.root, self.executable = root, executable
        self.peak_kib = 0
        self.done = threading.Event()

    def peaks(self, pid: int, parent_words: bytes = b"") -> Iterator[int]:
        process = Path("/proc", str(pid))
        # A process may end at any point of this.
        with suppress(OSError, IndexError):
            words = (process / "cmdline").read_bytes()
            # Until a child executes its program, it shows its parent's memory.
            if words == parent_words or not (process / "exe").samefile(self.executable):
                return
            yield int((process / "status").read_text().split("VmHWM:")[1].split()[0])
            for thread in (process / "task").iterdir():
                for child in (thread / "children").read_text().split():
                    yield from self.peaks(int(child), words)

    def run(self) -> None:
        while not self.done.wait(SAMPLE_SECONDS):
            self.peak_kib = max(self.peak_kib, sum(self.peaks(self.root)))


def reap_all(root: int) -> tuple[int, float]:
    """The exit status of `root`, and the CPU time of every child and orphan."""
    root_status, cpu = 0, 0.0
    with suppress(ChildProcessError):
        while True:
            pid, status, usage = os.wait4(-1, 0)
            cpu += usage.ru_utime + usage.ru_stime
            if pid == root:
                root_status = os.waitstatus_to_exitcode(status)
    return root_status, cpu


def measure(
    command: Sequence[str | Path],
    folder: Path,
    environment: Mapping[str, str] | None = None,
    watch_memory: bool = False,
) -> Cost:
    """Ends the benchmark if the command fails."""
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        sys.exit("cannot adopt orphans, so their time would be missed")
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        started = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
        )
        watch = MemoryWatch(process.pid, Path(command[0]))
        if watch_memory:
            watch.start()
        try:
            process.returncode, cpu = reap_all(process.pid)
        finally:
            watch.done.set()
        wall = time.perf_counter() - started
        out.seek(0)
        err.seek(0)
        cost = Cost(cpu, wall, out.read(), err.read(), watch.peak_kib / 1024)
    if process.returncode != 0:
        said = cost.output[-4000:] + cost.errors[-4000:]
        words = shlex.join(map(str, command))
        sys.exit(f"{said}\n`{words}` exited with {process.returncode} in {folder}")
    return cost
