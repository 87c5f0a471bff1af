"""Values worked out while the GRF loads, with Actions D and 9, and patched into records with Action 6."""

from collections.abc import Callable, Mapping
from typing import TypeGuard

from nfogen.compiler.expressions.operators import ALL_BITS, size_of
from nfogen.compiler.expressions.values import Node, Number, Operation, Parameter, Special, Ternary, Test
from nfogen.compiler.output import Field, Group, Jump, Link, Mark, Output, Record, Slot
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Assign
from nfogen.grf.fields import new_tuple
from nfogen.grf.places import Part
from nfogen.spec.operations import IMMEDIATE, SPECIAL, AssignOp, Condition, LoadVariable

_DIRECT = {
    "+": AssignOp.ADD,
    "-": AssignOp.SUBTRACT,
    "*": AssignOp.MULTIPLY,
    "/": AssignOp.DIVIDE,
    "%": AssignOp.MODULO,
    "&": AssignOp.AND,
    "|": AssignOp.OR,
    "<<": AssignOp.SHIFT,
}
_ONE_STEP = (*_DIRECT, ">>", ">>>")
# As with nmlc, a condition compares `<=` and `>=` with a constant unsigned.
_FAILS_IF = {"==": Condition.UNEQUAL, "!=": Condition.EQUAL, ">=": Condition.LESS, "<=": Condition.GREATER}

Operand = int | Parameter  # A constant, or a parameter whose number is one.


class PendingRecord:
    """A record whose fields are being gathered. Computed values live in scratch parameters until `with` ends."""

    def __init__(self, out: Output, at: int) -> None:
        self.out = out
        self.at = at
        self.fields: list[Field] = []
        self._parameters: dict[Node, int] = {}

    def __enter__(self) -> "PendingRecord":
        self._free_parameter = self.out.free_parameter
        return self

    def __exit__(self, *_: object) -> None:
        self.out.free_parameter = self._free_parameter

    def parameter(self, value: Number) -> int:
        """The number of a parameter that holds the value."""
        if isinstance(value, int):
            return LoadCode(self.out, self.at).parameter_with(value)
        if value not in self._parameters:
            self._parameters[value] = LoadCode(self.out, self.at).parameter_with(value)
        return self._parameters[value]

    def field(self, value: Number, size: int) -> int | Slot:
        if isinstance(value, int):
            return value & (1 << 8 * size) - 1
        slot = Slot(self.parameter(value), size)
        self.out.define(slot.parameter, self.at)
        self.fields.append(slot)
        return slot

    def again(self, field: Field) -> Field:
        """The same value for another place in the record."""
        return self.field(Parameter(field.parameter), field.size) if isinstance(field, Slot) else field

    def use(self, group: Group) -> Group:
        self.fields.append(group)
        return group

    def add(
        self, make: Callable[[Link], Action], defines: Group | None = None, parts: Mapping[Part, int] | None = None
    ) -> None:
        self.out.add(new_tuple(Record, (make, self.at, self.fields, defines, parts)))


