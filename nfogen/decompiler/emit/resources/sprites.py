"""Blocks of sprites as NML, with their templates and their sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from nfogen.decompiler.emit.blocks import block
from nfogen.decompiler.emit.resources.recolour import recolour_line
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.grf.content import EMPTY_SPRITE, Content, Sprite
from nfogen.grf.images import ALPHA, INDEX, NO_CROP, RGB, RIGHT_TO_LEFT, Image
from nfogen.sheets.pack import MARGIN, THREADS, draw_sheet
from nfogen.sheets.planes import fits_a_sheet, planes_of
from nfogen.spec.palettes import COLOURS
from nfogen.spec.sprites import ZOOM_LEVELS

_ZOOM_NAMES = {number: name for name, number in ZOOM_LEVELS.items()}
_ROW_WIDTH = 1600
_SHEET_PIXELS = 12_000_000  # A full sheet goes on in another file.
_BLOCK_PIXELS = 48_000_000
_PER_LINE = 4
_INLINE = 60  # Characters.


class ImageVariant(NamedTuple):
    """The zoom level and depth that one block of sprites has."""

    zoom: int
    full_colour: bool

    @property
    def suffix(self) -> str:
        zoom = _ZOOM_NAMES[self.zoom].removeprefix("ZOOM_LEVEL").lower() if self.zoom else ""
        return f"_32bpp{zoom}" if self.full_colour else zoom

    @property
    def arguments(self) -> str:
        return f"{_ZOOM_NAMES[self.zoom]}, BIT_DEPTH_{32 if self.full_colour else 8}BPP"


PLAIN = ImageVariant(0, False)


class _SpriteShape(NamedTuple):
    """What a sprite's line says, apart from its place on the sheet."""

    width: int
    height: int
    x_offset: int
    y_offset: int
    extras: str


Layout = tuple[_SpriteShape | None, ...]


class BlockVariant(NamedTuple):
    """One variant of a block: its files as arguments, and its lines."""

    variant: ImageVariant
    files: str
    lines: list[str]


class _BlockSheet:
    """A sheet that is being filled, a row for each block."""

    def __init__(self, stem: str, full_colour: bool, masked: bool) -> None:
        self.file = f"gfx/{stem}.png"
        self.mask_file = f"gfx/{stem}_mask.png" if masked else None
        self.full_colour = full_colour
        self.images: list[tuple[int, int, Image]] = []
        self.width = self.height = MARGIN

    def files(self, colours: bytes) -> dict[str, bytes]:
        sprites = [(x, y, planes_of(image)) for x, y, image in self.images]
        files = {self.file: draw_sheet(sprites, self.width, self.height, None if self.full_colour else colours)}
        if self.mask_file:
            masks = [(x, y, planes) for x, y, planes in sprites if planes.indices]
            files[self.mask_file] = draw_sheet(masks, self.width, self.height, colours)
        return files


def variants_of(sprites: Sequence[Content]) -> dict[ImageVariant, list[Image | None]]:
    """The images of a block, by variant.

    Raises `Inexpressible` unless a block with its alternatives can hold the sprites.
    """
    found: dict[ImageVariant, list[Image | None]] = {}
    for index, sprite in enumerate(sprites):
        for image in sprite.images if isinstance(sprite, Sprite) else ():
            variant = ImageVariant(image.zoom, bool(image.info & (RGB | ALPHA)))
            if variant not in found:
                found[variant] = [None] * len(sprites)
            is_usual = image.zoom in _ZOOM_NAMES and fits_a_sheet(image) and not image.info & RIGHT_TO_LEFT
            if found[variant][index] or not is_usual:
                raise Inexpressible("a sprite has a size, a zoom or a flag that a block of NML cannot hold")
            found[variant][index] = image
    found = dict(sorted(found.items())) or {PLAIN: [None] * len(sprites)}
    for sprite, first in zip(sprites, found[min(found)], strict=True):
        if not (first or sprite == EMPTY_SPRITE or (isinstance(sprite, bytes) and set(found) <= {PLAIN})):
            raise Inexpressible("the sprites of one block do not all have the same basic zoom and depth")
    return found


def _layout(images: Sequence[Image | None]) -> Layout:
    masked = _is_masked(images)
    return tuple(
        image
        and _SpriteShape(
            image.width,
            image.height,
            image.x,
            image.y,
            (", NOCROP" if image.info & NO_CROP else "") + (", []" if masked and not image.info & INDEX else ""),
        )
        for image in images
    )


def _is_masked(images: Sequence[Image | None]) -> bool:
    return any(image and image.info & INDEX and image.info & (RGB | ALPHA) for image in images)


def _arranged(layout: Layout) -> tuple[list[tuple[int, int]], int, int]:
    """Each sprite's place, in rows from the left, and the width and height of them all."""
    places, x, y, width, height = [], 0, 0, 0, 0
    for shape in layout:
        if shape and x and x + shape.width > _ROW_WIDTH:
            x, y = 0, height
        places.append((x, y))
        if shape:
            x += shape.width + MARGIN
            width, height = max(width, x), max(height, y + shape.height + MARGIN)
    if width * height > _BLOCK_PIXELS:
        raise Inexpressible("a block's sprites are too large for one sheet")
    return places, width, height


