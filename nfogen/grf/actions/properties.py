"""Action 0: properties."""

from functools import cache, lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from construct import (
    Bytes,
    Const,
    ExprAdapter,
    FocusedSeq,
    GreedyBytes,
    If,
    Int24ul,
    Prefixed,
    PrefixedArray,
    RepeatUntil,
    Sequence,
    this,
)

from nfogen.grf.actions.layouts import LISTED_LAYOUT
from nfogen.grf.actions.tile_lists import PlatformLayouts, SimpleSpriteLayouts, TileLayouts
from nfogen.grf.fields import Byte, Dword, ExtendedByte, Id, RecordLayout, Text, Word, read, write
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import WIRE_SIZES, Feature, Property, Wire

Stored = int | bytes | tuple[int, ...] | tuple[bytes, ...] | tuple[tuple[Any, ...], ...]


class PropertyValues(NamedTuple):
    """One property's value for each ID. `offset` is where its number stood in the record that was read."""

    number: int
    values: tuple[Stored, ...]
    offset: int = 0


class Properties(NamedTuple):
    """Properties for a run of IDs.

    Values have no lengths, so reading stops at a property that has no row: `unread` starts with its number.
    """

    feature: int
    first: int
    ids: int
    properties: tuple[PropertyValues, ...]
    unread: bytes = b""
    wide_first: bool = False  # Write the first ID as a word, so that Action 6 can patch it.


class _Header(NamedTuple):
    feature: int
    properties: int
    ids: int
    first: int


def _tuple(field: object) -> object:
    return ExprAdapter(field, lambda items, _: tuple(items), lambda items, _: items)


_NAME_MAP = ExprAdapter(
    RepeatUntil(lambda pair, *_: not pair[0], Sequence("number" / Byte, If(this.number, Text))),
    lambda pairs, _: tuple(map(tuple, pairs[:-1])),
    lambda pairs, _: [*pairs, (0, None)],
)
_WORD_TABLE = ExprAdapter(
    Sequence("rows" / Byte, "columns" / Byte, Word[this.columns][this.rows]),
    lambda parts, _: tuple(map(tuple, parts[2])),
    lambda rows, _: [len(rows), len(rows[0]) if rows else 0, rows],
)
_FIELDS = {
    Wire.BYTE: Byte,
    Wire.WORD: Word,
    Wire.THREE_BYTES: Int24ul,
    Wire.DWORD: Dword,
    Wire.EXTENDED_BYTE: ExtendedByte,
    Wire.LABEL: Id,
    Wire.LABEL_PAIR: _tuple(Id[2]),
    Wire.LABEL_LIST: _tuple(PrefixedArray(Byte, Id)),
    Wire.BYTE_LIST: _tuple(PrefixedArray(Byte, Byte)),
    Wire.LONG_BYTE_LIST: _tuple(PrefixedArray(ExtendedByte, Byte)),
    Wire.WORD_LIST: _tuple(PrefixedArray(Word, Word)),
    Wire.WORD_TABLE: _WORD_TABLE,
    Wire.BYTE_PAIRS: _tuple(PrefixedArray(Byte, _tuple(Byte[2]))),
    Wire.TILE_LAYOUTS: TileLayouts(is_rotated=False),
    Wire.ROTATED_TILE_LAYOUTS: TileLayouts(is_rotated=True),
    Wire.PLATFORM_LAYOUTS: PlatformLayouts(),
    Wire.SPRITE_LAYOUTS: _tuple(PrefixedArray(ExtendedByte, LISTED_LAYOUT)),
    Wire.SIMPLE_SPRITE_LAYOUTS: SimpleSpriteLayouts(),
    Wire.TEXT: Text,
    Wire.NAME_MAP: _NAME_MAP,
    Wire.EIGHT_BYTES: _tuple(Byte[8]),
    Wire.SNOW_TABLE: Bytes(12 * 32),
}


