"""Writes the pages that come from the code: `make docs`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.compiler.expressions.symbols import NEWER_VALUES
from nfogen.compiler.jgrpp import TEST_FORM
from nfogen.linter.context.tiles.uses import TILE_FEATURES
from nfogen.linter.manual import rules_page
from nfogen.loader.features.registry import MODELS, is_by_rows
from nfogen.spec import descriptions
from nfogen.spec.constants import all_families
from nfogen.spec.features import FEATURE_NAMES, ITEM_FEATURES, VEHICLE_FEATURES, FeatureId, lists_layouts
from nfogen.spec.grammar import GRAMMARS
from nfogen.spec.languages import ISO_CODES, LANGUAGE_NAMES
from nfogen.spec.notations import NUMBERS
from nfogen.spec.operations import BUILT_IN_MESSAGES, MESSAGE_SEVERITIES
from nfogen.spec.prices import PRICE_GROUPS, PRICE_STEPS, PRICES
from nfogen.spec.rows import Feature, Kind, Property, Purchase, Variable
from nfogen.spec.sprites import BIT_DEPTHS, FONTS, REPLACEMENTS, SPRITE_FLAGS, ZOOM_LEVELS
from nfogen.spec.text import CODES, OLD_CODE_NAMES, OTHER_CODE_SIZES, PLURAL_RULES
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS, GLOBAL_VARIABLES, LOAD_BITS, LOAD_VARIABLES, TABLES
from nfogen.spec.versions import FIRST, Version
from nfogen.translating.starter import plural_forms_text

_GENERATED = "<!-- `make docs` writes this page from nfogen/spec/. Do not edit it. -->"
_PLURALS = {"Aircraft": "Aircraft", "Cargo": "Cargoes", "Industry": "Industries"}
_COMMAND_NOTES = """
- `compile` and `decode` can read and write [NFO](nfo.md) for every feature. If a feature has a page here, the comments
  in its NFO name its properties, variables and callbacks.
