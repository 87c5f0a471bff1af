"""Changing a user's text file, so that its encoding, byte order mark and line ends stay."""

import codecs
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from nfogen.diagnostics import Edit, Fix, InputError, Location
from nfogen.files.reader import MAX_BINARY_BYTES, Reader

_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF8: "utf-8", b"": "utf-8"}
_LINE_END = re.compile(r"\r\n?|\n")


class SavedText:
    """A text file as it was saved. `text` has its own line ends, and no byte order mark."""

    def __init__(self, path: str, data: bytes) -> None:
        self._mark = next(mark for mark in _MARKS if data.startswith(mark))
        try:
            self.text = data[len(self._mark) :].decode(_MARKS[self._mark], "surrogateescape")
            self.encoded(self.text)
        except UnicodeError as error:
            raise InputError.at(Location(path), "the file is damaged UTF-16", "Save it as UTF-8.") from error

    def encoded(self, text: str) -> bytes:
        return self._mark + text.encode(_MARKS[self._mark], "surrogateescape")


def usual_line_end(text: str) -> str:
    return next((end for end, _ in Counter(_LINE_END.findall(text)).most_common()), "\n")


def with_line_ends(text: str, line_end: str) -> str:
    return _LINE_END.sub(line_end, text)


def compatible(fixes: Iterable[Fix]) -> list[Fix]:
    """The fixes that can be made together: of those that overlap, only the first."""
    chosen = []
    real_paths: dict[str, str] = {}
    spans: dict[tuple[str, int], list[Edit]] = {}  # By real path and line.
    for fix in fixes:
        for edit in fix.edits:
            if edit.file not in real_paths:
                real_paths[edit.file] = os.path.realpath(edit.file)
        lines = [
            (edit, (real_paths[edit.file], line)) for edit in fix.edits for line in range(edit.line, edit.end_line + 1)
        ]
        if not any(_overlap(edit, other) for edit, line in lines for other in spans.get(line, ())):
            chosen.append(fix)
            for edit, line in lines:
                spans.setdefault(line, []).append(edit)
    return chosen


def _overlap(one: Edit, other: Edit) -> bool:
    """Edits that only touch count too, since their order would matter."""
    return _start(one) <= _end(other) and _start(other) <= _end(one)


def _start(edit: Edit) -> tuple[int, int]:
    return edit.line, edit.column


def _end(edit: Edit) -> tuple[int, int]:
    return edit.end_line, edit.end_column


def edited(path: str, data: bytes, edits: Sequence[Edit]) -> bytes:
    """A file's bytes after edits that do not overlap. Raises `InputError` if its text is not what they expect."""
    saved = SavedText(path, data)
    text, line_end = saved.text, usual_line_end(saved.text)
    starts = [0, *(each.end() for each in _LINE_END.finditer(text))]
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda each: (_start(each), _end(each))):
        if edit.end_line > len(starts):
            raise _changed_meanwhile(path)
        start, end = starts[edit.line - 1] + edit.column - 1, starts[edit.end_line - 1] + edit.end_column - 1
        if with_line_ends(text[start:end], "\n") != edit.old:
            raise _changed_meanwhile(path)
        pieces += text[done:start], with_line_ends(edit.new, line_end)
        done = end
    return saved.encoded("".join((*pieces, text[done:])))


def check_unchanged(originals: Mapping[str, bytes]) -> None:
    """Raise `InputError` if a file was saved again since it had these bytes."""
    for path, data in originals.items():
        if Reader().read_saved(path) != data:
            raise _changed_meanwhile(path)


def _changed_meanwhile(path: str) -> InputError:
    return InputError.at(
        Location(path), "the file changed while nfogen was at work, so nothing was written", "Run it again."
    )


class EditedReader(Reader):
    """Reads some files as they will be once they are written. `contents` goes by real path."""

    def __init__(self, folders: Sequence[str], contents: Mapping[str, bytes]) -> None:
        super().__init__(folders)
        self._contents = contents

    def read_bytes(self, path: str, limit: int = MAX_BINARY_BYTES) -> bytes:
        content = self._contents.get(os.path.realpath(path)) if self._contents else None
        return super().read_bytes(path, limit) if content is None else content
