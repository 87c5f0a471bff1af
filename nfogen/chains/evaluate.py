"""Following a chain for one state of the game."""

from collections.abc import Callable
from typing import NamedTuple

from nfogen.chains.arithmetic import ALL_ONES, adjusted, signed, width_mask
from nfogen.chains.nodes import (
    COMPUTED,
    OTHER_ARGUMENT,
    OTHER_DISTANCE,
    RANDOM_BITS,
    Choice,
    Leaf,
    Node,
    Result,
    argument_registers,
    is_other_vehicle,
)
from nfogen.chains.variables import PARENT, RELATIVE, SELF
from nfogen.grf.actions.groups import SWITCH_WIDTHS, RandomSwitch, Switch
from nfogen.spec.operations import COUNT_REGISTER, LAST_REGISTER, SwitchOp, SwitchVariable

RESULT_BITS = 0x7FFF
MAX_STEPS = 20_000  # Procedures that call procedures twice would take for ever.
MAX_CALL_DEPTH = 100
WIDTH_MASKS = {kind: width_mask(kind) for kind in SWITCH_WIDTHS}
FAILED = 0xFFFF
_RANDOM_SCOPES = {0x80: SELF, 0x83: PARENT, 0x84: RELATIVE}
_LAST, _INDIRECT = int(SwitchVariable.LAST_RESULT), int(SwitchVariable.INDIRECT)
_REGISTER, _PROCEDURE, _STORE = int(SwitchVariable.REGISTER), int(SwitchVariable.PROCEDURE), int(SwitchOp.STORE)


class TooComplex(Exception):
    """A chain is over the limits above."""


class Step(NamedTuple):
    """A switch that was run, and the index of the target that it chose."""

    choice: Choice
    branch: int


def random_scope(action: RandomSwitch) -> int:
    return _RANDOM_SCOPES[action.kind] | ((action.distance or 0) & 0xC0) << 8


def switch_scope(action: Switch) -> int:
    return PARENT if action.kind & 2 else SELF


class Walk:
    """One run through a chain, with the registers and the steps that it leaves.

    `read` takes a scope, a variable and its argument, and gives None if the game lacks the variable.
    An argument has the registers that its variable reads above bit 32. That of relative random bits is the distance.
    """

    def __init__(self, read: Callable[[int, int, int], int | None]) -> None:
        self.read = read
        self.registers: dict[int, int] = {}
        self.last = 0
        self.steps: list[Step] = []  # Those of a procedure come before the switch that calls it.
        self._depth = 0

    def follow(self, node: Node) -> Leaf:
        while isinstance(node, Choice):
            node = self.step(node)[1]
        return node

    def step(self, choice: Choice) -> tuple[int, Node]:
        branch, target = self.choose(choice)
        self.steps.append(Step(choice, branch))
        if len(self.steps) > MAX_STEPS:
            raise TooComplex
        return branch, target

    def choose(self, choice: Choice) -> tuple[int, Node]:
        action = choice.action
        if isinstance(action, RandomSwitch):
            distance = 0 if action.distance is None else action.distance & 0x0F or self.registers.get(COUNT_REGISTER, 0)
            bits = (self.read(random_scope(action), RANDOM_BITS, distance) or 0) >> 8
            branch = bits >> action.first_bit & len(choice.targets) - 1
            return branch, choice.targets[branch]
        value = self._compute(choice, action)
        if value is None:
            return 0, None if choice.targets[0] is COMPUTED else choice.targets[0]
        self.last = value
        branch = 0
        for _, low, high in action.ranges:
            if low <= value <= high:
                break
            branch += 1
        target = choice.targets[branch]
        return branch, Result(value & RESULT_BITS) if target is COMPUTED or not action.ranges else target

    def _compute(self, choice: Choice, action: Switch) -> int | None:
        mask, scope = WIDTH_MASKS[action.kind], switch_scope(action)
        total = 0
        for number, operator, value, term in choice.plan:
            if value is None:
                value = self._variable(choice, scope, term.variable, term.argument or 0, total)
                if value is None:
                    return None
                value = adjusted(term, value, mask) if term.adjust else value >> term.shift & term.mask
            if number != _STORE:
                total = operator(total, value) & mask
            elif value & mask <= LAST_REGISTER:
                self.registers[value & mask] = total if mask == ALL_ONES else signed(total, mask) & ALL_ONES
        return total

    def _variable(self, choice: Choice, scope: int, variable: int, argument: int, total: int) -> int | None:
        if variable == _INDIRECT:
            variable, argument = argument, total
        if variable == _REGISTER:
            return self.registers.get(argument, 0)
        if is_other_vehicle(choice.action.feature, variable):
            argument |= self.registers.get(OTHER_DISTANCE, 0) << 32 | self.registers.get(OTHER_ARGUMENT, 0) << 64
        for index, register in enumerate(argument_registers(choice.action.feature, scope == PARENT, variable), 1):
            argument |= self.registers.get(register, 0) << 32 * index
        if variable == _LAST:
            return self.last
        if variable != _PROCEDURE:
            return self.read(scope, variable, argument)
        self._depth += 1
        if self._depth > MAX_CALL_DEPTH:
            raise TooComplex
        result = self.follow(choice.procedures.get(argument))
        self._depth -= 1
        return result.value if isinstance(result, Result) else FAILED
