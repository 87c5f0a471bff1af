"""The palette indices of a sprite."""

from nfogen.grf.fields import FormatError
from nfogen.grf.images import INDEX, Image

MAX_PIXELS = 4_000_000
_MAX_EXPANSION = 2048  # A few bytes can claim any size.


def palette_indices(image: Image) -> bytes:
    """Empty for an image that has none, is damaged, or is too large to be worth unpacking."""
    if not image.info & INDEX or image.width * image.height > min(MAX_PIXELS, len(image.data) * _MAX_EXPANSION):
        return b""
    try:
        return image.pixels()[image.depth - 1 :: image.depth]
    except FormatError:
        return b""
