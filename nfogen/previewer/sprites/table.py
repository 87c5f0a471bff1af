"""The sprites that the page can draw, each with where it comes from."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from nfogen.diagnostics import InputError, Location
from nfogen.grf.content import EMPTY_SPRITE, Content, Sprite
from nfogen.grf.fields import FormatError
from nfogen.grf.images import Image
from nfogen.grf.places import Place
from nfogen.previewer.baseset.read import BaseSprite
from nfogen.previewer.sprites.atlas import Atlas, Cutout, cut_out
from nfogen.previewer.sprites.pixels import Bitmap, bitmaps, usable

MAX_SIDE = 2048
MAX_PIXELS = 1_000_000_000
_Decoding = tuple[tuple[Image, ...], str, bool]  # The images, their palette, and whether they get recoloured.


class SheetArea(NamedTuple):
    """The rectangle of a sheet that one image of a sprite was cut from, and the lines that say so."""

    sheet: str
    left: int
    top: int
    width: int
    height: int
    lines: str


class PreviewedGrf(NamedTuple):
    """A GRF to show. `areas` takes an entry, and gives what the source knows by zoom level and depth."""

    contents: Sequence[Content]
    locate: Callable[[Place], Location]
    areas: Callable[[int], Mapping[tuple[int, int], SheetArea]]


def line_of(location: Location) -> str:
    return f"{location.file}:{location.line}" if location.line else str(location._replace(offset=None))


class SpriteTable:
    """Numbers the sprites that the page uses, and holds a row for each.

    A row has the place, a fault or "", and the versions: a cell, a depth, the stored size and offsets, a sheet's area.
    Places, sheets and lines are numbers into `texts`. What an `earlier` table has decoded is not decoded again.
    """

    def __init__(self, grfs: Sequence[PreviewedGrf], earlier: "SpriteTable | None" = None) -> None:
        self.atlas: Atlas = Atlas(earlier.atlas if earlier else None)
        self.rows: list[tuple[int, str, list[tuple[object, ...]]]] = []
        self.texts: dict[str, int] = {}
        self.base_numbers: set[int] = set()  # The base sprites that layouts may name.
        self.grfs = grfs
        self._numbers: dict[tuple[int | str, int, bool], int] = {}
        self._cells: dict[_Decoding, list[tuple[int, int]]] = {}
        self._cutouts: dict[_Decoding, list[tuple[Cutout, int]]] = {}
        self._earlier_cutouts: Mapping[_Decoding, list[tuple[Cutout, int]]] = earlier._cutouts if earlier else {}
        _check_size(grfs)

    def of_grf(self, index: int, entry: int, palette: str, recolourable: bool = False) -> int:
        key = index, entry, recolourable
        if key not in self._numbers:
            grf = self.grfs[index]
            areas = grf.areas(entry)
            place = next(iter(areas.values())).lines if areas else self.line_at(Place(index, entry))
            self._numbers[key] = self._add(grf.contents[entry], palette, place, areas, recolourable)
        return self._numbers[key]

    def of_base_set(self, sprite: BaseSprite, recolourable: bool = False) -> int:
        key = sprite.file, sprite.entry, recolourable
        if key not in self._numbers:
            place = line_of(Location(sprite.file, sprite=sprite.entry))
            self._numbers[key] = self._add(sprite.content, sprite.palette, place, {}, recolourable)
        return self._numbers[key]

    def of_stand_in(self, bitmap: Bitmap) -> int:
        versions: list[tuple[object, ...]] = [(self.atlas.add(cut_out(bitmap), lambda: bitmap), 8)]
        self.rows.append((self.text("a stand-in for the base set"), "", versions))
        return len(self.rows) - 1

    def line_at(self, place: Place) -> str:
        return line_of(self.grfs[place.grf].locate(place))

    def text(self, text: str) -> int:
        """Its number in `texts`."""
        return self.texts.setdefault(text, len(self.texts))

    def _add(
        self, content: Content, palette: str, place: str, areas: Mapping[tuple[int, int], SheetArea], recolourable: bool
    ) -> int:
        versions: list[tuple[object, ...]] = []
        fault = "is empty" if content == EMPTY_SPRITE else "is not a picture"
        for depth, images in usable(content.images).items() if isinstance(content, Sprite) else ():
            if not all(map(_fits, images)):
                fault = f"is over {MAX_SIDE} pixels a side, too large to preview"
                continue
            try:
                cells = self._cells_of(images, palette, recolourable)
            except FormatError:
                fault = "is damaged"
                continue
            for cell, index in cells:
                image, area = images[index], areas.get((images[index].zoom, depth))
                source = (
                    (self.text(area.sheet), area.left, area.top, area.width, area.height, self.text(area.lines))
                    if area
                    else ()
                )
                versions.append((cell, depth, image.width, image.height, image.x, image.y, *source))
        self.rows.append((self.text(place), "" if versions else fault, versions))
        return len(self.rows) - 1

    def _cells_of(self, images: tuple[Image, ...], palette: str, recolourable: bool) -> list[tuple[int, int]]:
        key = images, palette, recolourable
        if (cells := self._cells.get(key)) is None:
            zooms = _Zooms(images, palette)
            cutouts = self._cutouts[key] = self._earlier_cutouts.get(key) or zooms.cutouts(recolourable)
            cells = self._cells[key] = [
                (self.atlas.add(cutout, partial(zooms.bitmap, number)), index)
                for number, (cutout, index) in enumerate(cutouts)
            ]
        return cells


class _Zooms:
    """A sprite's bitmaps, which are decoded when the first is needed."""

    def __init__(self, images: Sequence[Image], palette: str) -> None:
        self._images, self._palette = images, palette

    def cutouts(self, recolourable: bool) -> list[tuple[Cutout, int]]:
        """Each with the index of the image that it comes from."""
        return [(cut_out(bitmap, recolourable), index) for bitmap, index in self._decoded]

    def bitmap(self, number: int) -> Bitmap:
        bitmap, _ = self._decoded[number]
        return bitmap

    @cached_property
    def _decoded(self) -> list[tuple[Bitmap, int]]:
        return list(bitmaps(self._images, self._palette))


def _fits(image: Image) -> bool:
    return max(image.width, image.height) <= MAX_SIDE


def _check_size(grfs: Sequence[PreviewedGrf]) -> None:
    total = 0
    for index, grf in enumerate(grfs):
        sprites = {content for content in grf.contents if isinstance(content, Sprite)}
        total += sum(image.width * image.height for sprite in sprites for image in sprite.images if _fits(image))
        if total > MAX_PIXELS:
            message = f"the sprites are over the preview's limit of {MAX_PIXELS:,} pixels"
            raise InputError.at(Location(grf.locate(Place(index, 0)).file), message)
