"""Reads and changes an uncompressed saved game. Its tables name their own fields, so few are known here."""

import io
from dataclasses import dataclass
from typing import Any

Record = dict[str, Any]

BLOB, SPARSE_TABLE = 0, 4
TEXT, STRUCT, LIST = 10, 11, 0x10
SIZES = {1: 1, 2: 1, 3: 2, 4: 2, 5: 4, 6: 4, 7: 8, 8: 8, 9: 2}
SIGNED = (1, 3, 5, 7)
WIDE_LAYERS = ("MAP2", "MAP8")  # Two bytes for each tile; the other layers of the map have one.


@dataclass
class Column:
    name: str
    kind: int
    is_list: bool
    fields: "list[Column]"


def _read_count(stream: io.BytesIO) -> int:
    """The leading ones of the first byte say how many more bytes there are."""
    first = stream.read(1)[0]
    more = 8 - (first ^ 0xFF).bit_length()
    return int.from_bytes(bytes([first & 0x7F >> more]) + stream.read(more), "big")


def _count(value: int) -> bytes:
    more = max(value.bit_length() - 1, 0) // 7
    return (value | (0xFF00 >> more & 0xFF) << 8 * more).to_bytes(more + 1, "big")


def _read_fields(stream: io.BytesIO) -> list[Column]:
    fields = []
    while kind := stream.read(1)[0]:
        fields.append(Column(stream.read(_read_count(stream)).decode(), kind & ~LIST, bool(kind & LIST), []))
    for field in fields:
        if field.kind == STRUCT:
            field.fields = _read_fields(stream)
    return fields


def _read_record(stream: io.BytesIO, fields: list[Column]) -> Record:
    record: Record = {}
    for field in fields:
        count = _read_count(stream) if field.is_list else 1
        if field.kind == TEXT:
            record[field.name] = stream.read(count)
        elif field.kind == STRUCT:
            record[field.name] = [_read_record(stream, field.fields) for _ in range(count)]
        else:
            size, signed = SIZES[field.kind], field.kind in SIGNED
            values = [int.from_bytes(stream.read(size), "big", signed=signed) for _ in range(count)]
            record[field.name] = values if field.is_list else values[0]
    return record


def _record(record: Record, fields: list[Column]) -> bytes:
    parts = []
    for field in fields:
        value = record[field.name]
        if field.is_list:
            parts.append(_count(len(value)))
        if field.kind == TEXT:
            parts.append(value)
        elif field.kind == STRUCT:
            parts += [_record(item, field.fields) for item in value]
        else:
            size, signed = SIZES[field.kind], field.kind in SIGNED
            parts += [item.to_bytes(size, "big", signed=signed) for item in (value if field.is_list else [value])]
    return b"".join(parts)


def _read_items(stream: io.BytesIO) -> list[bytes]:
    items = []
    while size := _read_count(stream):
        items.append(stream.read(size - 1))
    return items


class SavedGame:
    """A blob is kept as its bytes, a table as a list of items, of which the first describes the rest."""

    def __init__(self, data: bytes) -> None:
        stream = io.BytesIO(data)
        self._header = stream.read(8)
        self._kinds: dict[str, int] = {}
        self._blobs: dict[str, bytearray] = {}
        self._tables: dict[str, list[bytes]] = {}
        while (name := stream.read(4).decode("latin-1")).strip("\0"):
            kind = stream.read(1)[0]
            self._kinds[name] = kind & 0x0F
            if self._kinds[name] == BLOB:
                self._blobs[name] = bytearray(stream.read(kind >> 4 << 24 | int.from_bytes(stream.read(3), "big")))
            else:
                self._tables[name] = _read_items(stream)

    def __bytes__(self) -> bytes:
        parts = [self._header]
        for name, kind in self._kinds.items():
            parts.append(name.encode("latin-1"))
            if kind == BLOB:
                size = len(self._blobs[name])
                parts += [(size >> 24 << 28 | size & 0xFFFFFF).to_bytes(4, "big"), bytes(self._blobs[name])]
            else:
                parts += [bytes([kind]), *(_count(len(item) + 1) + item for item in self._tables[name]), b"\0"]
        return b"".join(parts) + bytes(4)

    def records(self, name: str) -> dict[int, Record]:
        """Return a copy of a table, by index. A struct in a record is a list of records, often of one or none."""
        fields = self._fields(name)
        records = {}
        for position, item in enumerate(self._tables[name][1:]):
            if item:
                stream = io.BytesIO(item)
                index = _read_count(stream) if self._kinds[name] == SPARSE_TABLE else position
                records[index] = _read_record(stream, fields)
        return records

    def store(self, name: str, records: dict[int, Record]) -> None:
        """Replace all the records of a table."""
        fields = self._fields(name)
        if self._kinds[name] == SPARSE_TABLE:
            items = [_count(index) + _record(record, fields) for index, record in sorted(records.items())]
        else:
            indexes = range(max(records, default=-1) + 1)
            items = [_record(records[index], fields) if index in records else b"" for index in indexes]
        self._tables[name][1:] = items

    def _fields(self, name: str) -> list[Column]:
        return _read_fields(io.BytesIO(self._tables[name][0]))

    def get(self, layer: str, tile: int) -> int:
        size = 2 if layer in WIDE_LAYERS else 1
        return int.from_bytes(self._blobs[layer][size * tile : size * (tile + 1)], "big")

    def put(self, layer: str, tile: int, value: int) -> None:
        size = 2 if layer in WIDE_LAYERS else 1
        self._blobs[layer][size * tile : size * (tile + 1)] = value.to_bytes(size, "big")
