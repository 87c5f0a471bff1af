"""Comparing sprites by what the game shows."""

from collections.abc import Hashable
from hashlib import sha256
from typing import NamedTuple

from nfogen.grf.content import Content, Sprite
from nfogen.grf.fields import FormatError
from nfogen.grf.images import ALPHA, INDEX, RGB, Image
from nfogen.spec.palettes import DOS, WINDOWS_TO_DOS
from nfogen.spec.sprites import ZOOM_LEVELS

_ZOOM_NAMES = {number: name for name, number in ZOOM_LEVELS.items()}
_RECOLOUR_SIZE = 257


class _Cropped(NamedTuple):
    """An image without its transparent border. `planes` are the index, or RGB, alpha and index."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    planes: tuple[bytes, ...] = ()


class Pixels:
    """Says how two sprites differ. It remembers each pair by identity, so they must outlive it."""

    def __init__(self, old_palette: str, new_palette: str) -> None:
        self._converts = old_palette != DOS, new_palette != DOS
        self._sprites: dict[tuple[int, int], str] = {}
        self._images: dict[tuple[Image, Image], str] = {}
        self._digests: dict[tuple[Image, bool], bytes] = {}

    def digest(self, content: Content, side: int) -> Hashable:
        """A key that is equal for two sprites exactly if `change` finds nothing. `side` is 0 for old and 1 for new."""
        converts = self._converts[side]
        if not isinstance(content, Sprite):
            return _as_used(content, converts)
        return tuple((variant, self._digest(image, converts)) for variant, image in sorted(_variants(content).items()))

    def _digest(self, image: Image, converts: bool) -> bytes:
        if (image, converts) not in self._digests:
            try:
                cropped = _cropped(image, converts)
                parts = [repr(cropped._replace(planes=())).encode(), *cropped.planes]
            except FormatError:
                parts = [repr((image, converts)).encode()]
            self._digests[image, converts] = sha256(b"".join(parts)).digest()
        return self._digests[image, converts]

    def change(self, old: Content, new: Content) -> str:
        """How the sprite changed, or nothing."""
        key = id(old), id(new)
        if key not in self._sprites:
            self._sprites[key] = self._change(old, new)
        return self._sprites[key]

    def _change(self, old: Content, new: Content) -> str:
        if not (isinstance(old, Sprite) and isinstance(new, Sprite)):
            same = _as_used(old, self._converts[0]) == _as_used(new, self._converts[1])
            return "" if same else "its content differs"
        before, after = _variants(old), _variants(new)
        for variant in sorted(before.keys() | after.keys()):
            name = f"{variant[0]}bpp" + (f" {_ZOOM_NAMES[variant[1]]}" if variant[1] else "")
            if variant not in before or variant not in after:
                return f"its {name} version is {'added' if variant in after else 'removed'}"
            if change := self._image_change(before[variant], after[variant]):
                return change if variant == (8, 0) else f"{change} in its {name} version"
        return ""

    def _image_change(self, old: Image, new: Image) -> str:
        if old == new and (self._converts[0] == self._converts[1] or not old.info & INDEX):
            return ""
        if (old, new) not in self._images:
            try:
                change = _describe(_cropped(old, self._converts[0]), _cropped(new, self._converts[1]))
            except FormatError:
                change = "its pixels are damaged"
            self._images[old, new] = change
        return self._images[old, new]


def _as_used(content: Content, converts: bool) -> Hashable:
    if converts and isinstance(content, bytes) and len(content) == _RECOLOUR_SIZE:
        table = bytearray(_RECOLOUR_SIZE)
        for index, colour in enumerate(content[1:].translate(WINDOWS_TO_DOS)):
            table[WINDOWS_TO_DOS[index] + 1] = colour
        return bytes(table)
    return content


def _variants(sprite: Sprite) -> dict[tuple[int, int], Image]:
    """A sprite's images by depth and zoom. The game takes the first of each."""
    usable = (image for image in reversed(sprite.images) if image.zoom in _ZOOM_NAMES)
    return {(32 if image.info & (RGB | ALPHA) else 8, image.zoom): image for image in usable}


def _cropped(image: Image, converts: bool) -> _Cropped:
    data, depth, width = image.pixels(), image.depth, image.width
    if not data:
        return _Cropped()
    area = image.width * image.height
    index = data[depth - 1 :: depth] if image.info & INDEX else bytes(area)
    planes = [index.translate(WINDOWS_TO_DOS) if converts else index]
    opacity = planes[0]
    if image.info & (RGB | ALPHA):
        colours = [data[n::depth] if image.info & RGB else bytes(area) for n in range(3)]
        opacity = data[3 * bool(image.info & RGB) :: depth] if image.info & ALPHA else b"\xff" * area
        planes = [*colours, opacity, *planes]
    rows, columns = _visible(opacity, width)
    if not rows:
        return _Cropped()
    starts, count = range(rows.start * width + columns.start, rows.stop * width, width), len(columns)
    cropped = [b"".join([plane[start : start + count] for start in starts]) for plane in planes]
    if len(cropped) > 1:
        visible = int.from_bytes(cropped[3].translate(b"\0" + b"\xff" * 255))
        cropped = [(int.from_bytes(plane) & visible).to_bytes(len(plane)) for plane in cropped]
    return _Cropped(image.x + columns.start, image.y + rows.start, len(columns), len(rows), tuple(cropped))


def _visible(opacity: bytes, width: int) -> tuple[range, range]:
    """The rows and the columns that have more than zeros."""
    end = len(opacity.rstrip(b"\0"))
    if not end:
        return range(0), range(0)
    rows = range((len(opacity) - len(opacity.lstrip(b"\0"))) // width, (end - 1) // width + 1)
    merged, count = int.from_bytes(opacity[rows.start * width : end], "little"), len(rows)
    while count > 1:  # Lays the lower half of the rows over the upper, until one is left.
        count = (count + 1) // 2
        half = 8 * width * count
        merged = merged >> half | merged & (1 << half) - 1
    return rows, range(((merged & -merged).bit_length() - 1) // 8, (merged.bit_length() + 7) // 8)


def _describe(old: _Cropped, new: _Cropped) -> str:
    if old == new:
        return ""
    if (old.width, old.height, old.planes) == (new.width, new.height, new.planes):
        return f"it moves by ({new.x - old.x}, {new.y - old.y})"
    if (old.x, old.y, old.width, old.height) != (new.x, new.y, new.width, new.height):
        return "its pixels differ"
    changed = 0
    for before, after in zip(old.planes, new.planes, strict=True):
        changed |= int.from_bytes(before) ^ int.from_bytes(after)
    area = old.width * old.height
    count = area - changed.to_bytes(area).count(0)
    return "1 pixel differs" if count == 1 else f"{count} pixels differ"
