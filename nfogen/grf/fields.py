"""The construct fields that records are made of."""

import struct
from typing import Any

from construct import (
    Adapter,
    Bytes,
    Construct,
    GreedyBytes,
    Int8ul,
    Int16ul,
    Int32ul,
    NullTerminated,
    Struct,
    stream_read,
)

Byte, Word, Dword = Int8ul, Int16ul, Int32ul
Id = Bytes(4)
Text = NullTerminated(GreedyBytes)
LastText = NullTerminated(GreedyBytes, require=False)  # The game also ends a string at the end of its record.


class FormatError(Exception):
    """Bytes that are not what the format says."""


class _ExtendedByte(Construct):  # type: ignore[misc]
    """One byte, or FF and a word."""

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        value = Byte._parse(stream, context, path)
        return value if value != 0xFF else Word._parse(stream, context, path)

    def _build(self, value: int, stream: Any, context: Any, path: str) -> int:
        Byte._build(min(value, 0xFF), stream, context, path)
        if value >= 0xFF:
            Word._build(value, stream, context, path)
        return value


ExtendedByte = _ExtendedByte()


class Record(Adapter):  # type: ignore[misc]
    """A `Struct` that reads into a named tuple, with tuples for lists, and writes from one."""

    def __init__(self, kind: Any, *fields: Any) -> None:
        super().__init__(Struct(*fields))
        self.kind = kind

    def _decode(self, parsed: Any, context: Any, path: str) -> Any:
        values = (parsed[name] for name in self.kind._fields)
        return self.kind._make(tuple(value) if isinstance(value, list) else value for value in values)

    def _encode(self, record: Any, context: Any, path: str) -> Any:
        return record._asdict()


def packer(definition: Any) -> struct.Struct:
    """The fast form of a `Struct` of plain numbers, for records that come by the ten thousand."""
    return struct.Struct("<" + "".join(field.subcon.fmtstr[1:] for field in definition.subcons))


class Counted(Construct):  # type: ignore[misc]
    """A byte count, then that many records of plain numbers, as named tuples."""

    def __init__(self, kind: Any, *fields: Any) -> None:
        super().__init__()
        self.kind = kind
        self.packer = packer(Struct(*fields))

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        data = stream_read(stream, Byte._parse(stream, context, path) * self.packer.size, path)
        return tuple(map(self.kind._make, self.packer.iter_unpack(data)))

    def _build(self, records: Any, stream: Any, context: Any, path: str) -> Any:
        Byte._build(len(records), stream, context, path)
        stream.writelines([self.packer.pack(*record) for record in records])
        return records
