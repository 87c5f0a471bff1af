"""A bounding box of a drive-through stop or a waypoint stands where the vehicles drive.

The lanes run along 5 and 9, across a tile from 0 to 16, and a vehicle's box is 6 high. The game cannot sort two boxes
that overlap, so a vehicle jumps from behind the building to in front of it. An extent that is left out is 16. A box
that is flat, or starts above the vehicles, is not reported. Nor are bays, where vehicles turn all over the tile. A box
over the whole tile is a note, since it may be a hall that is meant to hide them.

Example:

```nml
spriteset(walls, "roads.png") { tiles_1() }
spritelayout shelter { building { sprite: walls(0); yextent: 3; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { shelter; } }
```

Fix: give each side of the road a box of its own, in a layout for each direction. A roof gets a `zoffset`.

```nml
spriteset(walls, "roads.png") { tiles_2() }
spritelayout along_x { building { sprite: walls(0); yextent: 3; } }
spritelayout along_y { building { sprite: walls(1); xextent: 3; } }
switch(FEAT_ROADSTOPS, SELF, by_view, view) { RST_VIEW_DRIVE_THROUGH_Y: along_y; along_x; }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { by_view; } }
```

In the game: `ViewportSortParentSprites` in `viewport.cpp`, and `RoadVehicle::UpdateDeltaXY` in `roadveh_cmd.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.chains.formulas import Symbolic, all_of, any_of, between, equal
from nfogen.diagnostics import Severity
from nfogen.linter.context.layouts import TILE_SIZE, ZERO, ReachedSprite
from nfogen.linter.context.roadstops.uses import StopUse
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.features.roadstops import StopView

SEVERITY = Severity.WARNING
_LANES, _VEHICLE_HEIGHT, _FLAT = (5, 9), 6, 1
_AXES = {StopView.DRIVE_THROUGH_X: ("x", "y"), StopView.DRIVE_THROUGH_Y: ("y", "x")}  # Along the road, and across.


def check_stop_chain(use: StopUse) -> Iterator[Finding]:
    for view, (along, across) in () if use.callback or use.in_menu else _AXES.items():
        for piece, example in use.examples(partial(_blocks, equal(use.states.view, view), along, across)):
            start = example.value(piece.offset(across)) - ZERO
            end = start + getattr(piece.part.extent, across)
            extent = piece.part.extent
            is_whole_tile = extent is not None and (start, extent.x, extent.y) == (0, TILE_SIZE, TILE_SIZE)
            yield Finding(
                f"a bounding box of {use.owner} reaches from {start} to {end} along {across}, "
                f"across a lane of RST_VIEW_{view.name}",
                piece.place,
                f"Vehicles drive from 4 to 11. Correct `{across}offset` and `{across}extent`, or set `zoffset`.",
                use.owner,
                use.file.index,
                severity=note_if(is_whole_tile or (not example.is_sure and across in piece.part.registers)),
            )


def _blocks(is_view: Symbolic, along: str, across: str, piece: ReachedSprite) -> Symbolic:
    if piece.part.extent is None or piece.part.extent.z <= _FLAT:
        return 0
    in_lane = any_of(_meets(piece, across, lane, lane) for lane in _LANES)
    return all_of(
        (in_lane, _meets(piece, "z", _FLAT, _VEHICLE_HEIGHT - 1), _meets(piece, along, 0, TILE_SIZE - 1), is_view)
    )


def _meets(piece: ReachedSprite, axis: str, first: int, last: int) -> Symbolic:
    """Whether a box covers any of some positions along an axis."""
    size = getattr(piece.part.extent, axis)
    return between(piece.offset(axis), max(ZERO + first - size + 1, 0), ZERO + last) if size else 0
