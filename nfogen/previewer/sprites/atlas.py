"""Packs bitmaps into PNG files, which are named by their content.

A page opened as a file cannot read an image's pixels. So a file of sprites that get recoloured has a script beside it,
with each pixel's index: one byte for 8bpp, and the four of `Bitmap.mask` for 32bpp.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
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
# A file also ends behind about one cell in 256. So a sprite that changes its size moves only its neighbours, and a
# watch can keep the other files.
_LAST_DIGEST, _FEWEST_CELLS = "00", 128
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


class _Series(NamedTuple):
    """What all bitmaps of one file have in common."""

    mode: str
    scale: float
    has_indices: bool


class Cutout(NamedTuple):
    """All that placing a bitmap needs. `box` is the part of it that shows, and `digest` stands for those pixels."""

    series: _Series
    box: tuple[int, int, int, int]
    size: tuple[int, int]
    offsets: tuple[int, int]
    outline: str
    digest: str


def cut_out(bitmap: Bitmap, recolourable: bool = False) -> Cutout:
    box = left, top, _, _ = bitmap.pixels.getbbox() or (0, 0, 1, 1)
    pixels = bitmap.pixels.crop(box)
    series = _Series(pixels.mode, bitmap.scale, recolourable and _indices_of(bitmap) is not None)
    mask = bitmap.mask.crop(box).tobytes() if bitmap.mask else b""
    digest = sha256(b"%d " % pixels.width + pixels.tobytes() + mask).hexdigest()[:16]
    return Cutout(series, box, pixels.size, (bitmap.x + left, bitmap.y + top), _outline(pixels), digest)


def _indices_of(bitmap: Bitmap) -> Pillow.Image | None:
    return bitmap.pixels if bitmap.pixels.mode == "L" else bitmap.mask


def _outline(pixels: Pillow.Image) -> str:
    grid = coverage(pixels).resize((OUTLINE_SIDE, OUTLINE_SIDE), Pillow.Resampling.BOX)
    return b64encode(int(grid.tobytes().translate(_DIGITS), 2).to_bytes(OUTLINE_SIDE**2 // 8)).decode()


class _Encoded(NamedTuple):
    png: bytes
    script: bytes | None


class _AtlasFile:
    def __init__(self, number: int, first: Cutout) -> None:
        self.number, self.series = number, first.series
        self.digests: list[str] = []
        self._width, self._height = (max(_SIDE, side) for side in first.size)
        self._left = self._top = self._bottom = 0
        self._unpainted: list[tuple[Cutout, Callable[[], Bitmap], tuple[int, int]]] = []

    def place(self, cutout: Cutout, bitmap: Callable[[], Bitmap]) -> tuple[int, int] | None:
        width, height = cutout.size
        left, top = (self._left, self._top) if self._left + width <= self._width else (0, self._bottom + _GAP)
        is_done = len(self.digests) >= _FEWEST_CELLS and self.digests[-1].startswith(_LAST_DIGEST)
        if is_done or left + width > self._width or top + height > self._height:
            return None
        self.digests.append(cutout.digest)
        self._unpainted.append((cutout, bitmap, (left, top)))
        self._left, self._top, self._bottom = left + width + _GAP, top, max(self._bottom, top + height)
        return left, top

    def paint(self) -> None:
        for cutout, decode, corner in self._unpainted:
            bitmap = decode()
            self._pixels.paste(bitmap.pixels.crop(cutout.box), corner)
            if self.series.has_indices and bitmap.mask:
                self._masks.paste(bitmap.mask.crop(cutout.box), corner)
        self._unpainted.clear()

    def encoded(self) -> _Encoded:
        self.paint()
        area = 0, 0, self._width, self._bottom
        pixels = self._pixels.crop(area)
        if not self.series.has_indices:
            return _Encoded(_png(pixels), None)
        script = _script(pixels if pixels.mode == "L" else self._masks.crop(area))
        return _Encoded(_png(pixels), script)

    @cached_property
    def _pixels(self) -> Pillow.Image:
        return Pillow.new(self.series.mode, (self._width, self._height))

    @cached_property
    def _masks(self) -> Pillow.Image:
        return Pillow.new(self.series.mode, (self._width, self._height))


def _png(pixels: Pillow.Image) -> bytes:
    if pixels.mode == "RGBA":
        rows = pixels.tobytes("raw", "RGBA", 4 * pixels.width + len(ROW_START))
        return png_file(ROW_START + rows[: -len(ROW_START)], *pixels.size, None)
    pixels.putpalette(SCREEN_COLOURS)
    file = BytesIO()
    pixels.save(file, "PNG", transparency=0, compress_level=1)
    return file.getvalue()


def _script(indices: Pillow.Image) -> bytes:
    packed = b64encode(zlib.compress(indices.tobytes(), 1))
    return b'takeIndices(%d, %d, "%s");\n' % (indices.width, len(indices.mode), packed)


class Atlas:
    """The PNG files of a page. Each zoom and depth has its own, so the page loads only what it shows.

    A file that an `earlier` atlas has too is not painted again.
    """

    def __init__(self, earlier: "Atlas | None" = None) -> None:
        self.cells: list[Cell] = []
        self.digests: list[str] = []  # For each cell. Cells of two pages look alike if theirs are equal.
        self.names: list[str] = []
        self.scripts: dict[int, str] = {}  # By the number of a file.
        self._files: dict[str, bytes] = {}
        self._open: dict[_Series, _AtlasFile] = {}
        self._encoded: dict[Hashable, _Encoded] = {}
        self._encoded_earlier: Mapping[Hashable, _Encoded] = earlier._encoded if earlier else {}

    def add(self, cutout: Cutout, bitmap: Callable[[], Bitmap]) -> int:
        """Place a bitmap, and return the number of its cell. It is asked for only if its file must be painted."""
        series = cutout.series
        while series not in self._open or not (corner := self._open[series].place(cutout, bitmap)):
            if series in self._open:
                self._close(self._open[series])
            self._open[series] = _AtlasFile(len(self.names), cutout)
            self.names.append("")
        file = self._open[series]
        if not self._encoded_earlier:
            file.paint()
        self.cells.append(Cell(file.number, *corner, *cutout.size, *cutout.offsets, series.scale, cutout.outline))
        self.digests.append(cutout.digest)
        return len(self.cells) - 1

    def finish(self) -> dict[str, bytes]:
        while self._open:
            self._close(self._open.popitem()[1])
        return self._files

    def _close(self, file: _AtlasFile) -> None:
        key = file.series, *file.digests
        encoded = self._encoded[key] = self._encoded_earlier.get(key) or file.encoded()
        self.names[file.number] = self._named(encoded.png, "png")
        if encoded.script:
            self.scripts[file.number] = self._named(encoded.script, "js")

    def _named(self, data: bytes, ending: str) -> str:
        name = f"{FOLDER}/{sha256(data).hexdigest()[:24]}.{ending}"
        self._files[name] = data
        return name
