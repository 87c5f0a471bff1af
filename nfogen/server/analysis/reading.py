"""Reads a project's source as far as its mistakes allow, with the way back to its files."""

import re
from contextlib import suppress

from nfogen.compiler.build import Build, needs_preprocessing
from nfogen.compiler.names.program import CheckedProgram
from nfogen.diagnostics import InputError, Source
from nfogen.files.reader import Reader
from nfogen.server.analysis.projects import Project
from nfogen.server.model.paths import is_language_file
from nfogen.server.model.positions import Lines, Span
from nfogen.syntax.preprocess.trace import Trace, Written, trace
from nfogen.syntax.repaired import Repaired

_WORD = re.compile(r"\w+|.|", re.DOTALL)


class Reading:
    """A project's checked program. An `at` is an offset in the program's text."""

    def __init__(self, project: Project, reader: Reader, built: Build | None = None) -> None:
        text, options = "", project.options
        with suppress(InputError):
            text = "" if is_language_file(project.source) else reader.read_text(project.source)
        self.is_preprocessed = needs_preprocessing(text, options)
        self.trace = Trace(project.source, text)
        if self.is_preprocessed:
            self.trace = trace(project.source, text, reader, options.defines, options.include_dirs)
        is_parsed = built and built.source.text == self.trace.text
        self.repaired = Repaired(self.trace.text, built.statements if built and is_parsed else None)
        self.text = self.repaired.text
        self.program = CheckedProgram(Source(project.source, self.text), self.repaired.statements, options)
        self.lines = {path: Lines(path, text) for path, text in self.trace.files.items()}

    def word_span(self, written: Written) -> Span:
        lines = self.lines[written.path]
        word = _WORD.match(lines.text, written.offset)
        return lines.span(written.offset, word.end() if word else written.offset)

    def outside_macros(self, at: int) -> Written:
        """Where some text was written or, if a macro made it, called for."""
        offset = self.repaired.original(at)
        call = self.trace.call_around(offset)
        return call.at if call else self.trace.written(offset)

    def end_outside_macros(self, end: int) -> Written:
        offset = max(self.repaired.original(end) - 1, 0)
        if call := self.trace.call_around(offset):
            return Written(call.at.path, call.end)
        last = self.trace.written(offset)
        return Written(last.path, last.offset + 1)
