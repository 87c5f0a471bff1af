"""The states worth trying on some switches: the bounds and constants that they use, with their neighbours."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from math import prod
from random import Random

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.evaluate import Walk
from nfogen.chains.nodes import LAST_RESULT, OTHER_VEHICLE, RANDOM_BITS, Choice, Read, choices_from
from nfogen.chains.search import search
from nfogen.chains.variables import PARENT, SELF, State, StateKey
from nfogen.compare.chains.views import View
from nfogen.grf.actions.groups import RandomSwitch, Switch, Term
from nfogen.spec.operations import SwitchOp, SwitchVariable

MAX_STATES = 600  # For one comparison of switches; past that, they are searched and sampled.
_SMALL = 31  # A field with no more than these bits is tried at every value.
_MAX_CLIMBED, _RANDOM = 4000, 100
_SPARE_BOUNDARIES = 12
_ARBITRARY = (1, 0x55555555, 0x9E3779B1, 0x5EED)
_COMPARISONS = frozenset((SwitchOp.COMPARE, SwitchOp.UNSIGNED_COMPARE))
_LOGIC = frozenset((SwitchOp.AND, SwitchOp.OR, SwitchOp.MULTIPLY, SwitchOp.UNSIGNED_MIN))
_MACHINERY = frozenset((SwitchVariable.REGISTER, SwitchVariable.LAST_RESULT, SwitchVariable.PROCEDURE))

Field = tuple[StateKey, int, int]  # A variable, a shift and a mask.


def run(view: View, state: State, inherited: Iterable[Read] = ()) -> Walk:
    """A walk that is ready to start. What earlier switches left behind is taken from the state."""
    walk = Walk(lambda scope, variable, argument: view.read(state, scope, variable, argument))
    for read in inherited:
        value = state.get(StateKey(SELF, *read), 0)
        if read == LAST_RESULT:
            walk.last = value
        else:
            walk.registers[read[1]] = value
    return walk


def with_field(state: State, field: Field, value: int) -> State:
    variable, shift, mask = field
    return {**state, variable: (state.get(variable, 0) & ~(mask << shift) | (value & mask) << shift) & ALL_ONES}


class Probes:
    """`exact` stays true while the states stand for every value that the switches can read."""

    def __init__(self, base: State, inherits: bool = True) -> None:
        """With `inherits`, what earlier switches left behind is varied like any variable."""
        self._inherits = inherits
        self.exact = True
        self._base = dict(base)
        self._values: dict[Field, set[int]] = {}
        self._computed: list[tuple[View, Choice]] = []
        self._random = Random(0)
        self._added: set[Choice] = set()
        self._roots: dict[Choice, View] = {}

    def add(self, view: View, choice: Choice, hints: frozenset[int] = frozenset()) -> None:
        """`hints` are the numbers of switches that use this one's value."""
        self._roots[choice] = view
        self._add(view, choice, hints)

    def _add(self, view: View, choice: Choice, hints: frozenset[int]) -> None:
        if choice in self._added:
            return
        self._added.add(choice)
        action = choice.action
        if isinstance(action, RandomSwitch):
            scope = run(view, self._base).random_scope(action)
            self._add_field(view, scope, (RANDOM_BITS, 0), 8 + action.first_bit, len(action.results) - 1, None)
            return
        bounds = {bound for each in action.ranges for bound in (each.low, each.high)}
        if len(action.terms) > 1 or action.terms[0].adjust or choice.computes or hints:
            self._computed.append((view, choice))
        for index, term in enumerate(action.terms):
            read = term.variable, term.argument or 0
            if term.variable == SwitchVariable.PROCEDURE:
                for called in choices_from(choice.procedures[read[1]]):
                    self._add(view, called, numbers_of(choice))
            elif term.variable in (SwitchVariable.INDIRECT, OTHER_VEHICLE):
                self.exact = False
                self._add_indirect(view, choice, index, bounds)
            elif term.variable != SwitchVariable.ALL_ONES and (
                term.variable not in _MACHINERY or read in choice.inherits
            ):
                near = _constants_near(action.terms, index)
                scope = PARENT if action.kind & 2 and term.variable not in _MACHINERY else SELF
                self._add_field(view, scope, read, term.shift, term.mask, bounds | near | hints)

    def states(self) -> Iterator[State]:
        for view, choice in self._computed:
            self._find_boundaries(view, choice)
        values = {field: sorted(each) for field, each in self._values.items()}
        if prod(map(len, values.values())) > MAX_STATES:
            self.exact = False
            yield from islice(self._climb(values), _MAX_CLIMBED)
            combinations: Iterable[Iterable[int]] = (map(self._random.choice, values.values()) for _ in range(_RANDOM))
        else:
            combinations = (each for _, each in search(lambda read: list(map(read, values)), values.__getitem__))
        for combination in combinations:
            state = self._base
            for field, value in zip(values, combination, strict=True):
                state = with_field(state, field, value)
            yield state

    def _climb(self, values: dict[Field, list[int]]) -> Iterator[State]:
        """Varies one field at a time, starting anew from each state that makes another part of a condition true."""
        starts, seen = [self._base], set(self._truths(self._base))
        while starts:
            start = starts.pop()
            for field, own in values.items():
                for value in own:
                    state = with_field(start, field, value)
                    yield state
                    if fresh := set(self._truths(state)) - seen:
                        seen |= fresh
                        starts.append(state)

    def _truths(self, state: State) -> Iterator[object]:
        for choice, view in self._roots.items():
            walk = _traced(view, choice, state)
            yield choice, walk.steps[-1].branch
            for index, (operator, total) in enumerate(walk.totals or ()):
                if operator in _LOGIC:
                    yield choice, index, min(total, 2)

    def _add_indirect(self, view: View, choice: Choice, index: int, bounds: set[int]) -> None:
        """Its argument is computed, so the switch is run to see which variables it asks for."""
        assert isinstance(choice.action, Switch)
        term, asked = choice.action.terms[index], []

        def read(scope: int, variable: int, argument: int) -> int | None:
            asked.append((scope, variable, argument))
            return view.read(self._base, scope, variable, argument)

        Walk(read).choose(choice)
        for scope, variable, argument in asked:
            if variable == (term.argument if term.variable == SwitchVariable.INDIRECT else term.variable):
                numbers = bounds | _constants_near(choice.action.terms, index)
                self._add_field(view, scope, (variable, argument), term.shift, term.mask, numbers)

    def _add_field(self, view: View, scope: int, read: Read, shift: int, mask: int, numbers: set[int] | None) -> None:
        situation = view.situation
        if read in view.fixed or not (self._inherits if read[0] in _MACHINERY else situation.has(scope, read[0])):
            return
        variable = view.key(scope, *read)
        self._base.setdefault(variable, situation.usual(read[0]))
        if listed := situation.values(read[0]):
            self._values[variable, 0, ALL_ONES] = set(listed)
            return
        mask &= ALL_ONES >> shift
        values = self._values.setdefault((variable, shift, mask), set())
        if numbers is None or mask <= _SMALL:
            values.update(value & mask for value in range(mask + 1))
            return
        values.update((number + step) & mask for number in numbers for step in (-1, 0, 1))
        values.update((0, mask, self._base[variable] >> shift & mask))
        if any(row.table in view.numberings for row in situation.rows(read[0])):
            values.update(range(min(mask, 0xFF) + 1))

    def _find_boundaries(self, view: View, choice: Choice) -> None:
        """Adds the values at which a computed number crosses a bound or a comparison turns, and some others."""
        assert isinstance(choice.action, Switch)
        edges = sorted({edge for each in choice.action.ranges for edge in (each.low, each.high + 1)})
        reads = {read[0] for read in choice.own_reads | choice.inherits}
        for field, values in self._values.items():
            (_, variable, _), _, mask = field
            if mask <= _SMALL or variable not in reads or view.situation.values(variable):
                continue
            self.exact = False

            def region(value: int, field: Field = field) -> object:
                walk = _traced(view, choice, with_field(self._base, field, value))
                compared = [total for operator, total in walk.totals or () if operator in _COMPARISONS]
                return bisect_right(edges, walk.last), compared

            values.update(each & mask for each in _ARBITRARY)
            values.update(list(islice(_boundaries(sorted(values), region), 2 * len(edges) + _SPARE_BOUNDARIES)))


