"""Places as editors count them: from 0, and within a line in UTF-16 units."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """A piece of a file, up to just before `end`."""

    path: str
    line: int
    start: int
    end_line: int
    end: int


class Change(NamedTuple):
    span: Span
    text: str


def units(text: str) -> int:
    """The length of a text in UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def characters(line: str, column: int) -> int:
    """How many characters of a line lie before a column. A column past the end means the end."""
    if line.isascii():
        return min(column, len(line))
    for index, character in enumerate(line):
        if column <= 0:
            return index
        column -= 2 if character > "\uffff" else 1
    return len(line)


def equal_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many characters or lines stay the same at the start, and how many more at the end."""
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    return head, next((n for n in range(shorter - head) if old[~n] != new[~n]), shorter - head)


class Lines:
    """Turns the offsets of a file's text into places, and back. Its lines end in a line feed."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._is_plain = text.isascii() or max(text) <= "\uffff"

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column."""
        line = bisect_right(self._starts, offset) - 1
        start = self._starts[line]
        return line, offset - start if self._is_plain else units(self.text[start:offset])

    def span(self, start: int, end: int) -> Span:
        return Span(self.path, *self.position(start), *self.position(end))

    def offset(self, line: int, column: int) -> int:
        start, end = self._bounds(line)
        return start + characters(self.text[start:end], column)

    def offset_of_location(self, line: int, column: int) -> int:
        """The offset for the line and the column of a `Location`, which count characters from 1."""
        start, end = self._bounds(max(line - 1, 0))
        return min(start + column - 1, end)

    def _bounds(self, line: int) -> tuple[int, int]:
        if line >= len(self._starts):
            return len(self.text), len(self.text)
        return self._starts[line], self._starts[line + 1] - 1 if line + 1 < len(self._starts) else len(self.text)
