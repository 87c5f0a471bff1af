"""Looks for a real tile and date on which a branch is taken, where the search by sets of tiles cannot tell."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import Chain, Choice, Read, choices_from
from nfogen.chains.search import search
from nfogen.chains.variables import DATE_VARIABLES, UNSETTLED, date_variables
from nfogen.grf.actions.groups import Switch
from nfogen.grf.places import Place
from nfogen.linter.context.memo import Memo
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.features.tracktypes.tiles import TILE_VALUES, fixed_type_variables, track_index
from nfogen.loader.game import Game
from nfogen.spec.dates import to_days
from nfogen.spec.features.tracktypes import BUILD_DATE, CROSSING, NO_TRACK, NOT_LISTED, TERRAIN, TRACKS
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.versions import V15

MAX_WALKS = 3000
_DATE = -1  # Stands for all the variables that follow from the date.
_OF_DATE = (*DATE_VARIABLES, BUILD_DATE)
_MONTH = 0x02
_YEARS = range(1600, 2500)
_DATES = range(to_days(_YEARS.start, 1, 1), to_days(_YEARS.stop, 1, 1))
_USUAL_YEARS = (1700, 2001, 2100)
_SHIFTS = {"road": 0, "tram": 8, "rail": 16}

Taken = dict[Place, bool]  # Each branch that was taken, and whether ever away from a level crossing.


class Witnesses:
    """Tells which branches of one type's chain the game really takes."""

    def __init__(self, game: Game, owner: TrackType, chain: Chain, terrains: Sequence[int], memo: Memo) -> None:
        self._game, self._owner, self._chain, self._terrains, self._memo = game, owner, chain, terrains, memo
        self._grf = game.grfs[chain.place.grf]

    def is_taken(self, choice: Choice, branch: Place, off_crossings: bool = False) -> bool:
        """Whether some tile takes a branch. It tries the switch alone first, which many chains share."""
        alone = () if choice.inherits else (choice,)
        for start in (*alone, self._chain.root):
            away = self._taken(start).get(branch) if isinstance(start, Choice) else None
            if away is None or (off_crossings and not away):
                return False
        return True

    @cached_property
    def _fixed(self) -> Mapping[Read, int]:
        return fixed_type_variables(self._game, self._grf)

    def _taken(self, root: Choice) -> Taken:
        switches = self._memo.of(_switches, root)
        tracks = self._tracks(switches) if (TRACKS, 0) in root.reads and self._game.scenario.version >= V15 else ()
        key = (_walk_all, root, self._terrains, tracks, *map(self._fixed.get, root.reads))
        values = {**TILE_VALUES, TERRAIN: self._terrains} | ({TRACKS: tracks} if tracks else {})
        return self._memo.get(key, lambda: _walk_all(root, self._fixed, {**values, _DATE: _dates(root, switches)}))

    def _tracks(self, switches: list[Switch]) -> tuple[int, ...]:
        """The type alone on its tile, then with each other type in turn, as far as the switches tell them apart."""
        owner, read = self._owner, 0
        for term in (term for each in switches for term in each.terms if term.variable == TRACKS):
            read |= term.mask << term.shift
        indices = dict.fromkeys(_SHIFTS, NO_TRACK)
        indices[owner.kind] = track_index(self._grf, owner.kind, owner.label, owner.slot)
        tiles = [indices]
        for kind in _SHIFTS.keys() - {owner.kind}:
            others = (*range(len(self._grf.table(f"{kind}typetable")) or 2), NOT_LISTED)
            tiles += (indices | {kind: index} for index in others)
        packed = (sum(index << _SHIFTS[kind] for kind, index in tile.items()) for tile in tiles)
        return tuple(sorted({value & read | 0xFFFFFF & ~read for value in packed}))


def _switches(root: Choice) -> list[Switch]:
    return [each.action for each in choices_from(root) if isinstance(each.action, Switch)]


def _dates(root: Choice, switches: list[Switch]) -> list[int]:
    """The dates to try: those around each number that may be a year or a date."""
    numbers = {bound for each in switches for case in each.ranges for bound in (case.low, case.high)}
    numbers |= {term.mask for each in switches for term in each.terms if term.variable == SwitchVariable.ALL_ONES}
    near = {number + step for number in numbers for step in (-1, 0, 1)}
    years = {*_USUAL_YEARS, *(each for each in near if each in _YEARS)}
    months = range(1, 13) if (_MONTH, 0) in root.reads else (1,)
    return sorted({to_days(year, month, 1) for year in years for month in months}.union(n for n in near if n in _DATES))


def _walk_all(root: Choice, fixed: Mapping[Read, int], values: Mapping[int, Sequence[int]]) -> Taken:
    calendar = {date: date_variables(date) for date in values[_DATE]}

    def follow(value_of: Callable[[int], int]) -> Walk:
        def read(_: int, variable: int, argument: int) -> int | None:
            source = _DATE if variable in _OF_DATE else variable
            if (variable, argument) in fixed or source not in values:
                return fixed.get((variable, argument), UNSETTLED.get(variable))
            value = value_of(source)
            return calendar[value].get(variable, value) if source == _DATE else value

        walk = Walk(read)
        walk.follow(root)
        return walk

    taken: Taken = {}
    with suppress(TooComplex):
        for state, walk in islice(search(follow, values.__getitem__), MAX_WALKS):
            away = not state.get(CROSSING) and state.get(TRACKS, NO_TRACK << 16) >> _SHIFTS["rail"] == NO_TRACK
            for place in (choice.place_of(branch) for choice, branch in walk.steps):
                taken[place] = taken.get(place, False) or away
    return taken
