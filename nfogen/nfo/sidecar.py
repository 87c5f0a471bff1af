"""The side file: what a GRF holds that NFO text and sheets cannot say. It holds no records.

After a header with the format's version and a checksum come rows, each with two numbers, a name and data.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple

from construct import Struct

from nfogen.grf.fields import Byte, Dword, FormatError, Word, packer
from nfogen.nfo.framing import Framing

SUFFIX = ".kept"
FORMAT_VERSION = 1

_MAGIC = b"nfogen kept\n"
_VERSION = packer(Struct("version" / Word))
_ROW = packer(Struct("kind" / Byte, "first" / Dword, "second" / Dword, "name_size" / Word, "data_size" / Dword))
_CHECKSUM_AT = len(_MAGIC) + _VERSION.size
_ROWS_AT = _CHECKSUM_AT + sha256().digest_size


class SheetPosition(NamedTuple):
    """Where a picture is: a sheet as the text names it, and the picture's corner on it."""

    sheet: str
    x: int
    y: int


class Sidecar(NamedTuple):
    """What the side file holds.

    `images` has the stored form of each picture, or None where it stands for a sprite without any.

    `sound_names` has, by file, the names that a file cannot have.
    """

    framing: Framing = Framing()
    images: Mapping[SheetPosition, bytes | None] = {}
    sound_names: Mapping[str, bytes] = {}


class _Kind(IntEnum):
    """What a row of the side file is about."""

    CONTAINER = 1
    GAP = 2
    TRAILER = 3
    REFERENCE = 4
    ITEM = 5
    SPARE_ITEM = 6
    IMAGE = 7
    NO_IMAGE = 8
    SOUND_NAME = 9
    COMPRESSION = 10


class _SidecarRow(NamedTuple):
    """One row of the side file."""

    kind: int
    first: int = 0
    second: int = 0
    name: str = ""
    data: bytes = b""


def write_sidecar(sidecar: Sidecar) -> bytes:
    parts: list[bytes] = []
    for kind, first, second, name, data in _rows(sidecar):
        parts += _ROW.pack(kind, first, second, len(name), len(data)), name.encode("ascii"), data
    body = b"".join(parts)
    return b"".join((_MAGIC, _VERSION.pack(FORMAT_VERSION), sha256(body).digest(), body))


def read_sidecar(file: bytes) -> Sidecar:
    """Reads a side file. Raises `FormatError`, with words that follow the file's name."""
    if not file.startswith(_MAGIC) or len(file) < _ROWS_AT:
        raise FormatError("is damaged")
    (version,) = _VERSION.unpack_from(file, len(_MAGIC))
    if version != FORMAT_VERSION:
        raise FormatError(f"has format version {version}, which this version of nfogen cannot read")
    if sha256(memoryview(file)[_ROWS_AT:]).digest() != file[_CHECKSUM_AT:_ROWS_AT]:
        raise FormatError("is damaged")
    references: list[tuple[int, bytes]] = []
    section: list[tuple[int, bytes | None]] = []
    images: dict[SheetPosition, bytes | None] = {}
    sound_names: dict[str, bytes] = {}
    framing = Framing(references=references, section=section)
    for kind, first, second, name, data in _read_rows(file):
        if kind in (_Kind.IMAGE, _Kind.NO_IMAGE):
            images[SheetPosition(name, first, second)] = data if kind == _Kind.IMAGE else None
        elif kind == _Kind.REFERENCE and first <= 0xFF:
            references.append((first, data))
        elif kind in (_Kind.ITEM, _Kind.SPARE_ITEM):
            section.append((first, data if kind == _Kind.SPARE_ITEM else None))
        elif kind == _Kind.SOUND_NAME:
            sound_names[name] = data
        elif kind == _Kind.CONTAINER and first in (1, 2):
            framing = framing._replace(version=first, damaged=bool(second), header=data)
        elif kind == _Kind.COMPRESSION and first <= 0xFF:
            framing = framing._replace(compression=first)
        elif kind == _Kind.GAP:
            framing = framing._replace(gap=data)
        elif kind == _Kind.TRAILER:
            framing = framing._replace(trailer=data)
        else:
            raise FormatError("is damaged")
    return Sidecar(framing, images, sound_names)


def _rows(sidecar: Sidecar) -> Iterator[_SidecarRow]:
    framing = sidecar.framing
    yield _SidecarRow(_Kind.CONTAINER, framing.version, framing.damaged, data=framing.header)
    yield _SidecarRow(_Kind.COMPRESSION, framing.compression)
    yield _SidecarRow(_Kind.GAP, data=framing.gap)
    yield _SidecarRow(_Kind.TRAILER, data=framing.trailer)
    for info, data in framing.references:
        yield _SidecarRow(_Kind.REFERENCE, info, data=data)
    for number, spare in framing.section:
        yield _SidecarRow(_Kind.ITEM if spare is None else _Kind.SPARE_ITEM, number, data=spare or b"")
    for (sheet, x, y), stored in sidecar.images.items():
        yield _SidecarRow(_Kind.NO_IMAGE if stored is None else _Kind.IMAGE, x, y, sheet, stored or b"")
    for file, name in sidecar.sound_names.items():
        yield _SidecarRow(_Kind.SOUND_NAME, name=file, data=name)


def _read_rows(file: bytes) -> Iterator[_SidecarRow]:
    at = _ROWS_AT
    while at + _ROW.size <= len(file):
        kind, first, second, name_size, data_size = _ROW.unpack_from(file, at)
        name_at = at + _ROW.size
        data_at = name_at + name_size
        at = data_at + data_size
        yield _SidecarRow(kind, first, second, file[name_at:data_at].decode("latin-1"), file[data_at:at])
    if at != len(file):
        raise FormatError("is damaged")
