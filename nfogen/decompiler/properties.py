"""Action 0 of items as `property` blocks, and Action 4 as their names."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nfogen.decompiler.analysis.flow import Step
from nfogen.decompiler.analysis.records import Patched, field_value, patches_in
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.expressions.expr import Unliftable
from nfogen.decompiler.expressions.printer import hexadecimal
from nfogen.decompiler.expressions.quantities import computed_text
from nfogen.decompiler.statement import Statement, aligned, block, indented
from nfogen.decompiler.tables import wrapped
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.describe import describe, quoted
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import WIRE_SIZES, Feature, Kind, Property, Wire

_TABLE_OF = {"road_type": "roadtype", "tram_type": "tramtype", "default_cargo_type": "cargo"}
_SPECIAL_VALUES = {
    "default_cargo_type": "DEFAULT_CARGO_FIRST_REFITTABLE",
    "model_life": "VEHICLE_NEVER_EXPIRES",
    "sprite_id": "SPRITE_ID_NEW_ROADVEH",
    "climates_available": "ALL_CLIMATES",
}


def item_head(scene: Scene, feature: int, item: int) -> str:
    if item >= ITEM_FEATURES[feature].ids:
        raise Unliftable
    name = scene.names.items[feature, item]
    title = scene.item_titles[name]
    return f"item({ITEM_FEATURES[feature].name}, {name}, {item})" + f"  // {title}" * bool(title)


def lift_properties(scene: Scene, step: Step) -> list[Statement]:
    action = step.action
    if action.feature not in ITEM_FEATURES or action.unread:
        raise Unliftable
    feature = ITEM_FEATURES[action.feature]
    if action.ids > 1 and [each[:2] for each in action.properties] == [(feature.disable_property, (0,) * action.ids)]:
        line = f"disable_item({feature.name}, {action.first}, {action.first + action.ids - 1});"
        return [Statement(step.entry, step.guard, [line])]
    statements = []
    for index, item in enumerate(range(action.first, action.first + action.ids)):
        values = [(number, values[index]) for number, values, _ in action.properties]
        if fields := list(_Fields(scene, feature, item).of(values)):
            lines = block("property", [line for field in aligned(fields) for line in field.split("\n")])
            statements.append(Statement(step.entry, step.guard, lines, (item_head(scene, feature.number, item),)))
    return statements


def lift_item_names(scene: Scene, steps: Sequence[Step]) -> list[Statement]:
    """From neighbouring records, which give the languages one by one."""
    names: dict[tuple[int, int], Text] = {}
    for step in steps:
        action = step.action
        rows = ITEM_FEATURES[action.feature].properties if action.feature in ITEM_FEATURES else ()
        if step.patch or not any(row.value.kind is Kind.NAME for row in rows):
            raise Unliftable
        for item, data in enumerate(action.texts, action.first):
            names.setdefault((action.feature, item), {})[action.language] = decode_text(data)
    return [
        Statement(
            steps[0].entry,
            steps[0].guard,
            block("property", [f"name: {scene.texts.own(text, f'{scene.names.items[key]}_name')};"]),
            (item_head(scene, *key),),
        )
        for key, text in names.items()
    ]


def with_name(properties: Statement, name: Statement) -> Statement:
    """A `property` block, with the field of the one that gives its item's name put first."""
    width = len(properties.lines[1]) - len(properties.lines[1].partition(":")[2].lstrip())
    key, _, value = name.lines[1].partition(": ")
    return properties._replace(lines=[properties.lines[0], f"{key + ':':{width}}{value}", *properties.lines[1:]])


