"""What a name in an expression means, from the compiler's own symbols."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from nfogen.compiler.context import Context
from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.compiler.expressions.resolve import OWN_FUNCTIONS, Scope
from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.compiler.sprites import SpriteList
from nfogen.spec.rows import Feature
from nfogen.spec.variables import TABLES

TABLE_NUMBERS = {kind: number for number, kind in enumerate(TABLES)}
_WORDS_THAT_ARE_CALLED = ("DEFAULT", "CUSTOM", "accept_cargo", "produce_cargo")


class Surroundings(NamedTuple):
    """Where an expression stands. A layout has each feature that uses it.

    With `is_early`, the compiler resolves it while it declares names, and so knows only those above it.
    """

    local: Mapping[str, Meaning] = {}
    features: Sequence[Feature] = ()
    parent: bool = False
    is_early: bool = False


class Lookup:
    """Follows `Resolver`: local names come first, then variables, then the order of `Symbols`."""

    def __init__(self, context: Context, defined: Container[Meaning]) -> None:
        self._symbols = symbols = context.symbols
        self._defined = defined  # So far, in the order of the source.
        self._kinds = {
            id(symbols.constants): NameKind.CONSTANT,
            id(symbols.switch_settings): NameKind.SETTING,
            id(symbols.number_settings): NameKind.SETTING,
            id(symbols.parameters): NameKind.PARAMETER,
            id(symbols.items): NameKind.ITEM,
            id(symbols.blocks): NameKind.BLOCK,
        }
        self._tables = {id(labels): TABLE_NUMBERS[kind] for kind, labels in symbols.tables.items()}
        self._candidates: dict[str, list[Meaning]] = {}

    def name(self, name: str, around: Surroundings) -> Meaning:
        if found := around.local.get(name) or variable(name, around):
            return found
        if name not in self._candidates:
            self._candidates[name] = [self._in_scope(each, name) for each in self._symbols.scopes_with(name)]
        candidates = self._candidates[name]
        if len(candidates) > 1:
            candidates = [each for each in candidates if self._is_known_yet(each, around)] or candidates
        return candidates[0] if candidates else Meaning(NameKind.UNKNOWN, name)

    def call(self, name: str, around: Surroundings) -> Meaning:
        if name in FUNCTIONS or name in OWN_FUNCTIONS:
            return Meaning(NameKind.FUNCTION, name)
        if found := variable(name, around):
            return found
        if name in self._symbols.blocks:
            return Meaning(NameKind.BLOCK, name)
        for feature in around.features:  # Such as `length(SECTION)`.
            if any(each.startswith(f"{name}(") for each in Scope(None, feature, around.parent).variables):
                return Meaning(NameKind.VARIABLE, name, feature.number)
        return Meaning(NameKind.WORD if name in _WORDS_THAT_ARE_CALLED else NameKind.UNKNOWN, name)

    def _in_scope(self, scope: object, name: str) -> Meaning:
        if id(scope) in self._tables:
            return Meaning(NameKind.LABEL, name, self._tables[id(scope)])
        return Meaning(NameKind.BUILT_IN if name == "GRFID" else self._kinds.get(id(scope), NameKind.BUILT_IN), name)

    def _is_known_yet(self, meaning: Meaning, around: Surroundings) -> bool:
        if meaning.kind is NameKind.BUILT_IN or meaning in self._defined:
            return True
        if meaning.kind is NameKind.BLOCK and not isinstance(self._symbols.blocks[meaning.name], SpriteList):
            return False
        return not around.is_early and meaning.kind is not NameKind.SETTING


def variable(name: str, around: Surroundings) -> Meaning | None:
    for feature in around.features:
        if name in Scope(None, feature, around.parent).variables:
            is_other = around.parent and feature.parent is not None
            return Meaning(NameKind.PARENT_VARIABLE if is_other else NameKind.VARIABLE, name, feature.number)
    return None
