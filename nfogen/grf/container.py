"""The framing of a GRF file. Reading and writing it keeps every byte; `content.py` says what the frames hold."""

from typing import NamedTuple

from construct import Struct

from nfogen.grf.codec import unpack
from nfogen.grf.fields import Byte, Dword, Word, packer

SIGNATURE = b"\x00\x00GRF\x82\r\n\x1a\n"
PSEUDO = 0xFF
REFERENCE = 0xFD
V1_SIZE_IS_STORED = 0x02  # Otherwise an image's size field counts its unpacked bytes.
V1_IMAGE_HEADER_SIZE = 8  # With the info byte.
MAX_ENTRIES = 1_000_000
TOO_MANY = f"the file is over the limit of {MAX_ENTRIES:,} sprites"
UNKNOWN_COMPRESSION = "the header names no known compression"

_HEADER = packer(Struct("section_offset" / Dword, "compression" / Byte))
_ENTRY = {1: packer(Struct("size" / Word, "info" / Byte)), 2: packer(Struct("size" / Dword, "info" / Byte))}
_END = {1: bytes(Word.sizeof()), 2: bytes(Dword.sizeof())}
_ITEM = packer(Struct("id" / Dword, "size" / Dword))
_SECTION_BASE = len(SIGNATURE) + Dword.sizeof()  # The section's offset counts from here.

frame_header, item_header = _ENTRY[2].pack, _ITEM.pack  # Of container 2.


class Frame(NamedTuple):
    """An entry of the file. `size` is set only where the size field is not the length of `data`."""

    info: int
    data: bytes
    offset: int = 0
    size: int | None = None


class SectionItem(NamedTuple):
    """An entry of the sprite section, from its info byte on."""

    id: int
    data: bytes
    offset: int = 0


class Damage(NamedTuple):
    message: str
    sprite: int | None
    offset: int


class Container(NamedTuple):
    """A GRF file as its frames and its sprite section.

    With `damage`, each list holds what could be read, and the bytes after it start with its end mark, if any.
    """

    version: int
    frames: list[Frame]
    section: list[SectionItem]
    gap: bytes = b""  # Between the last frame and the sprite section.
    trailer: bytes = b""  # In version 1, a checksum that nothing reads.
    damage: Damage | None = None
    header: bytes = b""  # Only if it points at no sprite section.
    compression: int = 0


def read_container(data: bytes) -> Container:
    if data.startswith(SIGNATURE):
        version, at = 2, len(SIGNATURE) + _HEADER.size
        if len(data) < at:
            return Container(2, [], [], trailer=data, damage=Damage("the file ends inside its header", 0, len(data)))
        section_offset, compression = _HEADER.unpack_from(data, len(SIGNATURE))
    elif data.startswith(_ENTRY[1].pack(Dword.sizeof(), PSEUDO)) or _is_whole_version_1(data):
        version, at = 1, 0
    else:
        return Container(1, [], [], trailer=data, damage=Damage("the file is not a GRF", 0, 0))
    header = data[:at]
    frames, at, damage = _read_frames(data, at, version)
    mark = len(_END[version])
    if version == 1:
        return Container(1, frames, [], trailer=data[at if damage else at + mark :], damage=damage)
    start = _SECTION_BASE + section_offset
    if not (at if damage else at + mark) <= start <= len(data):
        damage = damage or Damage("the header's offset of the sprite section is wrong", len(frames), at)
        return Container(2, frames, [], trailer=data[at:], damage=damage, header=header)
    section, end, section_damage = _read_section(data, start, frames)
    unknown = Damage(UNKNOWN_COMPRESSION, 0, len(header) - Byte.sizeof()) if compression else None
    if damage := damage or section_damage or unknown:
        return Container(2, frames, section, data[at:start], data[end:], damage, compression=compression)
    return Container(2, frames, section, data[at + mark : start], data[end + mark :])


