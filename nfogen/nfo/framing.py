"""Parts a container into what its entries hold and how they are framed, and joins the two again."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nfogen.grf.container import PSEUDO, REFERENCE, Container, Damage, Frame, SectionItem, write_container
from nfogen.grf.fields import Dword, FormatError, Word
from nfogen.grf.images import Image, read_image, read_version_1_image, write_image, write_version_1_image

# A pseudo-sprite, or the stored form of each of an entry's images or of its sound. In container 2 that is an
# item of the sprite section; in container 1 it is the frame, from its size on.
StoredEntry = bytes | list[bytes]

_MAX_VERSION_1_SIZE = 0xFFFF
_SIZE_FIELD = Word.sizeof()
_ID_SIZE = Dword.sizeof()


class Framing(NamedTuple):
    """How a container holds its entries.

    `references` has the frame of each entry that is not a pseudo-sprite. In `section`, only the items that no entry
    refers to have their data.
    """

    version: int = 2
    references: Sequence[tuple[int, bytes]] = ()
    section: Sequence[tuple[int, bytes | None]] = ()
    header: bytes = b""
    gap: bytes = b""
    trailer: bytes = b""
    damaged: bool = False
    compression: int = 0


def split(container: Container) -> tuple[list[StoredEntry], Framing]:
    items: dict[int | None, list[bytes]] = {}
    for item in container.section:
        items.setdefault(item.id, []).append(item.data)
    entries: list[StoredEntry] = []
    references = []
    for frame in container.frames:
        if frame.info == PSEUDO:
            entries.append(frame.data)
        elif container.version == 1:
            entries.append([_frame_bytes(frame)])
        else:
            references.append((frame.info, frame.data))
            entries.append(items.get(_id(*references[-1]), []))
    used = {_id(*reference) for reference in references}
    section = [(item.id, None if item.id in used else item.data) for item in container.section]
    rest = container.header, container.gap, container.trailer, container.damage is not None, container.compression
    return entries, Framing(container.version, references, section, *rest)


def join(entries: Sequence[StoredEntry], framing: Framing) -> bytes:
    """Builds a container from entries and their framing.

    Entries that no longer fit the framing are numbered afresh. Raises `FormatError` if container 1 is too small.
    """
    section: list[SectionItem] = []
    if framing.version == 1:
        frames = list(map(_version_1_frame, entries))
    elif (found := _framed_as_before(entries, framing)) is not None:
        frames, section = found
    else:
        frames, section = _framed_afresh(entries)
        framing = Framing() if framing.damaged else framing
    damage = Damage("", None, 0) if framing.damaged else None
    rest = framing.gap, framing.trailer, damage, framing.header, framing.compression
    return write_container(Container(framing.version, frames, section, *rest))


def load_image(stored: bytes, version: int) -> Image:
    """Reads an image from its stored form. Raises `FormatError`."""
    return read_image(stored) if version == 2 else read_version_1_image(_frame(stored))


def store_image(image: Image, version: int) -> bytes:
    """The stored form of an image. Raises `FormatError` if container 1 cannot hold the image."""
    return write_image(image) if version == 2 else _frame_bytes(write_version_1_image(image))


def _id(info: int, data: bytes) -> int | None:
    return int.from_bytes(data, "little") if info == REFERENCE and len(data) == _ID_SIZE else None


def _frame_bytes(frame: Frame) -> bytes:
    size = len(frame.data) if frame.size is None else frame.size
    return size.to_bytes(_SIZE_FIELD, "little") + bytes((frame.info,)) + frame.data


def _frame(stored: bytes) -> Frame:
    if len(stored) <= _SIZE_FIELD:
        raise FormatError("the image is shorter than its header")
    return Frame(stored[_SIZE_FIELD], stored[_SIZE_FIELD + 1 :], size=int.from_bytes(stored[:_SIZE_FIELD], "little"))


def _version_1_frame(entry: StoredEntry) -> Frame:
    if isinstance(entry, bytes) and len(entry) <= _MAX_VERSION_1_SIZE:
        return Frame(PSEUDO, entry)
    if isinstance(entry, list) and len(entry) == 1:
        return _frame(entry[0])
    raise FormatError("container 1 cannot hold the entry")


def _framed_as_before(entries: Sequence[StoredEntry], framing: Framing) -> tuple[list[Frame], list[SectionItem]] | None:
    lists = [entry for entry in entries if isinstance(entry, list)]
    if len(lists) != len(framing.references):
        return None
    sizes = Counter[int | None](number for number, spare in framing.section if spare is None)
    by_id: dict[int | None, list[bytes]] = {}
    for items, reference in zip(lists, framing.references, strict=True):
        number = _id(*reference)
        if len(items) != sizes[number] or by_id.setdefault(number, items) != items:
            return None
    if not sizes.keys() <= by_id.keys():
        return None
    references, unwritten = iter(framing.references), {number: iter(items) for number, items in by_id.items()}
    frames = [Frame(PSEUDO, entry) if isinstance(entry, bytes) else Frame(*next(references)) for entry in entries]
    return frames, [
        SectionItem(number, next(unwritten[number]) if data is None else data) for number, data in framing.section
    ]


def _framed_afresh(entries: Sequence[StoredEntry]) -> tuple[list[Frame], list[SectionItem]]:
    frames: list[Frame] = []
    section: list[SectionItem] = []
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, bytes):
            frames.append(Frame(PSEUDO, entry))
        else:
            frames.append(Frame(REFERENCE, number.to_bytes(_ID_SIZE, "little")))
            section += [SectionItem(number, item) for item in entry]
    return frames, section
