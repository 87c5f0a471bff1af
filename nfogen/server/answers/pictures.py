"""A small picture of some sprites, as Markdown."""

import os
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from threading import Lock

from PIL import Image

from nfogen.diagnostics import SourceError
from nfogen.files.reader import Reader
from nfogen.server.model.index import Cut
from nfogen.sheets.encode import read_file
from nfogen.sheets.pixels import BY_COLOUR, SheetError, open_sheet, palette_of

MAX_BYTES = 60_000  # VS Code cuts a hover at 100,000 characters.
_WIDTH = 480
_SIDE = 128  # The most that one sprite gets.
_SMALL = 40  # Sprites up to this size are shown twice as large.
_GAP = 4
_BACKGROUND = (128, 128, 128)
_ONE_AT_A_TIME = Lock()  # `open_sheet` asks for that.


def picture_of(cuts: Sequence[Cut], folders: Sequence[str]) -> str:
    """The sprites side by side, without their clear edges. It is empty if their files cannot be read."""
    with _ONE_AT_A_TIME:
        try:
            sprites = [_sprite(cut, Reader(folders)) for cut in cuts]
        except (OSError, ValueError, SyntaxError, EOFError, SheetError, SourceError):
            return ""
    if not sprites:
        return ""
    if max(max(each.size) for each in sprites) <= _SMALL:
        sprites = [each.resize((each.width * 2, each.height * 2), Image.Resampling.NEAREST) for each in sprites]
    image = _in_rows(sprites)
    while len(data := _png(image)) > MAX_BYTES:
        image = image.reduce(2)
    return f"![sprites](data:image/png;base64,{b64encode(data).decode()})"


def _sprite(cut: Cut, reader: Reader) -> Image.Image:
    path = reader.find(cut.file)
    sheet, has_game_palette = _sheet(path, os.stat(path).st_mtime_ns)
    right, bottom = (cut.x + cut.width, cut.y + cut.height) if cut.width else sheet.size
    if right > sheet.width or bottom > sheet.height:
        raise ValueError("the sprite is not inside its sheet")
    sprite = sheet.crop((cut.x, cut.y, right, bottom))
    if has_game_palette:
        sprite.info["transparency"] = 0
    sprite = sprite.convert("RGBA")
    sprite = sprite.crop(sprite.getbbox() or (0, 0, 1, 1))
    sprite.thumbnail((_SIDE, _SIDE))
    return sprite


@lru_cache(maxsize=4)
def _sheet(path: str, _version: int) -> tuple[Image.Image, bool]:
    sheet = open_sheet(read_file(Reader(), path, 0))
    return sheet, palette_of(sheet) != BY_COLOUR


def _in_rows(sprites: Sequence[Image.Image]) -> Image.Image:
    corners, x, y, bottom = [], _GAP, _GAP, 0
    for sprite in sprites:
        if x + sprite.width + _GAP > _WIDTH:
            x, y = _GAP, bottom
        corners.append((x, y))
        x, bottom = x + sprite.width + _GAP, max(bottom, y + sprite.height + _GAP)
    image = Image.new("RGB", (x if y == _GAP else _WIDTH, bottom), _BACKGROUND)
    for sprite, corner in zip(sprites, corners, strict=True):
        image.paste(sprite, corner, sprite)
    return image


def _png(image: Image.Image) -> bytes:
    data = BytesIO()
    image.save(data, "PNG", compress_level=3)
    return data.getvalue()
