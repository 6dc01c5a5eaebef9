def _setter_adapt(settings: "dict[str, float]", args: "list[str]") -> None:
    """Run this file again under the protocol that it speaks, and translate its verdict."""
    import gc
    import os
    import re
    import shutil
    import sys
    import tempfile
    import traceback
    from typing import NoReturn

    argv, leave = sys.argv, os._exit
    cms, interacts = settings["CMS"], settings["INTERACTS"]
    speaks_kattis, worth = settings["SPEAKS_KATTIS"], settings["WORTH"]
    speaks_cms = settings["SPEAKS_CMS"]
    as_kattis = len(argv) > 3 and os.path.isdir(argv[3])
    folder = argv[3] if as_kattis else "."
    own_folder = not (as_kattis or settings["FEEDBACK_HERE"] or settings["VALIDATES"])
    for parent in (None, "/dev/shm") if own_folder else ():
        try:
            folder = tempfile.mkdtemp(dir=parent)
            break
        except OSError:
            pass
    out, err = os.dup(1), os.dup(2)

    def redirect(stream: int, path: str, flags: int) -> None:
        opened = os.open(path, flags, 0o600)
        os.dup2(opened, stream)
        os.close(opened)

    def read(name: str) -> str:
        try:
            with open(os.path.join(folder, name), "rb") as file:
                return re.sub(b"[^ -~]", b" ", file.read(500)).decode().strip()
        except OSError:
            return ""

    def without_header(path: str, size: float, name: str) -> "tuple[bytes, str]":
        """The first bytes of a file, and the path of a copy of the rest."""
        copy = os.path.join(folder, name)
        with open(path, "rb") as whole, open(copy, "wb") as rest:
            header = whole.read(int(size))
            shutil.copyfileobj(whole, rest)
        return header, copy

    def capture() -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        if speaks_cms:
            redirect(1, os.path.join(folder, "stdout.txt"), flags)
        if not settings["KEEPS_STDERR"]:
            redirect(2, os.path.join(folder, "stderr.txt"), flags)
        # The old objects remember what kind of file they were on.
        sys.stdin = os.fdopen(0, closefd=False)
        sys.stdout = os.fdopen(1, "w", closefd=False)

    def prepare() -> "list[str]":
        if settings["VALIDATES"]:
            for _ in range(int(settings["INPUT_HEADER"])):
                os.read(0, 1)
            return []
        if settings["MANAGES"]:
            capture()
            return argv[1:]
        given, output, answer = argv[1], argv[2], (argv + [os.devnull])[3]
        if as_kattis:
            output = os.path.join(folder, "tout") if interacts else "/dev/stdin"
            answer = argv[2]
        elif cms and interacts:
            given, output, answer = f"/proc/self/fd/{os.dup(0)}", os.devnull, os.devnull
            # In the order in which the solution opens them, or both would wait.
            redirect(1, argv[2], os.O_WRONLY)
            redirect(0, argv[1], os.O_RDONLY)
        elif cms:
            output, answer = answer, output
        if settings["INPUT_HEADER"]:
            given = without_header(given, settings["INPUT_HEADER"], "input")[1]
        size = settings["OUTPUT_HEADER"]
        if size:
            expected, answer = without_header(answer, size, "answer")
            found, output = without_header(output, size, "output")
            if found != expected:
                conclude(None)
        if not interacts:
            redirect(1, os.devnull, os.O_WRONLY)
            if speaks_kattis and (size or not as_kattis):
                redirect(0, output, os.O_RDONLY)
        capture()
        if speaks_kattis:
            return [given, answer, os.path.join(folder, "")]
        return [given, answer, output] if speaks_cms else [given, output, answer]

    def share_of(status: int) -> "float | None":
        """The share of the points, or None for a rejection; a ValueError for a failure."""
        said = read("stderr.txt").split()
        if speaks_cms:
            if status != 0 or said[:2] == ["Judge", "Failure;"]:
                raise ValueError(status)
            return float(read("stdout.txt").split()[0]) or None
        if speaks_kattis and status == 42:
            if read("score_multiplier.txt"):
                return float(read("score_multiplier.txt"))
            scored = worth and read("score.txt")
            return float(scored) / worth if scored else 1
        if not speaks_kattis and said[:2] == ["partially", "correct"]:
            return float(said[2].strip("()")) / 100
        if status in ((43,) if speaks_kattis else (1, 2, 4, 8)):
            return None
        if not speaks_kattis and status == 7:
            points = float(said[1] if said[0] == "points" else said[0])
            if points == 0:
                return None
            is_fraction = points <= settings["FRACTIONS_UP_TO"]
            return points if is_fraction else points / (worth or points)
        if not speaks_kattis and status == 0:
            return 1
        raise ValueError(status)

    def say(status: int, text: str) -> NoReturn:
        os.write(err, text.encode())
        leave(status)

    def conclude(status: "int | None") -> NoReturn:
        """Without a status, the output was rejected before the program started."""
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except (OSError, ValueError):
                pass
        if settings["VALIDATES"]:
            leave(0 if status in (settings["VALID"], settings["ALSO_VALID"]) else 3)
        try:
            share = None if status is None else share_of(status)
            failed = share is not None and not share >= 0
            share = share and min(share, 1)
        except (ValueError, IndexError):
            share, failed = None, True
        if settings["WHOLE"] and share != 1:
            share = None
        message = read("judgemessage.txt") or read("stderr.txt")
        if own_folder and folder != ".":
            shutil.rmtree(folder, ignore_errors=True)
        if as_kattis:
            leave(3 if failed else 43 if share is None else 42)
        if failed:
            say(3, "" if settings["FAILS_SILENTLY"] else f"FAIL '{message}'\n")
        if cms:
            os.write(out, f"{share or 0:.12f}\n".encode())
            word = "success" if share == 1 else "partial" if share else "wrong"
            has_spoken = settings["KEEPS_STDERR"] and status is not None
            say(0, "" if has_spoken else f"translate:{word}\n")
        if share is None:
            say(1, f"wrong answer '{message}'\n")
        if settings["RELAYS"]:
            with open(argv[2], "w") as noted:
                noted.write(f"setter-points {share * 100:.12g}\n" if share < 1 else "")
        if settings["RELAYS"] or share == 1:
            say(0, f"ok '{message}'\n")
        say(7, f"points {share * 100:.12g} '{message}'\n")

    sys.argv = argv[:1] + prepare() + args
    os._exit = conclude
    caller = sys._getframe(1)
    caller.f_globals["_setter_adapted"] = True
    status = 0
    try:
        exec(caller.f_code, caller.f_globals)  # noqa: S102 - the jury's own program
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException:  # noqa: BLE001 - any crash is the jury's failure
        traceback.print_exc()
        status = -1
    # Closes the files that the program left open, as its exit would have.
    for name in [name for name in caller.f_globals if not name.startswith("__")]:
        del caller.f_globals[name]
    gc.collect()
    conclude(status)
