"""A sheet's encoded sprites as one cache entry."""

import marshal
from typing import NamedTuple

from construct import Struct

from nfogen import __version__
from nfogen.files.cache import content_key
from nfogen.grf.fields import Byte, Dword, Word, packer
from nfogen.grf.pure_codec import Encoded, SpriteCut

_REVISION = 2  # Raise it when the codec's output or this layout changes.
_HEADER = packer(Struct("info" / Byte, "source_palette" / Byte, "stored_palette" / Byte, "sprites" / Dword))
_SPRITE = packer(
    Struct("left" / Word, "top" / Word, "width" / Word, "height" / Word, "chunked" / Dword, "size" / Dword)
)


class EncodedSheet(NamedTuple):
    info: int
    source_palette: str
    stored_palette: str
    sprites: list[Encoded]


def sheet_key(colour: bytes, index: bytes, cuts: list[SpriteCut], compress: bool) -> bytes:
    return content_key(marshal.dumps((__version__, _REVISION, compress, list(map(tuple, cuts))), 2), colour, index)


def sheet_to_bytes(sheet: EncodedSheet) -> bytes:
    header = _HEADER.pack(sheet.info, ord(sheet.source_palette), ord(sheet.stored_palette), len(sheet.sprites))
    table = [_SPRITE.pack(*numbers, len(data)) for *numbers, data in sheet.sprites]
    return b"".join([header, *table, *(data for *_, data in sheet.sprites)])


def sheet_from_bytes(data: bytes) -> EncodedSheet:
    info, source, stored, count = _HEADER.unpack_from(data)
    at = _HEADER.size + count * _SPRITE.size
    sprites = []
    for left, top, width, height, chunked, size in _SPRITE.iter_unpack(data[_HEADER.size : at]):
        sprites.append((left, top, width, height, chunked, data[at : at + size]))
        at += size
    return EncodedSheet(info, chr(source), chr(stored), sprites)
