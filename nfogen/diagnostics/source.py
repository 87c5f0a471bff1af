"""Source text. Passes keep offsets into it, which become lines only for a message."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from types import TracebackType
from typing import NamedTuple

from nfogen.diagnostics.diagnostic import Diagnostic, InputError, Location, Related, Severity
from nfogen.diagnostics.fix import Edit, Fix

LINE_MARKER = r'\#[ \t]*(?:line[ \t]+)?(\d{1,9})(?:[ \t]+"([^\n]*)"[ \t\d]*|[ \t]*)(?=\n|\Z)'
MAX_ERRORS = 100
_PIECE = r'"[^"\n]*"|\{[^}\n]*\}|[\w\\-]+|.|'  # A string, a string code or a word.
_INDENT = 200  # How far to look back for the start of a line.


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

    def offset(self, line: int, column: int) -> int:
        """The offset of a line and column of this text, whatever its line markers say."""
        return self._line_starts[max(min(line, len(self._line_starts)), 1) - 1] + column - 1

    def underline(self, offset: int, message: str = "", last: int | None = None) -> Location:
        """The place of the text at an offset, with its end.

        If `message` quotes what stands there, just that is meant. `last` is the offset of its last operand, if known.
        """
        start, end = self.quoted_by(message, offset) or self._extent(offset, last)
        return through(self.locate(start), self.locate(min(end, len(self.text)) - 1))

    def quoted_by(self, message: str, offset: int) -> tuple[int, int] | None:
        """The start and end of the text at an offset, if the message has it between backticks."""
        ends = [offset + len(each) for each in message.split("`")[1::2] if each and self.text.startswith(each, offset)]
        whole = [end for end in ends if not re.fullmatch(r"\w\w", self.text[end - 1 : end + 1])]
        return (offset, max(whole)) if whole else None

    def _extent(self, offset: int, last: int | None) -> tuple[int, int]:
        """In a file that goes by lines, the start of a line stands for all of it."""
        before = self.text[max(offset - _INDENT, 0) : offset].rpartition("\n")[2]
        piece = re.compile(_PIECE if before.strip() else ".*").match(self.text, offset)
        return offset, piece.end() if piece else offset

    def edit(self, start: int, end: int, new: str) -> Edit | None:
        """The edit that replaces some text. There is none if a macro or another program wrote that text."""
        if len(self._markers) > 1:
            return None
        first, last = self.locate(start), self.locate(end)
        assert first.line and first.column and last.line and last.column
        return Edit(self.name, first.line, first.column, last.line, last.column, self.text[start:end], new)

    def readings(self, offset: int) -> int:
        """How often the text at an offset was read, which is more than once in a file that is included twice."""
        return 1

    def suggested_fixes(self, offset: int, message: str, hint: str) -> tuple[Fix, ...]:
        """The guess that a hint from `did_you_mean` makes about the word at an offset."""
        meant, word = re.fullmatch(r"Did you mean `([\w-]+)`\?", hint), self.quoted_by(message, offset)
        if not (meant and word and (name := re.search(r"[\w-]+", self.text[word[0] : word[1]]))):
            return ()
        edit = self.edit(offset + name.start(), offset + name.end(), meant[1])
        return (Fix(f"Write `{meant[1]}`", (edit,)),) if edit else ()

    def explain(self, offset: int) -> tuple[Related, ...]:
        """Further places that lead to this text. Plain text has none."""
        return ()

    def macro_calls(self, offset: int) -> list[Location]:
        """The calls that this text came through, innermost first. Plain text has none."""
        return []

    def written_files(self) -> "list[Source]":
        """The files that this text was made from, with their comments."""
        return [self]


def through(first: Location, last: Location) -> Location:
    """A place that ends with the character at another. If that lies before it or elsewhere, it has one character."""
    if last.file != first.file or (last.line or 0, last.column or 0) < (first.line or 0, first.column or 0):
        last = first
    return first.ending(last.line, (last.column or 0) + 1)


class SourceError(Exception):
    """A mistake at an offset of the source being read. `Problems` collects it."""

    def __init__(self, message: str, at: int, hint: str | Callable[[], str] = "") -> None:
        super().__init__(message)
        self.message = message
        self.at = at
        self.hint = hint
        self.last: int | None = None  # The offset of its last operand, where it is not all that starts at `at`.
        self.related: list[tuple[int, str]] = []
        self.is_follow_on = False

    def also(self, at: int, message: str) -> "SourceError":
        self.related.append((at, message))
        return self

    def only_there(self) -> "SourceError":
        """Say that this is about one token, and not about all that starts with it."""
        self.last = self.at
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
        if error is None:
            return False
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
        source = self.source
        related = tuple(Related(source.underline(at), text) for at, text in error.related[:5]) + source.explain(
            error.at
        )
        hint = error.hint if isinstance(error.hint, str) else error.hint()
        found = Diagnostic(
            severity, error.message, source.underline(error.at, error.message, error.last), hint, related
        )
        self.found.append(found.with_fixes(source.suggested_fixes(error.at, error.message, hint)))
        self._errors += severity is Severity.ERROR
        if self._errors >= MAX_ERRORS:
            raise InputError([*self.found, Diagnostic(Severity.NOTE, f"stopped after {MAX_ERRORS} errors")])

    def warn(self, message: str, at: int, hint: str = "") -> None:
        self.add(SourceError(message, at, hint), Severity.WARNING)

    def stop_on_errors(self) -> None:
        if any(diagnostic.severity is Severity.ERROR for diagnostic in self.found):
            raise InputError(self.found)
