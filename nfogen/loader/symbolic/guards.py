"""The conditions under which records run, and values that depend on which of them ran."""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from nfogen.chains.formulas import Formula, Op, Symbolic, choose, extent

Guard = int  # A node of a binary decision diagram. After an `if`, it is again the very node that it was before.
NEVER, ALWAYS = 0, 1
MAX_NODES = 200_000
_MAX_GROWTH = 1_000  # Nodes for one operation. A condition that needs more is kept whole, as one test.
_LOGIC = (Op.CHOOSE, Op.AND, Op.OR, Op.XOR)

Value = TypeVar("Value")


class TooTangled(Exception):
    """Load-time code that cannot be followed for all scenarios at once. The argument says what it is."""


class _Decision(NamedTuple):
    test: int  # Later tests have higher numbers, and stand nearer the root.
    yes: Guard
    no: Guard


class Guards:
    """Makes and combines guards. GRFs that share it get the same formula for the same logic, however it is written."""

    def __init__(self) -> None:
        self._guards: dict[Formula, Guard] = {}
        self._conditions: list[Formula] = []
        self._decisions = [_Decision(-1, NEVER, NEVER), _Decision(-1, ALWAYS, ALWAYS)]
        self._numbers: dict[_Decision, Guard] = {}
        self._formulas: list[Symbolic] = [0, 1]
        self._chosen: dict[tuple[Guard, Guard, Guard], Guard] = {}

    def of(self, condition: Symbolic) -> Guard:
        if isinstance(condition, int):
            return ALWAYS if condition else NEVER
        if condition not in self._guards:
            self._guards[condition] = self._taken_apart(condition)
        return self._guards[condition]

    def _taken_apart(self, condition: Formula) -> Guard:
        """Logic is taken apart into its tests, since one compiler jumps where another computes with truth values."""
        if condition.op not in _LOGIC or any(extent(each).high > 1 for each in condition.operands):
            return self._test(condition)
        first, *others = map(self.of, condition.operands)
        known, last = len(self._decisions), others[-1]
        if condition.op is Op.CHOOSE:
            guard = self._choose(first, others[0], last)
        elif condition.op is Op.XOR:
            guard = self._choose(first, self.unless(ALWAYS, last), last)
        else:
            guard = self.both(first, last) if condition.op is Op.AND else self.either(first, last)
        return guard if len(self._decisions) - known <= _MAX_GROWTH else self._test(condition)

    def _test(self, condition: Formula) -> Guard:
        self._conditions.append(condition)
        return self._node(_Decision(len(self._conditions) - 1, ALWAYS, NEVER))

    def formula(self, guard: Guard) -> Symbolic:
        return self._formulas[guard]

    def both(self, first: Guard, second: Guard) -> Guard:
        return self._choose(first, second, NEVER)

    def either(self, first: Guard, second: Guard) -> Guard:
        return self._choose(first, ALWAYS, second)

    def unless(self, first: Guard, second: Guard) -> Guard:
        return self._choose(second, NEVER, first)

    def _choose(self, condition: Guard, yes: Guard, no: Guard) -> Guard:
        yes, no = ALWAYS if yes == condition else yes, NEVER if no == condition else no
        if condition in (ALWAYS, NEVER) or yes == no:
            return yes if condition else no
        key = condition, yes, no
        if key not in self._chosen:
            parts = [self._decisions[each] for each in key]
            test = max(part.test for part in parts)
            if_yes = (part.yes if part.test == test else each for part, each in zip(parts, key, strict=True))
            if_no = (part.no if part.test == test else each for part, each in zip(parts, key, strict=True))
            self._chosen[key] = self._node(_Decision(test, self._choose(*if_yes), self._choose(*if_no)))
        return self._chosen[key]

    def _node(self, decision: _Decision) -> Guard:
        test, yes, no = decision
        if yes == no:
            return yes
        if decision not in self._numbers:
            if len(self._decisions) > MAX_NODES:
                raise TooTangled("conditions that are too many to follow")
            self._numbers[decision] = len(self._decisions)
            self._decisions.append(decision)
            self._formulas.append(formula := choose(self._conditions[test], self._formulas[yes], self._formulas[no]))
            if isinstance(formula, Formula):
                self._guards.setdefault(formula, self._numbers[decision])
        return self._numbers[decision]


class Writes(Generic[Value]):
    """What a parameter or an ID may hold: each write to it, with the guard under which that ran."""

    def __init__(self, guards: Guards, first: Value) -> None:
        self._guards = guards
        self._writes = [(ALWAYS, first)]

    def write(self, guard: Guard, value: Value) -> None:
        writes = self._writes
        while writes and self._guards.unless(writes[-1][0], guard) == NEVER:
            writes.pop()
        writes.append((guard, value))

    def cases(self, guard: Guard) -> Iterator[tuple[Guard, Value]]:
        """The writes that a record under this guard may see, latest first. The first whose guard holds counts."""
        for written, value in reversed(self._writes):
            rest = self._guards.unless(guard, written)
            if rest != guard:
                yield written, value
            if rest == NEVER:
                return
            guard = rest


def value_of(guards: Guards, history: Writes[Symbolic], guard: Guard) -> Symbolic:
    """The number that a record under a guard reads."""
    *later, (_, value) = history.cases(guard)
    for written, each in reversed(later):
        value = choose(guards.formula(written), each, value)
    return value
