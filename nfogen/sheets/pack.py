"""Lays sprites out on new sheets, in reading order, and writes those as PNG files on all cores."""

import os
from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, Self

from nfogen.grf.codec import paste
from nfogen.sheets.planes import RGBA_SIZE, Planes
from nfogen.sheets.png import ROW_START, png_file
from nfogen.spec.palettes import COLOURS, PURE_WHITE

MAX_DECODED_PIXELS = 2_000_000_000
_WIDTH, _HEIGHT, MARGIN = 1024, 1024, 4
THREADS = min(os.cpu_count() or 1, 8)
_WHITE = bytes((PURE_WHITE,))  # As an index, and in every channel of a colour.
_SERIES = {(False, True): "8bpp", (True, False): "32bpp", (True, True): "32bpp-masked"}


class Placed(NamedTuple):
    """Where a sprite lies on the new sheets. A mask lies at the same place of its own sheet."""

    file: str
    mask_file: str | None
    x: int
    y: int


class TooManyPixels(Exception):
    """The sheets are over `MAX_DECODED_PIXELS`."""


class _PackedSheet:
    def __init__(self, stem: str, masked: bool) -> None:
        self.file = f"{stem}.png"
        self.mask_file = f"{stem}-mask.png" if masked else None
        self.sprites: list[tuple[int, int, Planes]] = []
        self.width = self.height = MARGIN
        self._x = self._y = MARGIN

    def place(self, planes: Planes) -> Placed | None:
        """Put a sprite on the sheet, or return None if it is full. One larger than a sheet gets its own."""
        x, y = (self._x, self._y) if self._x + planes.width + MARGIN <= _WIDTH else (MARGIN, self.height)
        right, bottom = x + planes.width + MARGIN, y + planes.height + MARGIN
        if self.sprites and (max(right, self.width) > _WIDTH or bottom > _HEIGHT):
            return None
        self._x, self._y = right, y
        self.width, self.height = max(self.width, right), max(self.height, bottom)
        self.sprites.append((x, y, planes))
        return Placed(self.file, self.mask_file, x, y)


def draw_sheet(sprites: Sequence[tuple[int, int, Planes]], width: int, height: int, palette: bytes | None) -> bytes:
    """A PNG file of the sprites' indices or, without a palette, of their colours."""
    depth = 1 if palette else RGBA_SIZE
    stride = len(ROW_START) + width * depth
    rows = bytearray(ROW_START + _WHITE * (width * depth)) * height
    for x, y, planes in sprites:
        pixels = (planes.indices if palette else planes.colour) or b""
        paste(rows, y * stride + len(ROW_START) + x * depth, stride, pixels, planes.width * depth)
    return png_file(rows, width, height, palette)


class SheetPacker:
    """Packs sprites into sheets.

    Use it in a `with` block. A full sheet is compressed while the next fills, so only a few are in memory.
    """

    def __init__(self, folder: str, palette: str) -> None:
        self._folder = folder
        self._colours = COLOURS[palette]
        self._open: dict[str, _PackedSheet] = {}
        self._counts: Counter[str] = Counter()
        self._pixels = 0
        self._pool = ThreadPoolExecutor(THREADS)
        self._files: dict[str, Future[bytes]] = {}
        self._waiting: deque[Future[bytes]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def add(self, planes: Planes) -> Placed:
        """Find a place for a sprite. Raises `TooManyPixels`."""
        series = _SERIES[planes.colour is not None, planes.indices is not None]
        while series not in self._open or not (placed := self._open[series].place(planes)):
            if series in self._open:
                self._close(self._open[series])
            self._counts[series] += 1
            stem = f"{self._folder}/{series}-{self._counts[series]:03}"
            self._open[series] = _PackedSheet(stem, masked=bool(planes.colour and planes.indices))
        return placed

    def finish(self) -> dict[str, bytes]:
        """The files, by their names in `Placed`."""
        while self._open:
            self._close(self._open.popitem()[1])
        return {name: self._files[name].result() for name in sorted(self._files)}

    def _close(self, sheet: _PackedSheet) -> None:
        self._pixels += sheet.width * sheet.height
        if self._pixels > MAX_DECODED_PIXELS:
            raise TooManyPixels
        _, _, first = sheet.sprites[0]
        self._write(sheet.file, sheet, None if first.colour else self._colours)
        if sheet.mask_file:
            self._write(sheet.mask_file, sheet, self._colours)

    def _write(self, name: str, sheet: _PackedSheet, palette: bytes | None) -> None:
        self._files[name] = self._pool.submit(draw_sheet, sheet.sprites, sheet.width, sheet.height, palette)
        self._waiting.append(self._files[name])
        if len(self._waiting) > 2 * THREADS:
            self._waiting.popleft().result()
