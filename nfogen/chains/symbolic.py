"""Following a chain for all states of the game at once. It mirrors `evaluate.py`, with formulas for numbers."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.evaluate import (
    FAILED,
    MAX_CALL_DEPTH,
    RESULT_BITS,
    WIDTH_MASKS,
    TooComplex,
    random_scope,
    switch_scope,
)
from nfogen.chains.formulas import Op, Symbolic, apply, between, choose, equal, extent, field, less, lookup
from nfogen.chains.nodes import (
    COMPUTED,
    LAST_RESULT,
    OTHER_ARGUMENT,
    OTHER_DISTANCE,
    RANDOM_BITS,
    Choice,
    Conditional,
    Layout,
    Leaf,
    Node,
    Produced,
    Read,
    Result,
    argument_registers,
    is_other_vehicle,
)
from nfogen.chains.symbolic_terms import STORES, chosen, extended, folded, operate, term_value
from nfogen.chains.variables import OTHER, PARENT, RELATIVE
from nfogen.grf.actions.groups import RandomSwitch, Range, Switch, Term
from nfogen.spec.operations import (
    COUNT_REGISTER,
    LAST_REGISTER,
    PARAMETERS,
    VARIABLES_WITH_ARGUMENT,
    SwitchOp,
    SwitchVariable,
)

MAX_SWITCHES = 100_000  # Followed for one chain. A switch counts again for each set of registers that it meets.
_REGISTER, _PROCEDURE = int(SwitchVariable.REGISTER), int(SwitchVariable.PROCEDURE)


class Rerandomised(NamedTuple):
    """The key under which an outcome notes that some triggers draw these random bits anew."""

    scope: int
    triggers: int
    first_bit: int
    choices: int


class Permanent(NamedTuple):
    """The key under which an outcome notes a store into permanent storage."""

    scope: int
    register: int


class Drawn(NamedTuple):
    """The key under which an outcome notes one of the values that say what a layout draws."""

    position: int


class Write(NamedTuple):
    """A value, and the condition under which it is written."""

    when: Symbolic
    value: Symbolic


class Outcome(NamedTuple):
    """All that a chain gives. `written` goes by `Read` for registers and the last result, or by a key above."""

    end: Symbolic  # What the reader makes of the leaf.
    result: Symbolic  # `FAILED` if it ends in no callback result.
    written: Mapping[Hashable, Write]

    def left_in(self, key: Hashable) -> Symbolic:
        """What the game finds afterwards in a register, which began as 0."""
        return choose(*self.written[key], 0) if key in self.written else 0


Registers = Mapping[Read, Symbolic]
_Case = tuple[Symbolic, Node]  # A condition, and where it leads.


class VariableReader(Protocol):
    """What a chain is followed against."""

    @property
    def fixed(self) -> Mapping[Read, Symbolic]:
        """The variables that are the same all through a game."""

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        """Any other variable, or None if the game lacks it."""

    def end(self, leaf: Leaf) -> Symbolic:
        """A number that is equal for leaves that look the same."""

    def drawn(self, layout: Layout | Produced, registers: Registers) -> Sequence[Symbolic]:
        """Numbers that are equal for layouts that draw the same, or for equal production."""


class SymbolicWalk:
    """Follows chains against one reader. Raises `TooComplex`.

    Walks may share `memory` if their readers differ in nothing but their fixed variables.
    """

    def __init__(self, reader: VariableReader, memory: dict[object, Outcome]) -> None:
        self._reader, self._memory = reader, memory
        self._followed = self._depth = 0

    def follow(self, node: Node, registers: Registers) -> Outcome:
        if isinstance(node, Layout | Produced) and not self._depth:
            return self._draw(node, registers)
        if not isinstance(node, Choice):
            result = node.value if isinstance(node, Result) and node.value is not None else FAILED
            return Outcome(0 if self._depth else self._reader.end(node), result, {})
        inherited = {}
        if node.inherits or node.inherited_below:
            inherited = {read: registers[read] for read in node.inherits | node.inherited_below if read in registers}
        key = (node, self._depth > 0, frozenset(inherited.items()), *self._inputs(node))
        outcome = self._memory.get(key)
        if outcome is None:
            self._followed += 1
            if self._followed > MAX_SWITCHES:
                raise TooComplex
            outcome = self._memory[key] = self._choose(node, inherited)
        return outcome

    def _inputs(self, choice: Choice) -> Iterable[object]:
        """What can differ between the readers that share a memory, as far as a switch reads it."""
        return map(self._reader.fixed.get, choice.reads)

    def _draw(self, layout: Layout | Produced, registers: Registers) -> Outcome:
        read = {key: registers[key] for key in layout.inherits if key in registers}
        key = layout, frozenset(read.items())
        if key not in self._memory:
            values = enumerate(self._reader.drawn(layout, read))
            written: dict[Hashable, Write] = {
                Drawn(position): Write(1, value) for position, value in values if value != 0
            }
            self._memory[key] = Outcome(self._reader.end(layout), FAILED, written)
        return self._memory[key]

    def _choose(self, choice: Choice, registers: dict[Read, Symbolic]) -> Outcome:
        if isinstance(choice, Conditional):
            return self._first_match(list(zip((choice.condition, 1), choice.targets, strict=True)), registers)
        action = choice.action
        if isinstance(action, RandomSwitch):
            return self._random(choice, action, registers)
        written: dict[Hashable, Write] = {}
        value = self._compute(choice, action, registers, written)
        if value is None:
            return self._after(written, self.follow(choice.targets[0], registers))
        registers[LAST_RESULT], written[LAST_RESULT] = value, Write(1, value)
        cases: list[_Case] = []
        for branch, condition in _open_branches(value, action.ranges):
            target = choice.targets[branch]
            if target is COMPUTED or choice.computes:
                target = Result(apply(Op.AND, value, RESULT_BITS))  # type: ignore[arg-type]  # It holds a formula here.
            cases.append((condition, target))
        return self._after(written, self._first_match(cases, registers))

    def _random_index(self, choice: Choice, action: RandomSwitch, registers: Registers) -> Symbolic:
        scope = random_scope(action)
        distance = (action.distance or 0) & 0x0F or registers.get((_REGISTER, COUNT_REGISTER), 0)
        bits = self._reader.read(scope, RANDOM_BITS, *([distance] if scope & RELATIVE else []))
        return field(bits or 0, 8 + action.first_bit, len(choice.targets) - 1) if action.first_bit < 24 else 0

    def _random(self, choice: Choice, action: RandomSwitch, registers: Registers) -> Outcome:
        scope, index = random_scope(action), self._random_index(choice, action, registers)
        cases: list[_Case] = []
        stop = 0
        for target, run in groupby(choice.targets):
            stop += len(list(run))
            cases.append((less(index, stop), target))
        outcome = self._first_match(cases, registers)
        if not action.triggers & 0x7F:
            return outcome
        return self._after({Rerandomised(scope, action.triggers, action.first_bit, stop): Write(1, 1)}, outcome)

    def _first_match(self, cases: list[_Case], registers: Registers) -> Outcome:
        """The outcome of the first target whose condition holds. Some condition is always 1."""
        last = 0
        while cases[last][0] != 1:
            last += 1
        outcome = self.follow(cases[last][1], registers)
        for condition, target in reversed(cases[:last]):
            if condition != 0:
                outcome = _either(condition, self.follow(target, registers), outcome)
        return outcome

    def _after(self, earlier: Mapping[Hashable, Write], outcome: Outcome) -> Outcome:
        """An outcome with what was written before it. Outside procedures, only what the game looks at is kept."""
        written = {key: write for key, write in earlier.items() if self._depth or _is_seen_by_the_game(key)}
        if not written:
            return outcome
        for key, write in outcome.written.items():
            _overwrite(written, key, write)
        return outcome._replace(written=written)

    def _compute(
        self, choice: Choice, action: Switch, registers: dict[Read, Symbolic], written: dict[Hashable, Write]
    ) -> Symbolic | None:
        mask, scope = WIDTH_MASKS[action.kind], switch_scope(action)
        total: Symbolic = 0
        for term, constant, comparison, guard in folded(action.terms, mask):
            writes: Mapping[Hashable, Write] = {}
            if constant is not None:
                value: Symbolic = constant
            elif term.variable == _PROCEDURE:
                called = self._call(choice.procedures.get(term.argument or 0), registers)
                value, writes = term_value(term, called.result, mask), called.written
            elif (read := self._variable(action, term, total, registers)) is None:
                return None
            else:
                value = term_value(term, read, mask)
            if term.operator in STORES:
                writes = {**writes, **_stores(scope, term.operator, value, extended(total, mask))}
            elif not guard:
                total = operate(term.operator, total, value, mask, comparison)
            elif (read := self._variable(action, guard, total, registers)) is None:
                return None
            else:
                total = chosen(term_value(guard, read, mask), total, value, mask)
            for key, write in writes.items():
                _overwrite(written, key, write)
                if type(key) is tuple:
                    registers[key] = choose(*write, registers.get(key, 0))
        return total

    def _call(self, procedure: Node, registers: Registers) -> Outcome:
        self._depth += 1
        if self._depth > MAX_CALL_DEPTH:
            raise TooComplex
        outcome = self.follow(procedure, registers)
        self._depth -= 1
        return outcome

    def _variable(self, action: Switch, term: Term, total: Symbolic, registers: Registers) -> Symbolic | None:
        scope, variable, fixed = switch_scope(action), term.variable, self._reader.fixed
        argument: Symbolic = term.argument or 0
        if variable == SwitchVariable.INDIRECT:
            variable, argument = term.argument or 0, total
        if variable == SwitchVariable.ALL_ONES:
            return ALL_ONES
        if variable == SwitchVariable.LAST_RESULT:
            return registers.get(LAST_RESULT, 0)
        if variable == _REGISTER and isinstance(argument, int):
            return registers.get((_REGISTER, argument), 0)
        if variable == _REGISTER:
            return lookup(argument, {n: value for (kind, n), value in registers.items() if kind == _REGISTER}, 0)
        if variable == SwitchVariable.PARAMETER:
            numbers = range(extent(argument).low, min(extent(argument).high + 1, PARAMETERS))
            return lookup(argument, {number: fixed[variable, number] for number in numbers}, 0)
        if (variable, 0) in fixed:
            return fixed[variable, 0]
        if not is_other_vehicle(action.feature, variable):
            further = (
                registers.get((_REGISTER, n), 0) for n in argument_registers(action.feature, scope == PARENT, variable)
            )
            return self._reader.read(
                scope, variable, *further, *([argument] if variable in VARIABLES_WITH_ARGUMENT else [])
            )
        if not isinstance(argument, int):
            raise TooComplex
        names = (OTHER_DISTANCE, OTHER_ARGUMENT) if argument in VARIABLES_WITH_ARGUMENT else (OTHER_DISTANCE,)
        return self._reader.read(scope | OTHER, argument, *(registers.get((_REGISTER, name), 0) for name in names))


def as_read(feature: int, scope: int, variable: int, argument: int) -> tuple[int, ...]:
    """What a `Walk` asks for, as the arguments of `Reader.read`."""
    if further := argument_registers(feature, scope == PARENT, variable):
        return scope, variable, *(argument >> 32 * index & ALL_ONES for index in (*range(1, len(further) + 1), 0))
    if not is_other_vehicle(feature, variable):
        return (
            (scope, variable, argument)
            if variable in VARIABLES_WITH_ARGUMENT or scope & RELATIVE
            else (scope, variable)
        )
    variable, distance = argument & ALL_ONES, argument >> 32 & ALL_ONES
    return scope | OTHER, variable, distance, *([argument >> 64] if variable in VARIABLES_WITH_ARGUMENT else [])


def _open_branches(value: Symbolic, ranges: Sequence[Range]) -> Iterator[tuple[int, Symbolic]]:
    """The number and the condition of each branch that a value can take. The last one's condition is 1."""
    for branch, each in enumerate(ranges):
        condition = between(value, each.low, each.high)
        if condition != 0:
            yield branch, condition
        if condition == 1:
            return
    yield len(ranges), 1


