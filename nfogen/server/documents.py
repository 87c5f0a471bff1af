"""The files that the editor has open, and where their lines have moved since some work began."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types
from pygls import uris

from nfogen.server.model.messages import Unsaved
from nfogen.server.model.paths import file_key, is_language_file
from nfogen.server.model.positions import Span, characters, equal_ends

_LINE_END = re.compile(r"\r\n?|\n")
_DRIVE = re.compile(r"file:///(\w)(?::|%3[Aa])")
_stamps = count()


class Document:
    """An open file. Each line has a stamp, which it keeps until its own text changes."""

    def __init__(self, uri: str, text: str, language: str = "") -> None:
        self.uri = uri
        self.path = _path_of(uri, language)
        self.key = file_key(self.path)
        self.version: int | None = None
        self.lines = [""]
        self.stamps: tuple[int, ...] = (next(_stamps),)
        self.line_end = "\n"
        self._text: str | None = None
        self._by_stamp: dict[int, int] | None = None
        self.replace(None, text)

    @property
    def is_language(self) -> bool:
        return is_language_file(self.path)

    @property
    def text(self) -> str:
        """The text as the compiler reads it. A space stands for a byte order mark, so that no column moves."""
        if self._text is None:
            self._text = re.sub("\\A\ufeff", " ", "\n".join(self.lines), count=1)
        return self._text

    def replace(self, range: types.Range | None, text: str) -> None:
        """Replace a range, or without one everything."""
        first, last, before, after = 0, len(self.lines) - 1, "", ""
        if range:
            (first, start), (last, end) = sorted((self.place(range.start), self.place(range.end)))
            before, after = self.lines[first][:start], self.lines[last][end:]
        if line_end := _LINE_END.search(text):
            self.line_end = line_end[0]
        old, new = self.lines[first : last + 1], _LINE_END.split(before + text + after)
        head, tail = equal_ends(old, new)
        fresh = tuple(next(_stamps) for _ in new[head : len(new) - tail])
        self.lines[first : last + 1] = new
        self.stamps = self.stamps[: first + head] + fresh + self.stamps[last + 1 - tail :]
        self._text = self._by_stamp = None

    def place(self, position: types.Position) -> tuple[int, int]:
        """The line, and how many of its characters lie before a position. One that is past the end means the end."""
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        return position.line, characters(self.lines[position.line], position.character)

    def offset(self, line: int, column: int) -> int:
        return sum(map(len, self.lines[:line])) + line + column

    def line_with(self, stamp: int) -> int | None:
        if self._by_stamp is None:
            self._by_stamp = {stamp: line for line, stamp in enumerate(self.stamps)}
        return self._by_stamp.get(stamp)


def _path_of(uri: str, language: str) -> str:
    """A text that is no file yet gets a path in a folder that does not exist."""
    ending = ".lng" if language.endswith("lng") else ".nml"
    return os.path.abspath(uris.to_fs_path(uri) or os.path.join(os.sep, "nfogen-unsaved", quote(uri, safe="") + ending))


class Snapshot(NamedTuple):
    """The open files at one moment, by their keys."""

    unsaved: Unsaved = MappingProxyType({})
    stamps: Mapping[str, Sequence[int]] = MappingProxyType({})


class Documents:
    """A file is one document, however its URI is spelled."""

    def __init__(self) -> None:
        self._by_key: dict[str, Document] = {}
        self._by_uri: dict[str, Document] = {}

    def __iter__(self) -> Iterator[Document]:
        return iter(list(self._by_key.values()))

    def open(self, uri: str, text: str, language: str = "") -> Document:
        document = Document(uri, text, language)
        self._by_key[document.key] = self._by_uri[uri] = document
        return document

    def close(self, uri: str) -> Document | None:
        if document := self.get(uri):
            self._by_uri.pop(document.uri, None)
            self._by_key.pop(document.key, None)
        return document

    def get(self, uri: str) -> Document | None:
        return self._by_uri.get(uri) or self.at(_path_of(uri, ""))

    def at(self, path: str) -> Document | None:
        return self._by_key.get(file_key(path))

    def uri_of(self, path: str) -> str:
        """A file's URI as the editor writes it. Editors differ in how they spell a drive."""
        if document := self.at(path):
            return document.uri
        uri = uris.from_fs_path(path) or path
        if own := _DRIVE.match(uri):
            drives = (drive for each in self if (drive := _DRIVE.match(each.uri)))
            return next((each[0] for each in drives if each[1].lower() == own[1]), own[0]) + uri[own.end() :]
        return uri

    def snapshot(self) -> Snapshot:
        return Snapshot({each.key: each.text for each in self}, {each.key: each.stamps for each in self})

    def moved(self, span: Span, since: Snapshot) -> Span | None:
        """Where a span of a snapshot is now. It is gone if its first or last line has changed."""
        document = self.at(span.path)
        then = since.stamps.get(document.key) if document else None
        if not document or then is None or then is document.stamps:
            return span
        line, end_line = (document.line_with(then[min(each, len(then) - 1)]) for each in (span.line, span.end_line))
        return None if line is None or end_line is None else span._replace(line=line, end_line=end_line)

    def unchanged(self, span: Span, since: Snapshot) -> Span | None:
        """The same, but it is also gone if a line in its middle has changed."""
        now, document = self.moved(span, since), self.at(span.path)
        if not (now and document and (then := since.stamps.get(document.key))):
            return now
        return now if then[span.line : span.end_line] == document.stamps[now.line : now.end_line] else None


def line_in(snapshot: Snapshot, document: Document, line: int) -> int | None:
    """The number that a line had in a snapshot, if it was there."""
    then, stamp = snapshot.stamps.get(document.key), document.stamps[line]
    if then is None:
        return line
    return then.index(stamp) if stamp in then else None