- `decode` writes NML where it can. It keeps the rest as a [`raw` block](decoding.md#raw-blocks), and says why.
  Of a station it writes the properties, but not the graphics. It writes each tile of a large house by itself.
- "As bytes" means that `diff` [cannot judge](info-and-diff.md#records-that-cannot-be-judged) records that differ.
- The general rules are those about names, ranges, strings, sprites and newer releases. The page of a
  [vehicle rule](rules.md) says if it also checks trains, ships or aircraft. The layout rules are
  `sprite-past-set`, `not-a-palette` and `box-outside-tile`."""
_HOW_TO_READ = """
- A *property* is a fixed fact about an item, such as its speed. It stands in the item's `property` block.
- A *layer* is a part of an item's picture. A *callback* is a question that the game asks while it runs. Both stand in
  the item's `graphics` block.
- A *variable* is something that a switch can read.
- The columns "Number" and "Stored as" are in hexadecimal. You need them only to read NFO."""
_CONSTANTS = """
A *constant* is a name for a number. Those that begin with the same words are a *family*. Where a page says "one of
`TILETYPE_*`", write one name from the family [TILETYPE](#tiletype).

In some families, the values are the numbers of bits. Write those inside `bitmask()`, as in
`bitmask(ROADTYPE_FLAG_CATENARY, ROADTYPE_FLAG_HIDDEN)`."""
_FUNCTIONS = """
An argument that is called `constant` must be known when the set compiles. So it cannot come from a setting or a
variable."""
_STRING_CODES = """
A *code* stands in curly brackets in a [language file](../language.md#language-files). Some codes change the look of the
text. Others print a value, as in `STR_SEATS :{ORANGE}{COMMA} seats`.

A value can be given in the source, as in `string(STR_SEATS, 40)`. A callback can also leave it in the registers from
0x100. Each register holds four bytes, and the codes take them in order."""
_CHOICES = """
## Plurals, genders and cases

| Write | Effect |
| --- | --- |
| `{COMMA} seat{P "" s}` | Picks a form by the number before it. It needs [`##plural`](languages.md#plural-rules) |
| `{P 0 seat seats}` | The same, by the value with this number. Values count from 0 |
| `{G=f}` | At the start of a string: gives it a gender from the `##gender` line |
| `{G le la} {STRING}` | Picks a form by the gender of the next string. It has one form for each gender |
| `{STRING.gen}` | Prints a string in a case from the `##case` line. The line `NAME.gen :text` has that form |
| `{1:STRING} {0:COMMA}` | Prints the values in another order |"""
_LANGUAGES = """
Each language file starts with the ID of its language, such as `##grflangid 0x02` for German.
[`nfogen translations --add`](../translations.md) writes that line for you. It takes the name or the code.

The last three columns are for the lines `##plural`, `##gender` and `##case`. They are as in OpenTTD 15."""
_IN_PURCHASE_LIST = {
    Purchase.NEVER: "no",
    Purchase.ALSO: "also",
    Purchase.ONLY: "only",
    Purchase.UNLESS_SEPARATE: "also, unless its `purchase_` twin is given",
}
_FAMILIES = all_families()
_FAMILY_OF = {name: prefix for prefix, family in _FAMILIES.items() for name in family}


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"\n{title}\n" if title else ""
    for row in (headings, ["---"] * len(headings), *rows):
        yield f"| {' | '.join(map(str, row))} |"


def start(title: str) -> str:
    return f"# {title}\n\n{_GENERATED}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def since(version: Version) -> str:
    return f" From OpenTTD {version}." if version > FIRST else ""


def family_title(prefix: str) -> str:
    return prefix.removesuffix("_") or "Single constants"


def family_anchor(prefix: str) -> str:
    return "#" + family_title(prefix).lower().replace(" ", "-")


def linked(text: str) -> str:
    """A row's text, in which each constant and each `FAMILY_*` leads to its table."""

    def link(match: re.Match[str]) -> str:
        name = match[1]
        if name.endswith("*"):
            prefix = max((each for each in _FAMILIES if name.startswith(each)), key=len)
            assert any(each.startswith(name[:-1]) for each in _FAMILIES[prefix]), f"no constant fits {name}"
            return f"[`{name}`](constants.md{family_anchor(prefix)})"
        return f"[`{name}`](constants.md{family_anchor(_FAMILY_OF[name])})" if name in _FAMILY_OF else match[0]

    return re.sub(r"`([A-Z][A-Z0-9_]*\*?)`", link, text)


def with_families(doc: str, *prefixes: str) -> str:
    """A row's text, and the families of its values that the text does not name."""
    unnamed = [f"{each}*" for each in dict.fromkeys(prefixes) if each and f"`{each}*`" not in doc]
    return f"{doc} See {listed(unnamed)}." if unnamed else doc


def property_row(of: Feature, row: Property) -> Sequence[str]:
    notation = of.notations.properties.get(row.name, NUMBERS)
    doc = linked(with_families(row.doc, row.value.names, notation.names, notation.bit_names))
    stored = f"{row.number:02X}, {row.wire.name.lower().replace('_', ' ')}" if row.number >= 0 else "Action 4"
    if row.mapped_as:
        return f"`{row.name}`", f"{doc} Only in [JGRPP](../jgrpp.md).", f"`{row.mapped_as.decode()}`"
    return f"`{row.name}`", doc + since(row.since) + ("" if row.in_game else " Only for `--target draft`."), stored


def callbacks(of: Feature) -> Iterator[str]:
    rows = (
        (
            f"`{row.name}`",
            (linked(descriptions.callback_gives(of, row)) + since(row.since)).strip(),
            _IN_PURCHASE_LIST[row.purchase],
            f"{row.number:02X}",
        )
        for row in of.callbacks
    )
    return table("## Callbacks", ("Callback", "Gives", f"In the {menu(of)}", "Number"), rows)


def menu(of: Feature) -> str:
    return "purchase list" if of.number in VEHICLE_FEATURES else "build menu"


def variables(title: str, rows: Iterable[Variable]) -> Iterator[str]:
    cells = (
        (
            f"`{row.name}{f'({row.argument})' if row.argument else ''}`",
            linked(with_families(row.doc, row.names, row.bit_names)) + since(row.since),
            f"{row.number:02X}",
        )
        for row in rows
    )
    return table(title, ("Variable", "Value", "Number"), cells)


def title(of: Feature) -> str:
    noun = of.noun.capitalize()
    return _PLURALS.get(noun, f"{noun}s")


def page_name(of: Feature) -> str:
    return f"reference/{FeatureId(of.number).name.lower()}.md"


def families_of(of: Feature) -> list[str]:
    """The prefixes of the families that a feature defines, and of those that its rows name."""
    meanings = [row.value for row in of.properties if row.in_game]
    notations = [*of.notations.properties.values(), *of.notations.results.values(), *of.notations.variables.values()]
    notations += [*of.notations.information.values(), of.notations.triggers]
    rows = (*of.variables, *(of.parent.variables if of.parent else ()), *notations)
    named = (*(each.names for each in meanings), *(each for row in rows for each in (row.names, row.bit_names)))
    single = (
        *(each.special for each in meanings),
        *(each for row in notations for each in (*row.constants, *row.flags)),
    )
    return sorted({*of.constants, *filter(None, named), *(_FAMILY_OF[name] for name in single if name)})


def bit_families() -> set[str]:
    """The prefixes of the families that some row takes as numbers of bits."""
    found = {row.bit_names for row in GLOBAL_VARIABLES}
    for of in ITEM_FEATURES.values():
        found |= {row.value.names for row in of.properties if row.value.kind is Kind.FLAGS}
        found |= {row.bit_names for row in (*of.variables, *of.notations.properties.values(), of.notations.triggers)}
    return found - {""}


def feature(of: Feature) -> Iterator[str]:
    yield start(title(of))
    yield f"\nWrite `item({of.name}, name) {{ ... }}` for {of.a_noun}.{since(of.since)}"
    if of.older_ids:
        yield f"IDs above {of.older_ids - 1} need OpenTTD {of.all_ids_since}."
    if of.has_default:
        yield "In `graphics`, the entry `default` gives the sprites."
    if of.has_default and of.by_cargo:
        yield "An entry with a cargo's label gives those for that cargo."
    yield "[How to read these tables](../reference.md#how-to-read-the-tables)."
    settable = (row for row in of.properties if row.name and row.value.kind is not Kind.ZERO)
    yield from table("## Properties", ("Property", "Meaning", "Stored as"), (property_row(of, row) for row in settable))
    layers = ((f"`{row.name}`", row.sprites or "any", linked(row.doc) + since(row.since)) for row in of.layers)
    if of.layers:
        yield from table("## Layers", ("Layer", "Sprites", "Content"), layers)
    if of.own_entries:
        entries = ((f"`{name}`", linked(doc)) for name, doc in of.own_entries.items())
        yield from table("## Other entries of `graphics`", ("Entry", "Meaning"), entries)
    if of.own_livery:
        yield f"\nThe entry `{of.own_livery}` is short for a `livery_override` of the item itself."
    if of.callbacks:
        yield from callbacks(of)
    yield from variables("## Variables", (*of.variables, *of.provided_variables))
    yield "\nA switch can also read the [variables of every switch](variables.md#variables-of-every-switch)."
    lacking = [row.name for row in of.variables if row.number not in of.purchase_variables]
    if of.unnamed_variables is not None and of.purchase_variables and lacking:
        yield f"\n## Variables that the {menu(of)} lacks\n\n{listed(lacking)}"
    if of.parent:
        yield from variables(f"## Variables of `PARENT`, the {of.parent.noun}", of.parent.variables)
    if prefixes := families_of(of):
        yield "\n## Constants\n"
        yield ", ".join(f"[{family_title(each)}](constants.md{family_anchor(each)})" for each in prefixes)


def number_text(value: int) -> str:
    return f"{value} (0x{value:X})" if value > 0x7F else str(value)


def constants() -> Iterator[str]:
    yield start("Constants")
    yield _CONSTANTS
    bits, users = bit_families(), {title(of): (page_name(of), families_of(of)) for of in ITEM_FEATURES.values()}
    prefixes = sorted(_FAMILIES, key=lambda prefix: (not prefix, prefix))
    yield "\n" + ", ".join(f"[{family_title(each)}]({family_anchor(each)})" for each in prefixes)
    yield "\nSome blocks have [names of their own](#names-for-one-kind-of-block)."
    for prefix in prefixes:
        yield f"\n## {family_title(prefix)}"
        if pages := [f"[{name.lower()}](../{page})" for name, (page, used) in users.items() if prefix in used]:
            yield f"\nUsed by {', '.join(pages)}."
        if prefix in bits:
            yield "\nWhere flags are wanted, write these inside `bitmask()`."
        rows = ((f"`{name}`", number_text(value)) for name, value in _FAMILIES[prefix].items())
        yield from table("", ("Constant", "Value"), rows)
    yield from block_names()


def block_names() -> Iterator[str]:
    yield "\n## Names for one kind of block"
    rows = (
        ("The feature of an `item` or a `switch`", listed(FEATURE_NAMES)),
        ("The zoom of `alternative_sprites`", listed(ZOOM_LEVELS)),
        ("The colour depth of `alternative_sprites`", listed(BIT_DEPTHS)),
        ("The flags of a sprite", listed(SPRITE_FLAGS)),
        ("The font of `font_glyph`", listed(FONTS)),
        ("The severity of `error`", listed(MESSAGE_SEVERITIES)),
        ("The game's own messages for `error`", listed(BUILT_IN_MESSAGES)),
        ("A result of a switch that gives no answer", "`CB_FAILED`"),
        ("The set's own GRF ID, below the `grf` block", "`GRFID`"),
    )
    yield from table("", ("For", "Names"), rows)
    replacements = (
        (f"`{name}`{since(row.since)}", row.sprites or "any", "yes" if row.takes_offset else "no", f"{row.number:02X}")
        for name, row in REPLACEMENTS.items()
    )
    yield from table("### Types of `replacenew`", ("Type", "Sprites", "Takes an offset", "Number"), replacements)
    yield "\n### Prices of `basecost`\n"
    yield f"Give a price a number from {PRICE_STEPS[0]} to {PRICE_STEPS[-1]}."
    yield "0 leaves it as it is, 1 doubles it, and -1 halves it. The name of a group sets all its prices."
    group_of = {number: f"`{group}`" for group, numbers in PRICE_GROUPS.items() for number in numbers}
    prices = ((f"`{name}`", number, group_of.get(number, "")) for name, number in PRICES.items())
    yield from table("", ("Price", "Value", "Group"), prices)


def functions() -> Iterator[str]:
    forms = [name + function.arguments for name, function in FUNCTIONS.items()]
    forms += [f'{each.function}("LABL")' for each in TABLES.values()]
    forms += [TEST_FORM, "string(NAME, ...)", "sound(file, volume)", "import_sound(GRF ID, number, volume)"]
    rows = (
        (f"`{form}`", linked(descriptions.FUNCTIONS[re.split(r"\W", form)[0]])) for form in sorted(forms, key=str.lower)
    )
    yield start("Functions")
    yield _FUNCTIONS
    yield from table("", ("Function", "Gives"), rows)


def global_variables() -> Iterator[str]:
    yield start("Variables of the game")
    yield "\nEach [feature](../reference.md) also has variables of its own."
    yield from variables("## Variables of every switch", GLOBAL_VARIABLES)
    yield "\n## Values at load time\n"
    yield "Use these in [code that runs while the GRF loads](../language.md#code-that-runs-while-the-grf-loads)."
    names = (*LOAD_VARIABLES, *LOAD_BITS, *GAME_SETTINGS, *FEATURE_BITS)
    rows = (
        (f"`{name}`", linked(descriptions.LOAD_VALUES[name]) + since(NEWER_VALUES.get(name, FIRST))) for name in names
    )
    yield from table("", ("Name", "Value"), rows)


def string_codes() -> Iterator[str]:
    yield start("String codes")
    yield _STRING_CODES
    rows = (
        (
            f"`{{{name}}}`",
            descriptions.STRING_CODES[name] + since(code.since),
            code.size or OTHER_CODE_SIZES.get(name, ""),
            "yes" if code.static else "",
        )
        for name, code in CODES.items()
    )
    yield from table("", ("Code", "Prints or does", "Bytes that it takes", "Takes a value from the source"), rows)
    yield _CHOICES
    old_names = ((f"`{{{old}}}`", f"`{{{new}}}`") for old, new in OLD_CODE_NAMES.items())
    yield from table("## Older names", ("Older name", "The same as"), old_names)


def languages() -> Iterator[str]:
    yield start("Languages")
    yield _LANGUAGES
    rows = (
        (
            f"`{name}`",
            f"`{ISO_CODES[number]}`",
            f"`0x{number:02X}`",
            GRAMMARS[number].plural,
            " ".join(GRAMMARS[number].genders),
            " ".join(GRAMMARS[number].cases),
        )
        for number, name in sorted(LANGUAGE_NAMES.items(), key=lambda each: each[1])
    )
    yield from table("", ("Name", "Code", "ID", "Plural rule", "Genders", "Cases"), rows)
    rules = ((rule, plural_forms_text(rule)) for rule in range(len(PLURAL_RULES)))
    yield from table("## Plural rules", ("`##plural`", "`{P ...}` takes"), rules)


def reference() -> Iterator[str]:
    yield start("Reference")
    yield "\nThese pages list every name that NML knows. [The language](language.md) shows how to use them."
    rows = (
        ("[Constants](reference/constants.md)", "Names for numbers, such as `TILETYPE_SNOW`, with their values"),
        ("[Functions](reference/functions.md)", "Such as `bitmask()` and `date()`"),
        ("[Variables of the game](reference/variables.md)", "Such as `current_year` and `climate`"),
        ("[String codes](reference/string-codes.md)", "Such as `{COMMA}` and `{ORANGE}`"),
        ("[Languages](reference/languages.md)", "The ID, plural rule, genders and cases of each"),
    )
    yield from table("## For every set", ("Page", "Lists"), rows)
    yield "\n## For each kind of item\n"
    yield from (f"- [{title(each)}]({page_name(each)})" for each in ITEM_FEATURES.values())
    yield f"\n## How to read the tables\n{_HOW_TO_READ}"


def commands_row(number: FeatureId) -> Sequence[str]:
    rows = ITEM_FEATURES.get(number)
    if rows is None:
        return f"`FEAT_{number.name}`", "no", "`raw`", "as bytes", "no", "named", "no"
    has_own_model = number in MODELS and not is_by_rows(number)
    further = " and vehicle" if number in VEHICLE_FEATURES else " and layout" if number in TILE_FEATURES else ""
    lint = "all rules" if has_own_model else f"general{further} rules"
    shown = (
        ("with their items",) * 2
        if number == FeatureId.BADGES
        else ("listed", "yes")
        if has_own_model
        else ("counted", "no")
    )
    decoded = "properties" if lists_layouts(rows) else "NML, by tile" if rows.sizes else "NML"
    return (
        f"[{title(rows)}]({page_name(rows)})",
        "yes",
        decoded,
        "yes" if number in MODELS else "as bytes",
        lint,
        *shown,
    )


def features() -> Iterator[str]:
    yield start("Features")
    yield "\nA *feature* is a kind of `item`. nfogen knows most about roads, trams, their vehicles and stops."
    without_items = (FeatureId.GLOBALVARS, FeatureId.SOUNDEFFECTS)
    numbers = dict.fromkeys(
        (*map(FeatureId, ITEM_FEATURES), *(each for each in FeatureId if each not in without_items))
    )
    headings = ("Feature", "`compile`", "`decode`", "`diff`", "`lint`", "`info`", "`preview`")
    yield from table("## What each command does", headings, map(commands_row, numbers))
    yield _COMMAND_NOTES


def pages() -> dict[str, str]:
    lines = {"reference.md": reference(), "features.md": features()}
    lines |= {
        "reference/constants.md": constants(),
        "reference/functions.md": functions(),
        "reference/variables.md": global_variables(),
        "reference/string-codes.md": string_codes(),
        "reference/languages.md": languages(),
    }
    lines |= {page_name(each): feature(each) for each in ITEM_FEATURES.values()}
    return {name: "\n".join(each) + "\n" for name, each in lines.items()} | {"rules.md": rules_page()}


if __name__ == "__main__":
    for name, text in pages().items():
        (Path(__file__).parent / name).write_bytes(text.encode())
