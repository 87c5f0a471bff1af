"""From a name to its definitions and its uses, and from a file's name to the file."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.files.reader import Reader
from nfogen.server.model.index import Index, Mention
from nfogen.server.model.positions import Span


class NamedFile(NamedTuple):
    """A file, and the characters of a line that name it."""

    path: str
    start: int
    end: int


def _meant(mentions: Sequence[Mention]) -> set[Meaning]:
    """What is written at a place counts before what a macro makes of it."""
    spelled = {each.meaning for each in mentions if each.is_spelled}
    return {each for each in spelled or {each.meaning for each in mentions} if each.kind is not NameKind.WORD}


def definitions(mentions: Sequence[Mention], index: Index) -> list[Span]:
    """A macro's call leads to the `#define` that is in force and, if it stands for one name, to that too."""
    expansions = [each.expansion for each in mentions if each.expansion]
    macros = [each.definition for each in expansions if each.definition]
    texts = {each.text for each in expansions}
    meanings = {each.meaning for each in mentions if each.meaning.name in texts} if macros else _meant(mentions)
    found = (mention.span(path) for path, mention in index.mentions_of(meanings) if mention.is_definition)
    return list(dict.fromkeys([*macros, *found]))


def references(mentions: Sequence[Mention], index: Index, with_definitions: bool) -> list[Span]:
    found = index.mentions_of(_meant(mentions))
    return list(dict.fromkeys(each.span(path) for path, each in found if with_definitions or not each.is_definition))


def file_named(line: str, column: int, path: str, index: Index) -> NamedFile | None:
    """The file whose name stands in quotes at a character of a line of the file `path`."""
    own, is_include = os.path.dirname(path), re.match(r"\s*#\s*include", line)
    reader = Reader((own, *index.include_folders) if is_include else (*index.folders, own))
    for name in re.finditer(r'"[^"]*"|<[^>]*>' if is_include else r'"[^"]*"', line):
        with suppress(OSError, ValueError):
            if name.start() <= column < name.end() and os.path.isfile(found := reader.find(name[0][1:-1])):
                return NamedFile(os.path.normpath(found), *name.span())
    return None
