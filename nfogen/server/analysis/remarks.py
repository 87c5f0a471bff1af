"""Gives diagnostics the places that an editor can show."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from nfogen.diagnostics import Diagnostic, Edit, InputError, Location
from nfogen.files.reader import Reader
from nfogen.server.model.messages import Cure, Remark
from nfogen.server.model.paths import TEXT_ENDINGS, file_key
from nfogen.server.model.positions import Change, Lines, Span

MAX_REMARKS = 2000
_IN_MACRO = "in this call of macro"


class Remarks:
    """Converts the diagnostics of one build. What has no place in a text goes to the start of `main`."""

    def __init__(self, main: str, reader: Reader) -> None:
        self._top = Span(main, 0, 0, 0, 0)
        self._reader = reader
        self._lines: dict[str, Lines | None] = {}

    def of(self, diagnostics: Iterable[Diagnostic]) -> tuple[Remark, ...]:
        remarks = tuple(dict.fromkeys(remark for each in diagnostics for remark in self._remarks(each)))
        if len(remarks) <= MAX_REMARKS:
            return remarks
        message = f"{len(remarks) - MAX_REMARKS:,} more findings are not shown"
        return (*remarks[:MAX_REMARKS], Remark(self._top, remarks[MAX_REMARKS].severity, message))

    def _remarks(self, diagnostic: Diagnostic) -> Iterator[Remark]:
        location, message = diagnostic.location, diagnostic.message
        span = location and self._span(location)
        if location and not span and file_key(location.file) != file_key(self._top.path):
            message = f"{location}: {message}"
        message = _printable(f"{message}\n{diagnostic.hint}".rstrip())
        related = [(at, _printable(each.message)) for each in diagnostic.related if (at := self._span(each.location))]
        cures = tuple(Cure(fix.title, tuple(map(self._change, fix.edits)), fix.is_certain) for fix in diagnostic.fixes)
        yield Remark(span or self._top, diagnostic.severity, message, diagnostic.rule, tuple(related), cures)
        # The mistake shows in a macro's body, but its cause may well be the call that is being written.
        for call, text in related:
            if span and text.startswith(_IN_MACRO) and call.path != span.path:
                yield Remark(call, diagnostic.severity, message, diagnostic.rule, ((span, "in the macro, here"),))

    def _span(self, location: Location) -> Span | None:
        is_text = location.line is not None or location.file.lower().endswith(TEXT_ENDINGS)
        if not is_text or not (lines := self._lines_of(location.file)):
            return None
        if location.line is None:
            return lines.span(0, 0)
        start = lines.offset_of_location(location.line, location.column or 1)
        if location.end_line is None or location.end_column is None:
            return lines.span(start, lines.offset_of_location(location.line, len(lines.text) + 1))
        return lines.span(start, lines.offset_of_location(location.end_line, location.end_column))

    def _change(self, edit: Edit) -> Change:
        lines = self._lines_of(edit.file)
        assert lines is not None
        start = lines.offset_of_location(edit.line, edit.column)
        return Change(lines.span(start, start + len(edit.old)), edit.new)

    def _lines_of(self, name: str) -> Lines | None:
        """A file's lines. A name from `#line` counts from the project's folder, and may be no file at all."""
        if name not in self._lines:
            self._lines[name] = None
            with suppress(OSError, ValueError, InputError):
                path = os.path.abspath(name if os.path.exists(name) else self._reader.find(name))
                self._lines[name] = Lines(path, self._reader.read_text(path))
        return self._lines[name]


def _printable(message: str) -> str:
    """The message without lone surrogates, which some clients cannot read."""
    return message.encode(errors="replace").decode()
