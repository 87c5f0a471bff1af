"""Comments for Action 0."""

import re
from collections.abc import Iterable
from typing import Any

from nfogen.grf.actions.properties import Properties, value_size
from nfogen.nfo.comments.lines import Lines, counted, excerpt, feature_name, item_name, spoken, table_entry
from nfogen.nfo.index import Survey
from nfogen.spec.constants import names_for
from nfogen.spec.dates import DAYS_TO_1920, from_days
from nfogen.spec.describe import describe
from nfogen.spec.features import FEATURES
from nfogen.spec.features.globalvars import BADGE_TABLE, BASE_COST, CARGO_TABLE, GLOBALS, ROAD_TABLE, TRAM_TABLE
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.prices import PRICES, UNCHANGED_PRICE
from nfogen.spec.rows import Feature, Kind, Property, Wire

_HEAD_SIZE = 4
_MAX_LIST_TEXT = 600  # Two bytes can name a long label.
_LABEL_WIRES = {Wire.LABEL: 0, Wire.LABEL_PAIR: 0, Wire.TEXT: 0, Wire.LABEL_LIST: 1}  # The bytes before the text.
_PRICE_NAMES = {number: name for name, number in PRICES.items()}
_VEHICLE = {row.name: row for row in ROAD_VEHICLES.properties}
_VEHICLE_TABLES = {"road_type": ROAD_TABLE, "tram_type": TRAM_TABLE, "default_cargo_type": CARGO_TABLE}
_TRAM_BIT = next(bit for bit, name in names_for("ROADVEH_FLAG_").items() if name == "ROADVEH_FLAG_TRAM")
_SHORT_INTRODUCTION = 0x00


def properties(action: Properties, lines: Lines) -> str:
    feature, survey = FEATURES.get(action.feature), lines.survey
    lines.take(lines.after_extended(_HEAD_SIZE))
    for number, values, _ in action.properties:
        assert feature is not None
        lead = 1  # The property's number goes with its first value.
        for item, value in enumerate(values, action.first):
            row = _row(feature, number, item, survey)
            size = value_size(row, lines.data, lines.at + lead)
            comment = f"{_name(feature, row, item, action.ids > 1)}: {_value(feature, row, value, survey)}"
            if row.wire in _LABEL_WIRES:
                lines.take_text(lead + _LABEL_WIRES[row.wire], size - _LABEL_WIRES[row.wire], comment)
            else:
                lines.take(lead + size, comment)
            lead = 0
        lines.take(lead, f"property {number:02X}, for no item")
    if action.unread:
        lines.take_rest(f"property {action.unread[0]:02X}, whose size nfogen does not know, and what follows it")
    if feature is GLOBALS:
        return f"global settings, {feature_name(action.feature)}"
    several = f"{counted(action.ids, feature.noun if feature else 'item')} from ID {action.first}"
    items = item_name(action.feature, action.first, survey) if action.ids == 1 else several
    return f"properties of {items}, {feature_name(action.feature)}"


def _row(feature: Feature, number: int, item: int, survey: Survey) -> Property:
    row = feature.property_at(number)
    assert row is not None
    if row is _VEHICLE["road_type"]:
        flags = survey.value(feature.number, item, _VEHICLE["misc_flags"].number)
        return _VEHICLE["tram_type"] if isinstance(flags, int) and flags >> _TRAM_BIT & 1 else row
    return row


def _name(feature: Feature, row: Property, item: int, one_of_several: bool) -> str:
    if row is BASE_COST:
        return f"{row.name} {_PRICE_NAMES.get(item, item)}"
    unnamed = not row.name or row.value.kind is Kind.ZERO
    name = re.split("[,;.]", row.doc.lower())[0] if unnamed else row.name
    name += "" if row.in_game else " (a draft's property, which the game refuses)"
    return f"{name}[{item}]" if feature is GLOBALS or one_of_several else name


def _value(feature: Feature, row: Property, value: Any, survey: Survey) -> str:
    kind = row.value.kind
    if kind is Kind.STRING:
        text = survey.text(None, value)
        return f"string 0x{value:04X}" + ("" if text is None else f" {excerpt(text)}")
    if kind in (Kind.LABEL_INDICES, Kind.INDICES):
        return _listed(
            table_entry(BADGE_TABLE if kind is Kind.LABEL_INDICES else CARGO_TABLE, each, survey) for each in value
        )
    if row.wire is Wire.NAME_MAP:
        return _listed(f"{number} {spoken(name)}" for number, name in value)
    if row.wire is Wire.SNOW_TABLE:
        return f"heights from {min(value)} to {max(value)}, for 12 months of 32 days"
    if row is BASE_COST:
        return str(value - UNCHANGED_PRICE)
    return (feature is ROAD_VEHICLES and _vehicle_value(row, value, survey)) or describe(row, value)


def _vehicle_value(row: Property, value: int, survey: Survey) -> str:
    if row.name in _VEHICLE_TABLES:
        return table_entry(_VEHICLE_TABLES[row.name], value, survey)
    if row.number in ROAD_VEHICLES.callback_flags:
        first = 8 * ROAD_VEHICLES.callback_flags.index(row.number)
        names = {callback.flag: callback.name for callback in reversed(ROAD_VEHICLES.callbacks)}
        return _listed(names.get(first + bit, f"bit {first + bit}") for bit in range(8) if value >> bit & 1)
    return f"date{from_days(DAYS_TO_1920 + value)}" if row.number == _SHORT_INTRODUCTION else ""


def _listed(items: Iterable[str]) -> str:
    text = ""
    for item in items:
        if len(text) > _MAX_LIST_TEXT:
            return f"[{text}...]"
        text += f"{item}, "
    return f"[{text.removesuffix(', ')}]"
