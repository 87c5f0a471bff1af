"""What a layer's chain selects: for one tile, and over all tiles."""

from collections.abc import Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from nfogen.loader import environment
from nfogen.loader.chains import COMPUTED, RANDOM_BITS, Chain, Choice, Leaf, Loads, Node, Read, SpriteSet
from nfogen.loader.environment import GLOBAL
from nfogen.loader.forks import ALL_TILES, BUILD_DATE, CROSSING, TERRAIN, TOWN_ZONE, TRACKS, Fork, fork
from nfogen.loader.model import Game, Grf, TrackType
from nfogen.loader.places import Place
from nfogen.loader.resolve import TooComplex, Walk
from nfogen.spec.operations import LoadVariable, SwitchVariable
from nfogen.spec.originals import RAIL_LABELS
from nfogen.spec.tracktypes import ROAD_TYPES
from nfogen.spec.versions import V15

GUI_LAYER = ROAD_TYPES.layers[0].number
NOT_LISTED, NO_TRACK = 0xFE, 0xFF
_ZERO_FOR_TYPES = (SwitchVariable.CALLBACK, SwitchVariable.CALLBACK_INFO, 0x18, 0x41)


class Tile(NamedTuple):
    """The defaults are what the toolbar sees. A date of None is the scenario's."""

    terrain: int = 0
    town_zone: int = 0
    crossing_closed: bool = False
    random_bits: int = 0
    date: int | None = None
    build_date: int | None = None
    road: TrackType | None = None
    tram: TrackType | None = None
    rail: bytes | None = None


class Reached(NamedTuple):
    """`via` is the branch that ends in `leaf`, or the Action 3 entry. `sure` is False if it may be out of reach."""

    leaf: Leaf
    via: Place
    sure: bool = True


class Reach(NamedTuple):
    ends: tuple[Reached, ...]
    branches: Mapping[Choice, frozenset[int]]  # Each switch that is met, and the indices of `targets` that it takes.
    unavailable: Mapping[Choice, int]  # The switches that read a variable that the game lacks, and that variable.


def fixed_variables(game: Game, grf: Grf) -> dict[Read, int]:
    """What all of a GRF's chains read alike, all through a game."""
    variables = environment.settled_variables(game.scenario, grf.header.palette)
    written = (LoadVariable.TRAIN_Y_OFFSET, LoadVariable.MISC_BITS)
    variables |= {variable - GLOBAL: grf.variables.get(variable, 0) for variable in written}
    parameters = {(int(SwitchVariable.PARAMETER), number): grf.parameter(number) for number in range(0x100)}
    return {(number, 0): value for number, value in variables.items()} | parameters


def fixed_type_variables(game: Game, grf: Grf) -> dict[Read, int]:
    return fixed_variables(game, grf) | {(int(number), 0): 0 for number in _ZERO_FOR_TYPES}


def track_index(grf: Grf, kind: str, label: bytes | None, slot: int) -> int:
    """A byte of the variable that names the types on a tile."""
    table = grf.table(f"{kind}typetable")
    if label is None or not table:
        return NO_TRACK if label is None else slot
    return table.index(label) if label in table else NOT_LISTED


def select(game: Game, chain: Chain, tile: Tile) -> SpriteSet | None:
    """The sprites that a type's layer has on this tile, if any."""
    grf = game.grfs[chain.place.grf]
    date = game.scenario.date if tile.date is None else tile.date
    variables = environment.UNSETTLED | environment.date_variables(date)
    variables |= {TERRAIN: tile.terrain, CROSSING: tile.crossing_closed, TOWN_ZONE: tile.town_zone}
    variables |= {RANDOM_BITS: tile.random_bits << 8, BUILD_DATE: date if tile.build_date is None else tile.build_date}
    if game.scenario.version >= V15:
        road, tram = (
            track_index(grf, kind, each.label if each else None, each.slot if each else 0)
            for kind, each in (("road", tile.road), ("tram", tile.tram))
        )
        rail_slot = RAIL_LABELS.index(tile.rail) if tile.rail in RAIL_LABELS else len(RAIL_LABELS)
        variables[TRACKS] = road | tram << 8 | track_index(grf, "rail", tile.rail, rail_slot) << 16
    fixed = fixed_type_variables(game, grf) if isinstance(chain.root, Choice) else {}
    try:
        leaf = Walk(lambda _, number, argument: fixed.get((number, argument), variables.get(number))).follow(chain.root)
    except TooComplex:
        return None
    drawn = drawn_for_types(leaf)
    return drawn if isinstance(drawn, SpriteSet) and drawn.sprites else None


def drawn_for_types(leaf: Node) -> Node:
    """Of a group with several sets, types use the first loaded, else the first while loading."""
    return (leaf.loaded or leaf.loading)[0] if isinstance(leaf, Loads) else leaf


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
        fixed, has_tracks = self._fixed[chain.place.grf], game.scenario.version >= V15
        key = (chain, among, has_tracks, *map(fixed.get, root.reads if isinstance(root, Choice) else ()))
        if key not in self._found:
            self._found[key] = self._search(chain, among, fixed, has_tracks)
        return self._found[key]

    def _search(self, chain: Chain, among: int, fixed: dict[Read, int], has_tracks: bool) -> Reach:
        """Hands the sets of tiles down from the root; a switch is always higher than those that it leads to."""
        if not isinstance(chain.root, Choice):
            return Reach((Reached(chain.root, chain.place),), {}, {})
        ends, branches, unavailable = [], {}, {}
        tiles = {chain.root: (among, among)}
        waiting = [(0, 0, chain.root)]
        while waiting:
            choice = heappop(waiting)[2]
            possible, sure = tiles[choice]
            key = (choice.shape, has_tracks, *map(fixed.get, choice.own_reads))
            if key not in self._forks:
                self._forks[key] = fork(choice, fixed, has_tracks)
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
