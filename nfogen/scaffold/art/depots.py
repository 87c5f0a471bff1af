"""Draws a depot: a shed with a gabled roof in the company's colour."""

from nfogen.scaffold.art.canvas import COMPANY, MIDDLE, TILE, Canvas, Point, speckled
from nfogen.scaffold.art.pieces import NE, SE, SW, place
from nfogen.scaffold.art.surfaces import RAILS, Look

_NEAR, _FAR = 15, 1  # The walls, on both axes.
_LENGTH = _NEAR - _FAR
_EAVES, _RIDGE = 13, 18
_DOOR_HEIGHT, _DOOR_HALF_WIDTH = 12, 4.75
_GLASS, _FRAME, _INSIDE = (129, 131), 11, 2


def _point(exit_side: int, along: float, across: float, z: float) -> Point:
    """A point of the shed. Both measures grow towards the viewer, whichever way the shed lies."""
    return (along, across, z) if exit_side in (NE, SW) else (across, along, z)


def interior(canvas: Canvas, look: Look, exit_side: int, *, floor: bool = True) -> None:
    """Draw what lies behind a vehicle in the doorway."""

    def inside(along: float, across: float, z: float = 0) -> Point:
        return _point(exit_side, along, across, z)

    if floor:
        canvas.face(inside(_FAR, _FAR), inside(_NEAR, _FAR), inside(_FAR, _NEAR), lambda a, _: 2 + int(a**3 * 4))
        for offset in (sign * rail.offset for rail in RAILS for sign in (-1, 1) if look.sleepers):
            canvas.line([(*place(exit_side, inward, MIDDLE + offset), 0) for inward in (0, MIDDLE)], 9)
    canvas.face(inside(_FAR, _FAR), inside(_NEAR, _FAR), inside(_FAR, _FAR, _EAVES), lambda a, _: _INSIDE)
    _gable(canvas, look, exit_side, far_post=True)


def shell(canvas: Canvas, look: Look, exit_side: int) -> None:
    """Draw what hides a vehicle inside."""
    lit = exit_side in (NE, SW)  # The sun is in the south-east.

    def wall(a: float, b: float) -> int:
        if 5 < b * _EAVES < 10 and 0.3 < a * 3 % 1 < 0.75:
            return _GLASS[b * _EAVES > 8] if b * _EAVES > 6 else _FRAME
        return _brick(look, lit, a * _LENGTH, b * _EAVES)

    corner, first, second = (_point(exit_side, at, _NEAR, z) for at, z in ((_FAR, 0), (_NEAR, 0), (_FAR, _EAVES)))
    canvas.face(corner, first, second, wall)
    _gable(canvas, look, exit_side, far_post=False)
    _roof(canvas, exit_side, _FAR - 0.5, COMPANY[2 if lit else 3])
    _roof(canvas, exit_side, _NEAR + 0.5, COMPANY[5 if lit else 4])
    canvas.line([_point(exit_side, along, MIDDLE, _RIDGE) for along in (0.5, TILE - 0.5)], COMPANY[7])


def _brick(look: Look, lit: bool, along: float, z: float) -> int:
    colour = look.walls[1 + lit]
    return look.walls[0] if z < 1.5 else speckled((colour, colour, colour - 1), along, z)


def _gable(canvas: Canvas, look: Look, exit_side: int, *, far_post: bool) -> None:
    has_door = exit_side in (SE, SW)

    def paint(a: float, b: float) -> int:
        across, z = _FAR + a * _LENGTH - MIDDLE, b * _RIDGE
        if z > _RIDGE - (_RIDGE - _EAVES) * abs(across) / (_NEAR - MIDDLE):
            return 0
        if far_post != (has_door and across < 0 and z < _DOOR_HEIGHT):
            return 0
        if has_door and abs(across) < _DOOR_HALF_WIDTH + 0.5 and z < _DOOR_HEIGHT + 1:
            return 0 if abs(across) < _DOOR_HALF_WIDTH and z < _DOOR_HEIGHT else _FRAME
        return _brick(look, exit_side not in (NE, SW), a * _LENGTH, z)

    corner, first, second = (_point(exit_side, _NEAR, *at) for at in ((_FAR, 0), (_NEAR, 0), (_FAR, _RIDGE)))
    canvas.face(corner, first, second, paint)


def _roof(canvas: Canvas, exit_side: int, eaves: float, colour: int) -> None:
    corners = (0.5, MIDDLE, _RIDGE), (TILE - 0.5, MIDDLE, _RIDGE), (0.5, eaves, _EAVES - 0.5)
    corner, first, second = (_point(exit_side, *at) for at in corners)
    canvas.face(corner, first, second, lambda a, b: COMPANY[1] if b > 0.92 else colour - (a * 7.5 % 1 < 0.25))