def _traced(view: View, choice: Choice, state: State) -> Walk:
    walk = run(view, state, choice.inherits)
    walk.totals = []
    walk.step(choice)
    return walk


def _boundaries(points: list[int], region: Callable[[int], object]) -> Iterator[int]:
    """Both sides of each change of region that halving finds between the points."""
    spans = list(pairwise((point, region(point)) for point in points))[::-1]
    while spans:
        low, high = spans.pop()
        if low[1] != high[1] and high[0] - low[0] == 1:
            yield from (low[0], high[0])
        elif low[1] != high[1]:
            middle = (low[0] + high[0]) // 2
            point = middle, region(middle)
            spans += ((point, high), (low, point))


def numbers_of(choice: Choice) -> frozenset[int]:
    action = choice.action
    if isinstance(action, RandomSwitch):
        return frozenset()
    constants = (term.mask for term in action.terms if _is_constant(term))
    return frozenset((*constants, *(bound for each in action.ranges for bound in (each.low, each.high))))


def _is_constant(term: Term) -> bool:
    return term.variable == SwitchVariable.ALL_ONES and term.operator != SwitchOp.STORE


def _constants_near(terms: tuple[Term, ...], index: int) -> set[int]:
    """The first constant on either side of a term, and the bits that it picks."""
    found = set()
    for side in (terms[index + 1 :], terms[:index][::-1]):
        for term in side:
            if _is_constant(term):
                found.add(term.mask)
                if term.operator in (SwitchOp.SHIFT_RIGHT, SwitchOp.UNSIGNED_SHIFT_RIGHT):
                    found.add(1 << (term.mask & 31))
                if term.operator == SwitchOp.AND and term.mask > 1:
                    found.update(1 << bit for bit in range(32) if term.mask >> bit & 1 and term.mask.bit_count() <= 4)
                break
    return found
