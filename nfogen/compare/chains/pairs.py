"""Comparing two chains by what they select.

Each chain becomes a formula. Where the two are the same formula, there is nothing to try. Otherwise the search looks
for a state in which they differ, and the chains are run in that state to see how.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import starmap, zip_longest
from typing import NamedTuple, cast

from nfogen.chains.evaluate import Walk
from nfogen.chains.formulas import Assignment, Formula, Symbolic, all_of, any_of, choose, equal, negated, values_under
from nfogen.chains.nodes import Node, Read
from nfogen.chains.search import Finder
from nfogen.chains.solver import Undecided
from nfogen.chains.symbolic import Drawn, Outcome, Permanent, Rerandomised, SymbolicWalk, as_read
from nfogen.chains.variables import SELF
from nfogen.compare.chains.ends import leaf_change
from nfogen.compare.chains.views import Question, View, ViewMemory
from nfogen.compare.changes import Mismatch
from nfogen.compare.meanings import Meanings, SharedTokens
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

    `undecided` names the chains for which the search had to leave a question open.
    """

    def __init__(self, pixels: Pixels) -> None:
        self.undecided: list[str] = []
        self.pixels, self.tokens, self.finder = pixels, SharedTokens(), Finder()
        self._memories: dict[object, ViewMemory] = {}
        self._drawings: dict[tuple[Formula, Formula], Symbolic] = {}
        self._values: dict[Formula, Sequence[Symbolic]] = {}

    def view(self, question: Question, meanings: Meanings, fixed: Mapping[Read, Symbolic]) -> View:
        context = question.situation, question.answer is Answer.GRAPHICS, question.sprites, question.cargo_variable
        tables = tuple((kind, *each.own.items(), *each.shared.items()) for kind, each in meanings.numberings.items())
        return View(question, meanings, fixed, self._memories.setdefault((context, tables), ViewMemory({}, {})))

    def divergence(self, views: Views, old: Node, new: Node) -> Divergence:
        before, after = _outcome(views[0], old), _outcome(views[1], new)
        answers = views[0].answer(before), views[1].answer(after)
        in_side_effects = {}
        for key in {**before.written, **after.written}:
            pairs = zip(views[0].side_effects(before, key), views[1].side_effects(after, key), strict=True)
            differ = self._drawings_differ if isinstance(key, Drawn) else self.finder.differ
            in_side_effects[key] = any_of(differ(*pair) for pair in pairs)
        return Divergence(answers, self.finder.differ(*answers), in_side_effects)

    def _drawings_differ(self, old: Symbolic, new: Symbolic) -> Symbolic:
        """When two choices among the tokens of `View.drawn` differ in any of the values that those stand for."""
        if old == new:
            return 0
        if isinstance(old, Formula) and isinstance(new, Formula) and old.operands[0] is new.operands[0]:
            if (old, new) not in self._drawings:
                (condition, old_yes, old_no), (_, new_yes, new_no) = old.operands, new.operands
                cases = self._drawings_differ(old_yes, new_yes), self._drawings_differ(old_no, new_no)
                self._drawings[old, new] = choose(condition, *cases)
            return self._drawings[old, new]
        return any_of(starmap(self.finder.differ, zip_longest(self._drawn(old), self._drawn(new), fillvalue=0)))

    def _drawn(self, tokens: Symbolic) -> Sequence[Symbolic]:
        if isinstance(tokens, int):
            return cast(Sequence[Symbolic], self.tokens.thing(tokens)) if tokens else ()
        if tokens not in self._values:
            condition, yes, no = tokens.operands
            pairs = zip_longest(self._drawn(yes), self._drawn(no), fillvalue=0)
            self._values[tokens] = [choose(condition, *pair) for pair in pairs]
        return self._values[tokens]

    def compare(self, views: Views, old: Node, new: Node, name: str) -> list[Counterexample]:
        """One counterexample for each way in which they differ, up to a limit."""
        found: dict[object, Counterexample] = {}
        try:
            for each in self._counterexamples(views, old, new):
                is_graphics = views[0].question.answer is Answer.GRAPHICS
                found.setdefault(each.mismatch if is_graphics else each.mismatch.text, each)
        except Undecided:
            self.undecided.append(name)
        return list(found.values())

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
        drawn = divergence.in_side_effects.get(Drawn(0), 0)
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


def _outcome(view: View, node: Node) -> Outcome:
    return SymbolicWalk(view, view.memory.outcomes).follow(node, {})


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