def write_container(container: Container) -> bytes:
    entry = _ENTRY[container.version].pack
    mark = b"" if container.damage else _END[container.version]
    parts = [
        entry(len(each.data) if each.size is None else each.size, each.info) + each.data for each in container.frames
    ]
    parts += (mark, container.gap)
    if container.version == 2:
        parts.insert(0, container.header or _header_before(parts, container.compression))
        for item in container.section:
            parts += (_ITEM.pack(item.id, len(item.data)), item.data)
        parts.append(mark)
    parts.append(container.trailer)
    return b"".join(parts)


def join_version_2(frames: list[bytes], section: list[bytes]) -> bytes:
    """A whole file from the pieces of its frames and of its sprite section, which are copied only once."""
    frames = [*frames, _END[2]]
    return b"".join([_header_before(frames, 0), *frames, *section, _END[2]])


def _header_before(frames: list[bytes], compression: int) -> bytes:
    return SIGNATURE + _HEADER.pack(sum(map(len, frames)) + Byte.sizeof(), compression)


def identifying_part(data: bytes) -> bytes:
    """The bytes whose MD5 the game knows a GRF by. In version 2 the images do not count."""
    if not data.startswith(SIGNATURE) or len(data) < len(SIGNATURE) + _HEADER.size:
        return data
    section_offset, _ = _HEADER.unpack_from(data, len(SIGNATURE))
    return data[: _SECTION_BASE + section_offset]


def _is_whole_version_1(data: bytes) -> bool:
    """Whether the bytes read as container 1 to their end.

    Base graphics start with an image instead of the count, and have nothing else to know them by.
    """
    frames, end, damage = _read_frames(data, 0, 1)
    return bool(frames) and not damage and len(data) - end <= len(_END[1]) + Dword.sizeof()


def _read_frames(data: bytes, at: int, version: int) -> tuple[list[Frame], int, Damage | None]:
    entry, end_mark = _ENTRY[version], _END[version]
    frames: list[Frame] = []
    while not data.startswith(end_mark, at):
        if len(frames) == MAX_ENTRIES:
            return frames, at, Damage(TOO_MANY, len(frames), at)
        start = end = at + entry.size
        if start <= len(data):
            size, info = entry.unpack_from(data, at)
            end = start + size
            if version == 1 and info != PSEUDO:
                try:
                    end = _version_1_image_end(data, start - 1, info, size)
                except ValueError as error:
                    return frames, at, Damage(str(error), len(frames), at)
        if end > len(data):
            return frames, at, Damage("the file ends inside this sprite", len(frames), at)
        frames.append(Frame(info, data[start:end], at, None if end - start == size else size))
        at = end
    return frames, at, None


def _version_1_image_end(data: bytes, start: int, info: int, size: int) -> int:
    if size < V1_IMAGE_HEADER_SIZE:
        raise ValueError("the image is shorter than its header")
    if info & V1_SIZE_IS_STORED:
        return start + size
    return unpack(data, start + V1_IMAGE_HEADER_SIZE, size - V1_IMAGE_HEADER_SIZE)[1]


def _read_section(data: bytes, at: int, frames: list[Frame]) -> tuple[list[SectionItem], int, Damage | None]:
    items: list[SectionItem] = []
    while not data.startswith(_END[2], at):
        if len(items) == MAX_ENTRIES:
            return items, at, Damage(TOO_MANY, None, at)
        start = at + _ITEM.size
        number, size = _ITEM.unpack_from(data, at) if start <= len(data) else (items[-1].id if items else 0, 0)
        if start + size > len(data):
            reference = (REFERENCE, Dword.build(number))
            users = (index for index, frame in enumerate(frames) if (frame.info, frame.data) == reference)
            sprite = next(users, len(frames))
            return items, at, Damage("the file ends inside the sprite section", sprite, at)
        items.append(SectionItem(number, data[start : start + size], at))
        at = start + size
    return items, at, None