class SpriteWriter:
    """Lays blocks of sprites out on sheets, and writes their lines and templates.

    `blocks` are all that may be added: a layout that several of them have becomes a template.
    """

    def __init__(self, blocks: Iterable[Sequence[Content]], names: Names, palette: str) -> None:
        self._names = names
        self._palette = palette
        self._uses = Counter(layout for sprites in blocks for layout in _layouts(sprites))
        self._purposes: dict[Layout, Counter[str]] = {}
        self._templates: dict[Layout, str] = {}
        self._open: dict[tuple[str, ImageVariant, bool], _BlockSheet] = {}
        self._sheets: list[_BlockSheet] = []
        self._stems = Names()  # Of the files.
        self.template_lines: list[str] = []

    def note_purpose(self, sprites: Sequence[Content], purpose: str) -> None:
        """Notes a layer that uses these sprites. A template is named after the layer that uses it most."""
        for layout in _layouts(sprites):
            self._purposes.setdefault(layout, Counter())[purpose] += 1

    def add(self, sprites: Sequence[Content], stem: str, purpose: str) -> list[BlockVariant]:
        """Adds a block, and gives the lines of each of its variants.

        Blocks with the same `stem` share a sheet. `purpose` names a template that no layer uses.
        """
        return [self._add(sprites, images, variant, stem, purpose) for variant, images in variants_of(sprites).items()]

    def _add(
        self, sprites: Sequence[Content], images: list[Image | None], variant: ImageVariant, stem: str, purpose: str
    ) -> BlockVariant:
        layout = _layout(images)
        places, width, height = _arranged(layout)
        files, top = "", 0
        if any(images):
            sheet = self._sheet(stem, variant, _is_masked(images), width, height)
            files, top = "".join(f', "{name}"' for name in (sheet.file, sheet.mask_file) if name), sheet.height
            sheet.images += [
                (MARGIN + x, top + y, image) for (x, y), image in zip(places, images, strict=True) if image
            ]
            sheet.width, sheet.height = max(sheet.width, MARGIN + width), top + height
        tables = {n: each for n, each in enumerate(sprites) if isinstance(each, bytes) and each != EMPTY_SPRITE}
        if self._uses[layout] > 1 and len(layout) > 1 and any(images) and not tables:
            return BlockVariant(variant, files, [f"{self._template(layout, purpose, variant)}({MARGIN}, {top})"])
        lines = [_line(shape, str(MARGIN + x), str(top + y)) for shape, (x, y) in zip(layout, places, strict=True)]
        for index, table in tables.items():
            lines[index] = recolour_line(table, self._palette)
        step = 1 if tables else _PER_LINE
        return BlockVariant(
            variant, files, [" ".join(lines[start : start + step]) for start in range(0, len(lines), step)]
        )

    def _sheet(self, stem: str, variant: ImageVariant, masked: bool, width: int, height: int) -> _BlockSheet:
        sheet = self._open.get((stem, variant, masked))
        if sheet is None or max(sheet.width, width) * (sheet.height + height) > _SHEET_PIXELS:
            name = self._stems.unique(stem + variant.suffix)
            self._stems.unique(f"{name}_mask")
            sheet = self._open[stem, variant, masked] = _BlockSheet(name, variant.full_colour, masked)
            self._sheets.append(sheet)
        return sheet

    def _template(self, layout: Layout, purpose: str, variant: ImageVariant) -> str:
        if layout not in self._templates:
            purpose = self._purposes[layout].most_common(1)[0][0] if layout in self._purposes else purpose
            name = self._templates[layout] = self._names.unique(f"tmpl_{purpose}{variant.suffix}")
            lines = [
                _line(shape, f"x + {x}" if x else "x", f"y + {y}" if y else "y")
                for shape, (x, y) in zip(layout, _arranged(layout)[0], strict=True)
            ]
            self.template_lines += [*block(f"template {name}(x, y)", lines), ""]
        return self._templates[layout]

    def files(self) -> dict[str, bytes]:
        """Draws the sheets. Raises `FormatError` for a damaged sprite."""
        with ThreadPoolExecutor(THREADS) as pool:
            drawn = pool.map(lambda sheet: sheet.files(COLOURS[self._palette]), self._sheets)
            return {name: data for files in drawn for name, data in files.items()}


def _layouts(sprites: Sequence[Content]) -> Iterator[Layout]:
    try:
        yield from map(_layout, variants_of(sprites).values())
    except Inexpressible:
        return


def _line(shape: _SpriteShape | None, x: str, y: str) -> str:
    if shape is None:
        return "[]"
    return f"[{x}, {y}, {shape.width}, {shape.height}, {shape.x_offset}, {shape.y_offset}{shape.extras}]"


def sprite_block(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{ {lines[0]} }}"] if len(lines) == 1 and len(lines[0]) <= _INLINE else block(head, lines)


def alternatives(name: str, drawn: Sequence[BlockVariant]) -> list[str]:
    heads = ((f"alternative_sprites({name}, {each.variant.arguments}{each.files})", each.lines) for each in drawn)
    return [line for head, lines in heads for line in sprite_block(head, lines)]
