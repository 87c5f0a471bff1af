"""`property` blocks: their rows, their checks and their records."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from nfogen.compiler.context import Context, Item, Plan
from nfogen.compiler.expressions.functions import BYTE
from nfogen.compiler.expressions.values import Node, String, Value
from nfogen.compiler.jgrpp import refuse_other_addition
from nfogen.compiler.lower.conversion import NUMBER_SIZES, Conversion, Prepared, rows_by_name
from nfogen.compiler.lower.features import ItemCode, item_code
from nfogen.compiler.lower.loadtime import LoadCode, PendingRecord
from nfogen.compiler.output import Link, Mark, Record, Slot
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.grf.actions import Action, Opaque, build_action
from nfogen.grf.actions.properties import Properties, PropertyTable, PropertyValues, Stored
from nfogen.grf.actions.texts import Strings
from nfogen.grf.fields import new_tuple
from nfogen.spec import units
from nfogen.spec.features import ITEM_FEATURES, ITEM_STRINGS
from nfogen.spec.jgrpp import CAN_MAP_PROPERTIES
from nfogen.spec.rows import Feature, Kind, Property, Wire
from nfogen.spec.versions import FIRST
from nfogen.syntax import ast

_MAX_PROPERTIES = 0xFF
# Python 3.11 is slow to find an enum's member.
_TILE_LAYOUTS, _LABEL, _NOT_IN_RECORD = Kind.TILE_LAYOUTS, Wire.LABEL, Wire.NONE


class _PropertyToWrite(NamedTuple):
    row: Property
    values: Sequence[Prepared]  # For each of the item's IDs.
    at: int


def add_properties(
    context: Context, feature: Feature, first: int, values: Mapping[int, Sequence[Stored]], at: int
) -> None:
    """Add a record of constants, with one value of each property for each ID from `first`."""
    properties = tuple(PropertyValues(number, tuple(each)) for number, each in values.items())
    context.out.add(Record(Properties(feature.number, first, len(properties[0].values), properties), at))


def prepare_properties(context: Context, statement: ast.Properties, item: Item) -> Plan:
    prepared: list[_PropertyToWrite] = []
    code = item_code(context, item)
    for field in statement.fields:
        try:
            prepared += _prepare_field(context, item, code, field)
        except SourceError as error:
            context.problems.add(error)
    mapped = [each for each in prepared if each.row.mapped_as]
    can_map = context.symbols.jgrpp.answer(CAN_MAP_PROPERTIES, statement.at) if mapped else 0
    _check_first(context, item, [each for each in prepared if not each.row.mapped_as])

    def plan() -> None:
        in_record = [each for each in prepared if each.row.wire is not _NOT_IN_RECORD and not each.row.mapped_as]
        _add_records(context, item, in_record, statement.at)
        if not isinstance(can_map, int):  # OpenTTD would disable the GRF for these.
            with context.out.conditional():
                LoadCode(context.out, statement.at).jump_unless(can_map, end := Mark(statement.at))
                _add_records(context, item, mapped, statement.at)
                context.out.add(end)
        for row, values, at in prepared:
            if row.wire is _NOT_IN_RECORD and isinstance(value := values[0], String):
                own_id = _string_id(item, row)
                for language, text in context.languages.texts(value).items():
                    action = Strings(item.feature.number, language, own_id is not None, own_id or item.id, (text,))
                    context.out.add(Record(action, at))

    return plan


def _prepare_field(
    context: Context, item: Item, code: ItemCode, field: ast.Field | ast.NestedField
) -> list[_PropertyToWrite]:
    if isinstance(field, ast.NestedField):
        raise SourceError("a property's value has no braces", field.at, "A list is written as `[a, b]`.")
    rows = _rows(context, item.feature, field.key)
    if own_values := code.stored_values(rows, field.value):
        return [_PropertyToWrite(row, [each], field.at) for row, each in zip(rows, own_values, strict=True)]
    written = [] if rows[0].value.kind is _TILE_LAYOUTS else context.resolver.value(field.value)
    if type(written) is float and written >= 0 and not field.unit and all(map(_is_unscaled, rows)):
        written = units.to_steps(written, (1, 1), None)  # Sets have `length: 4.75`.
    if type(code) is not ItemCode or not isinstance(written, (int, float)):
        return _converted(context, item, code, field, code.row_values(rows, written, field.value.at))
    # Items share most of their numbers, so each is converted once.
    key = item.feature.number, rows[0].name, written, type(written), field.unit, type(field.value)
    if key in context.converted_numbers:
        return [new_tuple(_PropertyToWrite, (row, values, field.at)) for row, values in context.converted_numbers[key]]
    messages = len(context.problems.found)
    prepared = _converted(context, item, code, field, code.row_values(rows, written, field.value.at))
    if len(context.problems.found) == messages and all(_means_the_same_anywhere(item.feature, row) for row in rows):
        context.converted_numbers[key] = [(each.row, each.values) for each in prepared]
    return prepared


def _is_unscaled(row: Property) -> bool:
    return row.value.steps_per_base == (1, 1) and row.value.kind is not Kind.SPEED


def _means_the_same_anywhere(feature: Feature, row: Property) -> bool:
    """Whether setting a row asks nothing of the target, and is not counted."""
    return row.since <= feature.since and not (row.newer_values or row.mapped_as or row.value.kind is Kind.LABEL)


def _converted(
    context: Context, item: Item, code: ItemCode, field: ast.Field, parts: list[tuple[Property, Value]]
) -> list[_PropertyToWrite]:
    prepared = []
    for row, part in parts:
        value = Conversion(context, item.feature, row, field).of(part)
        if isinstance(value, String) and _string_id(item, row) is not None:
            prepared.append(_PropertyToWrite(row._replace(wire=Wire.NONE), [value], field.at))
        elif value is not None:
            if row.since > item.feature.since:
                context.target.require(row.since, f"`{row.name}`", field.at, "its `property` block")
            _check_newer_values(context, row, value, field.value.at)
            own = context.symbols.jgrpp.numbered(item.feature.number, row, field.at) if row.mapped_as else row
            values = code.tile_numbers(row, value, field.value.at) if isinstance(value, (int, Node)) else None
            prepared.append(_PropertyToWrite(own, values or [value] * item.ids, field.at))
    return prepared


def _string_id(item: Item, row: Property) -> int | None:
    """The ID of the string that sets a property in the releases that lack it, if the item's ID is low enough."""
    blocks = (block for block, target in ITEM_STRINGS.items() if target == (item.feature.number, row.number))
    return next((block << 8 | item.id for block in blocks if row.since > FIRST and item.id in BYTE), None)


