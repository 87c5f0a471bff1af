"""The sprites that have pure white or animated pixels. Unpacking is slow, so one pass counts both."""

from functools import partial
from typing import NamedTuple

from nfogen.grf.content import Sprite
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.pixels import palette_indices
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.finding import Finding
from nfogen.sheets.model import Picture
from nfogen.spec.palettes import ANIMATED, DOS, PURE_WHITE

_WITH_RECTANGLE, _ONLY_OFFSETS = 6, 2  # How many numbers a sprite has before its flags.


class SpecialPixels(NamedTuple):
    """How many of each kind one image of an entry has. `picture` is its rectangle, in a source."""

    entry: int
    picture: Picture | None
    white: int
    animated: int


def special_pixels(file: LintedFile) -> list[SpecialPixels]:
    return file.memo.of(_counted, file)


def sheet_finding(file: LintedFile, entry: int, picture: Picture, pixels: str, hint: str, flag: str) -> Finding:
    """A finding about some pixels of a source's sprite. Those of one sheet fold. `flag` says that they are meant."""
    assert file.written is not None
    sheet, about = picture.mask_file or picture.file, f"the sprite at ({picture.x}, {picture.y})"
    return Finding(
        f"{about} of `{sheet}` has {pixels}",
        file.written.sprite_span(picture.at, picture.file_at, file.written.build.origins[entry].number),
        hint,
        about,
        (file.index, sheet),
        ((file.written.span(picture.file_at), "in this block"),),
        fix=partial(_add_flag, flag),
    )


def _add_flag(flag: str, site: Site) -> Offers:
    items = site.listed(site.at)
    count = _WITH_RECTANGLE if len(items) >= _WITH_RECTANGLE else _ONLY_OFFSETS
    following = site.text[items[count].start] if len(items) > count else '"'
    at, joiner = (items[count - 1].end, ", ") if following in '"[' else (items[count].end, " | ")
    yield site.offer(f"Add the flag `{flag}`", Change(at, at, joiner + flag))


def _counted(file: LintedFile) -> list[SpecialPixels]:
    animated = ANIMATED.get(file.program.header.palette, ANIMATED[DOS])
    others = bytes(index for index in range(PURE_WHITE) if index not in animated)
    special: dict[bytes, bytes] = {}
    found = []
    for entry, content in enumerate(file.input.contents):
        for index, image in enumerate(content.images if isinstance(content, Sprite) else ()):
            if image.data not in special:
                special[image.data] = palette_indices(image).translate(None, others)
            if pixels := special[image.data]:
                pictures, white = file.build.origins[entry].pictures if file.build else (), pixels.count(PURE_WHITE)
                picture = pictures[index] if index < len(pictures) else None
                found.append(SpecialPixels(entry, picture, white, len(pixels) - white))
    return found
