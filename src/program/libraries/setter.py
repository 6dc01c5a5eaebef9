"""Checkers, interactors and managers in Python 3.7 or later.

    from setter import Verdict, check

    def judge(test, jury, output):
        n = test.integer("n")
        divisor = output.integer("divisor", 2, n)
        output.require(n % divisor == 0, f"{divisor} does not divide {n}")
        return Verdict.minimum("divisor", jury.integer("divisor"), divisor)

    check(judge)

A read gives a good value or ends the program. A fault in the contestant's output is a
wrong answer, and one in the jury's files is a judge error.
"""

from __future__ import annotations

import math
import os
import re
import sys

# Importing `typing` would take longer than most checks.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Sequence
    from typing import Any, ClassVar, NoReturn

__all__ = [
    "Contestant",
    "Reader",
    "Verdict",
    "check",
    "constant",
    "interact",
    "manage",
    "previous_pass",
]

_ACCEPTED, _REJECTED, _JURY_FAULT = 42, 43, 2
_INPUT, _ANSWER, _FEEDBACK = 1, 2, 3
_NOTES_FILE = "previous_pass.txt"
# No number is read further than this many bytes.
_LONGEST = 4096
_SHOWN = 40

_NOT_SPACE = re.compile(rb"\S")
_SPACE = re.compile(rb"\s")
_LINE_END = re.compile(rb"[\r\n]")
_INTEGER = re.compile(rb"[-+]?[0-9]+")
_DECIMAL = re.compile(rb"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Verdict:
    """What a checker, an interactor or a manager decides."""

    def __init__(self, status: int, message: object) -> None:
        self._status, self._message = status, str(message)
        self._fraction = 1.0
        self._files: dict[str, str] = {}

    @staticmethod
    def accept() -> Verdict:
        return Verdict(_ACCEPTED, "")

    @staticmethod
    def reject(message: object) -> Verdict:
        return Verdict(_REJECTED, message)

    @staticmethod
    def judge_error(message: object) -> Verdict:
        """The jury is at fault, not the contestant."""
        return Verdict(_JURY_FAULT, message)

    @staticmethod
    def partial(fraction: float, message: object = "") -> Verdict:
        """The answer earns a fraction, from 0 to 1, of the test's points."""
        if not 0 <= fraction <= 1:
            return Verdict.judge_error(f"the partial score {fraction} is not in 0 to 1")
        verdict = Verdict(_ACCEPTED, message)
        verdict._fraction = abs(float(fraction))
        return verdict

    @staticmethod
    def minimum(name: str, jury: Any, contestant: Any) -> Verdict:
        """Accepts the jury's cost and rejects a higher one. Lower is a judge error."""
        return _ranked(name, jury, contestant, is_worse=contestant > jury)

    @staticmethod
    def maximum(name: str, jury: Any, contestant: Any) -> Verdict:
        """Accepts the jury's gain and rejects a lower one. Higher is a judge error."""
        return _ranked(name, jury, contestant, is_worse=contestant < jury)

    @staticmethod
    def next_pass(next_input: object, notes: object) -> Verdict:
        """This pass is right, and the solution runs again on `next_input`.

        It never sees `notes`, which the next pass gets from `previous_pass`.
        """
        text = _spell(next_input)
        if text and not text.endswith("\n"):
            text += "\n"
        verdict = Verdict.accept()
        verdict._files = {_NOTES_FILE: _spell(notes), "nextpass.in": text}
        return verdict

    def noting(self, message: object) -> Verdict:
        """Adds a message for the jury, such as the number of queries used."""
        self._message += f"; {message}" if self._message else str(message)
        return self

    def _announce(self) -> NoReturn:
        # Judges refuse a score file where a test is all or nothing.
        if self._fraction < 1:
            self._files["score_multiplier.txt"] = f"{self._fraction}\n"
        if self._message:
            self._files["judgemessage.txt"] = self._message + "\n"
        for name, text in self._files.items():
            with open(os.path.join(_argument(_FEEDBACK), name), "wb") as file:
                file.write(text.encode())
        if self._status == _JURY_FAULT:
            _fail(self._message)
        sys.exit(self._status)

    def _announce_to_cms(self) -> NoReturn:
        if self._status == _JURY_FAULT:
            _fail(self._message)
        if self._files:
            _fail("a manager cannot ask for another pass")
        share = self._fraction if self._status == _ACCEPTED else 0
        word = "success" if share == 1 else "partial" if share else "wrong"
        # CMS shows the first line to the contestant, so the jury's message is the second.
        print(f"translate:{word}\n{self._message}", file=sys.stderr)
        print(share)
        sys.exit(0)


class Reader:
    """Tokens separated by any white space.

    It knows whose text it reads, so one function can read both the jury's answer and
    the contestant's. Bounds include both ends, and may be left out.
    """

    def __init__(self, descriptor: int, jury_file: str | None) -> None:
        self._descriptor, self._jury_file = descriptor, jury_file
        self._buffer, self._at = b"", 0
        self._line = self._token_line = 1
        # The start of a token that has been looked at but not taken.
        self._held = b""

    def integer(self, name: str, low: float = -math.inf, high: float = math.inf) -> int:
        """It may have a plus sign and leading zeros."""
        token = self._token(name, _SPACE, _LONGEST)
        if len(token) > _LONGEST or not (token.isdigit() or _INTEGER.fullmatch(token)):
            self.reject(f"{name} = {_quote(token)} is not an integer")
        value = int(token)
        if not low <= value <= high:
            self.reject(_broken(name, token.decode(), low, high))
        return value

    def integers(
        self, name: str, count: int, low: float = -math.inf, high: float = math.inf
    ) -> list[int]:
        values: list[int] = []
        while len(values) < count:
            values += self._buffered_integers(count - len(values) - 1, low, high)
            values.append(self.integer(name, low, high))
        return values

    def decimal(
        self, name: str, low: float = -math.inf, high: float = math.inf
    ) -> float:
        """A finite number such as 3, +.5 or 1e-9; never nan or inf."""
        token = self._token(name, _SPACE, _LONGEST)
        is_number = len(token) <= _LONGEST and _DECIMAL.fullmatch(token)
        value = float(token) if is_number else math.nan
        if not math.isfinite(value):
            self.reject(f"{name} = {_quote(token)} is not a finite number")
        if not low <= value <= high:
            self.reject(_broken(name, token.decode(), low, high))
        return value

    def word(self, name: str, shortest: int = 0, longest: float = math.inf) -> str:
        """A token, with bounds on its length in characters."""
        return self._string(name, _SPACE, shortest, longest)

    def text(self, name: str, shortest: int = 0, longest: float = math.inf) -> str:
        """From the next token to the end of its line, less white space at the end."""
        return self._string(name, _LINE_END, shortest, longest)

    def one_of(self, name: str, options: Sequence[str]) -> str:
        """The option that the next token spells, in any ASCII letter case."""
        for option in options:
            if self.keyword(option):
                return option
        token = self._token(name, _SPACE, _SHOWN)
        self.reject(f"{name} = {_quote(token)} is not one of {', '.join(options)}")

    def keyword(self, word: str) -> bool:
        """Takes the next token only if it spells `word`, in any ASCII letter case."""
        if self.at_end():
            return False
        wanted = word.encode().lower()
        token = self._token(word, _SPACE, len(wanted))
        if token.lower() == wanted:
            return True
        self._held = token
        return False

    def at_end(self) -> bool:
        """Whether only white space is left."""
        while not self._held:
            found = _NOT_SPACE.search(self._buffer, self._at)
            end = found.start() if found else len(self._buffer)
            self._line += self._buffer.count(b"\n", self._at, end)
            self._at = end
            if found:
                self._token_line = self._line
                break
            if not self._refill():
                return True
        return False

    def reject(self, message: object) -> NoReturn:
        """Blames this text's author: a wrong answer, or a judge error."""
        where = f"line {self._token_line} of {self._jury_file or 'the output'}"
        status = _JURY_FAULT if self._jury_file else _REJECTED
        _finish(Verdict(status, f"{where}: {message}"))

    def require(self, condition: object, message: object) -> None:
        if not condition:
            self.reject(message)

    def distinct(self, name: str, values: Sequence[Hashable]) -> None:
        """Requires that no two values are equal. Messages count positions from 1."""
        places: dict[Hashable, int] = {}
        for place, value in enumerate(values, 1):
            first = places.setdefault(value, place)
            if first != place:
                both = f"{name}[{first}] and {name}[{place}] are both {value!r}"
                self.reject(f"{both}, but must be distinct")

    def permutation(self, name: str, values: Sequence[int]) -> None:
        """Requires that the n values are 1 to n in some order."""
        for place, value in enumerate(values, 1):
            if not 1 <= value <= len(values):
                self.reject(_broken(f"{name}[{place}]", str(value), 1, len(values)))
        self.distinct(name, values)

    def _refill(self) -> bool:
        try:
            self._buffer = os.read(self._descriptor, 1 << 16)
        except ConnectionResetError:
            self._buffer = b""
        self._at = 0
        return bool(self._buffer)

    def _token(self, name: str, until: re.Pattern[bytes], limit: float) -> bytes:
        """The next token, which is cut short only once it is longer than `limit`."""
        if self.at_end():
            self._token_line = self._line
            self.reject(f"expected {name}, found the end")
        parts, length, self._held = [self._held], len(self._held), b""
        while length <= limit:
            found = until.search(self._buffer, self._at)
            end = found.start() if found else len(self._buffer)
            parts.append(self._buffer[self._at : end])
            length += end - self._at
            self._at = end
            if found or not self._refill():
                break
        return b"".join(parts)

    def _buffered_integers(self, most: int, low: float, high: float) -> list[int]:
        """Takes many integers at once, or none if one of them needs a closer look."""
        if most < 16 or self._held:
            return []
        # Short slices keep a fault from being looked at again and again.
        ahead = self._buffer[self._at : self._at + 1024]
        *tokens, rest = ahead.split(None, min(most, 1024)) or [b""]
        try:
            values = list(map(int, tokens))
        except ValueError:
            return []
        if not values or b"_" in ahead or min(values) < low or max(values) > high:
            return []
        taken = ahead.rindex(rest)
        self._line += ahead.count(b"\n", 0, taken)
        self._at += taken
        return values

    def _string(
        self, name: str, until: re.Pattern[bytes], shortest: int, longest: float
    ) -> str:
        # The slack is for white space at the end of a line.
        limit = longest * 4 + _LONGEST
        token = self._token(name, until, limit)
        if len(token) > limit:
            self.reject(f"{name} = {_quote(token)} breaks len({name}) <= {longest}")
        try:
            text = token.rstrip().decode()
        except UnicodeDecodeError:
            self.reject(f"{name} = {_quote(token)} is not UTF-8")
        if not shortest <= len(text) <= longest:
            self.reject(_broken(f"len({name})", str(len(text)), shortest, longest))
        return text


class Contestant(Reader):
    """The running solution: a Reader of what it prints, which can be sent lines."""

    def __init__(self, reads: int, writes: int) -> None:
        super().__init__(reads, None)
        self._writes, self._unsent = writes, bytearray()
        _Run.contestants.append(self)

    def send(self, *parts: object) -> None:
        """Sends one line, with a space between the parts, before the next wait.

        A closed pipe is no fault in itself: a solution that left too early is rejected
        by the next read.
        """
        self._unsent += f"{_spell(parts)}\n".encode()
        if len(self._unsent) >= 1 << 15:
            self._deliver()

    def _deliver(self) -> None:
        try:
            while self._unsent:
                del self._unsent[: os.write(self._writes, self._unsent)]
        except ConnectionError:
            self._unsent.clear()

    def _refill(self) -> bool:
        self._deliver()
        return super()._refill()


class _Run:
    """What a verdict needs to know of this process, wherever it is reached."""

    contestants: ClassVar[list[Contestant]] = []
    is_manager = False


def check(judge: Callable[[Reader, Reader, Reader], Verdict]) -> NoReturn:
    """Runs a checker: `judge` reads the input, the jury's answer and the output.

    An output that goes on after all that `judge` has read is rejected.
    """
    output = Reader(0, None)
    _conclude(judge(*_open_test(), output), [output])


def interact(judge: Callable[[Reader, Reader, Contestant], Verdict]) -> NoReturn:
    """Runs an interactor: `judge` reads the input and the jury's answer, and talks.

    To accept, it then waits for the contestant to exit without saying more.
    """
    contestant = Contestant(0, 1)
    _conclude(judge(*_open_test(), contestant), [contestant])


def manage(judge: Callable[[Reader, list[Contestant]], Verdict]) -> NoReturn:
    """Runs a manager: `judge` reads the input, and talks to the solution's copies.

    To accept, it then waits for every copy to exit without saying more.
    """
    if len(sys.argv) < 3:
        _fail("usage: PROGRAM FROM_COPY TO_COPY... < INPUT")
    _Run.is_manager = True
    copies = []
    for source, target in zip(sys.argv[1::2], sys.argv[2::2]):
        # In the order in which the copy opens them, or both would wait.
        writes = os.open(target, os.O_WRONLY)
        copies.append(Contestant(os.open(source, os.O_RDONLY), writes))
    verdict = judge(Reader(0, "the input"), copies)
    # A copy may read to the end of its input.
    for copy in copies:
        copy._deliver()
        os.close(copy._writes)
    _conclude(verdict, copies)


def previous_pass() -> Reader | None:
    """The notes that the last pass gave to `Verdict.next_pass`; None in the first."""
    path = os.path.join(_argument(_FEEDBACK), _NOTES_FILE)
    return _open(path, "the last pass's notes") if os.path.exists(path) else None


def constant(name: str, kind: Callable[[str], Any] = int) -> Any:
    """An entry of [constants], as an int or as `kind`, such as `float` or `str`."""
    if name not in os.environ:
        _fail(f"the constant {name} is not set: add it to [constants] in problem.toml")
    try:
        return kind(os.environ[name])
    except ValueError:
        example = f"constant({name!r}, float)"
        _fail(f"the constant {name} = {os.environ[name]} needs a type, as in {example}")


def _finish(verdict: Verdict) -> NoReturn:
    for contestant in _Run.contestants:
        contestant._deliver()
    if _Run.is_manager:
        verdict._announce_to_cms()
    verdict._announce()


def _conclude(verdict: object, outputs: Sequence[Reader]) -> NoReturn:
    if not isinstance(verdict, Verdict):
        _fail(f"the judge gave {verdict!r}; return a verdict, such as Verdict.accept()")
    for output in outputs:
        if verdict._status == _ACCEPTED and not output.at_end():
            token = output._token("", _SPACE, _SHOWN)
            output.reject(f"expected the end, found {_quote(token)}")
    _finish(verdict)


def _fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(_JURY_FAULT)


def _argument(position: int) -> str:
    if len(sys.argv) <= _FEEDBACK:
        _fail("usage: PROGRAM INPUT ANSWER FEEDBACK_DIRECTORY < OUTPUT")
    return sys.argv[position]


def _open_test() -> tuple[Reader, Reader]:
    test = _open(_argument(_INPUT), "the input")
    return test, _open(_argument(_ANSWER), "the jury's answer")


def _open(path: str, name: str) -> Reader:
    try:
        return Reader(os.open(path, os.O_RDONLY), name)
    except OSError as error:
        _finish(Verdict.judge_error(f"cannot open {path}: {error.strerror}"))


def _ranked(name: str, jury: object, contestant: object, is_worse: bool) -> Verdict:
    if contestant == jury:
        return Verdict.accept()
    how, status = ("worse", _REJECTED) if is_worse else ("better", _JURY_FAULT)
    return Verdict(status, f"{name} = {contestant} is {how} than the jury's {jury}")


def _spell(value: object) -> str:
    if isinstance(value, (list, tuple)):
        return " ".join(map(_spell, value))
    return str(value)


def _broken(name: str, found: str, low: float, high: float) -> str:
    if len(found) > _SHOWN:
        found = found[:_SHOWN] + "..."
    rule = name if low == -math.inf else f"{low} <= {name}"
    if high != math.inf:
        rule += f" <= {high}"
    return f"{name} = {found} breaks {rule}"


def _quote(token: bytes) -> str:
    """The start of a token in quotes, as printable ASCII."""
    shown = token[:_SHOWN].decode("latin-1").encode("unicode_escape").decode()
    shown = shown.replace('"', '\\"') + ("..." if len(token) > _SHOWN else "")
    note = " (a byte order mark)" if token.startswith(b"\xef\xbb\xbf") else ""
    return f'"{shown}"{note}'
