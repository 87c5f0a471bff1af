"""Where a type's chain can end, over all tiles. A set of tiles is an integer with a bit for each."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import product
from operator import and_
from typing import NamedTuple

from nfogen.chains.evaluate import WIDTH_MASKS, TooComplex, Walk
from nfogen.chains.nodes import COMPUTED, Chain, Choice, Leaf, Read
from nfogen.chains.search import search
from nfogen.chains.variables import SELF, Situation
from nfogen.grf.actions.groups import Switch
from nfogen.grf.places import Place
from nfogen.loader.features.tracktypes.tiles import TILE_VALUES, fixed_type_variables, type_situation
from nfogen.loader.game import Game
from nfogen.spec.features.tracktypes import BUILD_DATE, TERRAIN, TERRAINS_BY_CLIMATE

_DATES = (0x23, 0x24, BUILD_DATE)
_TILES = list(product(*TILE_VALUES.values()))
ALL_TILES = (1 << len(_TILES)) - 1
_TILES_WITH = {
    (variable, value): sum(1 << bit for bit, tile in enumerate(_TILES) if tile[index] == value)
    for index, (variable, values) in enumerate(TILE_VALUES.items())
    for value in values
}


class Reached(NamedTuple):
    """An end of a chain. `via` is the branch that ends in `leaf`, or the Action 3 entry."""

    leaf: Leaf
    via: Place
    sure: bool = True  # False if it may be out of reach.


class Reach(NamedTuple):
    """All that a chain does on some tile."""

    ends: tuple[Reached, ...]
    branches: Mapping[Choice, frozenset[int]]  # Each switch that is met, and the indices of `targets` that it takes.
    unavailable: Mapping[Choice, int]  # The switches that read a variable that the game lacks, and that variable.


class Fork(NamedTuple):
    """Which tiles take which branch of one switch."""

    ways: dict[int, tuple[int, int]]  # For each branch: the tiles that may take it, and those that surely can.
    lacking: int | None  # A variable that it reads and the game lacks.


class _TooManyValues(Exception):
    """The switch reads something with too many values to try."""


def tiles_in(climate: int) -> int:
    return sum(_TILES_WITH[TERRAIN, terrain] for terrain in TERRAINS_BY_CLIMATE[climate])


class Reacher:
    """Finds where the chains of types can end. One `Reacher` serves all the games of a `Loader`, and remembers."""

    def __init__(self) -> None:
        self._found: dict[object, Reach] = {}
        self._forks: dict[object, Fork] = {}
        self._game: Game | None = None
        self._fixed: dict[int, dict[Read, int]] = {}

    def reach(self, game: Game, chain: Chain, among: int = ALL_TILES) -> Reach:
        """The same object comes back for as long as the answer cannot have changed."""
        root = chain.root
        if game is not self._game:
            self._game, self._fixed = game, {grf.index: fixed_type_variables(game, grf) for grf in game.grfs}
        fixed, situation = self._fixed[chain.place.grf], type_situation(game)
        key = (chain, among, situation, *map(fixed.get, root.reads if isinstance(root, Choice) else ()))
        if key not in self._found:
            self._found[key] = self._search(chain, among, fixed, situation)
        return self._found[key]

    def _search(self, chain: Chain, among: int, fixed: dict[Read, int], situation: Situation) -> Reach:
        """Hands the sets of tiles down from the root; a switch is always higher than those that it leads to."""
        if not isinstance(chain.root, Choice):
            return Reach((Reached(chain.root, chain.place),), {}, {})
        ends, branches, unavailable = [], {}, {}
        tiles = {chain.root: (among, among)}
        waiting = [(0, 0, chain.root)]
        while waiting:
            choice = heappop(waiting)[2]
            possible, sure = tiles[choice]
            key = (choice.shape, situation, *map(fixed.get, choice.own_reads))
            if key not in self._forks:
                self._forks[key] = _fork(choice, fixed, situation)
            ways, lacking = self._forks[key]
            if lacking is not None:
                unavailable[choice] = lacking
            branches[choice] = frozenset(branch for branch, (may, _) in ways.items() if may & possible)
            for branch in sorted(branches[choice]):
                may, must = ways[branch]
                target = COMPUTED if choice.computes and lacking is None else choice.targets[branch]
                if not isinstance(target, Choice):
                    ends.append(Reached(target, choice.place_of(branch), bool(must & sure)))
                    continue
                if target not in tiles:
                    heappush(waiting, (-target.height, len(tiles), target))
                earlier = tiles.get(target, (0, 0))
                tiles[target] = earlier[0] | may & possible, earlier[1] | must & sure
        return Reach(tuple(ends), branches, unavailable)


def _fork(choice: Choice, fixed: Mapping[Read, int], situation: Situation) -> Fork:
    """Tries every value of the small variables. A switch on anything else may take any branch."""
    if choice.inherits:
        return _any_branch(choice)
    lacking: list[int] = []

    def values_of(variable: int) -> Sequence[int]:
        if variable not in TILE_VALUES:
            raise _TooManyValues
        return TILE_VALUES[variable]

    def branch_taken(value_of: Callable[[int], int]) -> int:
        def read(_: int, variable: int, argument: int) -> int | None:
            if (variable, argument) in fixed:
                return fixed[variable, argument]
            if situation.has(SELF, variable):
                return value_of(variable)
            lacking.append(variable)
            return None

        branch, _ = Walk(read).choose(choice)
        return branch

    ways: dict[int, int] = {}
    try:
        for state, branch in search(branch_taken, values_of):
            ways[branch] = ways.get(branch, 0) | reduce(and_, map(_TILES_WITH.__getitem__, state.items()), ALL_TILES)
    except (_TooManyValues, TooComplex):
        return _any_branch(choice)
    return Fork({branch: (tiles, tiles) for branch, tiles in ways.items()}, next(iter(lacking), None))


def _any_branch(choice: Choice) -> Fork:
    """The fork of a switch that was not tried. A branch is sure only on a bare year or date, or if it is alone."""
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
