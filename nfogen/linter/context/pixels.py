"""A sprite's pixels, as far as the rules ask."""

from nfogen.grf.fields import FormatError
from nfogen.grf.images import ALPHA, INDEX, RGB, Image

MAX_PIXELS = 4_000_000
_MAX_EXPANSION = 2048  # A few bytes can claim any size.
_ALPHA_CHANNEL = 3


def palette_indices(image: Image) -> bytes:
    return _pixels(image)[image.depth - 1 :: image.depth] if image.info & INDEX else b""


def is_transparent(image: Image) -> bool:
    if not image.info & RGB:
        return not any(palette_indices(image))
    return bool(image.info & ALPHA) and not any(_pixels(image)[_ALPHA_CHANNEL :: image.depth])


def visible_box(image: Image) -> tuple[int, int, int, int] | None:
    """The left, top, right and bottom of the pixels that show. None if there are none."""
    if image.info & RGB and not image.info & ALPHA:
        return 0, 0, image.width, image.height
    shown = _pixels(image)[_ALPHA_CHANNEL :: image.depth] if image.info & RGB else palette_indices(image)
    rows = {y: row for y in range(image.height) if any(row := shown[y * image.width : (y + 1) * image.width])}
    if not rows:
        return None
    left = image.width - max(len(row.lstrip(b"\0")) for row in rows.values())
    return left, min(rows), max(len(row.rstrip(b"\0")) for row in rows.values()), max(rows) + 1


def _pixels(image: Image) -> bytes:
    """Empty for an image that is damaged, or too large to be worth unpacking."""
    if image.width * image.height > min(MAX_PIXELS, len(image.data) * _MAX_EXPANSION):
        return b""
    try:
        return image.pixels()
    except FormatError:
        return b""
