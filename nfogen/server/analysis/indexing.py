"""Makes the index of a project: each name of its checked program, at the places where it was written."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from operator import attrgetter

from nfogen.compiler.languages import find_file, translations
from nfogen.compiler.names.meanings import OF_THE_LANGUAGE, Meaning, NameKind, Occurrence
from nfogen.diagnostics import InputError, Source
from nfogen.server.analysis.outline import keyword_at, outlines
from nfogen.server.analysis.projects import Project
from nfogen.server.analysis.reading import Reading
from nfogen.server.analysis.written_names import WrittenName, written_names
from nfogen.server.model.index import Cut, Declared, Expansion, Index, IndexedFile, Mention, OutlineEntry
from nfogen.server.model.paths import UnsavedReader, file_key
from nfogen.server.model.place import blocks_at
from nfogen.server.model.positions import Lines
from nfogen.spec.features import FEATURE_NAMES
from nfogen.syntax.lang import STRING_LINE, parse_tags
from nfogen.syntax.preprocess.trace import Written
from nfogen.syntax.repaired import Unreported

MAX_SHOWN = 2000  # Characters of a definition or an expansion.
MAX_PICTURED = 32  # Sprites of a set.
_LOCAL = (NameKind.ARGUMENT, NameKind.SPRITE_LABEL, NameKind.MACRO_ARGUMENT)
_NOT_DECLARED = frozenset((*OF_THE_LANGUAGE, NameKind.UNKNOWN))
_HEAD = re.compile(rf'(?:[^{{;"]|"[^"\n]*"){{,{MAX_SHOWN}}}')
_COMMENT = re.compile(r'("[^"\n]*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_STRING_LINES = re.compile(rf"(?m)^\ufeff?{STRING_LINE.pattern}(.*)", re.ASCII)


def index_of(project: Project, reading: Reading, reader: UnsavedReader) -> Index:
    return _Indexer(project, reading, reader).index()


class _Indexer:
    def __init__(self, project: Project, reading: Reading, reader: UnsavedReader) -> None:
        self._project = project
        self._reading = reading
        self._reader = reader
        self._mentions: dict[str, dict[Mention, None]] = defaultdict(dict, {path: {} for path in reading.lines})
        self._declared: dict[Meaning, Declared] = {}
        self._outlines = defaultdict(list, outlines(reading))
        self._meanings: dict[Meaning, Meaning] = {}  # One object for each, so that it is sent once.
        self._spelled: set[Written] = set()
        self._tags: dict[str, str] = {}

    def index(self) -> Index:
        reading, project = self._reading, self._project
        for occurrence in reading.program.occurrences:
            if not reading.repaired.is_added(occurrence.at):
                self._add_occurrence(occurrence)
        with suppress(InputError):
            self._add_languages()
        if reading.is_preprocessed:
            self._add_written_names()
        included = dict(reversed(reading.trace.inclusions))
        paths = sorted(included, key=included.__getitem__)
        blocks = dict(zip(paths, blocks_at(reading.trace.text, [included[path] for path in paths]), strict=True))
        files = {
            file_key(path): IndexedFile(
                os.path.abspath(path),
                sorted(mentions, key=attrgetter("line", "start")),
                sorted(self._outlines[path], key=attrgetter("whole")),
                blocks.get(path, ()),
            )
            for path, mentions in self._mentions.items()
        }
        features = [FEATURE_NAMES.index(each.name) for each in self._meanings if each.name in FEATURE_NAMES]
        folders, is_whole = project.options.include_dirs, reading.trace.is_whole
        return Index(files, self._declared, features, project.folders, folders, self._tags, is_whole)

    def _add(
        self, lines: Lines, offset: int, meaning: Meaning, is_definition: bool, expansion: Expansion | None = None
    ) -> None:
        """Add a name that is written out at an offset."""
        line, start = lines.position(offset)
        meaning = self._meanings.setdefault(meaning, meaning)
        end = lines.position(offset + len(meaning.name))[1]
        self._mentions[lines.path][Mention(line, start, end, meaning, is_definition, True, expansion)] = None

    def _add_occurrence(self, occurrence: Occurrence) -> None:
        reading, meaning, is_definition = self._reading, occurrence.meaning, occurrence.defined_by is not None
        if occurrence.defined_by is not None and meaning not in self._declared:
            self._declared[meaning] = self._declaration(meaning, occurrence.defined_by)
        offset = reading.repaired.original(occurrence.at)
        written, call = reading.trace.written(offset), reading.trace.call_around(offset)
        lines = reading.lines[written.path]
        is_spelled = not call or keyword_at(lines.text, written.offset) == meaning.name
        if is_spelled:
            self._add(lines, written.offset, meaning, is_definition)
            self._spelled.add(written)
        if call and meaning.kind not in _NOT_DECLARED:
            is_in_call = written.path == call.at.path and call.at.offset <= written.offset < call.end
            if not is_spelled or not (is_in_call or meaning.kind in _LOCAL):
                span = reading.word_span(written if is_in_call else call.at)
                self._mentions[span.path][Mention(span.line, span.start, span.end, meaning, is_definition, False)] = (
                    None
                )

    def _declaration(self, meaning: Meaning, statement: int) -> Declared:
        program, text = self._reading.program, self._reading.text
        head = _HEAD.match(text, statement)
        written = " ".join(_COMMENT.sub(r"\1", head[0]).split()) if head else ""
        keyword, value = keyword_at(text, statement), program.value_of(meaning)
        sprites = program.sprites_of(meaning) if meaning.kind in (NameKind.BLOCK, NameKind.REPLACEMENT) else []
        cuts = [Cut(each.file, each.x, each.y, each.width, each.height) for each in sprites[:MAX_PICTURED] if each]
        shown = "" if value is None else f'"{value}"' if isinstance(value, str) else str(value)
        return Declared(written, keyword, shown, len(sprites), tuple(cuts))

    def _add_languages(self) -> None:
        options, reader = self._project.options, self._reader
        if tags := find_file(reader, options.custom_tags):
            self._tags = parse_tags(Unreported(Source(tags, reader.read_text(tags))))
        if default := find_file(reader, os.path.join(options.lang_dir, options.default_lang)):
            for path in (default, *translations(reader, default)):
                with suppress(InputError):
                    self._add_strings(Lines(path, reader.read_text(path)), is_default=path == default)

    def _add_strings(self, lines: Lines, is_default: bool) -> None:
        self._mentions[lines.path] = {}
        for match in _STRING_LINES.finditer(lines.text):
            name, case, text = match.groups()
            meaning = Meaning(NameKind.STRING, name)
            self._add(lines, match.start(1), meaning, is_default and not case)
            if is_default and not case:
                self._declared.setdefault(meaning, Declared(text[:MAX_SHOWN]))
            if file_key(lines.path) in self._reader.unsaved:  # Only an open file's is asked for.
                title, whole = f"{name}.{case}" if case else name, lines.span(*match.span())
                entry = OutlineEntry(title, "string", text[:MAX_SHOWN], whole, lines.span(*match.span(1)))
                self._outlines[lines.path].append(entry)

    def _add_written_names(self) -> None:
        """Add the macros. A name that the compiler never got, in an unused macro or branch, goes by its spelling."""
        reading = self._reading
        for head, body in self._project.options.defines.items():
            self._declared[Meaning(NameKind.MACRO, keyword_at(head, 0))] = Declared(f"#define {head} {body}", "#define")
        for call in reading.trace.calls():
            definition = call.definition and reading.word_span(call.definition)
            expansion = Expansion(call.expansion.strip()[:MAX_SHOWN], definition)
            self._add(reading.lines[call.at.path], call.at.offset, Meaning(NameKind.MACRO, call.name), False, expansion)
            self._spelled.add(call.at)
        written = {path: list(written_names(lines.text)) for path, lines in reading.lines.items()}
        for path, names in written.items():
            for each in names:
                if each.definition:
                    self._define_macro(reading.lines[path], each)
        by_name = {each.name: each for each in self._declared if each.kind not in _LOCAL}
        macros = {name: each for name, each in by_name.items() if each.kind is NameKind.MACRO}
        call_ends = {call.at: call.end for call in reading.trace.calls()}
        for number, (path, names) in enumerate(written.items()):
            call_end = 0  # An argument that did not reach the compiler as a name was pasted, quoted or dropped.
            for each in names:
                call_end = call_ends.get(Written(path, each.at), call_end)
                meaning = _meaning(each, number, macros if each.at < call_end else by_name)
                if meaning and Written(path, each.at) not in self._spelled:
                    self._add(reading.lines[path], each.at, meaning, bool(each.definition) or each.defines_argument)

    def _define_macro(self, lines: Lines, macro: WrittenName) -> None:
        self._declared.setdefault(
            Meaning(NameKind.MACRO, macro.name), Declared(macro.definition[:MAX_SHOWN], "#define")
        )
        start = lines.text.rfind("#", 0, macro.at)
        whole, name = lines.span(start, start + len(macro.definition)), lines.span(macro.at, macro.at + len(macro.name))
        self._outlines[lines.path].append(OutlineEntry(macro.name, "#define", "#define", whole, name))


def _meaning(written: WrittenName, file: int, by_name: dict[str, Meaning]) -> Meaning | None:
    if written.argument_of is not None:
        return Meaning(NameKind.MACRO_ARGUMENT, written.name, file << 32 | written.argument_of)
    if written.is_macro:
        return Meaning(NameKind.MACRO, written.name)
    return None if written.is_pasted else by_name.get(written.name)
