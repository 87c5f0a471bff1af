"""Lays sprites out on a labelled sheet, a row for each layer. The templates in main.nml follow this grid."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from nfogen.scaffold.art.canvas import Pixels
from nfogen.spec.palettes import COLOURS, DOS, PURE_WHITE

_LEFT, _TOP, _COLUMN, _ROW = 4, 32, 70, 100
_INK, _FRAME = 1, 184


class Box(NamedTuple):
    """A sprite's rectangle, and where its top left corner is among the pixels drawn."""

    width: int
    height: int
    left: int = 0
    top: int = 0


class SheetDrawing(NamedTuple):
    name: str
    box: Box
    pixels: Pixels
    guide: Pixels  # The outline of its tile, if it has one.


class Row(NamedTuple):
    title: str
    sprites: Sequence[SheetDrawing]


def png(rows: Sequence[Row], *, guides: bool = False) -> bytes:
    """A sheet as a PNG file. With `guides`, the tiles' outlines take the place of the art."""
    size = _LEFT + _COLUMN * max(len(row.sprites) for row in rows), _ROW * len(rows)
    image = Image.new("P", size, PURE_WHITE)
    image.putpalette(COLOURS[DOS])
    draw = ImageDraw.Draw(image)
    for number, row in enumerate(rows):
        top = _TOP + _ROW * number
        draw.text((_LEFT, top - 28), f"Row {number}: {row.title}", _INK)
        for column, sprite in enumerate(row.sprites):
            left, box = _LEFT + _COLUMN * column, sprite.box
            draw.text((left, top - 15), sprite.name, _INK)
            draw.rectangle((left - 1, top - 1, left + box.width, top + box.height), outline=_FRAME)
            image.paste(_picture(box, sprite.guide if guides else sprite.pixels), (left, top))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _picture(box: Box, pixels: Pixels) -> Image.Image:
    columns, rows = range(box.left, box.left + box.width), range(box.top, box.top + box.height)
    return Image.frombytes("P", (box.width, box.height), bytes(pixels.get((x, y), 0) for y in rows for x in columns))