def lift_order(scene: Scene, steps: Sequence[Step]) -> list[Statement]:
    """`sort` puts its last vehicle before its first, and then each of the others before its successor."""
    feature = ITEM_FEATURES[steps[0].action.feature]
    statements, items, goal = [], list[int](), None
    for step in steps:
        item, successor = step.action.first, step.action.properties[0].values[0]
        if step.patch or (items and successor != items[0]):
            raise Unliftable
        goal = goal if items else successor
        items.insert(0, item)
        if item == goal:
            listed = wrapped([scene.names.items[feature.number, each] for each in items])
            statements.append(Statement(step.entry, step.guard, [f"sort({feature.name}, [", *indented(listed), "]);"]))
            items = []
    if items:
        raise Unliftable
    return statements


class _Fields:
    def __init__(self, scene: Scene, feature: Feature, item: int) -> None:
        self._scene = scene
        self._feature = feature
        self._item = item

    def of(self, values: list[tuple[int, Any]]) -> Iterator[tuple[str, str]]:
        stored = dict(values)
        for number, value in values:
            row = self._row(number)
            namesakes = [each for each in self._feature.properties if each.name == row.name and each.number in stored]
            if number in self._feature.callback_flags:
                continue  # `graphics` sets them.
            if not row.name or not row.in_game or (row.value.kind is Kind.ZERO and value != 0):
                raise Unliftable
            if row.value.kind is not Kind.ZERO and (text := self._joined(row, value, namesakes, stored)):
                yield row.name, text

    def _row(self, number: int) -> Property:
        rows = [row for row in self._feature.properties if row.number == number]
        return rows[-1] if rows[-1].name == "tram_type" and self._item in self._scene.trams else rows[0]

    def _joined(self, row: Property, value: Any, namesakes: list[Property], stored: Mapping[int, Any]) -> str | None:
        """Some names are written to two rows, of which one stands for both."""
        if row.value.saturates and any(each.value.coarser_by > 1 for each in namesakes):
            return None
        if row.value.element is None or len(elements := [r for r in namesakes if r.value.element is not None]) == 1:
            if row.value.element:
                raise Unliftable
            return self._text(row, value)
        return None if row.value.element else f"[{', '.join(self._text(r, stored[r.number]) for r in elements)}]"

    def _text(self, row: Property, value: Any) -> str:
        scene, kind = self._scene, row.value.kind
        if (
            isinstance(value, Patched)
            and row.wire in WIRE_SIZES
            and kind is not Kind.STRING
            and row.value.coarser_by == 1
        ):
            return computed_text(scene.wording, row, field_value(value, WIRE_SIZES[row.wire]))
        if patches_in((value,)):
            raise Unliftable
        if kind is Kind.STRING:
            return self._string(row, value)
        if row.wire is Wire.LABEL_LIST:
            return _listed([quoted(label) for label in value])
        if kind is Kind.LABEL_INDICES:
            return _listed([_required(scene.names.quoted_entry("badge", index)) for index in value])
        if kind is Kind.INDICES:
            return _listed([scene.names.table_entry("cargo", index) or str(index) for index in value])
        return self._named(row, value) or describe(row, value)

    def _string(self, row: Property, number: int) -> str:
        strings = self._scene.strings
        if number not in strings.texts:
            return hexadecimal(number)
        name = f"{self._scene.names.items[self._feature.number, self._item]}_{row.name}"
        return self._scene.texts.shared(strings.texts[number], name, by_text=strings.is_shared(number))

    def _named(self, row: Property, value: int) -> str | None:
        if row.name in _SPECIAL_VALUES and CONSTANTS[_SPECIAL_VALUES[row.name]] == value:
            return _SPECIAL_VALUES[row.name]
        if row.name in _TABLE_OF:
            return self._scene.names.table_entry(_TABLE_OF[row.name], value)
        if row.name == "sound_effect":
            return self._scene.sounds.call(value) or names_for("SOUND_").get(value)
        return self._scene.names.items.get((self._feature.number, value)) if row.name == "variant_group" else None


def _required(text: str | None) -> str:
    if text is None:
        raise Unliftable
    return text


def _listed(words: list[str]) -> str:
    lines = wrapped(words) if words else [""]
    return f"[{lines[0]}]" if len(lines) == 1 else "\n".join(["[", *indented(lines), "]"])
