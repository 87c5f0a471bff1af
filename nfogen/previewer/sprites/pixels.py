"""A stored sprite as the game shows it at each zoom."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageChops

from nfogen.grf.images import INDEX, Image
from nfogen.sheets.planes import planes_of
from nfogen.spec.palettes import SCREEN_COLOURS, WINDOWS, WINDOWS_TO_DOS

SCALES = (1, 4, 2, 0.5, 0.25, 0.125)  # Pixels to one of normal zoom, by zoom level.
_PLAIN_BRIGHTNESS = 128
_ALL_OR_NOTHING = b"\0" + b"\xff" * 255


class Bitmap(NamedTuple):
    """A sprite at one zoom: RGBA, or indices of the DOS palette in mode L. The offsets are in its own pixels.

    RGBA may have a `mask`, whose bands are the index, the brightness, nothing and the alpha of each pixel.
    """

    pixels: Pillow.Image
    x: int
    y: int
    scale: float = 1
    mask: Pillow.Image | None = None


def coverage(pixels: Pillow.Image) -> Pillow.Image:
    """A mask of where it is not wholly transparent."""
    plane = pixels.tobytes("raw", "L" if pixels.mode == "L" else "A")
    return Pillow.frombuffer("L", pixels.size, plane.translate(_ALL_OR_NOTHING))


def depth_of(image: Image) -> int:
    return 8 if image.depth == 1 and image.info & INDEX else 32


def usable(images: Sequence[Image]) -> dict[int, tuple[Image, ...]]:
    """The images to draw at each depth: the first of each zoom, finest first. Zoomed-out ones are a last resort."""
    if len(images) == 1 and images[0].zoom < len(SCALES):
        return {depth_of(images[0]): tuple(images)}
    firsts = {(depth_of(each), -SCALES[each.zoom]): each for each in reversed(images) if each.zoom < len(SCALES)}
    found: dict[int, tuple[Image, ...]] = {}
    for (depth, _), image in sorted(firsts.items()):
        if depth not in found or SCALES[image.zoom] >= 1:
            found[depth] = *found.get(depth, ()), image
    return found


def bitmaps(images: Sequence[Image], palette: str) -> Iterator[tuple[Bitmap, int]]:
    """Each zoom from the finest of `usable` images down to normal, with the index of the image that it comes from.

    Raises `FormatError`.
    """
    left = min(each.x / SCALES[each.zoom] for each in images)
    top = min(each.y / SCALES[each.zoom] for each in images)
    for index, image in enumerate(images):
        bitmap = _decoded(image, palette)
        yield bitmap, index
        following = SCALES[images[index + 1].zoom] if index + 1 < len(images) else 0.5
        while bitmap.scale / 2 > following:
            bitmap = _halved(bitmap, left, top)
            yield bitmap, index


def _decoded(image: Image, palette: str) -> Bitmap:
    width, height, colour, indices = planes_of(image)
    size = width, height
    if indices and palette == WINDOWS:
        indices = indices.translate(WINDOWS_TO_DOS)
    pixels = Pillow.frombytes("RGBA", size, colour) if colour else Pillow.frombytes("L", size, indices or b"")
    mask = _apply_mask(pixels, Pillow.frombytes("L", size, indices)) if colour and indices else None
    return Bitmap(pixels, image.x, image.y, SCALES[image.zoom], mask)


def _apply_mask(pixels: Pillow.Image, whole: Pillow.Image) -> Pillow.Image | None:
    """Colour the pixels by their mask, and return the mask of a `Bitmap`.

    Where the mask has a colour, the picture only says how bright it is.
    """
    box = whole.getbbox()
    if box is None:
        return None
    mask = whole.crop(box)
    red, green, blue, alpha = pixels.crop(box).split()
    brightness = ImageChops.darker(ImageChops.lighter(ImageChops.lighter(red, green), blue), coverage(mask))
    pairs = memoryview(Pillow.merge("LA", (brightness, mask)).tobytes()).cast("H")
    colours = Pillow.frombytes("RGB", mask.size, b"".join(map(_shade, pairs)))
    colours.putalpha(alpha)
    pixels.paste(colours, box, coverage(mask))
    nothing = Pillow.new("L", whole.size)
    shades = nothing.copy()
    shades.paste(brightness, box)
    return Pillow.merge("RGBA", (whole, shades, nothing, pixels.getchannel("A")))


@cache
def _shade(pair: int) -> bytes:
    """A mask's colour at a brightness. Light that one channel cannot hold spills into the others."""
    brightness, index = pair.to_bytes(2, sys.byteorder)
    colour = SCREEN_COLOURS[3 * index : 3 * index + 3]
    channels = [each * (brightness or _PLAIN_BRIGHTNESS) // _PLAIN_BRIGHTNESS for each in colour]
    spill = sum(max(each - 255, 0) for each in channels) // 2
    return bytes(255 if each >= 255 else min(each + spill * (255 - each) // 256, 255) for each in channels)


def _halved(bitmap: Bitmap, left: float, top: float) -> Bitmap:
    """The bitmap at the next zoom out.

    Of each four pixels the game keeps the upper right, or if that is clear the upper left.
    It counts from the corner that all zooms of the sprite share, which is `left` and `top` at normal zoom.
    """
    pixels, scale = bitmap.pixels, bitmap.scale
    first_x, first_y = (int(-(-edge * scale // 1)) for edge in (left, top))
    pad_x, pad_y = (bitmap.x - first_x) % 2, (bitmap.y - first_y) % 2
    size = (pixels.width + pad_x + 1) // 2, (pixels.height + pad_y + 1) // 2

    def halve(image: Pillow.Image) -> Pillow.Image:
        halved, preferred = (
            image.transform(size, Pillow.Transform.AFFINE, (2, 0, column - pad_x - 0.5, 0, 2, -pad_y - 0.5))
            for column in (0, 1)
        )
        halved.paste(preferred, None, coverage(preferred))
        return halved

    x, y = -(-(bitmap.x - pad_x) // 2), -(-(bitmap.y - pad_y) // 2)
    return Bitmap(halve(pixels), x, y, scale / 2, bitmap.mask and halve(bitmap.mask))
