"""Comparing the chains of one item under one scenario, and saying where they differ."""

from collections.abc import Iterator, Mapping

from nfogen.chains.evaluate import TooComplex
from nfogen.chains.nodes import Chain, Choice, Read
from nfogen.chains.variables import SELF, Situation, State
from nfogen.compare.chains.pairs import ChainComparison
from nfogen.compare.chains.views import Question, View, numberings
from nfogen.compare.changes import Difference
from nfogen.loader.game import Game
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.constants import names_for
from nfogen.spec.dates import from_days
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.variables import GLOBAL_VARIABLES

_CARRIED = (SwitchVariable.REGISTER, SwitchVariable.LAST_RESULT)


class LayerComparison:
    """Compares chains of two loaded games."""

    def __init__(self, chains: ChainComparison, old: Game, new: Game) -> None:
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
        """A key that is equal in two scenarios only if these chains do the same in both."""
        roots = [(fixed, chain.root) for fixed, chain in zip(self._fixed, chains, strict=True) if chain]
        values = (fixed.get(read) for fixed, root in roots if isinstance(root, Choice) for read in root.reads)
        return (self._token, chains, *values)

    def compare(
        self,
        names: tuple[str, str],
        question: Question,
        chains: tuple[Chain | None, Chain | None],
        fixed: Mapping[Read, int],
    ) -> Iterator[Difference]:
        """The differences in one answer. `names` are the subject and the aspect; `fixed` is what the question sets."""
        old, new = chains
        places = old and old.place, new and new.place
        views = self._views_for(question, fixed)
        try:
            findings = self._chains.compare(views, old and old.root, new and new.root, self._token)
        except (TooComplex, RecursionError):
            yield Difference(*names, "its procedures nest too deeply to follow", *places, judged=False)
            return
        for state, change in findings:
            where = " and ".join(_state_texts(question.situation, state))
            text = f"{change.text}, where {where}" if where else change.text
            yield Difference(*names, text, change.old or places[0], change.new or places[1])

    def _views_for(self, question: Question, fixed: Mapping[Read, int]) -> tuple[View, View]:
        key = question, *fixed.items()
        if key not in self._views:
            constants = question.situation.constants()
            old, new = (
                View(question, game, game.grfs[0], {**own, **constants, **fixed}, numbering)
                for game, own, numbering in zip(self.games, self._fixed, self._numberings, strict=True)
            )
            self._views[key] = old, new
        return self._views[key]


def _state_texts(situation: Situation, state: State) -> Iterator[str]:
    """The variables that are not at their usual values."""
    for (scope, number, argument), value in sorted(state.items()):
        changed = value ^ situation.usual(number)
        if not changed or number in _CARRIED:
            continue
        rows = [row for row in (*GLOBAL_VARIABLES, *situation.feature.variables) if row.number == number]
        rows = list({row.shift: row for row in reversed(rows) if changed >> row.shift & row.mask}.values())
        owner, given = (
            "" if scope == SELF else "the other vehicle's ",
            f"({argument & 0xFF})" if number >> 5 == 3 else "",
        )
        for row in rows:
            field = value >> row.shift & row.mask
            text = names_for(row.names).get(field, field) if row.names else field
            text = f"date{from_days(field)}" if row.is_date else text
            yield f"{owner}{row.name}{given} is {text}{' (as stored)' if row.then else ''}"
        if not rows:
            yield f"{owner}variable 0x{number:02X}{given} is {value}"
