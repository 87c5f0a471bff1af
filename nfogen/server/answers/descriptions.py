"""What NML's own names mean, in Markdown, from the rows of `spec/`."""

import re
from collections.abc import Iterable, Iterator

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.compiler.expressions.resolve import TABLE_FUNCTIONS, Scope
from nfogen.compiler.expressions.symbols import NEWER_VALUES, Symbols
from nfogen.compiler.jgrpp import TEST_FORM
from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.spec.descriptions import FUNCTIONS as FUNCTION_TEXTS
from nfogen.spec.descriptions import LOAD_VALUES, callback_gives
from nfogen.spec.features import FEATURE_NAMES, ITEM_FEATURES
from nfogen.spec.jgrpp import TEST_FUNCTION
from nfogen.spec.rows import Answer, Callback, Feature, Kind, Layer, Property, Purchase, Variable
from nfogen.spec.units import UNITS
from nfogen.spec.versions import FIRST, Version

SIGNATURES = {
    **{name: name + function.arguments for name, function in FUNCTIONS.items() if name not in ("param", "var")},
    **{name: f'{name}("LABL")' for name in TABLE_FUNCTIONS},
    "string": "string(NAME, arguments...)",
    "sound": 'sound("file.wav", volume)',
    "import_sound": "import_sound(GRF ID, number, volume)",
    TEST_FUNCTION: TEST_FORM,
}
_ANSWERS = {
    Answer.GRAPHICS: "graphics",
    Answer.NUMBER: "a number",
    Answer.ITEM: "the ID of an item",
    Answer.TEXT: "a string",
    Answer.SOUND: "a sound",
    Answer.TRIGGER: "a `random_switch`",
}
_IN_PURCHASE_LIST = {
    Purchase.NEVER: "",
    Purchase.ALSO: "It is asked in the purchase list too.",
    Purchase.ONLY: "It is asked only in the purchase list.",
    Purchase.UNLESS_SEPARATE: "It is asked in the purchase list too, unless its `purchase_` twin is given.",
}


def code_block(text: str, language: str = "nml") -> str:
    """A block that shows any text as it is."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.encode(errors='replace').decode()}\n{fence}"


def number_text(value: int) -> str:
    return str(value) if -10 < value < 10 else f"{value} (0x{value & 0xFFFFFFFF:X})"


def since_text(version: Version, feature: Feature | None = None) -> str:
    version = max(version, feature.since) if feature else version
    return f"Needs OpenTTD {version} or later." if version > FIRST else f"Works in OpenTTD {FIRST} and later."


def units_of(row: Property) -> list[str]:
    return [name for name, unit in UNITS.items() if unit.quantity == row.value.quantity]


def variables_of(feature: Feature, parent: bool) -> dict[str, Variable]:
    return Scope(None, feature, parent).variables


def property_text(feature: Feature, rows: Iterable[Property]) -> str:
    """The rows that share a name."""
    shown = [row for row in rows if row.value.kind is not Kind.ZERO]
    first = shown[0]
    docs = [f"{row.doc} {since_text(row.since)}" if row.since > first.since else row.doc for row in shown]
    lines = [" ".join(dict.fromkeys(docs))]
    if units := units_of(first):
        lines.append(f"Unit: {', '.join(f'`{name}`' for name in units)}.")
    elif first.value.kind in (Kind.DATE, Kind.SHORT_DATE):
        lines.append("Unit: days. Write `date(year, month, day)`.")
    if first.mapped_as:
        lines.append("Only in JGRPP.")
    else:
        lines.append(since_text(first.since, feature) if first.in_game else "Only for `--target draft`.")
    return "\n\n".join(lines)


def layer_text(feature: Feature, row: Layer) -> str:
    sprites = f" The game draws {row.sprites} sprites from it." if row.sprites > 1 else ""
    return f"{row.doc}{sprites}\n\n{since_text(row.since, feature)}"


def callback_text(feature: Feature, row: Callback) -> str:
    gives = callback_gives(feature, row) or f"It gives {row.results.words if row.results else _ANSWERS[row.answer]}."
    return f"{gives} {_IN_PURCHASE_LIST[row.purchase]}".strip() + f"\n\n{since_text(row.since, feature)}"


def variable_text(feature: Feature, row: Variable) -> str:
    return f"{row.doc}\n\n{since_text(row.since, feature) if row.in_game else 'The game does not answer it.'}"


def variable_form(row: Variable) -> str:
    return f"{row.name}({row.argument})" if row.argument else row.name


def describe(meaning: Meaning) -> str:
    """The description of one of NML's own names. It is empty for any other."""
    kind, name, owner = meaning
    if feature := ITEM_FEATURES.get(owner):
        return "\n\n---\n\n".join(_rows(feature, kind, name))
    if kind is NameKind.FUNCTION and name in SIGNATURES:
        return f"{code_block(SIGNATURES[name])}\n\n{FUNCTION_TEXTS[name]}"
    if kind is not NameKind.BUILT_IN or (value := Symbols().find(name)) is None:
        return ""
    if name in FEATURE_NAMES and (feature := ITEM_FEATURES.get(FEATURE_NAMES.index(name))):
        return f"{code_block(f'{name} = {value}')}\n\nThe feature of {feature.a_noun}. {since_text(feature.since)}"
    if isinstance(value, int):
        return f"{code_block(f'{name} = {number_text(value)}')}\n\nA constant of NML."
    if name == "CB_FAILED":
        return f"{code_block(name)}\n\nLets a callback fail, so that the game does what it does without one."
    since = since_text(NEWER_VALUES.get(name, FIRST))
    return f"{code_block(name)}\n\n{LOAD_VALUES.get(name, '')}\n\n{since}"


def _rows(feature: Feature, kind: NameKind, name: str) -> Iterator[str]:
    def entry(form: str, what: str, text: str) -> str:
        return f"{code_block(form)}\n\n*{what} of {feature.a_noun}*\n\n{text}"

    if kind is NameKind.PROPERTY and (rows := [row for row in feature.properties if row.name == name]):
        yield entry(name, "Property", property_text(feature, rows))
    elif kind is NameKind.ENTRY:
        yield from (entry(name, "Layer", layer_text(feature, row)) for row in feature.layers if row.name == name)
        if callback := next((row for row in feature.callbacks if row.name == name), None):
            yield entry(name, "Callback", callback_text(feature, callback))
        if name in feature.own_entries:
            yield entry(name, "Entry", feature.own_entries[name])
        if name == feature.own_livery:
            yield entry(name, "Entry", "Short for a `livery_override` of the item itself.")
        if name == "default" and feature.has_default:
            yield entry(name, "Entry", "The graphics wherever no other entry fits.")
    elif kind in (NameKind.VARIABLE, NameKind.PARENT_VARIABLE):
        is_parent = kind is NameKind.PARENT_VARIABLE
        for written, row in variables_of(feature, is_parent).items():
            if written.partition("(")[0] == name:
                yield entry(variable_form(row), kind.value.capitalize(), variable_text(feature, row))
