"""Has DMOJ judge with the program in jury/, which speaks the Kattis protocol.

That program writes files, which DMOJ's sandbox for checkers forbids. So it is built and
run from here, with the rights that any custom grader has.
"""

import hashlib
import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

from dmoj.error import InternalError  # type: ignore
from dmoj.graders.signature import SignatureGrader  # type: ignore
from dmoj.graders.standard import StandardGrader  # type: ignore
from dmoj.result import CheckerResult  # type: ignore

JURY_SECONDS = 60


def built(source: Path) -> Path:
    """The `run` that the folder's `build` leaves, kept for as long as the folder is unchanged."""
    state = hashlib.sha256()
    for file in sorted(path for path in source.rglob("*") if path.is_file()):
        state.update(file.read_bytes())
    home = Path(tempfile.gettempdir(), f"dmoj-jury-{os.getuid()}")
    home.mkdir(mode=0o700, exist_ok=True)
    if home.lstat().st_uid != os.getuid():
        raise InternalError(f"{home} belongs to another user")
    ready = home / state.hexdigest()[:32]
    if not ready.exists():
        with tempfile.TemporaryDirectory(dir=home) as scratch:
            staged = shutil.copytree(source, Path(scratch, "jury"))
            result = subprocess.run(
                ["sh", "build"], cwd=staged, capture_output=True, check=False
            )
            if result.returncode:
                raise InternalError(result.stderr.decode(errors="replace"))
            try:
                os.rename(staged, ready)
            except OSError:
                if not ready.exists():
                    raise
    return ready / "run"


class Grader(StandardGrader):  # type: ignore[misc]
    def _generate_binary(self) -> Any:
        if self.problem.config.signature_grader:
            return SignatureGrader._generate_binary(self)
        return super()._generate_binary()

    def grade(self, case: Any) -> Any:
        if not hasattr(self, "program"):
            self.program = built(Path(self.problem.root_dir, "jury"))
        with tempfile.TemporaryDirectory() as scratch:
            self.folder = Path(scratch)
            (self.folder / "feedback").mkdir()
            (self.folder / "input").write_bytes(case.input_data())
            (self.folder / "answer").write_bytes(case.output_data())
            args = case.config.jury_args
            self.command = [str(self.program), "input", "answer", "feedback/"]
            self.command += args.unwrap() if args else []
            return super().grade(case)

    def _launch_process(self, case: Any, *args: Any, **kwargs: Any) -> None:
        if not self.problem.config.jury_interacts:
            super()._launch_process(case, *args, **kwargs)
            return
        jury_reads, solution_writes = os.pipe()
        solution_reads, jury_writes = os.pipe()
        self.jury = subprocess.Popen(
            self.command,
            cwd=self.folder,
            stdin=jury_reads,
            stdout=jury_writes,
            stderr=subprocess.DEVNULL,
        )
        self._current_proc = self.binary.launch(
            time=self.problem.time_limit,
            memory=self.problem.memory_limit,
            stdin=solution_reads,
            stdout=solution_writes,
            stderr=subprocess.PIPE,
            wall_time=case.config.wall_time_factor * self.problem.time_limit,
        )
        os.close(solution_reads)
        # Neither side sees the other's pipe close until it is known who ended first.
        self.held = solution_writes
        ends = self.jury, jury_reads, jury_writes
        threading.Thread(target=self.release, args=ends).start()

    def release(self, jury: "subprocess.Popen[bytes]", *ends: int) -> None:
        jury.wait()
        for end in ends:
            os.close(end)

    def _interact_with_process(self, case: Any, result: Any, *args: Any) -> Any:
        if not self.problem.config.jury_interacts:
            return super()._interact_with_process(case, result, *args)
        said = b""
        while block := self._current_proc.stderr.read(1 << 12):
            said = (said + block)[-(1 << 16) :]
        self._current_proc.wait()
        self.rejected_first = self.jury.returncode == 43
        os.close(self.held)
        return said

    def check_result(self, case: Any, result: Any) -> Any:
        if not self.problem.config.jury_interacts:
            if result.result_flag:
                return False
            self.jury = subprocess.Popen(
                self.command,
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
        elif self.rejected_first:
            result.result_flag, result.feedback = 0, ""
        try:
            given = result.proc_output if self.jury.stdin else None
            self.jury.communicate(given, timeout=JURY_SECONDS)
        except subprocess.TimeoutExpired:
            self.jury.kill()
        status = self.jury.wait()
        if status == 43 or result.result_flag:
            return False
        if status != 42:
            raise InternalError(f"the jury's program ended with status {status}")
        noted = self.folder / "feedback" / "score_multiplier.txt"
        share = float(noted.read_text()) if noted.exists() else 1
        return CheckerResult(True, share * case.points)
