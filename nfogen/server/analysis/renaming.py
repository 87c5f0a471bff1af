"""Renames a thing, and makes sure that every name still means what it meant."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import pairwise

from nfogen.compiler.names.meanings import OF_THE_LANGUAGE, Meaning, NameKind
from nfogen.diagnostics import InputError
from nfogen.files.reader import Reader
from nfogen.server.analysis.indexing import index_of
from nfogen.server.analysis.projects import Project, ProjectFinder
from nfogen.server.analysis.reading import Reading
from nfogen.server.model.index import Index, renaming_obstacle
from nfogen.server.model.messages import Edited, Refused, RenameJob, Unsaved
from nfogen.server.model.paths import file_key, is_language_file
from nfogen.server.model.positions import Change, Lines, Span
from nfogen.syntax.lexer import KEYWORDS

_Spot = tuple[str, int, int]  # A file's key, a line and a column.


class _Refusal(Exception):
    pass


class _Names:
    """The names of one project, with some texts."""

    def __init__(self, project: Project, unsaved: Unsaved) -> None:
        self.project = project
        reader = project.reader(unsaved)
        self.reading = Reading(project, reader)
        self.index: Index = index_of(project, self.reading, reader)

    def spans_with(self, spots: Collection[_Spot]) -> dict[_Spot, Span]:
        """Where all things are spelled that are spelled at some spots."""
        spelled = [
            ((key, each.line, each.start), each.span(file.path), each.meaning)
            for key, file in self.index.files.items()
            for each in file.mentions
            if each.is_spelled
        ]
        meanings = {meaning for spot, _, meaning in spelled if spot in spots}
        return {spot: span for spot, span, meaning in spelled if meaning in meanings}

    def structure(self) -> object:
        """All that a rename must keep: which names mean the same, and the text between them."""
        numbers: dict[Meaning, int] = {}

        def numbered(meaning: Meaning) -> object:
            is_fixed = meaning.kind in (*OF_THE_LANGUAGE, NameKind.UNKNOWN, NameKind.LABEL)
            return meaning if is_fixed else numbers.setdefault(meaning, len(numbers))

        program, text = self.reading.program, self.reading.text
        bounds = [(0, 0), *((at, at + len(meaning.name)) for at, meaning, _ in program.occurrences), (len(text), 0)]
        between = [text[start:end].split() for (_, start), (end, _) in pairwise(bounds)]
        names = [numbered(each.meaning) for each in program.occurrences]
        written = [numbered(each.meaning) for file in self.index.files.values() for each in file.mentions]
        return between, names, written, program.mistakes


def rename(job: RenameJob) -> Edited | Refused:
    try:
        return _renamed(job)
    except _Refusal as refusal:
        return Refused(str(refusal))


def _renamed(job: RenameJob) -> Edited:
    finder = ProjectFinder(job.path, job.unsaved)
    own = _Names(finder.best(), job.unsaved)
    file = own.index.files.get(file_key(job.path))
    mentions = file.mentions_at(job.line, job.column) if file else []
    if obstacle := renaming_obstacle(mentions):
        raise _Refusal(obstacle)
    start = next(each for each in mentions if each.is_spelled)
    if not re.fullmatch(r"[A-Za-z_]\w*", job.name, re.ASCII) or job.name in KEYWORDS:
        raise _Refusal("A name is made of letters, digits and `_`. It does not start with a digit, and is no keyword.")
    spans = own.spans_with([(file_key(job.path), start.line, start.start)])
    projects = {file_key(own.project.source): own}
    searched: set[str] = set()
    while True:  # Other sets may share a file, and a place in a macro may name several things.
        for path in {span.path for span in spans.values()} - searched:
            searched.add(path)
            for project in ProjectFinder(path, job.unsaved).all():
                if file_key(project.source) not in projects:
                    projects[file_key(project.source)] = _Names(project, job.unsaved)
        more = {spot: span for each in projects.values() for spot, span in each.spans_with(spans).items()}
        if more.keys() <= spans.keys():
            break
        spans |= more
    renamed = _with_new_name(own.project, job, spans.values())
    for each in projects.values():
        _verify(each, _Names(each.project, renamed), start.meaning.name, job.name)
    loose = finder.loose_parts([each.project for each in projects.values()])
    warning = _left_behind(start.meaning.name, loose, own.project.reader(job.unsaved))
    return Edited(tuple(Change(span, job.name) for span in spans.values()), warning)


def _left_behind(old: str, loose: Iterable[str], reader: Reader) -> str:
    """A warning, if parts that no source includes have the old name."""
    having = []
    for path in loose:
        with suppress(InputError):
            having += [path] if re.search(rf"\b{re.escape(old)}\b", reader.read_text(path)) else []
    if not having:
        return ""
    others = f", and in {len(having) - 1} more" if having[1:] else ""
    return f"`{old}` was not renamed in files that this set does not `#include`. It stays in {having[0]}{others}."


def _with_new_name(project: Project, job: RenameJob, spans: Iterable[Span]) -> Unsaved:
    reader, texts = project.reader(job.unsaved), dict(job.unsaved)
    by_file: dict[str, list[Span]] = {}
    for span in sorted(spans):
        by_file.setdefault(span.path, []).append(span)
    for path, own in by_file.items():
        lines = Lines(path, reader.read_text(path))
        cuts = [0, *(lines.offset(each.line, column) for each in own for column in (each.start, each.end)), None]
        texts[file_key(path)] = job.name.join(
            lines.text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)
        )
    return texts


def _verify(before: _Names, after: _Names, old: str, new: str) -> None:
    source = before.project.source
    if not (before.index.is_whole and before.reading.repaired.is_whole):
        raise _Refusal(f"Correct the syntax errors of {source} first. They may hide uses of `{old}`.")
    if is_language_file(source):
        raise _Refusal(f"No source that reads {source} was found, so the uses of `{old}` are not known.")
    if before.project.is_fragment:
        raise _Refusal(f"No source with a `grf` block includes {source}, so the other uses of `{old}` are not known.")
    if before.structure() != after.structure():
        reason = f"`{new}` is taken, or a macro builds other text from `{old}`"
        raise _Refusal(f"Renaming would change what {source} means: {reason}.")
