"""Comparing the chains of one item under one scenario, and saying where they differ."""

from collections.abc import Iterator, Mapping, Sequence

from nfogen.chains.evaluate import TooComplex
from nfogen.chains.formulas import Symbolic
from nfogen.chains.nodes import Chain, Choice, Read
from nfogen.chains.variables import SELF, Situation
from nfogen.compare.chains.pairs import ChainComparison, Counterexample, Reading, Views
from nfogen.compare.chains.views import Question
from nfogen.compare.changes import Difference
from nfogen.compare.meanings import Meanings
from nfogen.loader.describe import label_text
from nfogen.loader.game import Game, Grf
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.constants import names_for
from nfogen.spec.dates import from_days
from nfogen.spec.operations import VARIABLES_WITH_ARGUMENT
from nfogen.spec.rows import Variable
from nfogen.spec.variables import GLOBAL_VARIABLES, TABLES
from nfogen.spec.versions import Version


class Sides:
    """Two GRFs as their chains see them: what their numbers mean, and the variables that are fixed for each."""

    def __init__(
        self, chains: ChainComparison, grfs: tuple[Grf, Grf], version: Version, fixed: Sequence[Mapping[Read, Symbolic]]
    ) -> None:
        self.meanings = [Meanings(grfs, side, version, chains.tokens, chains.pixels) for side in range(2)]
        self._chains, self.fixed = chains, fixed
        self._views: dict[object, Views] = {}

    def views(self, question: Question, given: Mapping[Read, int]) -> Views:
        """`given` has the variables that the question sets."""
        key = question, *given.items()
        if key not in self._views:
            old, new = (
                self._chains.view(question, meanings, {**fixed, **question.situation.constants(), **given})
                for meanings, fixed in zip(self.meanings, self.fixed, strict=True)
            )
            self._views[key] = old, new
        return self._views[key]


class LayerComparison:
    """Compares chains of two loaded games. `memory` keeps what it finds for the other scenarios of the same GRFs."""

    def __init__(
        self, chains: ChainComparison, old: Game, new: Game, memory: dict[object, list[Counterexample]]
    ) -> None:
        self._chains, self.games, self._memory = chains, (old, new), memory
        grfs = old.grfs[0], new.grfs[0]
        self._sides = Sides(
            chains, grfs, old.scenario.version, [fixed_variables(game, game.grfs[0]) for game in self.games]
        )
        self._token = chains.tokens[old.scenario.version, *map(_what_numbers_mean, grfs)]

    def fingerprint(self, chains: tuple[Chain | None, Chain | None]) -> object:
        """A key that is equal in two scenarios only if these chains do the same in both."""
        roots = [(fixed, chain.root) for fixed, chain in zip(self._sides.fixed, chains, strict=True) if chain]
        values = (fixed.get(read) for fixed, root in roots if isinstance(root, Choice) for read in root.reads)
        return (self._token, chains, *values)

    def compare(
        self,
        names: tuple[str, str],
        question: Question,
        chains: tuple[Chain | None, Chain | None],
        given: Mapping[Read, int],
    ) -> Iterator[Difference]:
        """The differences in one answer. `names` are the subject and the aspect; `given` is what the question sets."""
        old, new = chains
        roots = old.place if old else None, new.place if new else None
        key = question, *given.items(), self.fingerprint(chains)
        if key not in self._memory:
            try:
                views = self._sides.views(question, given)
                self._memory[key] = self._chains.compare(views, old and old.root, new and new.root, ": ".join(names))
            except (TooComplex, RecursionError):
                yield Difference(*names, "its procedures nest too deeply to follow", *roots, judged=False, roots=roots)
                return
        for readings, mismatch in self._memory[key]:
            where = " and ".join(text for each in readings for text in self._texts(question.situation, each))
            text = f"{mismatch.text}, where {where}" if where else mismatch.text
            yield Difference(*names, text, mismatch.old or roots[0], mismatch.new or roots[1], roots=roots)

    def _texts(self, situation: Situation, reading: Reading) -> Iterator[str]:
        """The parts of a variable that are not at their usual values, in words."""
        changed = reading.value ^ reading.usual
        named = (
            *(row for row in GLOBAL_VARIABLES if row.number == reading.variable),
            *situation.rows(reading.variable, reading.scope),
        )
        rows = {row.shift: row for row in reversed(named) if changed >> row.shift & row.mask}
        parent = situation.feature.parent
        owner = "" if reading.scope == SELF else f"the {parent.noun}'s " if parent else "the other vehicle's "
        argument = f"({reading.arguments[-1]})" if reading.variable in VARIABLES_WITH_ARGUMENT else ""
        for row in rows.values():
            value = self._value_text(row, reading.value >> row.shift & row.mask)
            yield f"{owner}{row.name}{argument} is {value}{' (as stored)' if row.then else ''}"
        if changed and not rows:
            yield f"{owner}variable 0x{reading.variable:02X}{argument} is {reading.value}"

    def _value_text(self, row: Variable, value: int) -> str:
        if row.is_date:
            return f"date{from_days(value)}"
        labels = self.games[0].grfs[0].table(TABLES[row.table].row.name) if row.table else []
        if value < len(labels):
            return label_text(labels[value])
        return names_for(row.names).get(value, str(value)) if row.names else str(value)


def _what_numbers_mean(grf: Grf) -> object:
    tables = tuple((name, *grf.table(name)) for name in grf.tables)
    sound_properties = tuple((key, value.stored) for key, value in grf.globals.items() if grf.sounds)
    return id(grf.strings), tables, tuple(map(id, grf.sounds)), sound_properties