class LoadCode:
    """Writes the Actions D and 9 that compute a value, or jump on one."""

    def __init__(self, out: Output, at: int) -> None:
        self._out = out
        self._at = at

    def parameter_with(self, value: Number) -> int:
        if isinstance(value, Parameter) and isinstance(value.number, int):
            return value.number
        scratch = self._out.take_parameter(self._at)
        self._compute(scratch, value)
        return scratch

    def assign(self, target: Number, value: Number) -> None:
        with PendingRecord(self._out, self._at) as pending:
            if isinstance(target, int) and isinstance(value, int | Parameter | Special):
                self._compute(target, value)
            elif isinstance(target, int) and isinstance(value, Operation) and value.operator in _ONE_STEP:
                self._operation(target, value, None)
            else:  # The steps would change the target while the expression still reads it.
                source, field = pending.parameter(value), pending.field(target, 1)
                pending.add(lambda link: Assign(link(field), AssignOp.COPY, source, 0))
        if isinstance(target, int):
            self._out.assigned(target)

    def jump(self, mark: Mark | None) -> None:
        self._out.add(Jump(LoadVariable.ALL_ONES, Condition.BIT_SET, 0, None, mark, self._at))

    def jump_if(self, variable: int, condition: int, value: int, mark: Mark, mask: int | None = None) -> None:
        self._out.define(variable, self._at)
        self._out.add(Jump(variable, condition, value, mask, mark, self._at))

    def jump_unless(self, guard: Node, mark: Mark) -> None:
        if isinstance(guard, Test) and not guard.wanted:
            self.jump_if(guard.variable, guard.condition, guard.value, mark, guard.mask)
            return
        subject, condition, compared = _failing_test(guard)
        with PendingRecord(self._out, self._at) as pending:
            self.jump_if(pending.parameter(subject), condition, compared, mark)

    def _compute(self, target: int, value: Number) -> None:
        """Leave a value in the parameter `target`.

        The value must not read the target, unless it takes a single step.
        """
        free_parameter = self._out.free_parameter
        if isinstance(value, Operation):
            self._operation(target, value, target)
        elif isinstance(value, Ternary):
            self._compute(target, value.no)
            done = Mark(self._at)
            self.jump_unless(value.guard, done)
            self._compute_unless_skipped(target, value.yes, done)
        elif isinstance(value, Test):
            self._compute(target, int(value.wanted))
            self._out.assigned(target)
            done = Mark(self._at)
            self.jump_if(value.variable, value.condition, value.value, done, value.mask)
            self._compute_unless_skipped(target, int(not value.wanted), done)
        elif isinstance(value, int):
            self._out.add(Record(Assign(target, AssignOp.COPY, IMMEDIATE, 0, value & ALL_BITS), self._at))
        else:
            assert isinstance(value, Parameter | Special)
            right, data = (SPECIAL, value.data & ALL_BITS) if isinstance(value, Special) else (0, None)
            with PendingRecord(self._out, self._at) as pending:
                source = pending.field(value.number, 1)
                pending.add(lambda link: Assign(target, AssignOp.COPY, link(source), right, data))
        self._out.free_parameter = free_parameter

    def _compute_unless_skipped(self, target: int, value: Number, done: Mark) -> None:
        self._compute(target, value)
        self._out.add(done)

    def _operation(self, target: int, operation: Operation, spare: int | None) -> None:
        operator = operation.operator
        left, right = self._operands(operation, spare)
        result = Parameter(target)
        if operator in _DIRECT:
            self._step(target, _DIRECT[operator], left, right)
        elif operator in (">>", ">>>", "hasbit"):
            shift = AssignOp.SHIFT if operator == ">>" else AssignOp.UNSIGNED_SHIFT
            self._step(target, shift, left, self._negated(right))
            if operator == "hasbit":
                self._step(target, AssignOp.AND, result, 1)
        elif operator == "^":
            both = self._out.take_parameter(self._at)
            self._step(both, AssignOp.AND, left, right)
            self._step(target, AssignOp.OR, left, right)
            self._step(target, AssignOp.SUBTRACT, result, Parameter(both))
        elif operator in ("min", "max", "abs"):
            self._extreme(target, operator == "min", left, self._negated(left) if operator == "abs" else right)
        else:
            self._comparison(target, operator, left, right)

    def _extreme(self, target: int, smaller: bool, first: Operand, other: Operand) -> None:
        if isinstance(other, Parameter) and other.number == target:
            first, other = other, first
        if not (isinstance(first, Parameter) and first.number == target):
            self._compute(target, first)
        done = Mark(self._at)
        self.jump_unless(Operation("<" if smaller else ">", other, Parameter(target)), done)
        self._compute_unless_skipped(target, other, done)

    def _comparison(self, target: int, operator: str, left: Operand, right: Operand) -> None:
        result = Parameter(target)
        if operator in (">", ">="):
            left, right = right, left
        if right != 0:
            self._step(target, AssignOp.SUBTRACT, left, right)
            left = result
        if operator in ("==", "!="):
            self._step(target, AssignOp.UNSIGNED_DIVIDE, left, left)  # The game's 0 / 0 is 0.
            if operator == "==":
                self._step(target, AssignOp.SUBTRACT, 1, result)
            return
        if operator in ("<=", ">="):
            self._step(target, AssignOp.SUBTRACT, left, 1)
            left = result
        self._step(target, AssignOp.UNSIGNED_SHIFT, left, -31)

    def _operands(self, operation: Operation, spare: int | None) -> tuple[Operand, Operand]:
        """Both operands, each as a constant or a parameter.

        The larger operand goes first, into `spare`, so that a long expression needs few parameters.
        """
        operands = [operation.left, operation.right]
        found: dict[int, Operand] = {}
        spares = [] if spare is None else [spare]
        for side in (0, 1) if size_of(operation.left) >= size_of(operation.right) else (1, 0):
            value = operands[side]
            if _is_operand(value):
                found[side] = value
            else:
                scratch = spares.pop() if spares else self._out.take_parameter(self._at)
                self._compute(scratch, value)
                found[side] = Parameter(scratch)
        return found[0], found[1]

    def _negated(self, operand: Operand) -> Operand:
        if isinstance(operand, int):
            return -operand
        scratch = self._out.take_parameter(self._at)
        self._step(scratch, AssignOp.SUBTRACT, 0, operand)
        return Parameter(scratch)

    def _step(self, target: int, operation: AssignOp, left: Operand, right: Operand) -> None:
        data = left if isinstance(left, int) else right if isinstance(right, int) else None
        sources = [IMMEDIATE if isinstance(each, int) else self.parameter_with(each) for each in (left, right)]
        action = Assign(target, operation, sources[0], sources[1], None if data is None else data & ALL_BITS)
        self._out.add(Record(action, self._at))


def _is_operand(value: Number) -> TypeGuard[Operand]:
    return isinstance(value, int) or (isinstance(value, Parameter) and isinstance(value.number, int))


def _failing_test(guard: Number) -> tuple[Number, Condition, int]:
    """What to compare, how and with what, to find that a guard is false."""
    match guard:
        case Operation(operator="hasbit", right=int(bit)) if bit < 32:
            return guard.left, Condition.BIT_CLEAR, bit
        case Operation(operator="==", right=0, left=Operation(operator="hasbit", right=int(bit)) as test) if bit < 32:
            return test.left, Condition.BIT_SET, bit
        case Operation(right=int(compared)) if guard.operator in _FAILS_IF:
            return guard.left, _FAILS_IF[guard.operator], compared
    return guard, Condition.EQUAL, 0
