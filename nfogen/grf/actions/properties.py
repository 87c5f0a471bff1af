"""Action 0: properties."""

from io import BytesIO
from typing import NamedTuple

from construct import Bytes, Const, ExprAdapter, FocusedSeq, If, PrefixedArray, RepeatUntil, Sequence, this

from nfogen.grf.fields import Byte, Dword, ExtendedByte, Id, Record, Text, Word, read, write
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import Wire

Stored = int | bytes | tuple[int, ...] | tuple[bytes, ...] | tuple[tuple[int, bytes], ...]


class PropertyValues(NamedTuple):
    """One value for each ID. `offset` is where the number stood in the record that it was read from."""

    number: int
    values: tuple[Stored, ...]
    offset: int = 0


class Properties(NamedTuple):
    """Values have no lengths, so reading stops at a property that `spec/` lacks: `unread` starts with its number."""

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
_FIELDS = {
    Wire.BYTE: Byte,
    Wire.WORD: Word,
    Wire.DWORD: Dword,
    Wire.EXTENDED_BYTE: ExtendedByte,
    Wire.LABEL: Id,
    Wire.LABEL_PAIR: _tuple(Id[2]),
    Wire.LABEL_LIST: _tuple(PrefixedArray(Byte, Id)),
    Wire.BYTE_LIST: _tuple(PrefixedArray(Byte, Byte)),
    Wire.WORD_LIST: _tuple(PrefixedArray(Word, Word)),
    Wire.TEXT: Text,
    Wire.NAME_MAP: _NAME_MAP,
    Wire.SNOW_TABLE: Bytes(12 * 32),
}
_FIELD_OF = {
    (feature.number, row.number): _FIELDS[row.wire]
    for feature in FEATURES.values()
    for row in feature.properties
    if row.wire in _FIELDS
}
_HEAD = (Const(b"\x00"), "feature" / Byte, "properties" / Byte, "ids" / Byte)
_HEADER = Record(_Header, *_HEAD, "first" / ExtendedByte)
_WIDE_HEADER = Record(_Header, *_HEAD, "first" / FocusedSeq("id", Const(b"\xff"), "id" / Word))


def parse_properties(data: bytes) -> Properties:
    stream = BytesIO(data)
    header = read(_HEADER, stream)
    found, unread = [], b""
    for _ in range(header.properties):
        offset = stream.tell()
        if offset == len(data):  # The game stops here too, without complaint.
            break
        field = _FIELD_OF.get((header.feature, read(Byte, stream)))
        if field is None:
            unread = data[offset:]
            break
        found.append(PropertyValues(data[offset], tuple(read(field, stream) for _ in range(header.ids)), offset))
    return Properties(header.feature, header.first, header.ids, tuple(found), unread)


def value_size(feature: int, number: int, data: bytes, at: int) -> int:
    """How many bytes one value takes, at this offset of a record that `parse_properties` has read."""
    stream = BytesIO(data)
    stream.seek(at)
    _FIELD_OF[feature, number].parse_stream(stream)
    return stream.tell() - at


def build_properties(action: Properties) -> bytes:
    stream = BytesIO()
    header = _Header(action.feature, len(action.properties), action.ids, action.first)
    write(_WIDE_HEADER if action.wide_first else _HEADER, header, stream)
    for number, values, _ in action.properties:
        write(Byte, number, stream)
        for value in values:
            write(_FIELD_OF[action.feature, number], value, stream)
    return stream.getvalue()
