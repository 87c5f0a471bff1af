"""Source text. Passes keep offsets into it, which become lines only for a message."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from types import TracebackType
from typing import NamedTuple

from nfogen.diagnostics.diagnostic import Diagnostic, InputError, Location, Related, Severity

LINE_MARKER = r'\#[ \t]*(?:line[ \t]+)?(\d{1,9})(?:[ \t]+"([^\n]*)"[ \t\d]*|[ \t]*)(?=\n|\Z)'
MAX_ERRORS = 100


class _LineRun(NamedTuple):
    """Lines from `first` on, counted from 0 in the text, that a line marker says came from `file` and `line`."""

    first: int
    file: str
    line: int


class Source:
    """A text that is being read, and the file and line of each offset in it."""

    def __init__(self, name: str, text: str, *, line_markers: bool = False) -> None:
        self.name = name
        self.text = text
        self._line_markers = line_markers

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        return array("q", (match.start() for match in re.finditer("(?m)^", self.text)))

    @cached_property
    def _markers(self) -> list[_LineRun]:
        runs = [_LineRun(0, self.name, 1)]
        if self._line_markers:
            for match in re.finditer(r"(?m)^[ \t]*" + LINE_MARKER, self.text):
                file = runs[-1].file if match[2] is None else match[2].replace("\\\\", "\\")
                runs.append(_LineRun(bisect_right(self._line_starts, match.start()), file, int(match[1])))
        return runs

    def locate(self, offset: int) -> Location:
        index = bisect_right(self._line_starts, offset) - 1
        first, file, line = self._markers[bisect_right(self._markers, index, key=lambda run: run.first) - 1]
        start = self._line_starts[index]
        end = self.text.find("\n", start)
        return Location(file, line + index - first, offset - start + 1, self.text[start : end if end >= 0 else None])

    def explain(self, offset: int) -> tuple[Related, ...]:
        """Further places that lead to this text. Plain text has none."""
        return ()

    def macro_calls(self, offset: int) -> list[Location]:
        """The calls that this text came through, innermost first. Plain text has none."""
        return []

    def written_files(self) -> "list[Source]":
        """The files that this text was made from, with their comments."""
        return [self]


class SourceError(Exception):
    """A mistake at an offset of the source being read. `Problems` collects it."""

    def __init__(self, message: str, at: int, hint: str | Callable[[], str] = "") -> None:
        super().__init__(message)
        self.message = message
        self.at = at
        self.hint = hint
        self.related: list[tuple[int, str]] = []
        self.is_follow_on = False

    def also(self, at: int, message: str) -> "SourceError":
        self.related.append((at, message))
        return self

    def follow_on(self, is_follow_on: bool) -> "SourceError":
        """Say whether an earlier error explains this one, which is then left out."""
        self.is_follow_on = is_follow_on
        return self


class Problems:
    """The diagnostics of one source. `with problems:` records a `SourceError`, or a group of them, and carries on."""

    def __init__(self, source: Source, found: list[Diagnostic] | None = None) -> None:
        self.source = source
        self.found = [] if found is None else found
        self.in_dead_code = False  # There, a mistake is only a warning.
        self._seen: set[tuple[int, str]] = set()
        self._errors = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> bool:
        errors = error.exceptions if isinstance(error, ExceptionGroup) else (error,)
        ours = [each for each in errors if isinstance(each, SourceError)]
        for each in ours:
            self.add(each)
        return len(ours) == len(errors)

    def add(self, error: SourceError, severity: Severity = Severity.ERROR) -> None:
        if (error.at, error.message) in self._seen or (error.is_follow_on and self._errors):
            return
        if self.in_dead_code:
            severity = Severity.WARNING
        self._seen.add((error.at, error.message))
        locate = self.source.locate
        related = tuple(Related(locate(at), text) for at, text in error.related[:5]) + self.source.explain(error.at)
        hint = error.hint if isinstance(error.hint, str) else error.hint()
        self.found.append(Diagnostic(severity, error.message, locate(error.at), hint, related))
        self._errors += severity is Severity.ERROR
        if self._errors >= MAX_ERRORS:
            raise InputError([*self.found, Diagnostic(Severity.NOTE, f"stopped after {MAX_ERRORS} errors")])

    def warn(self, message: str, at: int, hint: str = "") -> None:
        self.add(SourceError(message, at, hint), Severity.WARNING)

    def stop_on_errors(self) -> None:
        if any(diagnostic.severity is Severity.ERROR for diagnostic in self.found):
            raise InputError(self.found)
