"""What the game asks of a chain, and what one side's chain reads and gives when it is asked."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from nfogen.chains.evaluate import FAILED
from nfogen.chains.formulas import Symbolic, choose, equal, field, lookup, with_field
from nfogen.chains.nodes import OTHER_VEHICLE, Layout, Leaf, Produced, Read
from nfogen.chains.symbolic import Outcome, Registers, Rerandomised
from nfogen.chains.variables import OTHER, SELF, Situation, when_lacking
from nfogen.compare.chains.layouts import drawn_values
from nfogen.compare.chains.production import amounts_of, cargoes_of
from nfogen.compare.meanings import Meanings
from nfogen.spec.features import PRODUCTION_FEATURES, STAGED_FEATURES
from nfogen.spec.layouts import STAGE_VARIABLE, STAGES
from nfogen.spec.operations import MORE_CALLBACK_INFO
from nfogen.spec.rows import Answer
from nfogen.spec.variables import CARGO

_NONE = 0xFF  # In place of an index, where there is nothing to name.
_BEYOND_TABLE = 1 << 16
_PRODUCTION_REASON = 0x01  # Of the low byte of variable 18: cargo has arrived, or 256 ticks have passed.


class Question(NamedTuple):
    """What the game asks of a chain."""

    situation: Situation
    answer: Answer = Answer.GRAPHICS
    sprites: int = 0  # How many of a set are drawn; 0 for all.
    cargo_variable: int | None = None  # The variable whose low byte names a cargo here.
    first_texts: tuple[int, ...] = (0,)  # As a `Callback` has these two.
    has_message: bool = False


class ViewMemory(NamedTuple):
    """What has been worked out for views that differ in nothing but their fixed variables."""

    outcomes: dict[object, Outcome]
    readings: dict[object, Symbolic | None]


class View(NamedTuple):
    """One side of a comparison, while it answers one question."""

    question: Question
    meanings: Meanings
    fixed: Mapping[Read, Symbolic]
    memory: ViewMemory

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        """A variable as this side sees it. The unknown behind it counts by the table that both sides share."""
        key, readings = (scope, variable, *arguments), self.memory.readings
        if key not in readings:
            readings[key] = self._read(scope, variable, *arguments)
        return readings[key]

    def _read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        situation, numberings = self.question.situation, self.meanings.numberings
        if not situation.has(scope & ~OTHER, OTHER_VEHICLE if scope & OTHER else variable):
            return when_lacking(variable)
        if numbering := numberings.get(situation.table_of_argument(variable, scope) or ""):
            arguments = (*arguments[:-1], lookup(arguments[-1], numbering.shared, _BEYOND_TABLE))
        value = situation.reading(scope, variable, *arguments)
        if variable == MORE_CALLBACK_INFO and self._asks_for_production:
            value = with_field(value, 0, 0xFF, field(value, 0, _PRODUCTION_REASON))
        indices = {row.shift: row.table for row in situation.rows(variable, scope) if row.table}
        for shift, table in ({0: CARGO} if variable == self.question.cargo_variable else indices).items():
            if table in numberings:
                index = field(value, shift, 0xFF)
                otherwise = choose(equal(index, _NONE), _NONE, situation.feature.not_listed)
                value = with_field(value, shift, 0xFF, lookup(index, numberings[table].own, otherwise))
        return value

    @property
    def _asks_for_production(self) -> bool:
        return self.question.answer is Answer.GRAPHICS and self.question.situation.feature_number in PRODUCTION_FEATURES

    def end(self, leaf: Leaf) -> Symbolic:
        if self.question.answer is not Answer.GRAPHICS:
            return 0
        return self.meanings.of_leaf(leaf, self.question.sprites, bool(self.question.situation.feature.views))

    def drawn(self, layout: Layout | Produced, registers: Registers) -> Sequence[Symbolic]:
        """One token for all of a leaf's values. A chain can choose among hundreds of layouts with hundreds each."""
        if self.question.answer is not Answer.GRAPHICS:
            return ()
        return [self.meanings.tokens[tuple(self._values(layout, registers))]]

    def _values(self, layout: Layout | Produced, registers: Registers) -> Sequence[Symbolic]:
        if isinstance(layout, Produced):
            held = {read[1]: registers[read] for read in layout.inherits if read in registers}
            return [self.meanings.tokens[cargoes_of(layout)], *amounts_of(layout, held)]
        stage = field(self.read(SELF, STAGE_VARIABLE) or 0, 0, STAGES - 1) if self.has_stages else 0
        return drawn_values(layout, registers, self.meanings, stage)

    @property
    def has_stages(self) -> bool:
        """Whether the stage of construction chooses among the sprites that the game asks for."""
        return self.question.answer is Answer.GRAPHICS and self.question.situation.feature_number in STAGED_FEATURES

    def answer(self, outcome: Outcome) -> Symbolic:
        """The main part of an outcome, in the tokens that both sides share."""
        match self.question.answer:
            case Answer.GRAPHICS | Answer.TRIGGER:
                return outcome.end
            case Answer.TEXT:
                return self.meanings.of_callback_text(outcome.result, self.question.first_texts)
            case Answer.SOUND:
                return self.meanings.of_sound(outcome.result)
        return outcome.result

    def side_effects(self, outcome: Outcome, key: Hashable) -> list[Symbolic]:
        """What the game makes of one thing that a chain wrote."""
        answer, value = self.question.answer, outcome.left_in(key)
        if isinstance(key, Rerandomised):
            return [value] if answer is Answer.TRIGGER else []
        if type(key) is not tuple:
            return [value]
        if answer is Answer.TRIGGER or self._asks_for_production or not self.question.situation.feature.callbacks:
            return []
        if answer is not Answer.GRAPHICS:
            value = choose(equal(outcome.result, FAILED), 0, value)
        return self.meanings.of_text_stack(value) if answer is Answer.TEXT or self.question.has_message else [value]
