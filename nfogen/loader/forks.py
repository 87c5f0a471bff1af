"""Which tiles take which branch of one switch of a type. A set of tiles is an integer with a bit for each."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from nfogen.grf.actions.groups import Switch
from nfogen.loader import environment
from nfogen.loader.chains import RANDOM_BITS, Choice, Read
from nfogen.loader.resolve import WIDTH_MASKS, TooComplex, Walk

TERRAIN, CROSSING, BUILD_DATE, TOWN_ZONE, TRACKS = 0x40, 0x42, 0x43, 0x44, 0x45
TILE_VALUES = {TERRAIN: (0, 1, 2, 4), CROSSING: (0, 1), TOWN_ZONE: (0, 1, 2, 3, 4), RANDOM_BITS: (0, 256, 512, 768)}
CHANGING_GLOBALS = frozenset((*environment.DATE_VARIABLES, *environment.UNSETTLED))
TERRAINS_BY_CLIMATE = ((0,), (0, 4), (0, 1, 2), (0,))
_DATES = (0x23, 0x24, BUILD_DATE)
_TILES = list(product(*TILE_VALUES.values()))
ALL_TILES = (1 << len(_TILES)) - 1
_TILES_WITH = {
    (variable, value): sum(1 << bit for bit, tile in enumerate(_TILES) if tile[index] == value)
    for index, (variable, values) in enumerate(TILE_VALUES.items())
    for value in values
}


class Fork(NamedTuple):
    ways: dict[int, tuple[int, int]]  # For each branch: the tiles that may take it, and those that surely can.
    lacking: int | None  # A variable that it reads and the game lacks.


class _Open(Exception):
    """The switch reads something with too many values to try."""


def tiles_in(climate: int) -> int:
    return sum(_TILES_WITH[TERRAIN, terrain] for terrain in TERRAINS_BY_CLIMATE[climate])


def fork(choice: Choice, fixed: Mapping[Read, int], has_tracks: bool) -> Fork:
    """Tries every value of the small variables. A switch on anything else may take any branch."""
    small = [variable for variable in TILE_VALUES if (variable, 0) in choice.own_reads]
    values: dict[int, int] = {}
    lacking: list[int] = []

    def read(_: int, variable: int, argument: int) -> int | None:
        value = fixed.get((variable, argument), values.get(variable))
        if value is None:
            if variable in CHANGING_GLOBALS or variable == BUILD_DATE or (variable == TRACKS and has_tracks):
                raise _Open
            lacking.append(variable)
        return value

    if choice.inherits:
        return _any_branch(choice)
    ways: dict[int, int] = {}
    for tile in product(*(TILE_VALUES[variable] for variable in small)):
        values.update(zip(small, tile, strict=True))
        try:
            branch, _ = Walk(read).choose(choice)
        except (_Open, TooComplex):
            return _any_branch(choice)
        tiles = ALL_TILES
        for each in values.items():
            tiles &= _TILES_WITH[each]
        ways[branch] = ways.get(branch, 0) | tiles
    return Fork({branch: (tiles, tiles) for branch, tiles in ways.items()}, next(iter(lacking), None))


def _any_branch(choice: Choice) -> Fork:
    """A branch is sure only where the switch is on a bare year or date, or has no other."""
    action = choice.action
    assert isinstance(action, Switch)
    first = action.terms[0]
    bare = len(action.terms) == 1 and not first.adjust
    sure = ALL_TILES if choice.computes or (bare and first.variable in _DATES) else 0
    top = first.mask if bare else WIDTH_MASKS[action.kind]
    starts = {0, *(each.low for each in action.ranges), *(each.high + 1 for each in action.ranges)}
    taken = (
        next((index for index, each in enumerate(action.ranges) if each.low <= start <= each.high), len(action.ranges))
        for start in starts
        if start <= top
    )
    return Fork(dict.fromkeys(taken, (ALL_TILES, sure)), None)
