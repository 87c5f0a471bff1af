"""Each tile of a house is written as a house of one tile. What joins several tiles stays raw."""

from collections.abc import Mapping
from typing import Any

from nfogen.decompiler.analysis.entries import SEVERAL_TILES
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.spec.describe import describe
from nfogen.spec.features.houses import LAST_OF_ALL_YEARS, SIZE_BITS, SMALL_ORIGINALS, HouseProperty
from nfogen.spec.rows import Property, Wire

_ONE_TILE = 1


def field_text(row: Property, stored: Mapping[int, Any], names: Names) -> str | None:
    match row.number:
        case HouseProperty.SUBSTITUTE | HouseProperty.OVERRIDE if stored[row.number] not in SMALL_ORIGINALS:
            raise Inexpressible(SEVERAL_TILES)
        case HouseProperty.SHORT_YEARS if {HouseProperty.FIRST_YEAR, HouseProperty.LAST_YEAR} <= stored.keys():
            return ""
        case HouseProperty.FIRST_YEAR if HouseProperty.LAST_YEAR not in stored:
            raise Inexpressible(f"NML cannot set a part of `{row.name}` alone")
        case HouseProperty.FIRST_YEAR if _ends_with_minus_1(stored):
            return f"[{stored[row.number]}, -1]"
        case HouseProperty.FLAGS | HouseProperty.MORE_FLAGS:
            flags = _flags(row, stored)
            return describe(row._replace(wire=Wire.WORD), flags) if row.number == HouseProperty.FLAGS else ""
    return None


def _ends_with_minus_1(stored: Mapping[int, Any]) -> bool:
    """Whether the years were written so. The older property then has 0 for the last."""
    short, first = stored.get(HouseProperty.SHORT_YEARS), stored[HouseProperty.FIRST_YEAR]
    is_constant = isinstance(short, int) and isinstance(first, int)
    return is_constant and short in range(0x100) and stored[HouseProperty.LAST_YEAR] == LAST_OF_ALL_YEARS


def _flags(row: Property, stored: Mapping[int, Any]) -> int:
    low, high = stored.get(HouseProperty.FLAGS), stored.get(HouseProperty.MORE_FLAGS)
    if not (isinstance(low, int) and isinstance(high, int)):
        raise Inexpressible(f"NML cannot set `{row.name}` as the GRF does")
    if low & SIZE_BITS != _ONE_TILE:
        raise Inexpressible(SEVERAL_TILES)
    return low & ~SIZE_BITS | high << 8