def _is_seen_by_the_game(key: Hashable) -> bool:
    if type(key) is not tuple:
        return True
    variable, number = key
    return bool(variable == _REGISTER and number >= COUNT_REGISTER)


def _overwrite(written: dict[Hashable, Write], key: Hashable, write: Write) -> None:
    if earlier := written.get(key):
        write = Write(apply(Op.OR, earlier.when, write.when), choose(*write, earlier.value))
    written[key] = write


def _either(condition: Symbolic, yes: Outcome, no: Outcome) -> Outcome:
    written = {}
    for key in {**yes.written, **no.written}:
        first, second = yes.written.get(key), no.written.get(key)
        first, second = first or Write(0, no.written[key].value), second or Write(0, yes.written[key].value)
        written[key] = Write(choose(condition, first.when, second.when), choose(condition, first.value, second.value))
    return Outcome(choose(condition, yes.end, no.end), choose(condition, yes.result, no.result), written)


def _stores(scope: int, operator: int, register: Symbolic, value: Symbolic) -> dict[Hashable, Write]:
    numbers = range(extent(register).low, min(extent(register).high, LAST_REGISTER) + 1)
    return {
        (_REGISTER, number) if operator == SwitchOp.STORE else Permanent(scope, number): Write(
            equal(register, number), value
        )
        for number in numbers
    }
