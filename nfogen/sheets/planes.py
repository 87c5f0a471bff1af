"""A stored image as the pixels of a sheet: colours with alpha, palette indices, or both."""

from typing import NamedTuple

from nfogen.grf.codec import split_mask
from nfogen.grf.fields import FormatError
from nfogen.grf.images import ALPHA, CHUNKED, INDEX, RGB, Image
from nfogen.grf.pure_codec import MAX_SIDE, MAX_UNPACKED

RGBA_SIZE = 4
_MAX_PIXELS = MAX_UNPACKED // (RGBA_SIZE + 1)


class Planes(NamedTuple):
    """A sprite's pixels as sheets hold them.

    An 8bpp image has only `indices`; a 32bpp one has `colour`, and `indices` too if it has a mask.
    """

    width: int
    height: int
    colour: bytes | None
    indices: bytes | None


def fits_a_sheet(image: Image) -> bool:
    sides = image.width, image.height
    return min(sides) > 0 and max(sides) <= MAX_SIDE and image.width * image.height <= _MAX_PIXELS


def planes_of(image: Image) -> Planes:
    """Unpack an image. Raises `FormatError` if the image is damaged, empty or too large."""
    if not fits_a_sheet(image):
        raise FormatError(f"a sprite cannot be {image.width} by {image.height} pixels")
    pixels, depth, channels = image.pixels(), image.depth, image.info & (RGB | ALPHA | INDEX)
    if channels == INDEX:
        return Planes(image.width, image.height, None, pixels)
    if channels == RGB | ALPHA:
        return Planes(image.width, image.height, pixels, None)
    if channels == RGB | ALPHA | INDEX:
        return Planes(image.width, image.height, *split_mask(pixels))
    count = image.width * image.height
    colour = bytearray(count * RGBA_SIZE)
    colours = 3 if channels & RGB else 0
    for channel in range(colours):
        colour[channel::RGBA_SIZE] = pixels[channel::depth]
    if channels & ALPHA:
        colour[3::RGBA_SIZE] = pixels[colours::depth]
    else:
        colour[3::RGBA_SIZE] = image.coverage() if image.info & CHUNKED else b"\xff" * count
    return Planes(image.width, image.height, bytes(colour), pixels[depth - 1 :: depth] if channels & INDEX else None)