def _add_records(context: Context, item: Item, prepared: list[_PropertyToWrite], at: int) -> None:
    for start in range(0, len(prepared), _MAX_PROPERTIES):
        _add_record(context, item, prepared[start : start + _MAX_PROPERTIES], at)


def _check_newer_values(context: Context, row: Property, value: Prepared, at: int) -> None:
    for newer in row.newer_values:
        if isinstance(value, int) and value & newer.mask == newer.bits:
            context.target.require(newer.since, newer.what, at, "the item")


def _check_first(context: Context, item: Item, prepared: list[_PropertyToWrite]) -> None:
    first = next((each for each in prepared if each.row.comes_first), None)
    if first and (key := (item.feature.number, item.id)) not in context.started_items:
        context.started_items.add(key)
        if first is not prepared[0]:
            message = f"the game ignores `{prepared[0].row.name}`, and all else that stands before `{first.row.name}`"
            if item.feature.refuses_early_properties and prepared[0].row.wire is not Wire.NONE:
                message = (
                    f"the game disables the GRF, because `{prepared[0].row.name}` stands before `{first.row.name}`"
                )
            context.problems.warn(message, prepared[0].at, f"Make `{first.row.name}` the first property.")


def _add_record(context: Context, item: Item, prepared: list[_PropertyToWrite], at: int) -> None:
    with PendingRecord(context.out, at) as pending:

        def field(row: Property, value: Prepared) -> Stored | Slot:
            if isinstance(value, String):
                value = context.strings.id_of(value, item.feature.number, for_callback=False)
            return value if isinstance(value, (bytes, tuple)) else pending.field(value, NUMBER_SIZES[row.wire])

        fields = [(row, tuple(map(field, repeat(row), values))) for row, values, _ in prepared]
        own = PropertyTable(tuple((item.feature.number, row) for row, _ in fields if row.mapped_as))

        def make(link: Link) -> Action:
            values = [
                new_tuple(PropertyValues, (row.number, tuple(map(stored, repeat(row), by_id, repeat(link))), 0))
                for row, by_id in fields
            ]
            action = Properties(item.feature.number, item.id, item.ids, tuple(values))
            return Opaque(build_action(action, own)) if own.mapped else action

        pending.add(make, parts={("property", index): each.at for index, each in enumerate(prepared)})


def stored(row: Property, field: Stored | Slot, link: Link) -> Stored:
    if not isinstance(field, (int, Slot)):
        return field
    return link(field).to_bytes(4, "little") if row.wire is _LABEL else link(field)


def _rows(context: Context, feature: Feature, key: ast.Expr) -> list[Property]:
    named = rows_by_name(feature.number)
    if isinstance(key, ast.Number):
        numbered = (row for row in feature.properties if row.number == key.value and row.value.kind is not Kind.ZERO)
        name = next((row.name for row in numbered if row.name and not row.mapped_as), str(key.value))
    elif isinstance(key, ast.Name):
        name = key.name
    else:
        raise SourceError("expected the name of a property", key.at, "Write `name: value;`.")
    rows = named.get(name)
    if not rows:
        refuse_other_addition(key, "property")
        owners = [each.a_noun for each in ITEM_FEATURES.values() if name in rows_by_name(each.number)]
        otherwise = f"It belongs to {' or '.join(owners)}." if owners else "The manual lists the properties."
        hint = did_you_mean(name, [known for known in named if named[known][0].in_game], otherwise)
        raise SourceError(f"{feature.a_noun} has no property `{name}`", key.at, hint)
    if rows[0].mapped_as and context.target.rules.document:
        context.target.refuse(f"`{name}`", key.at)
    if not rows[0].in_game and not context.target.rules.draft_properties:
        hint = "The game disables a GRF that sets it. Remove it; only `--target draft` takes it."
        raise SourceError(f"`{name}` is only in an early draft of {feature.noun}s", key.at, hint)
    return rows
