"""What a layer's chain selects: for one tile, and over all tiles."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nfogen.grf.actions.groups import Switch
from nfogen.loader import environment
from nfogen.loader.chains import COMPUTED, RANDOM_BITS, Chain, Choice, Leaf, Loads, Node, Read, SpriteSet
from nfogen.loader.environment import GLOBAL
from nfogen.loader.model import Game, Grf, TrackType
from nfogen.loader.places import Place
from nfogen.loader.resolve import WIDTH_MASKS, TooComplex, Walk
from nfogen.spec.operations import LoadVariable, SwitchOp, SwitchVariable
from nfogen.spec.originals import RAIL_LABELS
from nfogen.spec.tracktypes import ROAD_TYPES
from nfogen.spec.versions import V15

TERRAIN, CROSSING, BUILD_DATE, TOWN_ZONE, TRACKS = 0x40, 0x42, 0x43, 0x44, 0x45
TILE_VALUES = {TERRAIN: (0, 1, 2, 4), CROSSING: (0, 1), TOWN_ZONE: (0, 1, 2, 3, 4), RANDOM_BITS: (0, 256, 512, 768)}
CHANGING_GLOBALS = frozenset((*environment.DATE_VARIABLES, *environment.UNSETTLED))
GUI_LAYER = ROAD_TYPES.layers[0].number
NOT_LISTED, NO_TRACK = 0xFE, 0xFF
_ZERO_FOR_TYPES = (SwitchVariable.CALLBACK, SwitchVariable.CALLBACK_INFO, 0x18, 0x41)
_CARRIED = (SwitchVariable.REGISTER, SwitchVariable.LAST_RESULT)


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
    """Of a group with several sets, types use the first while loading, else the first loaded."""
    return (leaf.loading or leaf.loaded)[0] if isinstance(leaf, Loads) else leaf


class Reacher:
    """Finds where the chains of types can end. One `Reacher` serves all the games of a `Loader`, and remembers."""

    def __init__(self) -> None:
        self._found: dict[object, Reach] = {}
        self._game: Game | None = None
        self._fixed: dict[int, dict[Read, int]] = {}

    def reach(self, game: Game, chain: Chain) -> Reach:
        """The same object comes back for as long as the answer cannot have changed."""
        root = chain.root
        if game is not self._game:
            self._game, self._fixed = game, {grf.index: fixed_type_variables(game, grf) for grf in game.grfs}
        fixed, has_tracks = self._fixed[chain.place.grf], game.scenario.version >= V15
        key = (chain, has_tracks, *map(fixed.get, root.reads if isinstance(root, Choice) else ()))
        if key not in self._found:
            self._found[key] = _Search(fixed, has_tracks).run(chain)
        return self._found[key]


class _Needs(Exception):
    def __init__(self, variable: int) -> None:
        self.variable = variable


_Known = tuple[tuple[int, int], ...]


class _Search:
    """Tries every value of the small variables. A switch on anything else may take any branch."""

    def __init__(self, fixed: dict[Read, int], has_tracks: bool) -> None:
        self._fixed = fixed
        self._open = CHANGING_GLOBALS | {BUILD_DATE} | ({TRACKS} if has_tracks else set())
        self._unavailable: dict[Choice, int] = {}

    def run(self, chain: Chain) -> Reach:
        if not isinstance(chain.root, Choice):
            return Reach((Reached(chain.root, chain.place),), {}, {})
        ends: dict[tuple[Leaf, Place], bool] = {}
        branches: dict[Choice, set[int]] = {}
        waiting: list[tuple[Choice, _Known, bool]] = [(chain.root, (), True)]
        seen = set(waiting)
        while waiting:
            choice, known, sure = waiting.pop()
            for branch, target, after, certain in self._branches(choice, known):
                branches.setdefault(choice, set()).add(branch)
                if isinstance(target, Choice):
                    state = target, tuple(each for each in after if (each[0], 0) in target.reads), sure and certain
                    if state not in seen:
                        seen.add(state)
                        waiting.append(state)
                else:
                    end = target, choice.place_of(branch)
                    ends[end] = ends.get(end, False) or (sure and certain)
        reached = tuple(Reached(leaf, via, sure) for (leaf, via), sure in ends.items())
        return Reach(reached, {choice: frozenset(taken) for choice, taken in branches.items()}, self._unavailable)

    def _branches(self, choice: Choice, known: _Known) -> Iterator[tuple[int, Node, _Known, bool]]:
        values = dict(known)

        def read(_: int, variable: int, argument: int) -> int | None:
            value = self._fixed.get((variable, argument), values.get(variable))
            if value is None and (variable in TILE_VALUES or variable in self._open):
                raise _Needs(variable)
            if value is None:
                self._unavailable[choice] = variable
            return value

        try:
            if _reads_carried_values(choice):
                raise _Needs(SwitchVariable.REGISTER)
            branch, target = Walk(read).choose(choice)
        except _Needs as needs:
            if needs.variable not in TILE_VALUES:
                yield from ((branch, target, known, sure) for branch, target, sure in _any_branch(choice))
            for value in TILE_VALUES.get(needs.variable, ()):
                yield from self._branches(choice, tuple(sorted((*known, (needs.variable, value)))))
        except TooComplex:
            yield from ((branch, target, known, False) for branch, target, _ in _any_branch(choice))
        else:
            yield branch, target, known, True


def _reads_carried_values(choice: Choice) -> bool:
    """Whether it reads what an earlier switch left behind."""
    stored = set()
    for term in choice.action.terms if isinstance(choice.action, Switch) else ():
        if term.variable in _CARRIED and term.argument not in stored:
            return True
        if term.operator == SwitchOp.STORE and term.variable == SwitchVariable.ALL_ONES:
            stored.add(term.mask)
    return False


def _any_branch(choice: Choice) -> Iterator[tuple[int, Node, bool]]:
    """A branch is sure only where the switch is on a bare year or date."""
    action = choice.action
    assert isinstance(action, Switch)
    if not action.ranges:
        yield 0, COMPUTED, True
        return
    first = action.terms[0]
    bare = len(action.terms) == 1 and not first.adjust
    sure = bare and first.variable in (0x23, 0x24, BUILD_DATE)
    top = first.mask if bare else WIDTH_MASKS[action.kind]
    starts = {0, *(each.low for each in action.ranges), *(each.high + 1 for each in action.ranges)}
    taken = {
        next((index for index, each in enumerate(action.ranges) if each.low <= start <= each.high), len(action.ranges))
        for start in starts
        if start <= top
    }
    for branch in sorted(taken):
        yield branch, choice.targets[branch], sure
