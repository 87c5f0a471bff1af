"""Action 0 of items as `property` blocks, and Action 4 as their names."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nfogen.decompiler.analysis.callback_flags import FlagByte
from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import Patched, field_value, patches_in
from nfogen.decompiler.emit.blocks import INDENT, Statement, aligned, block, commented, indented, raw_statement, wrapped
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.features.registry import FIELD_WRITERS
from nfogen.decompiler.emit.statements.tile_layouts import tile_layout_lines
from nfogen.decompiler.expressions.constants import name_for
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.printer import hexadecimal
from nfogen.decompiler.expressions.quantities import computed_text, shared_text
from nfogen.grf.actions import build_action
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.grf.actions.texts import Strings
from nfogen.grf.actions.tile_lists import TileLayout
from nfogen.grf.text import decode_text
from nfogen.loader.strings import Text, item_properties
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.describe import describe, quoted
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.notations import NUMBERS, Notation
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.rows import WIRE_SIZES, Feature, Kind, Property, Wire
from nfogen.spec.variables import CARGO

_NOT_A_SORT = "`sort` cannot move a vehicle in the purchase list in this way"
_FIELD_START = re.compile(rf"({INDENT}\w+:) +")


def item_head(context: EmitContext, feature: int, item: int) -> str:
    if item >= ITEM_FEATURES[feature].ids:
        raise Inexpressible("the item's ID is past the feature's last")
    name = context.names.items[feature, item]
    title = context.item_titles[name]
    return commented(f"item({ITEM_FEATURES[feature].name}, {name}, {item})", title)


def empty_items(context: EmitContext, statements: Sequence[Statement]) -> list[str]:
    """An `item` for each name that the source uses, but that none of these statements defines."""
    written = {head for statement in statements for head in statement.within}
    heads = (item_head(context, *key) for key in context.items_named)
    return [line for head in heads if head not in written for line in block(head, [])]


def emit_properties(context: EmitContext, step: FlowStep) -> list[Statement]:
    action = step.action
    feature = context.feature(action.feature)
    if action.unread:
        raise Inexpressible(f"nfogen does not know property 0x{action.unread[0]:02X}, and so cannot read past it")
    given = [(each.number, each.values) for each in action.properties]
    if action.ids > 1 and given == [(feature.disable_property, (feature.disable_value,) * action.ids)]:
        line = f"disable_item({feature.name}, {action.first}, {action.first + action.ids - 1});"
        return [Statement(step.entry, step.guard, [line])]
    statements: list[Statement] = []
    for index, item in enumerate(range(action.first, action.first + action.ids)):
        values = [(number, values[index]) for number, values in given]
        statements += _PropertyFields(context, step, feature, item).statements(values)
    return statements


def raw_property(context: EmitContext, step: FlowStep, item: int, given: PropertyValues, why: str) -> Statement:
    """A raw record that sets one property of one item, for this step's feature."""
    action = Properties(step.action.feature, item, 1, (given,))
    record = step.record._replace(data=build_action(action, context.header.properties), action=action)
    return raw_statement(step, [record], why)


def emit_item_names(context: EmitContext, steps: Sequence[FlowStep]) -> list[Statement]:
    """Items' names as `property` blocks, from neighbouring records that give the languages one by one."""
    names: dict[tuple[int, int], Text] = {}
    records: Counter[tuple[int, int]] = Counter()
    field = "name"
    for step in steps:
        action = step.action
        named = list(_named_items(context, action))
        if step.patch or not all(row and row.name for row, _ in named):
            raise Inexpressible("NML cannot give a name to this kind of item in this way")
        for (row, key), data in zip(named, action.texts, strict=True):
            field = row.name if row else field
            names.setdefault(key, {})[action.language] = decode_text(data)
            records[key] += 1
    if any(records[key] < context.strings.name_records[key] and not _is_as_compiled(names[key]) for key in names):
        raise Inexpressible("the item's name is put together from several places")
    return [
        Statement(
            steps[0].entry,
            steps[0].guard,
            block("property", [f"{field}: {context.texts.own(text, f'{context.names.items[key]}_{field}')};"]),
            (item_head(context, *key),),
        )
        for key, text in names.items()
    ]


def _named_items(context: EmitContext, action: Strings) -> Iterator[tuple[Property | None, tuple[int, int]]]:
    """For each text, the property that it sets, and the item's feature and ID."""
    if action.generic:
        return ((row, (feature, item)) for row, feature, item, _ in item_properties(action))
    row = next((row for row in context.feature(action.feature).properties if row.value.kind is Kind.NAME), None)
    return ((row, (action.feature, item)) for item in range(action.first, action.first + len(action.texts)))


def _is_as_compiled(text: Text) -> bool:
    """Whether a compiler writes just these translations. That matters where they replace those of other records."""
    return DEFAULT_LANGUAGE in text and list(text.values()).count(text[DEFAULT_LANGUAGE]) == 1