class PropertyTable(NamedTuple):
    """What the property numbers of one GRF mean: the rows of `spec/`, and any that the GRF maps for itself."""

    mapped: tuple[tuple[int, Property], ...] = ()  # Each with its feature's number.

    def row(self, feature: int, number: int) -> Property | None:
        for owner, row in self.mapped:
            if (owner, row.number) == (feature, number):
                return row
        return _standard_rows(feature).get(number)

    def feature(self, number: int) -> Feature:
        """A feature's rows as this GRF sees them. Raises `KeyError` for a feature without rows."""
        feature = FEATURES[number]
        own = {row.number: row for owner, row in self.mapped if owner == number}
        if not own:
            return feature
        return feature._replace(properties=(*own.values(), *(r for r in feature.properties if r.number not in own)))


STANDARD_PROPERTIES = PropertyTable()


@cache
def _standard_rows(feature: int) -> dict[int, Property]:
    rows = FEATURES[feature].properties if feature in FEATURES else ()
    return {row.number: row for row in reversed(rows) if row.wire is not Wire.NONE}


def _field(table: PropertyTable, feature: int, number: int) -> Any:
    row = table.row(feature, number)
    return _field_of(row) if row else None


def _field_of(row: Property) -> Any:
    return _mapped_field(WIRE_SIZES.get(row.wire), row.value.entries) if row.mapped_as else _FIELDS[row.wire]


@cache
def _mapped_field(size: int | None, entries: int) -> Any:
    """A value of JGRPP, which follows its length. It is read as bytes if it has the wrong length, or no row."""

    def decode(data: bytes, _: object) -> Stored:
        if len(data) == size:
            return int.from_bytes(data, "little")
        return tuple(data) if entries and len(data) == entries else data

    def encode(value: Any, _: object) -> bytes:
        return value.to_bytes(size or 0, "little") if isinstance(value, int) else bytes(value)

    return ExprAdapter(Prefixed(ExtendedByte, GreedyBytes), decode, encode)


_HEAD = (Const(b"\x00"), "feature" / Byte, "properties" / Byte, "ids" / Byte)
_HEADER = RecordLayout(_Header, *_HEAD, "first" / ExtendedByte)
_WIDE_HEADER = RecordLayout(_Header, *_HEAD, "first" / FocusedSeq("id", Const(b"\xff"), "id" / Word))


def parse_properties(data: bytes, table: PropertyTable = STANDARD_PROPERTIES) -> Properties:
    stream = BytesIO(data)
    header = read(_HEADER, stream)
    found, unread = [], b""
    for _ in range(header.properties):
        offset = stream.tell()
        if offset == len(data):  # The game stops here too, without complaint.
            break
        field = _field(table, header.feature, read(Byte, stream))
        if field is None:
            unread = data[offset:]
            break
        found.append(PropertyValues(data[offset], tuple(read(field, stream) for _ in range(header.ids)), offset))
    return Properties(header.feature, header.first, header.ids, tuple(found), unread)


def value_size(row: Property, data: bytes, at: int) -> int:
    """How many bytes one value takes, at this offset of a record that `parse_properties` has read."""
    stream = BytesIO(data)
    stream.seek(at)
    _field_of(row).parse_stream(stream)
    return stream.tell() - at


def build_properties(action: Properties, table: PropertyTable = STANDARD_PROPERTIES) -> bytes:
    header = _Header(action.feature, len(action.properties), action.ids, action.first)
    properties = [_build_property(table, action.feature, each.number, each.values) for each in action.properties]
    return b"".join([(_WIDE_HEADER if action.wide_first else _HEADER).build(header), *properties])


@lru_cache(maxsize=4096)  # Items share most of their values.
def _build_property(table: PropertyTable, feature: int, number: int, values: tuple[Stored, ...]) -> bytes:
    stream = BytesIO()
    write(Byte, number, stream)
    for value in values:
        write(_field(table, feature, number), value, stream)
    return stream.getvalue()
