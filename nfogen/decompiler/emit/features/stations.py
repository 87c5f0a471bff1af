"""The properties of a station that a compiler would change on the way."""

from collections.abc import Mapping
from typing import Any

from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.spec.features.stations import CUSTOM_FOUNDATIONS, EXTENDED_FOUNDATIONS, OLDER_TILE_TYPES, StationProperty
from nfogen.spec.rows import Kind, Property


def field_text(row: Property, stored: Mapping[int, Any], names: Names) -> str | None:
    if row.value.kind is Kind.SPRITE_LAYOUTS:
        raise Inexpressible("nfogen does not write a station's `sprite_layouts`")
    if _is_changed(row.number, stored[row.number]):
        raise Inexpressible(f"NML has no such value for `{row.name}`")
    return None


def _is_changed(number: int, value: Any) -> bool:
    match number:
        case StationProperty.FLAGS if isinstance(value, int):
            return bool(value >> EXTENDED_FOUNDATIONS & ~value >> CUSTOM_FOUNDATIONS & 1)
        case StationProperty.TILE_FLAGS:
            return len(value) <= OLDER_TILE_TYPES
        case StationProperty.PLATFORMS:
            return not value or any(tile % 2 for layout in value for platform in layout for tile in platform)
    return False
