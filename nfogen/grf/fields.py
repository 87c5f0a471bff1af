"""The construct fields that records are made of.

`RecordLayout` and its helpers call the fields' `_parse` and `_build`, and give them a context of their own. construct's
public `Struct` takes over twice as long for each record. Those methods may change with construct's minor version, so
`pyproject.toml` bounds it. To raise the bound, run `tests/grf` with the new version.
"""

import struct
from collections.abc import Callable
from functools import cached_property, lru_cache
from io import BytesIO
from itertools import starmap
from typing import Any

from construct import (
    Bytes,
    Const,
    Construct,
    FormatField,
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

new_tuple = tuple.__new__  # Makes a named tuple from all its values in a third of the time.


class FormatError(Exception):
    """Bytes that are not what the format says."""


class _ExtendedByte(Construct):  # type: ignore[misc]
    """The format's extended byte: one byte, or FF and a word."""

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        value = Byte._parse(stream, context, path)
        return value if value != 0xFF else Word._parse(stream, context, path)

    def _build(self, value: int, stream: Any, context: Any, path: str) -> int:
        Byte._build(min(value, 0xFF), stream, context, path)
        if value >= 0xFF:
            Word._build(value, stream, context, path)
        return value


ExtendedByte = _ExtendedByte()


class _Context(dict[str | None, Any]):
    """What `this` stands for in a `Record`: far cheaper to make than construct's `Container`."""

    __getattr__ = dict.__getitem__
    _sizing = False


class _Reading(_Context):
    _parsing, _building, _params = True, False, None


class _Writing(_Context):
    _parsing, _building, _params = False, True, None


class RecordLayout(Construct):  # type: ignore[misc]
    """The layout of a record. It is like a `Struct`, but reads into a named tuple and writes from one."""

    def __init__(self, kind: Any, *fields: Any) -> None:
        super().__init__()
        self.kind = kind
        self.fields = [(field.name, field.subcon if field.name else field) for field in fields]

    @cached_property
    def _writers(self) -> list[tuple[str | None, Any, Callable[[Any], bytes] | None]]:
        return [(name, field, _plain_writer(field)) for name, field in self.fields]

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        this = _Reading(_=context)
        for name, field in self.fields:
            value = field._parse(stream, this, path)
            this[name] = tuple(value) if isinstance(value, list) else value
        return self.kind._make([this[name] for name in self.kind._fields])

    def _build(self, record: Any, stream: Any, context: Any, path: str) -> Any:
        this = _Writing(zip(self.kind._fields, record, strict=True), _=context)
        for name, field, plain_writer in self._writers:
            if plain_writer:
                stream.write(plain_writer(this.get(name)))
            else:
                this[name] = field._build(name and this.get(name), stream, this, path)
        return record

    def parse(self, data: bytes) -> Any:
        return self._parse(BytesIO(data), {}, "")

    def build(self, record: Any) -> bytes:
        stream = BytesIO()
        self._build(record, stream, {}, "")
        return stream.getvalue()


def _plain_writer(field: Any) -> Callable[[Any], bytes] | None:
    """A quick way to the bytes of a plain number or a constant."""
    if isinstance(field, FormatField):
        return struct.Struct(field.fmtstr).pack
    return (lambda _: field.value) if isinstance(field, Const) and isinstance(field.value, bytes) else None


def write(field: Any, value: Any, stream: BytesIO) -> None:
    """Write one field. It is `field.build_stream`, without the set-up for each call."""
    field._build(value, stream, _Writing(), "")


def read(field: Any, stream: BytesIO) -> Any:
    return field._parse(stream, _Reading(), "")


def packer(definition: Any) -> struct.Struct:
    """The fast form of a `Struct` of plain numbers, for records that come by the ten thousand."""
    return struct.Struct("<" + "".join(field.subcon.fmtstr[1:] for field in definition.subcons))


class Repeating(RecordLayout):
    """A part of a record that often comes again, and whose bytes follow from its own values alone."""

    def __init__(self, kind: Any, *fields: Any) -> None:
        super().__init__(kind, *fields)
        self.bytes_of = lru_cache(maxsize=4096)(self._bytes_of)

    def _bytes_of(self, record: Any) -> bytes:
        stream = BytesIO()
        super()._build(record, stream, {}, "")
        return stream.getvalue()

    def _build(self, record: Any, stream: Any, context: Any, path: str) -> Any:
        stream.write(self.bytes_of(record))
        return record


class Words(Construct):  # type: ignore[misc]
    """As many words as an earlier field says. It is `Word[this.count]`, in one step."""

    def __init__(self, count: str) -> None:
        super().__init__()
        self.count = count

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        return struct.unpack(f"<{context[self.count]}H", stream_read(stream, 2 * context[self.count], path))

    def _build(self, words: Any, stream: Any, context: Any, path: str) -> Any:
        stream.write(struct.pack(f"<{context[self.count]}H", *words))
        return words


class Counted(Construct):  # type: ignore[misc]
    """A list of records of plain numbers, after a byte that counts them."""

    def __init__(self, kind: Any, *fields: Any) -> None:
        super().__init__()
        self.kind = kind
        self.packer = packer(Struct(*fields))

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        data = stream_read(stream, Byte._parse(stream, context, path) * self.packer.size, path)
        return tuple(map(self.kind._make, self.packer.iter_unpack(data)))

    def _build(self, records: Any, stream: Any, context: Any, path: str) -> Any:
        stream.writelines([bytes((len(records),)), *starmap(self.packer.pack, records)])
        return records
