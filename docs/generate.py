"""Writes the pages that come from the code: `make docs`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.compiler.expressions.symbols import NEWER_VALUES
from nfogen.compiler.jgrpp import TEST_FORM
from nfogen.linter.manual import rules_page
from nfogen.loader.features.registry import MODELS, is_by_rows
from nfogen.spec.constants import names_for
from nfogen.spec.features import ITEM_FEATURES, VEHICLE_FEATURES, FeatureId, has_own_code
from nfogen.spec.rows import Feature, Kind, Property, Purchase, Variable
from nfogen.spec.sprites import REPLACEMENTS
from nfogen.spec.text import CODES
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS, GLOBAL_VARIABLES, LOAD_BITS, LOAD_VARIABLES, TABLES
from nfogen.spec.versions import FIRST, Version

_GENERATED = "`make docs` writes this page from `nfogen/spec/`. Numbers are hexadecimal; counts are not."
_PLURALS = {"Aircraft": "Aircraft", "Cargo": "Cargoes", "Industry": "Industries"}
_COMMAND_NOTES = """
- NFO compiles and decodes for every feature. Its comments name the properties, variables and callbacks of those that
  have a page here.
- `decode` keeps what NML cannot say as a [`raw` block](decoding.md), with the reason.
- "As bytes" means that `diff` [cannot judge](info-and-diff.md#records-that-cannot-be-judged) records that differ.
- The general rules are those about names, ranges, strings, sprites and newer releases. The page of a
  [vehicle rule](rules.md) says if it also checks trains, ships or aircraft."""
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
        return f"`{row.name}`", f"`{row.mapped_as.decode()}`", f"{row.doc} Only in [JGRPP](../jgrpp.md)."
    return f"`{row.name}`", stored, row.doc + since(row.since) + ("" if row.in_game else " Only for `--target draft`.")


def variables(title: str, rows: Iterable[Variable]) -> Iterator[str]:
    cells = (
        (f"`{row.name}{f'({row.argument})' if row.argument else ''}`", f"{row.number:02X}", row.doc + since(row.since))
        for row in rows
    )
    return table(title, ("Variable", "Number", "Value"), cells)


def title(of: Feature) -> str:
    noun = of.noun.capitalize()
    return _PLURALS.get(noun, f"{noun}s")


def page_name(of: Feature) -> str:
    return f"reference/{FeatureId(of.number).name.lower()}.md"


def constants(of: Feature) -> list[str]:
    """The families that a feature defines, and those that its rows name."""
    meanings = [row.value for row in of.properties if row.in_game]
    rows = (*of.variables, *(of.parent.variables if of.parent else ()))
    used = (*(each.names for each in meanings), *(each for row in rows for each in (row.names, row.bit_names)))
    notations = [*of.notations.properties.values(), *of.notations.results.values(), *of.notations.variables.values()]
    notations += [*of.notations.information.values(), of.notations.triggers]
    families = (*of.constants, *used, *(each for row in notations for each in (row.names, row.bit_names)))
    single = (
        *(each.special for each in meanings),
        *(each for row in notations for each in (*row.constants, *row.flags)),
    )
    in_families = (name for prefix in families if prefix for _, name in sorted(names_for(prefix).items()))
    return [name for name in dict.fromkeys((*in_families, *single)) if name]


def feature(of: Feature) -> Iterator[str]:
    yield f"# {title(of)}\n\n{_GENERATED}\n\n`{of.name}`.{since(of.since)}"
    if of.older_ids:
        yield f"IDs above {of.older_ids - 1} need OpenTTD {of.all_ids_since}."
    if of.has_default:
        yield f"Its graphics also go by {'cargo, and by ' if of.by_cargo else ''}`default`."
    settable = (row for row in of.properties if row.name and row.value.kind is not Kind.ZERO)
    yield from table("## Properties", ("Property", "Stored as", "Meaning"), map(property_row, settable))
    layers = ((f"`{row.name}`", row.sprites or "any", row.doc + since(row.since)) for row in of.layers)
    if of.layers:
        yield from table("## Layers", ("Layer", "Sprites", "Content"), layers)
    if of.own_entries:
        entries = ((f"`{name}`", doc) for name, doc in of.own_entries.items())
        yield from table("## Other entries of `graphics`", ("Entry", "Meaning"), entries)
    if of.own_livery:
        yield f"\nThe entry `{of.own_livery}` is short for a `livery_override` of the item itself."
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
        yield from table("## Callbacks", ("Callback", "Number", "In the purchase list", "From OpenTTD"), rows)
    yield from variables("## Variables", (*of.variables, *of.provided_variables))
    lacking = [row.name for row in of.variables if row.number not in of.purchase_variables]
    if of.unnamed_variables is not None and of.purchase_variables and lacking:
        yield names(f"## Variables that the {'purchase list' if of.sort_property else 'build menu'} lacks", lacking)
    if of.parent:
        yield from variables(f"## Variables of `PARENT`, the {of.parent.noun}", of.parent.variables)
    if listed := constants(of):
        yield names("## Constants", listed)


def reference() -> Iterator[str]:
    yield f"# Reference\n\n{_GENERATED}\n\nEach feature has a page of its own:\n"
    yield from (f"- [{title(each)}]({page_name(each)})" for each in ITEM_FEATURES.values())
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


def commands_row(number: FeatureId) -> Sequence[str]:
    rows = ITEM_FEATURES.get(number)
    if rows is None:
        return f"`FEAT_{number.name}`", "no", "`raw`", "as bytes", "no", "named", "no"
    has_own_model = number in MODELS and not is_by_rows(number)
    lint = (
        "all rules" if has_own_model else "general and vehicle rules" if number in VEHICLE_FEATURES else "general rules"
    )
    shown = (
        ("with their items",) * 2
        if number == FeatureId.BADGES
        else ("listed", "yes")
        if has_own_model
        else ("counted", "no")
    )
    decoded = "`raw`" if has_own_code(rows) else "NML"
    return (
        f"[{title(rows)}]({page_name(rows)})",
        "yes",
        decoded,
        "yes" if number in MODELS else "as bytes",
        lint,
        *shown,
    )


def features() -> Iterator[str]:
    yield "# Features\n\n`make docs` writes this page. A feature is a kind of `item`."
    without_items = (FeatureId.GLOBALVARS, FeatureId.SOUNDEFFECTS)
    numbers = dict.fromkeys(
        (*map(FeatureId, ITEM_FEATURES), *(each for each in FeatureId if each not in without_items))
    )
    headings = ("Feature", "`compile`", "`decode`", "`diff`", "`lint`", "`info`", "`preview`")
    yield from table("## What each command does", headings, map(commands_row, numbers))
    yield _COMMAND_NOTES


def pages() -> dict[str, str]:
    lines = {"reference.md": reference(), "features.md": features()}
    lines |= {page_name(each): feature(each) for each in ITEM_FEATURES.values()}
    return {name: "\n".join(each) + "\n" for name, each in lines.items()} | {"rules.md": rules_page()}


if __name__ == "__main__":
    for name, text in pages().items():
        (Path(__file__).parent / name).write_bytes(text.encode())
