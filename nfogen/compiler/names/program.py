"""A program whose names the compiler has resolved, as far as its mistakes allow."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from nfogen.compiler.context import Context
from nfogen.compiler.declare import declare
from nfogen.compiler.expressions.values import Value
from nfogen.compiler.languages import Languages
from nfogen.compiler.lower.statements import prepare_all
from nfogen.compiler.names.meanings import Meaning, NameKind, Occurrence
from nfogen.compiler.names.walker import occurrences
from nfogen.compiler.options import Options
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import Source, SourceError
from nfogen.files.reader import Reader
from nfogen.sheets.model import Picture
from nfogen.spec.variables import TABLES
from nfogen.syntax import ast
from nfogen.syntax.repaired import Unreported


class CheckedProgram:
    """Says what each name of some statements means, and where each thing is used. Offsets count in `source.text`."""

    def __init__(self, source: Source, statements: Sequence[ast.Statement], options: Options) -> None:
        self.source = source
        self.statements = statements
        problems = Unreported(source)
        # Names need neither texts nor files, so a mistake in those costs none of them.
        self._context = context = Context(problems, options, Languages("", None, {}, []), Reader(()))
        context.town_names = lambda _: lambda: None
        with suppress(RecursionError):
            declare(context, statements)
        prepare_all(context, statements, None, nested=False)
        self.mistakes = len(problems.offsets)  # With those that the lack of language files makes.
        self.occurrences = occurrences(context, statements)

    def meaning_at(self, offset: int) -> Meaning | None:
        """The meaning of the name that has a character at this offset."""
        index = bisect_right(self.occurrences, offset, key=lambda each: each.at) - 1
        found = self.occurrences[index] if index >= 0 else None
        return found.meaning if found and offset < found.at + len(found.meaning.name) else None

    def occurrences_of(self, meaning: Meaning) -> list[Occurrence]:
        """Where a thing is defined and used, in the order of the source."""
        return self._by_meaning.get(meaning, [])

    def value_of(self, meaning: Meaning) -> Value | None:
        """The value of a constant, the ID of an item, or the index of a label."""
        symbols = self._context.symbols
        if meaning.kind is NameKind.LABEL:
            return symbols.tables[list(TABLES)[meaning.owner]].get(meaning.name)
        if meaning.kind is NameKind.ITEM:
            return symbols.items.get(meaning.name)
        return symbols.constants.get(meaning.name) if meaning.kind is NameKind.CONSTANT else None

    def sprites_of(self, meaning: Meaning) -> list[Picture | None]:
        """The sprites of a block at their first zoom and depth, with None for those that have no picture."""
        sprites: SpriteList | None = self._context.named_sprite_lists.get(meaning.name)
        is_set = sprites is self._context.symbols.blocks.get(meaning.name)
        if sprites and sprites.variants and meaning.kind is (NameKind.BLOCK if is_set else NameKind.REPLACEMENT):
            with suppress(SourceError, RecursionError):
                return [
                    each[0] if isinstance(each, list) else None for each in self._context.templates.entries(sprites)
                ]
        return []

    @cached_property
    def _by_meaning(self) -> dict[Meaning, list[Occurrence]]:
        found: dict[Meaning, list[Occurrence]] = {}
        for occurrence in self.occurrences:
            found.setdefault(occurrence.meaning, []).append(occurrence)
        return found