def with_name(properties: Statement, name: Statement) -> Statement:
    """A `property` block, with the field of the one that gives its item's name put first."""
    return joined(properties._replace(lines=name.lines), properties)


def joined(first: Statement, second: Statement) -> Statement:
    """One `property` block with the fields of two."""
    lines = [*first.lines[1:-1], *second.lines[1:-1]]
    starts = [_FIELD_START.match(line) for line in lines]
    width = max(len(start[1]) for start in starts if start)
    even = [
        f"{start[1]:{width}} {line[start.end() :]}" if start else line
        for line, start in zip(lines, starts, strict=True)
    ]
    return first._replace(lines=[first.lines[0], *even, first.lines[-1]])


def emit_order(context: EmitContext, steps: Sequence[FlowStep]) -> list[Statement]:
    """Sort properties as `sort`.

    `sort` puts its last item before its first, and then each of the others before its successor.
    """
    feature = ITEM_FEATURES[steps[0].action.feature]
    statements, items, goal = [], list[int](), None
    for step in steps:
        item, successor = step.action.first, step.action.properties[0].values[0]
        if step.patch or (items and successor != items[0]):
            raise Inexpressible(_NOT_A_SORT)
        goal = goal if items else successor
        items.insert(0, item)
        if item == goal:
            listed = wrapped([context.item_name(feature.number, each) or str(each) for each in items])
            statements.append(Statement(step.entry, step.guard, [f"sort({feature.name}, [", *indented(listed), "]);"]))
            items = []
    if items:
        raise Inexpressible(_NOT_A_SORT)
    return statements


