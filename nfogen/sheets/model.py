"""What is asked of the sheets, and what comes back."""

from collections.abc import Callable
from typing import NamedTuple

from nfogen.files.cache import Cache
from nfogen.grf.images import Image

MIRRORED = 1 << 32  # A flag beyond those that NML can write: the picture is for right-to-left languages.


class Picture(NamedTuple):
    """A rectangle of a sheet, as the source names it. A width of 0 means the whole image."""

    file: str
    full_colour: bool
    mask_file: str | None
    x: int
    y: int
    width: int
    height: int
    mask_x: int
    mask_y: int
    x_offset: int
    y_offset: int
    zoom: int
    flags: int  # Of `SPRITE_FLAGS`.
    at: int  # Where the source gives the rectangle,
    file_at: int  # and the file.
    call_at: int | None = None  # Where its block calls the template that holds the rectangle.


class SheetOptions(NamedTuple):
    crop: bool = False
    compress: bool = True
    palette: str | None = None  # None: Windows if every sheet has it, else DOS.
    cache: Cache | None = None
    progress: Callable[[int, int], None] | None = None  # Called with the sheets done, and all to do.


class EncodedSheets(NamedTuple):
    images: dict[Picture, Image]
    palette: str  # ANY if no picture has palette indices.
