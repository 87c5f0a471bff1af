"""Writes the pages that come from the code: `make docs`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.compiler.expressions.symbols import NEWER_VALUES
from nfogen.compiler.jgrpp import TEST_FORM
from nfogen.linter.manual import rules_page
from nfogen.spec.constants import names_for
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Feature, Kind, Property, Purchase, Variable
from nfogen.spec.sprites import REPLACEMENTS
from nfogen.spec.text import CODES
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS, GLOBAL_VARIABLES, LOAD_BITS, LOAD_VARIABLES, TABLES
from nfogen.spec.versions import FIRST, Version

_IN_PURCHASE_LIST = {
    Purchase.NEVER: "no",
    Purchase.ALSO: "also",
    Purchase.ONLY: "only",
    Purchase.UNLESS_SEPARATE: "also, unless its `purchase_` twin is given",
}


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"\n{title}\n"
    for row in (headings, ["---"] * len(headings), *rows):
        yield f"| {' | '.join(map(str, row))} |"


def names(title: str, listed: Iterable[str]) -> str:
    return f"\n{title}\n\n{', '.join(f'`{name}`' for name in listed)}"


def since(version: Version) -> str:
    return f" From OpenTTD {version}." if version > FIRST else ""


def newer(versions: Mapping[str, Version]) -> Iterator[str]:
    yield ""
    yield from (f"- `{name}` needs OpenTTD {version}." for name, version in versions.items() if version > FIRST)


def property_row(row: Property) -> Sequence[str]:
    stored = f"{row.number:02X}, {row.wire.name.lower().replace('_', ' ')}" if row.number >= 0 else "Action 4"
    if row.mapped_as:
        return f"`{row.name}`", f"`{row.mapped_as.decode()}`", f"{row.doc} Only in [JGRPP](jgrpp.md)."
    return f"`{row.name}`", stored, row.doc + since(row.since) + ("" if row.in_game else " Only for `--target draft`.")


def variables(title: str, rows: Iterable[Variable]) -> Iterator[str]:
    cells = (
        (f"`{row.name}{f'({row.argument})' if row.argument else ''}`", f"{row.number:02X}", row.doc + since(row.since))
        for row in rows
    )
    return table(title, ("Variable", "Number", "Value"), cells)


def feature(of: Feature) -> Iterator[str]:
    yield f"\n## {of.noun.capitalize()}s\n\n`{of.name}`.{since(of.since)}"
    if of.has_default:
        yield f"Its graphics also go by {'cargo, and by ' if of.by_cargo else ''}`default`."
    settable = (row for row in of.properties if row.name and row.value.kind is not Kind.ZERO)
    yield from table("### Properties", ("Property", "Stored as", "Meaning"), map(property_row, settable))
    layers = ((f"`{row.name}`", row.sprites or "any", row.doc + since(row.since)) for row in of.layers)
    yield from table("### Layers", ("Layer", "Sprites", "Content"), layers)
    if of.callbacks:
        rows = (
            (
                f"`{row.name}`",
                f"{row.number:02X}",
                _IN_PURCHASE_LIST[row.purchase],
                row.since if row.since > FIRST else "",
            )
            for row in of.callbacks
        )
        yield from table("### Callbacks", ("Callback", "Number", "In the purchase list", "From OpenTTD"), rows)
    yield from variables("### Variables", of.variables)
    if of.unnamed_variables is not None:
        lacking = (row.name for row in of.variables if row.number not in of.purchase_variables)
        yield names("### Variables that the build menu lacks", lacking)
    if of.parent:
        yield from variables(f"### Variables of `PARENT`, the {of.parent.noun}", of.parent.variables)
    if of.constants:
        yield names("### Constants", (name for prefix in of.constants for name in names_for(prefix).values()))


def reference() -> Iterator[str]:
    yield "# Reference\n\n`make docs` writes this page from `nfogen/spec/`. Numbers are hexadecimal; counts are not."
    for each in ITEM_FEATURES.values():
        yield from feature(each)
    yield from variables("## Variables of every switch", GLOBAL_VARIABLES)
    yield names("## Values at load time", [*LOAD_VARIABLES, *LOAD_BITS, *GAME_SETTINGS, *FEATURE_BITS])
    yield from newer(NEWER_VALUES)
    functions = [name + function.arguments for name, function in FUNCTIONS.items() if function.arguments]
    functions += [f'{each.function}("LABL")' for each in TABLES.values()]
    functions += [TEST_FORM, "string(NAME, ...)", "sound(file, volume)", "import_sound(GRF ID, number, volume)"]
    yield names("## Functions", sorted(functions, key=str.lower))
    rows = (
        (f"`{name}`", f"{row.number:02X}", row.sprites or "any", "yes" if row.takes_offset else "no")
        for name, row in REPLACEMENTS.items()
    )
    yield from table("## Types of `replacenew`", ("Type", "Number", "Sprites", "Takes an offset"), rows)
    yield from newer({name: row.since for name, row in REPLACEMENTS.items()})
    yield names("## String codes", (f"{{{name}}}" for name in CODES))
    yield from newer({f"{{{name}}}": code.since for name, code in CODES.items()})


def pages() -> dict[str, str]:
    return {"reference.md": "\n".join(reference()) + "\n", "rules.md": rules_page()}


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_bytes(text.encode())