class _PropertyFields:
    """Writes the fields of one item's `property` block."""

    def __init__(self, context: EmitContext, step: FlowStep, feature: Feature, item: int) -> None:
        self._context = context
        self._step = step
        self._feature = feature
        self._item = item
        self._ahead: list[str] = []

    def statements(self, values: list[tuple[int, Any]]) -> Iterator[Statement]:
        """A `property` block. A property that NML cannot say parts it, and alone stays raw."""
        stored, fields = dict(values), list[tuple[str, str]]()
        # The fields that clear a property must come before a value for it.
        for number, value in sorted(values, key=lambda given: self._row(given[0]).value.kind is Kind.ZERO):
            row = self._row(number)
            try:
                fields += self._fields(row, value, stored)
            except Inexpressible as error:
                if patches_in((value,)) or row.mapped_as:
                    raise
                yield from self._block(fields)
                yield raw_property(self._context, self._step, self._item, PropertyValues(number, (value,)), error.why)
                fields = []
        yield from self._block(fields)

    def _block(self, fields: list[tuple[str, str]]) -> Iterator[Statement]:
        if fields:
            lines = block("property", [line for field in aligned(fields) for line in field.split("\n")])
            head = item_head(self._context, self._feature.number, self._item)
            yield Statement(self._step.entry, self._step.guard, lines, (head,), self._ahead)
            self._ahead = []

    def _fields(self, row: Property, value: Any, stored: Mapping[int, Any]) -> list[tuple[str, str]]:
        """The field for a property, or none if something else in the source sets it."""
        feature = self._feature
        if row.number in feature.callback_flags:
            byte = FlagByte(feature.number, self._item, row.number)
            if not self._context.callback_flags.is_left_to_graphics(byte, self._step):
                raise Inexpressible(self._context.callback_flags.why_raw(byte))
            return []
        write = FIELD_WRITERS.get(feature.number)
        if write and (own := write(row, stored, self._context.names)) is not None:
            return [(row.name, own)] if own else []
        if row.value.kind is Kind.SHORT_DATE and isinstance(value, int):
            row, value = next(each for each in feature.properties if each.value.kind is Kind.DATE), value + DAYS_TO_1920
        if not row.name or not row.in_game or (row.value.kind is Kind.ZERO and value != 0):
            raise Inexpressible(f"NML has no name for property 0x{row.number:02X} of {feature.a_noun}")
        if row.is_ignored(value):
            raise Inexpressible(f"JGRPP ignores this value of `{row.name}`")
        row = self._alias(row, value)
        namesakes = [each for each in feature.properties if each.name == row.name and each.number in stored]
        text = row.value.kind is not Kind.ZERO and self._joined(row, value, namesakes, stored)
        return [(row.name, text)] if text else []

    def _row(self, number: int) -> Property:
        bits = self._context.item_bits.get((self._feature.number, self._item), {})
        if (row := self._feature.property_for(number, bits.get)) is None:
            raise Inexpressible(f"nfogen does not know property 0x{number:02X}")
        return row

    def _alias(self, row: Property, value: Any) -> Property:
        """Of the names for one property, that whose family of constants has the value."""
        for other in self._feature.properties if isinstance(value, int) else ():
            is_same = (other.number, other.only_if) == (row.number, row.only_if)
            if is_same and name_for(value, Notation(names=self._notation(other).names)):
                return other
        return row

    def _notation(self, row: Property) -> Notation:
        return self._feature.notations.properties.get(row.name, NUMBERS)

    def _joined(self, row: Property, value: Any, namesakes: list[Property], stored: Mapping[int, Any]) -> str | None:
        """The text of a field, or None if another row gives it.

        Some names are written to two rows, of which one stands for both.
        """
        if row.value.saturates and any(each.value.coarser_by > 1 or each.value.only_above for each in namesakes):
            return None
        if row.value.bits:
            return self._shared_number(row, stored) if row is namesakes[0] else None
        if row.value.for_several and not patches_in((value,)) and len(value) == 1:
            raise Inexpressible(f"NML writes one `{row.name}` as another property")
        if row.value.element is None or len(elements := [r for r in namesakes if r.value.element is not None]) == 1:
            if row.value.element:
                raise Inexpressible(f"NML cannot set the second part of `{row.name}` alone")
            return self._text(row, value)
        return None if row.value.element else f"[{', '.join(self._text(r, stored[r.number]) for r in elements)}]"

    def _shared_number(self, row: Property, stored: Mapping[int, Any]) -> str:
        """The number whose bits several rows store."""
        rows = [each for each in self._feature.properties if each.name == row.name]
        parts = tuple(stored.get(each.number, each.initial) for each in rows)
        if None in parts:
            raise Inexpressible(f"NML cannot set a part of `{row.name}` alone")
        if patches_in(parts):
            return shared_text(self._context.printer, rows, [field_value(each, 1) for each in parts])
        shares = [(each.value.bits, part << each.value.shift) for each, part in zip(rows, parts, strict=True)]
        whole = sum(share for _, share in shares)
        if (row.value.names and whole not in row.value.values) or any(share & ~bits for bits, share in shares):
            raise Inexpressible(f"NML has no such value for `{row.name}`")
        return describe(rows[0], whole)

    def _text(self, row: Property, value: Any) -> str:
        context, kind = self._context, row.value.kind
        if (
            isinstance(value, Patched)
            and row.wire in WIRE_SIZES
            and kind not in (Kind.STRING, Kind.PACKED)
            and row.value.coarser_by == 1
        ):
            return computed_text(context.printer, row, field_value(value, WIRE_SIZES[row.wire]))
        if patches_in((value,)):
            raise Inexpressible(f"NML cannot compute `{row.name}` as the GRF does")
        if kind is Kind.STRING:
            return self._string(row, value)
        if kind is Kind.TILE_LAYOUTS:
            return _listed([self._tile_layout(row, each) for each in value])
        if row.wire is Wire.LABEL_LIST:
            return _listed([quoted(label) for label in value])
        if kind is Kind.LABEL_INDICES:
            return _listed([_required(context.names.quoted_entry(row.value.table, index)) for index in value])
        if kind is Kind.INDICES:
            return _listed([context.names.table_entry(row.value.table, index) or str(index) for index in value])
        if kind is Kind.CARGO_AMOUNTS:
            return _listed([f"[{context.names.table_entry(CARGO, cargo) or cargo}, {n}]" for cargo, n in value])
        if kind is Kind.NUMBERS:
            return _listed([name_for(number, self._notation(row)) or str(number) for number in value])
        if kind is Kind.CARGO_BITS:
            cargoes = (context.names.table_entry(CARGO, bit) or str(bit) for bit in range(32) if value >> bit & 1)
            return f"bitmask({', '.join(cargoes)})"
        return self._named(row, value) or describe(row, value)

    def _tile_layout(self, row: Property, layout: TileLayout) -> str:
        """The name of a block, which is written ahead of its first user."""
        context, key = self._context, (row.value.tiles, layout)
        if key not in context.tile_layouts:
            name = context.names.unique(f"{context.names.items[self._feature.number, self._item]}_plan")
            self._ahead += tile_layout_lines(context, name, layout, row.value.tiles)
            context.tile_layouts[key] = name
        return context.tile_layouts[key]

    def _string(self, row: Property, number: int) -> str:
        strings = self._context.strings
        if number not in strings.texts:
            return hexadecimal(number)
        name = f"{self._context.names.items[self._feature.number, self._item]}_{row.name}"
        return self._context.texts.shared(strings.texts[number], name, by_text=strings.is_shared(number))

    def _named(self, row: Property, value: int) -> str | None:
        meaning, context = row.value, self._context
        if meaning.special and CONSTANTS[meaning.special] == value:
            return meaning.special
        if isinstance(value, int) and (name := name_for(value, self._notation(row))):
            return name
        if meaning.table:
            return context.names.table_entry(meaning.table, value)
        if meaning.kind is Kind.SOUND:
            return context.sounds.call(value) or names_for("SOUND_").get(value)
        return context.item_name(self._feature.number, value) if meaning.kind is Kind.ITEM else None


def _required(text: str | None) -> str:
    if text is None:
        raise Inexpressible("a list has an entry that its translation table lacks")
    return text


def _listed(words: list[str]) -> str:
    lines = wrapped(words) if words else [""]
    return f"[{lines[0]}]" if len(lines) == 1 else "\n".join(["[", *indented(lines), "]"])
