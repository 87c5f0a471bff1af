"""A symbolic walk that also says under which condition it runs some switches, and what they compute then."""

from collections.abc import Callable, Container, Hashable
from typing import NamedTuple

from nfogen.chains.formulas import Symbolic, all_of, any_of, between, each_case, equal, negated
from nfogen.chains.nodes import Choice, Leaf, Read, Result
from nfogen.chains.symbolic import Outcome, Registers, SymbolicWalk, VariableReader, Write
from nfogen.grf.actions.groups import RandomSwitch, Switch

_NEVER = Write(0, 0)


class _Ran(NamedTuple):
    """The key under which an outcome notes a switch's value."""

    choice: Choice
    lacked: bool = False  # It met a variable that the game lacks, and so has no value.


class Leaves:
    """Numbers leaves, so that a formula can say in which one a chain ends. Every result counts as None."""

    def __init__(self) -> None:
        self._numbers: dict[Leaf, int] = {}
        self._leaves: list[Leaf] = []

    def number(self, leaf: Leaf) -> int:
        leaf = None if isinstance(leaf, Result) else leaf
        if leaf not in self._numbers:
            self._numbers[leaf] = len(self._leaves)
            self._leaves.append(leaf)
        return self._numbers[leaf]

    def is_one(self, end: Symbolic, holds: Callable[[Leaf], bool]) -> Symbolic:
        """The condition under which an outcome's `end` is a leaf for which something holds."""
        return each_case(end, lambda number: int(isinstance(number, int) and holds(self._leaves[number])))


class TracingWalk(SymbolicWalk):
    """Notes the `watched` switches in its outcomes. Of one that runs twice, it keeps the last value."""

    def __init__(self, reader: VariableReader, watched: Container[Choice], memory: dict[object, Outcome]) -> None:
        super().__init__(reader, memory)
        self._watched = watched

    def _compute(
        self, choice: Choice, action: Switch, registers: dict[Read, Symbolic], written: dict[Hashable, Write]
    ) -> Symbolic | None:
        value = super()._compute(choice, action, registers, written)
        if choice in self._watched:
            written[_Ran(choice, value is None)] = Write(1, value or 0)
        return value

    def _random(self, choice: Choice, action: RandomSwitch, registers: Registers) -> Outcome:
        outcome = super()._random(choice, action, registers)
        if choice not in self._watched:
            return outcome
        return self._after({_Ran(choice): Write(1, self._random_index(choice, action, registers))}, outcome)


def computed_by(outcome: Outcome, choice: Choice) -> Write:
    """When a watched switch computes a value, and all 32 bits of it."""
    return outcome.written.get(_Ran(choice), _NEVER)


def lacks_variable(outcome: Outcome, choice: Choice) -> Symbolic:
    """When a watched switch runs and meets a variable that the game lacks."""
    return outcome.written.get(_Ran(choice, True), _NEVER).when


def takes(outcome: Outcome, choice: Choice, branch: int) -> Symbolic:
    """When a watched switch takes a branch. Random branches with the same target count as one."""
    when, value = computed_by(outcome, choice)
    if isinstance(choice.action, RandomSwitch):
        alike = (index for index, target in enumerate(choice.targets) if target is choice.targets[branch])
        return all_of((when, any_of(equal(value, index) for index in alike)))
    cases = [*(between(value, each.low, each.high) for each in choice.action.ranges), 1]
    taken = all_of((when, cases[branch], *map(negated, cases[:branch])))
    return any_of((taken, lacks_variable(outcome, choice))) if branch == 0 else taken
