"""A road tile's offsets put it far from its tile.

A flat tile is 64 by 31 pixels, with offsets of -31 and 0. Lint reports a picture that sticks out by 12 pixels or more
on one side, and leaves as much of the tile bare on the other. It looks at `underlay`, `track_overlay` and `roadstops`,
and at a `replace` of the game's own road tiles. Only an underlay of a tile's width is checked for lying too high.

Example:

```nml
replace(1332, "tile.png") { [0, 0, 64, 31, 0, 0] }
```

Fix: correct the offsets. The tile's north corner is at 0, 0.

```nml
replace(1332, "tile.png") { [0, 0, 64, 31, -31, 0] }
```

In the game: `DrawRoadGroundSprites` and `DrawRoadOverlays` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.content import Content, Sprite
from nfogen.grf.images import Image
from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.pixels import visible_box
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding
from nfogen.spec.sprites import ROAD_TILES, ZOOM_FACTORS

SEVERITY = Severity.WARNING
_LAYERS = ("underlay", "track_overlay", "roadstops")
_LEFT, _RIGHT, _BOTTOM = -31, 33, 31
_FAR = 12  # A slope moves an edge by 8.
_TILE_WIDE = 56
_HINT = "A flat tile of 64 by 31 pixels has the offsets -31 and 0."


def check_layer(use: LayerUse) -> Iterator[Finding]:
    for sprites, via in use.sets() if use.layer.name in _LAYERS else ():
        for index, sprite in enumerate(sprites.sprites[: use.layer.sprites]):
            if way := use.memo.of(_displacement, sprite, use.layer.name == "underlay"):
                about, related = f"sprite {index} of `{use.layer.name}`", ((use.file.spot_of(sprites), "in this set"),)
                place = Place(via.grf, sprites.first + index)
                yield Finding(f"{about} of {use.owner} lies {way} its tile", place, _HINT, about, sprites, related)


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    for replaced in (each for grf in loaded.active for each in grf.replacements if each.kind is None):
        for index, sprite in enumerate(replaced.sprites):
            if replaced.offset + index in ROAD_TILES and (way := loaded.order.memo.of(_displacement, sprite, True)):
                about, place = (
                    f"sprite {replaced.offset + index}",
                    Place(replaced.place.grf, replaced.first_entry + index),
                )
                yield Finding(f"{about} is a road tile, but lies {way} its tile", place, _HINT, about, replaced.place)


def _displacement(sprite: Content, is_ground: bool) -> str | None:
    """Such as "31 pixels to the right of"."""
    images = (each for each in (sprite.images if isinstance(sprite, Sprite) else ()) if each.zoom in ZOOM_FACTORS)
    return next(filter(None, (_of_image(each, is_ground) for each in images)), None)


def _of_image(image: Image, is_ground: bool) -> str | None:
    whole = _shifts(image, (0, 0, image.width, image.height))
    box = visible_box(image) if any(over >= _FAR for over, _ in whole.values()) else None  # Unpacking is slow.
    if box is None:
        return None
    left, _, right, _ = box
    is_whole_tile = is_ground and (right - left) / ZOOM_FACTORS[image.zoom] >= _TILE_WIDE
    for way, (over, bare) in _shifts(image, box).items():
        if min(over, bare) >= _FAR and (is_whole_tile or way != "above"):
            return f"{over:.0f} pixels {way}"
    return None


def _shifts(image: Image, box: tuple[int, int, int, int]) -> dict[str, tuple[float, float]]:
    """For each side: how far a box of the image sticks out there, and how much it leaves bare on the other."""
    offsets = image.x, image.y, image.x, image.y
    left, top, right, bottom = ((a + b) / ZOOM_FACTORS[image.zoom] for a, b in zip(box, offsets, strict=True))
    return {
        "to the right of": (right - _RIGHT, left - _LEFT),
        "to the left of": (_LEFT - left, _RIGHT - right),
        "below": (bottom - _BOTTOM, top),
        "above": (-top, _BOTTOM - bottom),
    }
