"""Stored values as an author writes them. Each text of `describe` compiles back to the same value."""

import re
from collections.abc import Sequence

from nfogen.spec import text as codes
from nfogen.spec.constants import names_for
from nfogen.spec.dates import MAX_YEAR, from_days
from nfogen.spec.jgrpp import TEST_FUNCTION, FeatureTest
from nfogen.spec.rows import ANIMATION_FRAMES, FULL_LENGTH, WIRE_SIZES, Kind, Property
from nfogen.spec.units import RAW_UNIT, UNITS, displayed_speed, speed_steps, speed_text, to_steps

_CODE_NAMES = {code.text: f"{{{name}}}" for name, code in codes.CODES.items()}
_SPECIAL = re.compile("\ue09a[\udc00-\udcff]|[\0-\x1f\x7f-\xa0\xa9{\\\\\u2028\u2029\udc00-\udcff\ue000-\ue0ff\ufeff]")
_USUAL_UNITS = {"power": " hp", "weight": " ton", "": ""}


def quoted(label: bytes) -> str:
    """A label or GRF ID as a string literal."""
    plain = (chr(byte) if 0x20 <= byte < 0x7B and byte not in b'"\\' else f"\\{byte:02X}" for byte in label)
    return f'"{"".join(plain)}"'


def feature_test_text(test: FeatureTest) -> str:
    """A feature test as the call that makes it, without the versions that go without saying."""
    plain = FeatureTest(test.name)
    versions = (test.lowest, test.highest) if test.highest != plain.highest else () if test == plain else (test.lowest,)
    return f"{TEST_FUNCTION}({', '.join((quoted(test.name), *map(str, versions)))})"


def language_text(text: str) -> str:
    """A decoded GRF string as one line of a language file."""
    return _SPECIAL.sub(lambda match: _CODE_NAMES.get(match[0]) or "".join(map(_escape, match[0])), text)


def _escape(character: str) -> str:
    number = ord(character)
    if character == "\\":
        return "\\\\"
    return f"\\{number & 0xFF:02X}" if number >> 8 == codes.BYTE_BASE >> 8 else f"\\U{number:04X}"


def describe(row: Property, stored: object) -> str:
    """A property's stored value as NML.

    Strings and badges come back as their numbers, since only the GRF knows what they stand for.
    """
    if isinstance(stored, bytes):
        return quoted(stored)
    if isinstance(stored, Sequence):
        return f"{len(stored)} layouts" if row.value.kind is Kind.SPRITE_LAYOUTS else _entry_text(tuple(stored))
    assert isinstance(stored, int)
    value, bits = row.value, 8 * WIRE_SIZES.get(row.wire, 2)
    stored = (1 << bits) - 1 - stored if value.is_shortfall else stored
    if value.signed and stored >> bits - 1:
        return f"{stored - (1 << bits)} {RAW_UNIT}"
    if value.is_never_negative and stored >> bits - 1:
        return f"0x{stored:X} {RAW_UNIT}"
    if value.kind is Kind.SPEED:
        return _speed(stored * value.coarser_by, value.steps_per_kmh)
    if value.kind is Kind.DATE and from_days(stored)[0] <= MAX_YEAR:
        return f"date{from_days(stored)}"
    if value.kind is Kind.BYTE_PAIR:
        return f"[{stored & 0xFF}, {stored >> 8}]"
    if value.kind is Kind.PACKED:
        entries = _unpacked(row, stored)
        is_allowed = all(entries[part.entry] in part.allowed for part in value.packed)
        is_allowed &= not stored >> max(part.shift + part.mask.bit_length() for part in value.packed)
        scaled = tuple(each / value.steps_per_base[0] for each in entries) if value.steps_per_base[0] > 1 else entries
        return _entry_text(scaled) if is_allowed else f"0x{stored:X} {RAW_UNIT}"
    if value.kind is Kind.ANIMATION:
        status, frames = names_for("ANIMATION_").get(stored >> 8), (stored & 0xFF) + 1
        return f"[{status}, {frames}]" if status and frames in ANIMATION_FRAMES else f"0x{stored:04X} {RAW_UNIT}"
    if value.kind in (Kind.FLAGS, Kind.CARGO_BITS):
        names = names_for(value.names) if value.kind is Kind.FLAGS and value.names else {}
        written = (bit + value.first_bit for bit in range(bits) if stored >> bit & 1)
        return f"bitmask({', '.join(names.get(bit, str(bit)) for bit in written)})"
    if value.kind is Kind.SHORTENING:
        return str(FULL_LENGTH - stored)
    if value.kind is Kind.STRING:
        return f"0x{stored:04X}"
    if value.steps_per_base != (1, 1):
        exact = stored * value.steps_per_base[1] / value.steps_per_base[0]
        rounded = (round(exact, digits) for digits in range(6))
        shortest = next((each for each in rounded if to_steps(each, value.steps_per_base, None) == stored), None)
        if shortest is None or "e" in (figure := f"{shortest:.15g}"):
            return f"{stored} {RAW_UNIT}" if stored < 1 << 31 else f"0x{stored:X} {RAW_UNIT}"
        return figure + _USUAL_UNITS[value.quantity]
    return names_for(value.names).get(stored, str(stored)) if value.names else str(stored)


def _entry_text(entry: object) -> str:
    if type(entry) is tuple:
        return f"[{', '.join(map(_entry_text, entry))}]"
    return quoted(entry) if isinstance(entry, bytes) else str(entry)


def _unpacked(row: Property, stored: int) -> tuple[int, ...]:
    """The list behind a packed value. Where two entries can set a bit, the later one gets it."""
    entries: dict[int, int] = {}
    for part in reversed(row.value.packed):
        entries[part.entry] = entries.get(part.entry, part.minus) + (stored >> part.shift & part.mask)
        stored &= ~(part.mask << part.shift)
    return tuple(value for _, value in sorted(entries.items()))


def displayed(row: Property, stored: object) -> str:
    """A property's stored value for a reader: as `describe` gives it, but a speed as the game displays it."""
    if row.value.kind is Kind.SPEED and isinstance(stored, int) and stored:
        return speed_text(stored * row.value.coarser_by, row.value.steps_per_kmh)
    return describe(row, stored)


def _speed(steps: int, steps_per_kmh: float) -> str:
    if not steps:
        return "0"
    figures = ((displayed_speed(steps, steps_per_kmh, UNITS[name]), name) for name in ("km/h", "mph"))
    exact = [(figure, name) for figure, name in figures if speed_steps(figure, steps_per_kmh, UNITS[name]) == steps]
    round_ones = [(figure, name) for figure, name in exact if figure % 5 == 0]
    figure, name = next(iter(round_ones + exact), (steps, RAW_UNIT))
    return f"{figure} {name}"
