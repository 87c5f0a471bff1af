"""The kinds of thing that completion offers, each from its rows or from the index."""

import os
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from nfogen.compiler.expressions.symbols import Symbols
from nfogen.compiler.names.lookup import TABLE_NUMBERS
from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.files.reader import Reader
from nfogen.server.answers import descriptions
from nfogen.server.model.index import Index
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.descriptions import FUNCTIONS, LOAD_VALUES
from nfogen.spec.notations import Notation
from nfogen.spec.rows import Feature, Kind, Property, Variable

_MAX_DETAIL = 100


class Icon(Enum):
    """How a suggestion is shown. The names are those of the protocol's `CompletionItemKind`."""

    Keyword = auto()
    Property = auto()
    Event = auto()
    Variable = auto()
    Constant = auto()
    Function = auto()
    Reference = auto()
    Text = auto()
    Unit = auto()
    File = auto()
    Folder = auto()


class Suggestion(NamedTuple):
    """`text` is what gets written, if that is more than the name."""

    name: str
    icon: Icon
    detail: str = ""
    description: str = ""
    text: str = ""


Suggestions = Iterator[Suggestion]
_ICONS = {
    NameKind.CONSTANT: Icon.Constant,
    NameKind.LABEL: Icon.Constant,
    NameKind.SETTING: Icon.Variable,
    NameKind.PARAMETER: Icon.Variable,
    NameKind.TEMPLATE: Icon.Function,
    NameKind.STRING: Icon.Text,
}


def words(names: Iterable[str], icon: Icon = Icon.Keyword) -> Suggestions:
    return (Suggestion(name, icon) for name in names)


def declared(index: Index, *kinds: NameKind, keywords: Container[str] | None = None) -> Suggestions:
    """What the project defines, perhaps only with some statements."""
    for meaning, thing in index.declared.items():
        if meaning.kind in kinds and (keywords is None or thing.keyword in keywords) and meaning.name.isidentifier():
            detail = thing.head[:_MAX_DETAIL].partition("\n")[0].encode(errors="replace").decode()
            yield Suggestion(meaning.name, _ICONS.get(meaning.kind, Icon.Reference), detail)


def blocks_for(index: Index, features: Sequence[Feature]) -> Suggestions:
    """The blocks that graphics can lead to, without the switches of other features."""
    names = {each.name for each in features}
    for each in declared(index, NameKind.BLOCK):
        feature = re.match(r"\w*switch ?\( ?(FEAT_\w+)", each.detail)
        if not feature or feature[1] in names:
            yield each


def labels(index: Index, table: str) -> Suggestions:
    listed = [each.name for each in index.declared if each == Meaning(NameKind.LABEL, each.name, TABLE_NUMBERS[table])]
    return (Suggestion(name, Icon.Constant, f"{table} label") for name in listed or Symbols().tables[table])


def string_calls(index: Index) -> Suggestions:
    return (each._replace(text=f"string({each.name})") for each in declared(index, NameKind.STRING))


def properties(feature: Feature) -> Suggestions:
    by_name: dict[str, list[Property]] = {}
    for row in feature.properties:
        if row.name and row.in_game and row.value.kind is not Kind.ZERO:
            by_name.setdefault(row.name, []).append(row)
    for name, rows in by_name.items():
        yield Suggestion(name, Icon.Property, "property", descriptions.property_text(feature, rows))


def entries(feature: Feature) -> Suggestions:
    """The keys of a `graphics` block, apart from cargoes."""
    yield from words(["default"] if feature.has_default else ())
    for layer in feature.layers:
        yield Suggestion(layer.name, Icon.Property, "layer", descriptions.layer_text(feature, layer))
    yield from (Suggestion(name, Icon.Property, "", doc) for name, doc in feature.own_entries.items())
    yield from words([feature.own_livery] if feature.own_livery else (), Icon.Property)
    for callback in feature.callbacks:
        yield Suggestion(callback.name, Icon.Event, "callback", descriptions.callback_text(feature, callback))


def variables(feature: Feature, parent: bool) -> Suggestions:
    for row in descriptions.variables_of(feature, parent).values():
        if row.in_game:
            detail = descriptions.variable_form(row) if row.argument else "variable"
            yield Suggestion(row.name, Icon.Variable, detail, descriptions.variable_text(feature, row))


def functions(names: Iterable[str] = descriptions.SIGNATURES) -> Suggestions:
    return (Suggestion(name, Icon.Function, descriptions.SIGNATURES[name], FUNCTIONS[name]) for name in names)


def constants(names: Iterable[str]) -> Suggestions:
    return (Suggestion(name, Icon.Constant, descriptions.number_text(CONSTANTS[name])) for name in names)


@cache
def built_ins() -> tuple[Suggestion, ...]:
    """All constants of NML, and the values that it reads from the game while it loads."""
    others = (name for name in Symbols().names() if name not in CONSTANTS)
    return (*constants(CONSTANTS), *(Suggestion(name, Icon.Constant, "", LOAD_VALUES.get(name, "")) for name in others))


def of_property(feature: Feature, row: Property) -> Suggestions:
    """The constants and functions that are meant for a property."""
    kinds = {Kind.FLAGS: "bitmask", Kind.CARGO_BITS: "bitmask", Kind.DATE: "date", Kind.SHORT_DATE: "date"}
    yield from of_notation(Notation(names=row.value.names, function=kinds.get(row.value.kind, "")))
    yield from constants([row.value.special] if row.value.special else ())
    yield from of_notation(feature.notations.properties.get(row.name, Notation()))
    yield from named_in(row.doc)


def of_variable(feature: Feature, row: Variable) -> Suggestions:
    """The constants that name the values or the bits of a variable."""
    yield from of_notation(Notation(names=row.names, bit_names=row.bit_names))
    yield from of_notation(feature.notations.variables.get(row.name, Notation()))
    yield from named_in(row.doc)


def of_notation(notation: Notation) -> Suggestions:
    for prefix in filter(None, (notation.names, notation.bit_names)):
        yield from constants(name for _, name in sorted(names_for(prefix).items()))
    yield from constants(filter(None, (*notation.constants, *notation.flags, notation.signed_mask)))
    yield from functions(filter(None, [notation.function]))


def named_in(doc: str) -> Suggestions:
    """What a description names between backticks: a constant, a family such as `SOUND_*`, or a function."""
    for name, ending in re.findall(r"`(\w+)(\*|\(\))?`", doc):
        if ending == "*":
            yield from (each for each in built_ins() if each.name.startswith(name))
        elif name in descriptions.SIGNATURES and ending:
            yield from functions([name])
        elif name in CONSTANTS:
            yield from constants([name])


def files(folders: Sequence[str], written: str, endings: tuple[str, ...]) -> Suggestions:
    """The files with some endings, and the folders, in the folder that a half-written name has reached."""
    inner = re.sub(r"[^/\\]*\Z", "", written)
    for reader in (Reader([folder]) for folder in folders):
        with suppress(OSError, ValueError), os.scandir(reader.find(inner or ".")) as listing:
            for entry in sorted(listing, key=lambda each: each.name):
                if entry.name.lower().endswith(endings):
                    yield Suggestion(entry.name, Icon.File)
                elif entry.is_dir() and not entry.name.startswith("."):
                    yield Suggestion(f"{entry.name}/", Icon.Folder)
