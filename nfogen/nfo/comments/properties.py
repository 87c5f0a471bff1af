"""Comments for Action 0."""

import re
from collections.abc import Iterable
from typing import Any

from nfogen.diagnostics.words import counted
from nfogen.grf.actions.properties import Properties, value_size
from nfogen.nfo.comments.lines import RecordLines, excerpt, feature_name, item_name, quoted_text, table_entry
from nfogen.nfo.index import GrfIndex
from nfogen.spec.dates import DAYS_TO_1920, from_days
from nfogen.spec.describe import describe, quoted
from nfogen.spec.features.globalvars import BASE_COST, GLOBALS
from nfogen.spec.prices import PRICES, UNCHANGED_PRICE
from nfogen.spec.rows import Feature, Kind, Property, Wire
from nfogen.spec.variables import CARGO

_HEAD_SIZE = 4
_MAX_LIST_TEXT = 600  # Two bytes can name a long label.
_LABEL_WIRES = {Wire.LABEL: 0, Wire.LABEL_PAIR: 0, Wire.TEXT: 0, Wire.LABEL_LIST: 1}  # The bytes before the text.
_PRICE_NAMES = {number: name for name, number in PRICES.items()}


def properties(action: Properties, lines: RecordLines) -> str:
    feature, grf = lines.grf.feature(action.feature), lines.grf
    lines.take(lines.after_extended(_HEAD_SIZE))
    for number, values, _ in action.properties:
        assert feature is not None
        lead = 1  # The property's number goes with its first value.
        for item, value in enumerate(values, action.first):
            row = _row(feature, number, item, grf)
            size = value_size(row, lines.data, lines.at + lead)
            comment = f"{_name(feature, row, item, action.ids > 1)}: {_value(feature, row, value, grf)}"
            if row.wire in _LABEL_WIRES:
                lines.take_text(lead + _LABEL_WIRES[row.wire], size - _LABEL_WIRES[row.wire], comment)
            else:
                lines.take(lead + size, comment)
            lead = 0
        lines.take(lead, f"property {number:02X}, for no item")
    if action.unread:
        lines.take_rest(f"property {action.unread[0]:02X}, whose size nfogen does not know, and what follows it")
    if action.feature == GLOBALS.number:
        return f"global settings, {feature_name(action.feature)}"
    several = f"{counted(action.ids, feature.noun if feature else 'item')} from ID {action.first}"
    items = item_name(action.feature, action.first, grf) if action.ids == 1 else several
    return f"properties of {items}, {feature_name(action.feature)}"


def _row(feature: Feature, number: int, item: int, grf: GrfIndex) -> Property:
    row = feature.property_for(number, lambda other: grf.value(feature.number, item, other))
    row = row or feature.property_at(number)
    assert row is not None
    return row


def _name(feature: Feature, row: Property, item: int, one_of_several: bool) -> str:
    if row is BASE_COST:
        return f"{row.name} {_PRICE_NAMES.get(item, item)}"
    if row.mapped_as:
        name = f"{row.name or quoted(row.mapped_as)} of JGRPP"
        return f"{name}[{item}]" if one_of_several else name
    unnamed = not row.name or row.value.kind is Kind.ZERO
    name = re.split("[,;.]", row.doc.lower())[0] if unnamed else row.name
    name += f" & 0x{row.value.bits:X}" if row.value.bits else ""
    name += "" if row.in_game else " (a draft's property, which the game refuses)"
    return f"{name}[{item}]" if feature.number == GLOBALS.number or one_of_several else name


def _value(feature: Feature, row: Property, value: Any, grf: GrfIndex) -> str:
    kind = row.value.kind
    if row.mapped_as and isinstance(value, bytes):
        return counted(len(value), "byte") + (", which is the wrong length" if row.name else "")
    if kind is Kind.STRING:
        text = grf.text(None, value)
        return f"string 0x{value:04X}" + ("" if text is None else f" {excerpt(text)}")
    if kind in (Kind.LABEL_INDICES, Kind.INDICES):
        return _listed(table_entry(row.value.table, each, grf) for each in value)
    if kind is Kind.CARGO_AMOUNTS:
        return _listed(f"[{table_entry(CARGO, cargo, grf)}, {amount}]" for cargo, amount in value)
    if kind in (Kind.TILE_LAYOUTS, Kind.PLATFORM_LAYOUTS):
        whole = describe(row, value)
        return whole if len(whole) <= _MAX_LIST_TEXT else f"{whole[:_MAX_LIST_TEXT]}..."
    if kind is Kind.NUMBERS:
        return _listed(map(str, value))
    if row.wire is Wire.NAME_MAP:
        return _listed(f"{number} {quoted_text(name)}" for number, name in value)
    if row.wire is Wire.SNOW_TABLE:
        return f"heights from {min(value)} to {max(value)}, for 12 months of 32 days"
    if row.value.bits:
        return str(value << row.value.shift)
    if row is BASE_COST:
        return str(value - UNCHANGED_PRICE)
    if row.value.table:
        return table_entry(row.value.table, value, grf)
    if row.number in feature.callback_flags:
        return _callback_flags(feature, row, value)
    return f"date{from_days(DAYS_TO_1920 + value)}" if kind is Kind.SHORT_DATE else describe(row, value)


def _callback_flags(feature: Feature, row: Property, value: int) -> str:
    first = 8 * feature.callback_flags.index(row.number)
    names = {callback.flag: callback.name for callback in reversed(feature.callbacks)}
    bits = (first + bit for bit in range(value.bit_length()) if value >> bit & 1)
    return _listed(names.get(bit, f"bit {bit}") for bit in bits)


def _listed(items: Iterable[str]) -> str:
    text = ""
    for item in items:
        if len(text) > _MAX_LIST_TEXT:
            return f"[{text}...]"
        text += f"{item}, "
    return f"[{text.removesuffix(', ')}]"
