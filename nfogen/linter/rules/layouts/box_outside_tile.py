"""A building's bounding box reaches outside its tile.

The game sorts sprites by their boxes, so this one can be drawn over or under things on the next tile, and flickers as
the view moves. An extent that is left out is 16, so any offset alone does this. The picture itself may be larger than
its box.

For objects, stations, houses, industry tiles and airport tiles it is a note, since many put a fence or a wall on the
tile's edge that way. There the rule looks only at offsets that are constant.

Example:

```nml
spriteset(sign, "roads.png") { tiles_1() }
spritelayout shelter { building { sprite: sign(0); xoffset: 13; yoffset: 13; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { shelter; } }
```

Fix: keep each offset from 0 on, and each offset plus its extent at 16 or less.

```nml
spriteset(sign, "roads.png") { tiles_1() }
spritelayout shelter { building { sprite: sign(0); xoffset: 13; yoffset: 13; xextent: 3; yextent: 3; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { shelter; } }
```

In the game: `AddSortableSpriteToDraw` and `ViewportSortParentSprites` in `viewport.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, any_of, extent, less
from nfogen.diagnostics import Severity
from nfogen.linter.context.layouts import TILE_SIZE, ZERO, LayoutUse, ReachedSprite
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING


def check_layouts(use: LayoutUse) -> Iterator[Finding]:
    return _of_stop(use) if use.is_road_stop else _of_other_item(use)


def _of_other_item(use: LayoutUse) -> Iterator[Finding]:
    """A large set has thousands of these, so no state is searched for."""
    for _, piece in use.reached:
        if axis := next((axis for axis in "xy" if _is_outside(piece, axis) == 1), None):
            message = f"this bounding box {_reach(piece, axis, extent(piece.offset(axis)).low)}"
            yield Finding(
                message, piece.place, _hint(axis), cause=use.file.index, severity=Severity.NOTE, names_conditions=False
            )


def _of_stop(use: LayoutUse) -> Iterator[Finding]:
    for piece, example in use.examples(lambda piece: any_of(_is_outside(piece, axis) for axis in "xy")):
        axis = next(axis for axis in "xy" if example.value(_is_outside(piece, axis)))
        is_computed = axis in piece.part.registers
        yield Finding(
            f"a bounding box of {use.owner} {_reach(piece, axis, example.value(piece.offset(axis)))}"
            f"{example.when if is_computed else ''}",
            piece.place,
            _hint(axis),
            use.owner,
            use.file.index,
            severity=note_if(not example.is_sure and is_computed),
        )


def _reach(piece: ReachedSprite, axis: str, offset: int) -> str:
    start = offset - ZERO
    return f"reaches from {start} to {start + getattr(piece.part.extent, axis)} along {axis}, outside its tile"


def _hint(axis: str) -> str:
    return f"A tile ends at {TILE_SIZE}. Correct `{axis}offset` or `{axis}extent`; the sprite has offsets of its own."


def _is_outside(piece: ReachedSprite, axis: str) -> Symbolic:
    if piece.part.extent is None:
        return 0
    offset, size = piece.offset(axis), getattr(piece.part.extent, axis)
    return any_of((less(offset, ZERO), less(max(ZERO + TILE_SIZE - size, 0), offset)))
