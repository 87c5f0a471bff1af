"""One range of positions over all the text that was read, so that a token's place is a single number."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter

from nfogen.diagnostics import Edit, Location, Related, Source
from nfogen.diagnostics.source import through
from nfogen.syntax.extents import extent

COMMAND_LINE = "<command line>"
_NAME = re.compile(r"\w+")
_DIRECTIVE = re.compile(r"[ \t]*#")
_DEFINE = re.compile(r"[ \t]*#[ \t]*define[ \t]+(\w+)")
_CONTINUATION = re.compile(r"\\[ \t]*+\n")


class File:
    """A source file, ready for scanning.

    `text` has continued lines joined, and starts with an added line end so that every line follows one.
    """

    def __init__(self, path: str, written: str) -> None:
        self.path = path
        self.text = "\n" + _CONTINUATION.sub("", written)
        self.written = Source(path, written)

    @cached_property
    def _joints(self) -> tuple[Sequence[int], Sequence[int]]:
        """Where each continued line starts: in the joined text, and as written."""
        joined, written = array("I", [0]), array("I", [0])
        for match in _CONTINUATION.finditer(self.written.text):
            joined.append(joined[-1] + match.start() - written[-1])
            written.append(match.end())
        return joined, written

    def locate(self, offset: int) -> Location:
        return self.written.locate(self.as_written(offset))

    def as_written(self, offset: int) -> int:
        offset = max(offset - 1, 0)
        joined, written = self._joints
        index = bisect_right(joined, offset) - 1
        return written[index] + offset - joined[index]


class Inclusion:
    """One reading of a file, whose positions start at `base`."""

    def __init__(self, file: File, base: int, included_at: int | None) -> None:
        self.file = file
        self.base = base
        self.included_at = included_at
        self._markers = [(0, file.path, 0)]

    def renumber(self, line_end: int, line: int, name: str | None) -> None:
        """Give a number, and perhaps a file name, to the line after the offset `line_end`."""
        shift = line - 1 - (self.file.locate(line_end).line or 0)
        self._markers.append((line_end + 1, self._markers[-1][1] if name is None else name, shift))

    @property
    def is_renumbered(self) -> bool:
        return len(self._markers) > 1

    def locate(self, offset: int) -> Location:
        _, name, shift = self._markers[bisect_right(self._markers, offset, key=itemgetter(0)) - 1]
        location = self.file.locate(offset)
        return location._replace(file=name, line=(location.line or 0) + shift)


class Places(Source):
    """A source whose offsets are positions."""

    def __init__(self) -> None:
        super().__init__("", "")
        self.size = 0
        self._inclusions: list[Inclusion] = []
        self._bases: dict[str, list[int]] = {}  # Of each file's inclusions.

    def add(self, file: File, included_at: int | None = None) -> Inclusion:
        self._inclusions.append(Inclusion(file, self.size, included_at))
        self._bases.setdefault(file.path, []).append(self.size)
        self.size += len(file.text) + 1
        return self._inclusions[-1]

    def locate(self, offset: int) -> Location:
        inclusion = self._inclusion_at(offset)
        return inclusion.locate(offset - inclusion.base)

    def underline(self, offset: int, message: str = "", last: int | None = None) -> Location:
        inclusion = self._inclusion_at(offset)
        text, start = inclusion.file.text, offset - inclusion.base
        line_end = text.find("\n", start) % (len(text) + 1)
        limit = line_end if _DIRECTIVE.match(text, text.rfind("\n", 0, start) + 1) else len(text)
        last = last - inclusion.base if last is not None and offset <= last < inclusion.base + limit else None
        whole_directive = (start, line_end) if text.startswith("#", start) else None
        start, end = Source("", text).quoted_by(message, start) or whole_directive or extent(text, start, last, limit)
        return through(inclusion.locate(start), inclusion.locate(end - 1))

    def edit(self, start: int, end: int, new: str) -> Edit | None:
        inclusion = self._inclusion_at(start)
        file, first = inclusion.file, inclusion.file.as_written(start - inclusion.base)
        edit = file.written.edit(first, first + end - start, new)
        is_joined = edit and not file.text.startswith(edit.old, start - inclusion.base)
        return None if inclusion.is_renumbered or is_joined else edit

    def as_written(self, at: int) -> tuple[str, int]:
        """The file that holds a position, and the offset in it. `#line` does not change them."""
        inclusion = self._inclusion_at(at)
        return inclusion.file.path, inclusion.file.as_written(at - inclusion.base)

    def in_each_inclusion(self, at: int) -> list[int]:
        """The positions that one character of a file has, one for each time that the file was included."""
        inclusion = self._inclusion_at(at)
        return [base + at - inclusion.base for base in self._bases[inclusion.file.path]]

    def explain(self, offset: int) -> tuple[Related, ...]:
        """The `#include` that leads here, if the file was included several times."""
        inclusion = self._inclusion_at(offset)
        if inclusion.included_at is None or len(self._bases[inclusion.file.path]) == 1:
            return ()
        return (Related(self.underline(inclusion.included_at), "in the file included here"),)

    def written_files(self) -> list[Source]:
        return list({each.file.path: each.file.written for each in self._inclusions}.values())

    def name_at(self, at: int) -> str | None:
        inclusion = self._inclusion_at(at)
        found = _NAME.match(inclusion.file.text, at - inclusion.base)
        return found[0] if found else None

    def macro_around(self, at: int) -> str | None:
        """The name of the macro whose definition holds a position."""
        inclusion = self._inclusion_at(at)
        text = inclusion.file.text
        found = _DEFINE.match(text, text.rfind("\n", 0, at - inclusion.base) + 1)
        return found[1] if found else None

    def _inclusion_at(self, at: int) -> Inclusion:
        return self._inclusions[bisect_right(self._inclusions, at, key=lambda inclusion: inclusion.base) - 1]
