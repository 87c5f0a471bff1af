"""Packs bitmaps into PNG files, which are named by their content.

A page opened as a file cannot read an image's pixels. So a file of sprites that get recoloured has a script beside it,
with each pixel's index: one byte for 8bpp, and the four of `Bitmap.mask` for 32bpp.
"""

import zlib
from base64 import b64encode
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple

from PIL import Image as Pillow

from nfogen.previewer.sprites.pixels import Bitmap, coverage
from nfogen.sheets.png import ROW_START, png_file
from nfogen.spec.palettes import SCREEN_COLOURS

FOLDER = "sprites"
FILE_NAME = r"[0-9a-f]{24}\.(png|js)"
OUTLINE_SIDE = 16
_SIDE = 1024
_DIGITS = b"0" + b"1" * 255
_GAP = 1  # Keeps a neighbour from bleeding in when the page enlarges a sprite.


class Cell(NamedTuple):
    """Where a bitmap lies in the atlas.

    `outline` has a bit for each part of a grid that shows, since a page opened as a file cannot read its pixels.
    """

    file: int
    left: int
    top: int
    width: int
    height: int
    x: int
    y: int
    scale: float
    outline: str


class _AtlasFile:
    def __init__(self, number: int, first: Pillow.Image, has_indices: bool) -> None:
        self.number = number
        self.pixels = Pillow.new(first.mode, (max(_SIDE, first.width), max(_SIDE, first.height)))
        self.indices = Pillow.new(first.mode, self.pixels.size) if has_indices else None
        self._left = self._top = self._bottom = 0

    def place(self, pixels: Pillow.Image) -> tuple[int, int] | None:
        fits_row = self._left + pixels.width <= self.pixels.width
        left, top = (self._left, self._top) if fits_row else (0, self._bottom + _GAP)
        if left + pixels.width > self.pixels.width or top + pixels.height > self.pixels.height:
            return None
        self.pixels.paste(pixels, (left, top))
        self._left, self._top, self._bottom = left + pixels.width + _GAP, top, max(self._bottom, top + pixels.height)
        return left, top

    def png(self) -> bytes:
        used = self.pixels.crop((0, 0, self.pixels.width, self._bottom))
        if used.mode == "RGBA":
            rows = used.tobytes("raw", "RGBA", 4 * used.width + len(ROW_START))
            return png_file(ROW_START + rows[: -len(ROW_START)], *used.size, None)
        used.putpalette(SCREEN_COLOURS)
        file = BytesIO()
        used.save(file, "PNG", transparency=0, compress_level=1)
        return file.getvalue()

    def script(self) -> bytes | None:
        if self.indices is None:
            return None
        packed = zlib.compress(self.indices.crop((0, 0, self.indices.width, self._bottom)).tobytes(), 1)
        return b'takeIndices(%d, %d, "%s");\n' % (self.indices.width, len(self.indices.mode), b64encode(packed))


def _outline(pixels: Pillow.Image) -> str:
    grid = coverage(pixels).resize((OUTLINE_SIDE, OUTLINE_SIDE), Pillow.Resampling.BOX)
    return b64encode(int(grid.tobytes().translate(_DIGITS), 2).to_bytes(OUTLINE_SIDE**2 // 8)).decode()


class Atlas:
    """The PNG files of a page. Each zoom and depth has its own, so the page loads only what it shows."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.digests: list[str] = []  # For each cell. Cells of two pages look alike if theirs are equal.
        self.names: list[str] = []
        self.scripts: dict[int, str] = {}  # By the number of a file.
        self._files: dict[str, bytes] = {}
        self._open: dict[tuple[str, float, bool], _AtlasFile] = {}

    def add(self, bitmap: Bitmap, recolourable: bool = False) -> int:
        """Place a bitmap, and return the number of its cell."""
        box = bitmap.pixels.getbbox() or (0, 0, 1, 1)
        indices = bitmap.pixels if bitmap.pixels.mode == "L" else bitmap.mask
        has_indices = recolourable and indices is not None
        pixels, series = bitmap.pixels.crop(box), (bitmap.pixels.mode, bitmap.scale, has_indices)
        while series not in self._open or not (corner := self._open[series].place(pixels)):
            if series in self._open:
                self._close(self._open[series])
            self._open[series] = _AtlasFile(len(self.names), pixels, has_indices)
            self.names.append("")
        file = self._open[series]
        if file.indices and indices:
            file.indices.paste(indices.crop(box), corner)
        offsets = bitmap.x + box[0], bitmap.y + box[1]
        self.cells.append(Cell(file.number, *corner, *pixels.size, *offsets, bitmap.scale, _outline(pixels)))
        mask = bitmap.mask.crop(box).tobytes() if bitmap.mask else b""
        self.digests.append(sha256(b"%d " % pixels.width + pixels.tobytes() + mask).hexdigest()[:16])
        return len(self.cells) - 1

    def finish(self) -> dict[str, bytes]:
        while self._open:
            self._close(self._open.popitem()[1])
        return self._files

    def _close(self, file: _AtlasFile) -> None:
        self.names[file.number] = self._named(file.png(), "png")
        if script := file.script():
            self.scripts[file.number] = self._named(script, "js")

    def _named(self, data: bytes, ending: str) -> str:
        name = f"{FOLDER}/{sha256(data).hexdigest()[:24]}.{ending}"
        self._files[name] = data
        return name
