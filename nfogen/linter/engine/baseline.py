"""The findings that a project has accepted for now, and their file.

An entry has no line number and no message, so it outlasts moved lines, formatting, and new wording.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from nfogen.diagnostics import InputError, Location, Severity
from nfogen.files.reader import Reader

FORMAT_KEY, FORMAT = "nfogen-baseline", 1
MAX_ENTRIES = 200_000
_MAX_ALIKE = 100  # How many entries of one place are tried for a finding that equals none of them.
_MAX_DEPTH = 20
_BRACKETS = {"[": 1, "{": 1, "]": -1, "}": -1}
_STRING_OR_BRACKET = re.compile(r'"(?>[^"\\\n]++|\\.)*+"?|[\[\]{}]')
_WRITE_AGAIN = "`nfogen lint --write-baseline FILE` writes it anew."
_SEVERITIES = tuple(Severity)  # The gravest first.


class Accepted(NamedTuple):
    """One place of one finding. `block` is the named block around `text`, and `names` are what its message quotes."""

    file: str
    rule: str
    block: str
    text: str
    severity: Severity
    names: tuple[str, ...]

    @property
    def place(self) -> tuple[str, ...]:
        """Windows keeps the letter case that a source writes, and other systems that of the file."""
        return self.file.casefold(), self.rule, self.block, self.text

    def covers(self, found: "Accepted") -> bool:
        """Whether a finding at the same place is this one, or has only got milder."""
        is_graver = _SEVERITIES.index(found.severity) < _SEVERITIES.index(self.severity)
        return not is_graver and set(found.names) <= set(self.names)


class Baseline:
    """A baseline file. Paths in it count from its folder."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._entries: list[Accepted] | None = None
        self._relative: dict[str, str] = {}

    def read(self) -> list[Accepted]:
        """Raises `InputError`."""
        if self._entries is None:
            self._entries = _read(self.path)
        return self._entries

    def relative(self, file: str) -> str:
        if file not in self._relative:
            try:
                path = os.path.relpath(file.replace("\\", "/"), os.path.dirname(os.path.abspath(self.path)))
            except ValueError:  # It is on another drive.
                path = file
            self._relative[file] = path.replace("\\", "/")
        return self._relative[file]

    def knows(self, found: Sequence[Accepted]) -> list[bool]:
        """For each finding of one load order, whether it is in the baseline. An entry serves one finding."""
        unused: dict[tuple[str, ...], Counter[Accepted]] = {}
        for entry in self.read():
            unused.setdefault(entry.place, Counter())[entry._replace(file="")] += 1
        known = [_take(unused.get(each.place), each._replace(file="")) for each in found]
        for index, each in enumerate(found):
            if not known[index] and (alike := unused.get(each.place)):
                covering = (entry for entry in islice(alike, _MAX_ALIKE) if entry.covers(each))
                known[index] = _take(alike, next(covering, None))
        return known


class NewBaseline(Baseline):
    """A baseline that is being recorded. It takes every finding."""

    def __init__(self, path: str) -> None:
        """Raises `InputError` if writing it would replace a file of another kind."""
        super().__init__(path)
        self._recorded: Counter[Accepted] = Counter()
        old = Reader().read_text(path) if os.path.isfile(path) else ""
        if old.strip() and f'"{FORMAT_KEY}"' not in old:
            raise InputError.at(
                Location(path), "the file is not a baseline, so it was left alone", "Give another name."
            )

    def knows(self, found: Sequence[Accepted]) -> list[bool]:
        self._recorded |= Counter(found)  # Sets that are linted separately may share a file.
        return [True] * len(found)

    def content(self) -> bytes:
        """One entry a line, sorted, so that a change of the findings is a small change of the file."""
        if self._recorded.total() > MAX_ENTRIES:
            raise _too_many(self.path)
        lines = [json.dumps(each._asdict(), ensure_ascii=False) for each in sorted(self._recorded.elements())]
        findings = ",".join(f"\n    {line}" for line in lines)
        text = f'{{\n  "{FORMAT_KEY}": {FORMAT},\n  "findings": [{findings}\n  ]\n}}\n'
        return text.encode(errors="backslashreplace")


def _take(unused: Counter[Accepted] | None, entry: Accepted | None) -> bool:
    if unused is None or entry is None or entry not in unused:
        return False
    unused[entry] -= 1
    if not unused[entry]:
        del unused[entry]
    return True


def _read(path: str) -> list[Accepted]:
    if not os.path.exists(path):
        hint = "`nfogen lint --write-baseline FILE` writes one, and `--no-baseline` does without."
        raise InputError.at(Location(path), "there is no such baseline", hint)
    text = Reader().read_text(path)
    try:
        document = json.loads(text) if _depth(text) <= _MAX_DEPTH else None
    except json.JSONDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        cause = "it has a merge conflict" if line.startswith("<<<<<<<") else error.msg.lower()
        place = Location(path, error.lineno, error.colno, line)
        raise InputError.at(place, f"the baseline is not valid JSON: {cause}", _WRITE_AGAIN) from None
    except ValueError:  # A number that is too long.
        document = None
    version, findings = map(document.get, (FORMAT_KEY, "findings")) if isinstance(document, dict) else (None, None)
    if type(version) is int and version > FORMAT:
        raise InputError.at(Location(path), "the baseline was written by a newer nfogen", "Update nfogen.")
    if type(version) is not int or version != FORMAT or not isinstance(findings, list):
        raise InputError.at(Location(path), "the file is not a baseline", _WRITE_AGAIN)
    if len(findings) > MAX_ENTRIES:
        raise _too_many(path)
    return list(_entries(path, findings))


def _depth(text: str) -> int:
    """How deep brackets nest. Python's reader recurses in C, and compiling raises the limit that would stop it."""
    return max(accumulate(_BRACKETS.get(each, 0) for each in _STRING_OR_BRACKET.findall(text)), default=0)


def _entries(path: str, findings: Iterable[object]) -> Iterable[Accepted]:
    for number, entry in enumerate(findings, 1):
        match entry:
            case {
                "file": str(file),
                "rule": str(rule),
                "block": str(block),
                "text": str(text),
                "severity": str(severity),
                "names": list(names),
            } if severity in _SEVERITIES and all(isinstance(each, str) for each in names):
                yield Accepted(file, rule, block, text, Severity(severity), tuple(names))
            case _:
                message = f"finding {number} of the baseline is damaged: it needs {', '.join(Accepted._fields)}"
                raise InputError.at(Location(path), message, _WRITE_AGAIN)


def _too_many(path: str) -> InputError:
    hint = "Ignore the rules that find the most."
    return InputError.at(Location(path), f"the baseline is over the limit of {MAX_ENTRIES:,} findings", hint)
