"""Comparing two chains by what they select.

Each chain becomes a formula. Where the two are the same formula, there is nothing to try. Otherwise the search looks
for a state in which they differ, and the chains are run in that state to see how.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from nfogen.chains.evaluate import Walk
from nfogen.chains.formulas import Assignment, Symbolic, all_of, any_of, equal, negated, values_under
from nfogen.chains.nodes import Node
from nfogen.chains.search import Finder
from nfogen.chains.solver import Undecided
from nfogen.chains.symbolic import Drawn, Outcome, Permanent, Rerandomised, SymbolicWalk, as_read
from nfogen.chains.variables import SELF
from nfogen.compare.chains.ends import leaf_change
from nfogen.compare.chains.views import View
from nfogen.compare.changes import Mismatch
from nfogen.compare.meanings import SharedTokens
from nfogen.compare.pixels import Pixels
from nfogen.spec.layouts import STAGE_VARIABLE, STAGES
from nfogen.spec.rows import Answer

MAX_COUNTEREXAMPLES = 8  # For one pair of chains.

Views = tuple[View, View]


class Reading(NamedTuple):
    """A variable that a chain read, with its value then and its usual one."""

    scope: int
    variable: int
    arguments: tuple[int, ...]
    value: int
    usual: int


class Counterexample(NamedTuple):
    """How two chains differ in one state, and what they read there."""

    readings: tuple[Reading, ...]
    mismatch: Mismatch


class Divergence(NamedTuple):
    """When two chains differ."""

    answers: tuple[Symbolic, Symbolic]
    in_answer: Symbolic
    in_side_effects: dict[Hashable, Symbolic]

    @property
    def condition(self) -> Symbolic:
        return any_of((self.in_answer, *self.in_side_effects.values()))


class ChainComparison:
    """Finds states of the game in which two chains give different results. Raises `TooComplex`.

    `exact` turns false once the search had to leave a question open.
    """

    def __init__(self, pixels: Pixels) -> None:
        self.exact = True
        self.pixels, self.tokens, self.finder = pixels, SharedTokens(), Finder()
        self._outcomes: dict[object, dict[object, Outcome]] = {}

    def divergence(self, views: Views, old: Node, new: Node) -> Divergence:
        before, after = self._outcome(views[0], old), self._outcome(views[1], new)
        answers = views[0].answer(before), views[1].answer(after)
        in_side_effects = {}
        for key in {**before.written, **after.written}:
            pairs = zip(views[0].side_effects(before, key), views[1].side_effects(after, key), strict=True)
            in_side_effects[key] = any_of(self.finder.differ(*pair) for pair in pairs)
        return Divergence(answers, self.finder.differ(*answers), in_side_effects)

    def compare(self, views: Views, old: Node, new: Node) -> list[Counterexample]:
        """One counterexample for each way in which they differ, up to a limit."""
        found: dict[object, Counterexample] = {}
        try:
            for each in self._counterexamples(views, old, new):
                is_graphics = views[0].question.answer is Answer.GRAPHICS
                found.setdefault(each.mismatch if is_graphics else each.mismatch.text, each)
        except Undecided:
            self.exact = False
        return list(found.values())

    def _outcome(self, view: View, node: Node) -> Outcome:
        question = view.question
        context = question._replace(answer=question.answer if question.answer is Answer.GRAPHICS else Answer.NUMBER)
        numberings = tuple((kind, *each.own.items()) for kind, each in view.meanings.numberings.items())
        return SymbolicWalk(view, self._outcomes.setdefault((context, numberings), {})).follow(node, {})

    def _counterexamples(self, views: Views, old: Node, new: Node) -> Iterator[Counterexample]:
        divergence = self.divergence(views, old, new)
        condition, paths = divergence.in_answer, set()
        for _ in range(MAX_COUNTEREXAMPLES):
            if (state := self.finder.simplest(condition)) is None:
                break
            found = self._run(views, old, new, state, "")
            if (found.mismatch.old, found.mismatch.new) in paths:
                break  # The same two ends, with another computed value.
            paths.add((found.mismatch.old, found.mismatch.new))
            yield found
            seen = map(equal, divergence.answers, values_under(state, *divergence.answers))
            condition = all_of((condition, negated(all_of(seen))))
        drawn = any_of(each for key, each in divergence.in_side_effects.items() if isinstance(key, Drawn))
        if not paths and (state := self.finder.simplest(drawn)) is not None:
            yield self._run(views, old, new, state, "")
            return
        for key, condition in () if paths else divergence.in_side_effects.items():
            if not isinstance(key, Drawn) and (state := self.finder.simplest(condition)) is not None:
                yield self._run(views, old, new, state, f"{_side_effect_name(key)} differs")
                return

    def _run(self, views: Views, old: Node, new: Node, state: Assignment, side_effect: str) -> Counterexample:
        """Follows both chains in one state. Raises `Undecided` if they do not differ as the formulas said."""
        readings: dict[object, Reading] = {}
        before, after = _walk(views[0], state, readings), _walk(views[1], state, readings)
        ends = before.follow(old), after.follow(new)
        stage = (after.read(SELF, STAGE_VARIABLE, 0) or 0) % STAGES if views[1].has_stages else 0
        mismatch = leaf_change(self.pixels, views, *ends, (before.registers, after.registers), stage)
        if not mismatch and not side_effect:
            raise Undecided
        mismatch = mismatch or Mismatch(side_effect)
        if not mismatch.new:
            steps = (walk.steps[-1] if walk.steps else None for walk in (before, after))
            mismatch = Mismatch(mismatch.text, *(step and step.choice.place_of(step.branch) for step in steps))
        return Counterexample(tuple(sorted(readings.values())), mismatch)


def _walk(view: View, state: Assignment, readings: dict[object, Reading]) -> Walk:
    """A walk through one state, which notes in `readings` what it is the first to read."""

    def read(scope: int, variable: int, argument: int) -> int | None:
        fixed = view.fixed.get((variable, argument))
        if isinstance(fixed, int):
            return fixed
        scope, variable, *arguments = as_read(view.question.situation.feature_number, scope, variable, argument)
        formula = view.read(scope, variable, *arguments)
        if formula is None:
            return None
        (value,), (usual,) = values_under(state, formula), values_under({}, formula)
        readings.setdefault((scope, variable, *arguments), Reading(scope, variable, tuple(arguments), value, usual))
        return value

    return Walk(read)


def _side_effect_name(key: Hashable) -> str:
    match key:
        case Rerandomised():
            return "what draws new random bits"
        case Permanent():
            return f"permanent register {key.register}"
        case (_, int(number)):
            return f"register 0x{number:X}"
    raise AssertionError(key)
