"""Annotated NFO text. The bytes are always the record's own; what is understood of them only adds comments."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nfogen.diagnostics import InputError
from nfogen.files.reader import MAX_TEXT_BYTES
from nfogen.grf.content import Content, Sprite
from nfogen.grf.images import CHUNKED, NO_CROP, Image
from nfogen.nfo.comments import bare_record, explain_record, explain_sprite
from nfogen.nfo.index import GrfIndex, pseudo_sprites
from nfogen.sheets.model import Picture
from nfogen.syntax.nfo_file import FLAGS, FULL_COLOUR, HEADER, INDEXED, MASK, ZOOMS, PictureLine

_INDENT = " " * 12
_COMMENT_COLUMN = 56
_HEADER_ROOM = 4096
_NO_ROOM = "// From here on, there is no room for comments."
_LOOKS_LIKE_DATA = re.compile(r"[*|\s]|[^/].*(?:[#;]|//)|[#;]")


class CommentedPicture(NamedTuple):
    """The line of one image, and a remark on it."""

    picture: PictureLine
    remark: str = ""


EntryBody = bytes | list[CommentedPicture] | str  # A pseudo-sprite, the pictures of a real one, or a sound's file.


def nfo_text(
    contents: Sequence[Content],
    pictures: Sequence[tuple[Picture, ...]],
    sound_files: Mapping[int, str],
    first_number: int = 0,
) -> str:
    """The NFO of a compiled set. For each entry, `pictures` has those of its images, in the same order.

    `sound_files` has the path of each sound, by its index in `contents`.
    """
    bodies: list[EntryBody] = []
    for index, (content, sources) in enumerate(zip(contents, pictures, strict=True)):
        if isinstance(content, Sprite):
            bodies.append([CommentedPicture(_line(*each)) for each in zip(sources, content.images, strict=True)])
        else:
            bodies.append(content if isinstance(content, bytes) else _file_name(sound_files[index]))
    grf = GrfIndex(pseudo_sprites(bodies), first_number)
    return annotated(bodies, grf, "// Compiled by nfogen.")


def annotated(bodies: Sequence[EntryBody], grf: GrfIndex, introduction: str) -> str:
    """The text of an NFO file. Comments stop where they would make the text too long to read back."""
    parts = [introduction, *HEADER]
    room = MAX_TEXT_BYTES - sum(map(_bare_size, bodies)) - _HEADER_ROOM
    for index, body in enumerate(bodies):
        text = "\n".join(entry_lines(index, body, grf, explained=room > 0))
        if room > 0 and (room := room + _bare_size(body) - len(text.encode())) <= 0:
            text = "\n".join([_NO_ROOM, *entry_lines(index, body, grf, explained=False)])
        parts.append(text)
    return "\n".join(parts) + "\n"


def _bare_size(body: EntryBody) -> int:
    """About the most that an entry takes without comments."""
    return 24 + len(body) * 7 // 2 if isinstance(body, bytes) else 100 * (len(body) if isinstance(body, list) else 2)


def entry_lines(index: int, body: EntryBody, grf: GrfIndex, explained: bool) -> Iterator[str]:
    number = f"{grf.number(index):5}"
    if isinstance(body, bytes):
        title, ((data, comment), *rest) = (explain_record if explained else bare_record)(index, grf)
        if title:
            yield f"\n// {title}"
        yield _commented(f"{number} * {len(body):<3} {data}", comment)
        yield from (_commented(_INDENT + data, comment) for data, comment in rest)
        return
    purpose = explain_sprite(index, grf) if explained else ""
    if isinstance(body, list):
        yield from _real_sprite(number, body, purpose)
    else:  # A file's name runs to the end of its line.
        yield f"// {purpose or 'a sound'}\n{number} ** {body}"


def _commented(text: str, comment: str) -> str:
    return f"{text:{_COMMENT_COLUMN}} // {comment}" if comment else text


def _real_sprite(start: str, pictures: list[CommentedPicture], purpose: str) -> Iterator[str]:
    for line, remark in pictures:
        flags = "".join([f" {name}" for name, bit in FLAGS.items() if line.flags & bit])
        shape = f"{line.x:4} {line.y:4} {line.width:3} {line.height:3} {line.x_offset:4} {line.y_offset:4}"
        text = f"{start} {line.file} {line.depth} {shape} {ZOOMS[line.zoom]}{flags}"
        yield _commented(text, "; ".join(filter(None, (purpose, remark))))
        start, purpose = "    |", ""
        if mask := line.mask:
            yield f"{start} {mask.file} {MASK} {mask.x:4} {mask.y:4}"


def _line(picture: Picture, image: Image) -> PictureLine:
    left = top = 0
    shape = picture.width, picture.height, picture.x_offset, picture.y_offset
    if not picture.width:  # The whole image, of which only what cropping left is known.
        left, top = image.x - picture.x_offset, image.y - picture.y_offset
        shape = image.width, image.height, image.x, image.y
    mask = None
    if picture.full_colour and picture.mask_file:
        mask = PictureLine(0, _file_name(picture.mask_file), MASK, picture.mask_x + left, picture.mask_y + top)
    file, depth = _file_name(picture.file), FULL_COLOUR if picture.full_colour else INDEXED
    flags = image.info & (CHUNKED | NO_CROP)
    return PictureLine(0, file, depth, picture.x + left, picture.y + top, *shape, picture.zoom, flags, mask)


def _file_name(name: str) -> str:
    if '"' in name or not name.isprintable():
        raise InputError.at(None, f"NFO cannot name the file `{name}`", "Rename it, without quotes or control codes.")
    name = name.replace("\\", "/")
    return f"./{name}" if _LOOKS_LIKE_DATA.match(name) and name[1:2] != ":" else name
