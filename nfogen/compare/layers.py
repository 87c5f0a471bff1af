"""Comparing the chains of one item under one scenario, and saying where they differ."""

from collections.abc import Iterator, Mapping

from nfogen.compare.chains import Chains
from nfogen.compare.changes import Difference
from nfogen.compare.views import Situation, State, View, numberings
from nfogen.loader.chains import Chain, Choice, Read
from nfogen.loader.model import Game
from nfogen.loader.resolve import SELF, TooComplex
from nfogen.loader.tiles import fixed_type_variables, fixed_variables
from nfogen.spec.constants import names_for
from nfogen.spec.dates import from_days
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.rows import Feature
from nfogen.spec.variables import GLOBAL_VARIABLES

_VALUE_NAMES = {"terrain_type": "TILETYPE_", "town_zone": "TOWNZONE_", "direction": "DIRECTION_"}
_CARRIED = (SwitchVariable.REGISTER, SwitchVariable.LAST_RESULT)


class Layers:
    def __init__(self, chains: Chains, old: Game, new: Game) -> None:
        self._chains, self.games = chains, (old, new)
        grfs = old.grfs[0], new.grfs[0]
        self._numberings = numberings(*grfs)
        self._views: dict[object, tuple[View, View]] = {}
        # What results mean: strings, sounds and tables.
        meanings = (
            tuple(tuple(sorted(side.items())) for side in self._numberings),
            *(id(grf.strings) for grf in grfs),
            *(tuple(map(id, grf.sounds)) for grf in grfs),
            *(tuple((key, value.stored) for key, value in grf.globals.items() if grf.sounds) for grf in grfs),
        )
        self._token = chains.token(meanings)
        self._fixed = [fixed_variables(game, game.grfs[0]) for game in self.games]

    def fingerprint(self, chains: tuple[Chain | None, Chain | None]) -> object:
        """Equal in two scenarios only if these chains do the same in both."""
        roots = [(fixed, chain.root) for fixed, chain in zip(self._fixed, chains, strict=True) if chain]
        values = (fixed.get(read) for fixed, root in roots if isinstance(root, Choice) for read in root.reads)
        return (self._token, chains, *values)

    def compare(
        self,
        names: tuple[str, str],
        feature: Feature,
        situation: Situation,
        chains: tuple[Chain | None, Chain | None],
        fixed: Mapping[Read, int],
    ) -> Iterator[Difference]:
        """`names` are the subject and the aspect; `fixed` has the variables that the situation settles."""
        old, new = chains
        places = old and old.place, new and new.place
        views = self._views_for(situation, fixed)
        try:
            findings = self._chains.compare(views, old and old.root, new and new.root, self._token)
        except (TooComplex, RecursionError):
            yield Difference(*names, "its procedures nest too deeply to follow", *places, judged=False)
            return
        for state, change in findings:
            where = " and ".join(_state_texts(views[0], feature, state))
            text = f"{change.text}, where {where}" if where else change.text
            yield Difference(*names, text, change.old or places[0], change.new or places[1])

    def _views_for(self, situation: Situation, fixed: Mapping[Read, int]) -> tuple[View, View]:
        key = situation, *fixed.items()
        if key not in self._views:
            variables = fixed_type_variables if situation.is_type else fixed_variables
            old, new = (
                View(situation, game, game.grfs[0], {**variables(game, game.grfs[0]), **fixed}, numbering)
                for game, numbering in zip(self.games, self._numberings, strict=True)
            )
            self._views[key] = old, new
        return self._views[key]


def _state_texts(view: View, feature: Feature, state: State) -> Iterator[str]:
    """The variables that are not at their usual values."""
    for (scope, number, argument), value in sorted(state.items()):
        changed = value ^ view.usual(number)
        if not changed or number in _CARRIED:
            continue
        rows = [row for row in (*GLOBAL_VARIABLES, *feature.variables) if row.number == number]
        rows = list({row.shift: row for row in reversed(rows) if changed >> row.shift & (1 << row.size) - 1}.values())
        owner, given = (
            "" if scope == SELF else "the other vehicle's ",
            f"({argument & 0xFF})" if number >> 5 == 3 else "",
        )
        for row in rows:
            field = value >> row.shift & (1 << row.size) - 1
            shown = names_for(_VALUE_NAMES[row.name]).get(field, field) if row.name in _VALUE_NAMES else field
            shown = f"date{from_days(field)}" if row.name.endswith("_date") else shown
            yield f"{owner}{row.name}{given} is {shown}{' (as stored)' if row.then else ''}"
        if not rows:
            yield f"{owner}variable 0x{number:02X}{given} is {value}"
