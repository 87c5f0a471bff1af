"""The game's own sprites that road and tram tiles use, under the names that the page knows them by."""

from collections.abc import Iterable, Iterator

from nfogen.grf.content import EMPTY_SPRITE
from nfogen.loader.game import Game, Replacement
from nfogen.spec.original_vehicles import PICTURES
from nfogen.spec.sprites import BASE_SPRITES, REPLACEMENTS

Slot = tuple[int | None, int]  # A type of Action 5 and an offset, or None and the number of a base sprite.

_TRAMWAY, _ONE_WAY, _STOPS, _GUI, _WAYPOINTS = (
    REPLACEMENTS[name].number for name in ("TRAMWAY", "ONE_WAY_ROAD", "ROAD_STOPS", "OTTD_GUI", "ROAD_WAYPOINTS")
)
_FLAT_ARROWS = 6


def _run(first: int, count: int, kind: int | None = None) -> tuple[Slot, ...]:
    return _listed(range(first, first + count), kind)


def _listed(numbers: Iterable[int], kind: int | None = None) -> tuple[Slot, ...]:
    return tuple((kind, number) for number in numbers)


def _wires(flat: tuple[int, ...], sloped: int, tunnels: Iterable[int], bridges: tuple[int, ...]) -> tuple[Slot, ...]:
    """The game's wires, in the order of a catenary layer. A dead end has the wires of a straight."""
    return _listed((*flat, *range(sloped, sloped + 4), *flat[1::-1] * 2, *tunnels, *bridges), _TRAMWAY)


def _toolbar(icons: tuple[Slot, ...], cursors: tuple[Slot, ...], auto: int, convert: int) -> tuple[Slot, ...]:
    return (
        *(*icons, (_GUI, auto), (None, 1295), (None, 2429), (_GUI, convert)),
        *(*cursors, (_GUI, auto + 1), (None, 1297), (None, 2433), (_GUI, convert + 1)),
    )


# Ground goes by slope, and what faces a way by NE, SE, SW, NW. Most of the rest are in the order of a layer.
DEFAULTS = {
    "grass": _run(3981, 15),
    "snow": _run(4550, 15),  # Or desert, here and below.
    "pavedRoad": _run(1313, 19),
    "grassRoad": _run(1332, 19),
    "snowRoad": _run(1351, 19),
    "grassCrossing": _run(1370, 4),  # Along Y and X, open and then closed.
    "pavedCrossing": _run(1374, 4),
    "snowCrossing": _run(1378, 4),
    "rails": _run(1005, 2),
    "grassRailway": _listed((1012, 1011)),
    "snowRailway": _listed((1038, 1037)),
    "grassTunnel": _run(2389, 8),  # The mouth, then the roof.
    "snowTunnel": _run(2421, 8),
    "bridgeRamp": _listed((2531, 2529, 2530, 2532)),
    "bridgeHead": _listed((2536, 2533, 2534, 2535)),
    "bridgeSpan": _run(2547, 6),  # Floor, front and pillar, each along Y and X.
    "concrete": _run(2634, 1),
    "depot": _run(1408, 6),
    "busBay": _run(2692, 16),  # The ground, then three buildings.
    "lorryBay": _run(2708, 16),
    "busStop": _run(0, 4, _STOPS),
    "lorryStop": _run(4, 4, _STOPS),
    "waypoint": _run(0, 4, _WAYPOINTS),
    "lamp": _run(1406, 2),
    "tree": _run(4626, 1),
    "arrows": _run(0, 18, _ONE_WAY),
    "tramOverlay": _run(4, 19, _TRAMWAY),
    "tramUnderlay": _run(27, 19, _TRAMWAY),
    "tramBridge": _run(107, 6, _TRAMWAY),
    "depotWithTrack": _run(49, 6, _TRAMWAY),
    "wiredDepot": _run(113, 6, _TRAMWAY),
    "frontWires": _wires((56, 57, 58, 59, 60, 62, 61, 64, 65, 66, 67), 72, range(80, 84), (97, 98, 103, 106, 104, 105)),
    "backWires": _wires((84, 85, 86, 87, 88, 90, 89, 91, 92, 93, 94), 68, range(80, 84), (95, 96, 99, 102, 100, 101)),
    "roadToolbar": _toolbar(_run(1309, 2), _run(1311, 2), 82, 180),
    "tramToolbar": _toolbar(_run(0, 2, _TRAMWAY), _run(2, 2, _TRAMWAY), 84, 182),
}
COMPANY_COLOURED = ("busBay", "lorryBay", "busStop", "lorryStop", "waypoint", "frontWires", "backWires")
USED_SLOTS = frozenset(slot for slots in DEFAULTS.values() for slot in slots)
VEHICLE_SPRITES = range(min(each.empty for each in PICTURES), max(each.loaded for each in PICTURES) + 8)
RECOLOUR_SPRITES = (*range(771, 775), *range(791, 805), 1438, 1439)  # The page makes those of company colours itself.
BASE_SLOTS = USED_SLOTS | {(None, number) for number in range(BASE_SPRITES)}  # A layout can name any base sprite.


def replacements(game: Game) -> Iterator[Replacement]:
    return (each for grf in game.grfs for each in grf.replacements)


def replaced_slots(replacement: Replacement, wanted: frozenset[Slot] = USED_SLOTS) -> Iterator[tuple[Slot, int]]:
    """Each wanted slot that this block fills, with the entry that fills it."""
    kind, offset, sprites = replacement.kind, replacement.offset, replacement.sprites
    flat_only = kind == _ONE_WAY and offset + len(sprites) <= _FLAT_ARROWS
    for index, sprite in enumerate(sprites):
        for copy in range(3 if flat_only else 1):
            slot = kind, offset + index + copy * _FLAT_ARROWS
            if slot in wanted and sprite != EMPTY_SPRITE:
                yield slot, replacement.first_entry + index


def depot_has_track(replacement: Replacement) -> bool | None:
    """Whether the block leaves the tram depot in its older form. None if it has no say."""
    covered = range(replacement.offset, replacement.offset + len(replacement.sprites))
    for name, answer in (("wiredDepot", False), ("depotWithTrack", True)):
        kind, first = DEFAULTS[name][0]
        if kind == replacement.kind and first in covered:
            return answer
    return None
