"""What can be written at a cursor in a source."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from nfogen.compiler.declare import TABLE_KINDS
from nfogen.compiler.expressions.resolve import TABLE_FUNCTIONS
from nfogen.compiler.layouts import PART_FIELDS
from nfogen.compiler.lower.header import GRF_FIELDS, SETTING_FIELDS
from nfogen.compiler.names.meanings import NameKind
from nfogen.server.answers import descriptions
from nfogen.server.answers import suggestions as offer
from nfogen.server.answers.cursor import GRAPHICS, SWITCHES, Cursor
from nfogen.server.answers.suggestions import Icon, Suggestion, Suggestions
from nfogen.server.model.index import OpenBracket
from nfogen.server.model.paths import SOURCE_ENDINGS
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.notations import GROUND_SPRITES, PALETTES_OR_DEFAULT, Notation
from nfogen.spec.operations import BUILT_IN_MESSAGES, MESSAGE_SEVERITIES
from nfogen.spec.originals import CLIMATES, original_labels
from nfogen.spec.prices import PRICE_GROUPS, PRICES
from nfogen.spec.rows import Answer, Feature, Kind, Property
from nfogen.spec.sprites import BIT_DEPTHS, FONTS, REPLACEMENTS, SPRITE_FLAGS, ZOOM_LEVELS
from nfogen.spec.variables import CARGO, TABLES
from nfogen.syntax.lexer import KEYWORDS, TOKEN_TYPES

MAX_SUGGESTIONS = 500
IMAGE_ENDINGS = (".png", ".pcx", ".bmp", ".gif")
SPRITE_BLOCKS = tuple(word for word, kind in TOKEN_TYPES.items() if kind == "SPRITE_BLOCK")
_IN_ITEM = ("property", *GRAPHICS, "if", "else", "while")
_NO_STATEMENTS = ("property", *GRAPHICS, "return", "var", "recolour_sprite")
_STATEMENTS = sorted(word for word in KEYWORDS if word not in _NO_STATEMENTS and TOKEN_TYPES[word] != "UNIT")
_DIRECTIVES = ("include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "error", "pragma")
_TAKE_A_FEATURE = ("item", *SWITCHES, "disable_item", "sort")
_NUMBERS = (NameKind.CONSTANT, NameKind.SETTING, NameKind.PARAMETER)
_IN_LAYOUTS = {"sprite": GROUND_SPRITES, "palette": PALETTES_OR_DEFAULT, "recolour_mode": Notation(names="RECOLOUR_")}


class Completion(NamedTuple):
    """The suggestions, best first. They replace `prefix`. With `is_partial`, a longer prefix may bring others."""

    prefix: str
    suggestions: list[Suggestion]
    is_partial: bool = False


def matching(prefix: str, suggestions: Iterable[Suggestion]) -> Completion:
    """Those with the letters of the prefix in their order, as editors filter them. Closer matches come first."""
    wanted = prefix.lower()
    letters = re.compile("".join(f"[^{re.escape(each)}]*+{re.escape(each)}" for each in wanted))
    found: dict[str, Suggestion] = {}
    for each in suggestions:
        if each.name not in found and letters.match(each.name.lower()):
            found[each.name] = each
    ranked = sorted(
        found.values(), key=lambda each: (not each.name.lower().startswith(wanted), wanted not in each.name.lower())
    )
    return Completion(prefix, ranked[:MAX_SUGGESTIONS], len(ranked) > MAX_SUGGESTIONS)


def complete(cursor: Cursor) -> Completion:
    place, completer = cursor.place, _Completer(cursor)
    if place.in_comment or place.directive == "define NAME":
        return Completion("", [])
    if place.in_string:
        return matching(re.split(r"[/\\]", place.prefix)[-1], completer.in_string())
    if place.prefix[:1].isdigit():
        return Completion("", [])
    found = matching(place.prefix, completer.suggestions())
    if completer.takes_any_value and place.prefix and not _has_start(found):
        found = matching(place.prefix, [*found.suggestions, *completer.other_values()])
    return found._replace(is_partial=found.is_partial or completer.takes_any_value)


def _has_start(found: Completion) -> bool:
    return any(each.name.startswith(found.prefix) for each in found.suggestions[:20])


class _Completer:
    """Yields what fits a place. The thousands of other constants are offered only if nothing of that is being typed."""

    def __init__(self, cursor: Cursor) -> None:
        self.takes_any_value = False
        self._cursor = cursor
        self._place = cursor.place
        self._index = cursor.index

    def suggestions(self) -> Suggestions:
        place = self._place
        if place.directive == "":
            yield from offer.words(_DIRECTIVES)
            return
        if place.directive in (None, "define"):
            yield from self._in_code()
        yield from offer.words(place.macro_arguments, Icon.Variable)
        yield from offer.declared(self._index, NameKind.MACRO)

    def other_values(self) -> Suggestions:
        yield from offer.declared(self._index, NameKind.ITEM, NameKind.LABEL, NameKind.BLOCK)
        yield from offer.built_ins()

    def in_string(self) -> Suggestions:
        place, index = self._place, self._index
        own = os.path.dirname(self._cursor.path)
        call = place.brackets[-1].name if place.brackets else ""
        table = TABLE_FUNCTIONS.get(call.removesuffix("_available")) or TABLE_KINDS.get(place.block)
        if place.directive == "include":
            yield from offer.files([own, *index.include_folders], place.prefix, (*SOURCE_ENDINGS, ".h", ".inc"))
        elif call == "sound":
            yield from offer.files(index.folders or [own], place.prefix, (".wav",))
        elif table or call in ("accept_cargo", "produce_cargo"):
            yield from self._any_labels(table or CARGO)
        elif rows := self._property_rows():
            for feature, row in rows:
                own_table = next((kind for kind, each in TABLES.items() if each.feature == feature.number), "")
                if row.value.kind in (Kind.LABEL, Kind.LABELS, Kind.LABEL_INDICES) and (row.value.table or own_table):
                    yield from self._any_labels(row.value.table or own_table)
        elif self._cursor.around(*SPRITE_BLOCKS, "template") or place.directive == "define" or "const" in place.words:
            yield from offer.files(index.folders or [own], place.prefix, IMAGE_ENDINGS)

    def _any_labels(self, table: str) -> Suggestions:
        yield from offer.labels(self._index, table)
        for climate in range(len(CLIMATES)):
            yield from offer.words(
                (each.decode() for each in original_labels(TABLES[table].feature, climate)), Icon.Constant
            )

    def _in_code(self) -> Suggestions:
        place = self._place
        if place.brackets and (special := self._argument(place.brackets[-1])) is not None:
            yield from special
        elif place.brackets and self._cursor.around(*SPRITE_BLOCKS, "template"):
            yield from offer.words(SPRITE_FLAGS if place.brackets[-1].name == "[" else (), Icon.Constant)
            yield from self._values()
        elif place.key is not None:
            yield from self._after_key(place.key)
        elif place.words[-1:] in [("const",), ("template",), ("spritegroup",), ("spritelayout",), ("tilelayout",)]:
            return
        elif not place.words or place.words[-1] == ".." or place.block in (*SPRITE_BLOCKS, "template"):
            yield from self._keys()
        else:
            yield from self._values()

    def _argument(self, bracket: OpenBracket) -> Iterable[Suggestion] | None:
        """What one argument of a statement or function takes, if that is no plain value."""
        index, features = self._index, self._cursor.features
        match bracket.name, len(bracket.arguments) - 1:
            case "string", 0:
                return offer.declared(index, NameKind.STRING)
            case name, 0 if name in _TAKE_A_FEATURE:
                return (Suggestion(each.name, Icon.Constant, each.noun) for each in ITEM_FEATURES.values())
            case "switch", 1:
                return offer.words(("SELF", "PARENT") if any(each.has_parent for each in features) else ("SELF",))
            case "random_switch", 1:
                return offer.words(name for each in features for name in each.random_scopes)
            case "random_switch", 3:
                triggers = (offer.of_notation(each.notations.triggers) for each in features)
                return [*offer.functions(["bitmask"]), *(each for group in triggers for each in group)]
            case ("switch" | "random_switch", 2) | ("spriteset" | "produce", 0):
                return ()
            case ("item", 1) | ("livery_override", 0):
                return offer.declared(index, NameKind.ITEM)
            case "alternative_sprites", 0:
                return offer.declared(index, NameKind.BLOCK, NameKind.REPLACEMENT, keywords=SPRITE_BLOCKS)
            case "spriteset" | "alternative_sprites", 1 | 2 as position:
                return offer.words(ZOOM_LEVELS if position == 1 else BIT_DEPTHS, Icon.Constant)
            case "replacenew" | "font_glyph" as name, 0:
                return offer.words(REPLACEMENTS if name == "replacenew" else FONTS, Icon.Constant)
            case "error", 0:
                return offer.words(MESSAGE_SEVERITIES, Icon.Constant)
            case "error", 1:
                return [*offer.string_calls(index), *offer.words(BUILT_IN_MESSAGES, Icon.Constant)]
            case "snowline", 0:
                return offer.words(("linear", "equal"))
            case "town_names", 0:
                return offer.declared(index, NameKind.TOWN_NAMES)
        return None

    def _keys(self) -> Suggestions:
        """The start of a statement, or of a line of a block."""
        place, index, features = self._place, self._index, self._cursor.features
        names = [each.name for each in place.blocks]
        if place.block == "property":
            yield from (each for feature in features for each in offer.properties(feature))
        elif place.block in GRAPHICS:
            yield from (each for feature in features for each in offer.entries(feature))
            yield from offer.labels(index, CARGO) if any(each.by_cargo for each in features) else ()
            yield from offer.blocks_for(index, features) if any(each.has_default for each in features) else ()
        elif place.block in SWITCHES:
            yield from offer.words(("default", "return") if place.block == "switch" else ("dependent", "independent"))
            for name in re.findall(r"\w+", "".join(place.blocks[-1].arguments[3:][-1:])):
                yield from self._values_of(name)
            yield from self._results()
        elif place.block in (*SPRITE_BLOCKS, "template"):
            yield from offer.declared(index, NameKind.TEMPLATE)
            yield from offer.words(["recolour_sprite"])
        elif place.block in TABLE_KINDS:
            yield from self._any_labels(TABLE_KINDS[place.block])
        elif place.block == "spritegroup":
            yield from offer.words((name for each in features for name in each.views), Icon.Property)
        elif (fields := self._fixed_keys(names)) is not None:
            yield from offer.words(fields, Icon.Property)
        elif "item" in names:
            yield from offer.words(_IN_ITEM)
        elif place.block in ("", "if", "else", "while") and place.directive is None:
            yield from offer.words(_STATEMENTS)
            yield from offer.declared(index, NameKind.PARAMETER)
        else:
            yield from self._values()

    def _fixed_keys(self, blocks: list[str]) -> Iterable[str] | None:
        match blocks:
            case [*_, "grf"]:
                return (*GRF_FIELDS, "param")
            case [*_, "param"]:
                return ()
            case [*_, "param", _]:
                return SETTING_FIELDS
            case [*_, "spritelayout"]:
                return PART_FIELDS
            case [*_, part] if part in PART_FIELDS:
                return PART_FIELDS[part]
            case [*_, "basecost"]:
                return (*PRICES, *PRICE_GROUPS)
            case [*_, "town_names"]:
                return ("styles",)
            case [*_, "town_names", _]:
                return ("text", "town_names")
        return None

    def _after_key(self, key: str) -> Suggestions:
        place, index, features = self._place, self._index, self._cursor.features
        if place.block == "property":
            yield from self._property_value()
        elif place.block in GRAPHICS:
            for feature in features:
                yield from offer.of_notation(feature.notations.results.get(key, Notation()))
                for row in (row for row in feature.callbacks if row.name == key):
                    yield from offer.named_in(descriptions.callback_text(feature, row))
                    yield from offer.string_calls(index) if row.answer is Answer.TEXT else ()
            yield from self._results()
        elif place.block in SWITCHES:
            is_other = key in ("dependent", "independent")
            yield from (
                offer.declared(index, NameKind.BLOCK, keywords=["random_switch"]) if is_other else self._results()
            )
        elif place.block in (*SPRITE_BLOCKS, "template"):
            yield from offer.declared(index, NameKind.TEMPLATE)
        elif place.block == "spritegroup":
            yield from offer.declared(index, NameKind.BLOCK, keywords=["spriteset"])
        elif place.block in PART_FIELDS:
            if key in ("sprite", "palette"):
                yield from offer.declared(index, NameKind.SPRITE_LABEL) if place.brackets else ()
                yield from offer.declared(index, NameKind.BLOCK, keywords=["spriteset"])
            yield from offer.of_notation(_IN_LAYOUTS.get(key, Notation()))
            yield from self._values()
        elif place.block == "tilelayout":
            yield from (*offer.declared(index, NameKind.ITEM), *offer.words(["clear"]), *self._values())
        elif key == "type":
            yield from offer.words(("int", "bool"))
        elif (key in ("name", "desc", "url", "styles") or place.block == "names") and not place.brackets:
            yield from (*offer.string_calls(index), *offer.functions(["string"]))
        else:
            yield from self._values()

    def _property_rows(self) -> list[tuple[Feature, Property]]:
        features = self._cursor.features if self._place.block == "property" else ()
        return [(each, row) for each in features for row in each.properties if row.name == self._place.key]

    def _property_value(self) -> Suggestions:
        place, index = self._place, self._index
        follows_value = not place.brackets and re.search(r"[\w)]\Z", place.words[-1])
        for feature, row in self._property_rows():
            if follows_value:
                yield from offer.words(descriptions.units_of(row), Icon.Unit)
                continue
            yield from offer.of_property(feature, row)
            if table := CARGO if row.value.kind is Kind.CARGO_BITS else row.value.table:
                yield from offer.labels(index, table)
            if row.value.kind in (Kind.STRING, Kind.NAME):
                yield from offer.string_calls(index)
            elif row.value.kind in (Kind.ITEM, Kind.COPY):
                yield from offer.declared(index, NameKind.ITEM)
            elif row.value.kind is Kind.TILE_LAYOUTS:
                yield from offer.declared(index, NameKind.TILE_LAYOUT)
        if not follows_value:
            yield from self._values()

    def _results(self) -> Suggestions:
        yield from self._compared()
        yield from offer.blocks_for(self._index, self._cursor.features) if not self._place.brackets else ()
        yield from offer.words(["CB_FAILED"] if "return" in self._place.words else ["return", "CB_FAILED"])
        yield from self._values()

    def _values(self) -> Suggestions:
        cursor = self._cursor
        self.takes_any_value = True
        yield from self._compared()
        yield from offer.words(cursor.arguments, Icon.Variable)
        if cursor.around(*SWITCHES, *GRAPHICS, "spritelayout", "produce") or self._place.directive:
            yield from (each for feature in cursor.features for each in offer.variables(feature, cursor.reads_parent))
        yield from offer.declared(self._index, *_NUMBERS)
        yield from offer.functions()

    def _compared(self) -> Suggestions:
        """The constants for `variable == ...` and for `hasbit(variable, ...)`."""
        match self._place.words[-2:]:
            case (name, "==" | "!=" | ","):
                yield from self._values_of(name)

    def _values_of(self, variable: str) -> Suggestions:
        for feature in self._cursor.features:
            if row := descriptions.variables_of(feature, self._cursor.reads_parent).get(variable):
                yield from offer.of_variable(feature, row)
                yield from offer.labels(self._index, row.table) if row.table else ()
