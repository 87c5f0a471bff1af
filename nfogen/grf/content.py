"""What the entries of a GRF hold, whichever container frames them."""

from collections.abc import Sequence
from typing import NamedTuple

from construct import Const, ConstructError, GreedyBytes, Prefixed

from nfogen.grf.container import PSEUDO, REFERENCE, Container, frame_header, item_header, join_version_2
from nfogen.grf.fields import Byte, Dword, FormatError, Id, RecordLayout, Word
from nfogen.grf.images import Image, image_header, read_image, read_version_1_image

EMPTY_SPRITE = b"\0"
SOUND_INFO = bytes((PSEUDO,))  # Starts a sound in the sprite section.
_ID_SIZE = Dword.sizeof()
_REFERENCE_HEADER = frame_header(_ID_SIZE, REFERENCE)


class Sprite(NamedTuple):
    """A picture in all its zooms and depths. It has none if the sprite section lacks it."""

    images: tuple[Image, ...]


class Sound(NamedTuple):
    name: bytes
    data: bytes


class ImportedSound(NamedTuple):
    grf_id: bytes
    number: int


Content = bytes | Sprite | Sound  # Bytes are a pseudo-sprite: an action, a recolour table or an empty sprite.

# In container 1 a sound is a pseudo-sprite of this form, which only the Action 11 before it tells apart.
SOUND = RecordLayout(Sound, Const(b"\xff"), "name" / Prefixed(Byte, GreedyBytes), Const(b"\0"), "data" / GreedyBytes)
IMPORTED_SOUND = RecordLayout(ImportedSound, Const(b"\xfe\0"), "grf_id" / Id, "number" / Word)


def recolour_table(indices: bytes) -> bytes:
    return b"\0" + indices


def read_contents(container: Container) -> list[Content]:
    """What each frame holds, the leading count included. Like the game, it drops images with a damaged header."""
    items: dict[bytes, list[bytes]] = {}
    for item in container.section:
        items.setdefault(item.id.to_bytes(4, "little"), []).append(item.data)
    contents: list[Content] = []
    for frame in container.frames:
        if frame.info == PSEUDO:
            contents.append(frame.data)
        elif container.version == 1:
            contents.append(Sprite((read_version_1_image(frame),)))
        else:
            contents.append(_read_items(items.get(frame.data, []) if frame.info == REFERENCE else []))
    return contents


def _read_items(items: list[bytes]) -> Sprite | Sound:
    images = []
    for item in items:
        try:
            if item[:1] == SOUND_INFO:
                sound: Sound = SOUND.parse(item[1:])
                return sound
            images.append(read_image(item))
        except (FormatError, ConstructError):
            continue
    return Sprite(tuple(images))


def count_record(entries: int) -> bytes:
    """The first entry of a GRF, for this many after it."""
    return bytes(Dword.build(entries))


def write_contents(contents: Sequence[Content]) -> bytes:
    """A whole file in container 2. An entry's ID in the sprite section is its number, counted from 1."""
    entries: list[bytes] = []
    section: list[bytes] = []
    for number, content in enumerate(contents, 1):
        if isinstance(content, bytes):
            entries += (frame_header(len(content), PSEUDO), content)
            continue
        entries += (_REFERENCE_HEADER, number.to_bytes(_ID_SIZE, "little"))
        if isinstance(content, Sound):
            sound = SOUND_INFO + SOUND.build(content)
            section += (item_header(number, len(sound)), sound)
        else:
            for image in content.images:
                header = image_header(image)
                section += (item_header(number, len(header) + len(image.data)), header, image.data)
    return join_version_2(entries, section)
