"""The parameters while a GRF loads, as expressions. A scratch parameter stands for whatever was put in it."""

from collections.abc import Collection

from nfogen.decompiler.analysis.history import LABELS, History
from nfogen.decompiler.analysis.plan import Plan
from nfogen.decompiler.expressions.algebra import operate, shifted, truth
from nfogen.decompiler.expressions.built_ins import ValueLimits, is_known_special, is_reservation, test_name
from nfogen.decompiler.expressions.expr import (
    SPECIAL,
    TEST,
    UNSET,
    VARIABLE,
    Expr,
    Guard,
    Inexpressible,
    Value,
    all_of,
    assume,
    choose,
    conjuncts,
    leaves,
    negate,
)
from nfogen.grf.actions.control import Assign, Skip
from nfogen.spec import operations
from nfogen.spec.operations import IMMEDIATE, PARAMETERS, SETTING_PARAMETERS, AssignOp, Condition, LoadVariable
from nfogen.syntax.lexer import to_int32

_MAX_SIZE = 200
_MAX_WRITES = 40
_UNKNOWN_TEST = "NML has no name for this test"
_OPERATORS: dict[int, str] = {
    AssignOp.ADD: "+",
    AssignOp.SUBTRACT: "-",
    AssignOp.UNSIGNED_MULTIPLY: "*",
    AssignOp.MULTIPLY: "*",
    AssignOp.AND: "&",
    AssignOp.OR: "|",
    AssignOp.DIVIDE: "/",
    AssignOp.MODULO: "%",
}
_UNSIGNED: dict[int, str] = {AssignOp.UNSIGNED_DIVIDE: "/", AssignOp.UNSIGNED_MODULO: "%"}
_COMPARISONS: dict[int, str] = {
    Condition.EQUAL: "==",
    Condition.UNEQUAL: "!=",
    Condition.LESS: "<",
    Condition.GREATER: ">",
}
_MASKS = {1: 0xFF, 2: 0xFFFF, 4: -1}


class Machine:
    """Evaluates Actions 7, 9 and D on expressions.

    `scratch_read` collects the scratch parameters that are read, until the caller clears it.
    """

    def __init__(self, plan: Plan, limits: ValueLimits) -> None:
        self._plan = plan
        self._limits = limits
        self._named = frozenset(plan.named)
        self.history = History()
        self._writes: dict[int, list[tuple[Guard, Value]]] = {}
        self._fresh: set[int] = set()
        self.scratch_read: set[int] = set()

    def is_scratch(self, number: int) -> bool:
        return SETTING_PARAMETERS <= number < PARAMETERS and number not in self._named

    def end_statement(self) -> None:
        """Marks the scratch values as used up.

        Compilers keep only conditions in scratch parameters from one statement to the next.
        """
        self._fresh.clear()

    def _variable(self, number: int, guard: Guard) -> Expr:
        return self.history.note_read(Expr(VARIABLE, number, self.history.latest(number)), guard)

    def read(self, number: int, guard: Guard, as_condition: bool = False) -> Value:
        if number == LoadVariable.ALL_ONES:
            return -1
        if not self.is_scratch(number):
            return self._variable(number, guard)
        self.scratch_read.add(number)
        writes = self._writes.get(number, [])
        value = _latest(writes, len(writes), set(guard))
        is_plain = isinstance(value, int) or (value.size < _MAX_SIZE and Expr(UNSET) not in leaves(value))
        if is_plain and (as_condition or number in self._fresh):
            return value
        self._plan.named.add(number)
        return self._variable(number, guard)

    def write(self, number: int, guard: Guard, value: Value) -> None:
        writes = self._writes.setdefault(number, [])
        while writes and writes[-1][0][: len(guard)] == guard:
            writes.pop()
        writes.append((guard, value))
        del writes[:-_MAX_WRITES]
        self._fresh.add(number)

    def assigned(self, action: Assign, guard: Guard, held: Value | None = None) -> Value:
        """The value that an Action D gives its target, which holds `held` if that is given."""
        target, operation, left, right = action.target, action.operation, action.left, action.right
        data = action.data or 0
        if action.if_unset:
            raise Inexpressible("NML cannot give a default to a parameter that is not set")
        if right == operations.SPECIAL:
            special = Expr(SPECIAL, left, data)
            if operation or not is_known_special(special):
                raise Inexpressible("NML has no name for this special form of Action D")
            if is_reservation(special):
                self._plan.named.add(target)
            return special

        def source(number: int, guard: Guard) -> Value:
            if number == target and held is not None:
                return held
            return to_int32(data) if number == IMMEDIATE else self.read(number, guard)

        if operation == AssignOp.AND and left == target and self._is_mask(right, guard):
            if (is_open := truth(self.read(right, guard, as_condition=True))) == 0:
                return 0
            masked = self.read(left, (*guard, *conjuncts(is_open)), as_condition=True) if held is None else held
            return choose(is_open, masked, 0)
        return self._operation(operation, source(left, guard), source(right, guard) if operation else 0)

    def _is_mask(self, number: int, guard: Guard) -> bool:
        """Whether a parameter holds all ones or 0.

        nmlc ands the condition of an `else if` with a parameter that is all ones until a branch is taken.
        """
        writes = self._writes.get(number, []) if self.is_scratch(number) else []
        return _is_all_or_nothing(_latest(writes, len(writes), set(guard)))

    def _operation(self, operation: int, left: Value, right: Value) -> Value:
        if operation == AssignOp.COPY:
            return left
        if operation in (AssignOp.SHIFT, AssignOp.UNSIGNED_SHIFT):
            return shifted(left, right, signed=operation == AssignOp.SHIFT)
        if operation == AssignOp.AND and isinstance(right, int):
            return self._limits.masked(left, right)
        if operation in _OPERATORS:
            return operate(_OPERATORS[operation], left, right)
        is_positive = self._limits.is_never_negative
        if operation in _UNSIGNED and (left == right or (is_positive(left) and is_positive(right))):
            return operate(_UNSIGNED[operation], left, right)
        raise Inexpressible("NML has no name for this operator of Action D")

    def condition(self, action: Skip, guard: Guard) -> Value:
        """When an Action 7 or 9 skips."""
        variable, condition, value, mask = action.variable, action.condition, action.value, action.mask
        if condition >= Condition.NO_CARGO and condition % 2 == 0:
            return negate(self._test(0, condition - 1, value, None, guard))
        if condition >= Condition.NO_CARGO:
            return self._test(0, condition, value, None, guard)
        if variable == LoadVariable.GRF_ID and condition == Condition.GRF_IS_OR_WILL_BE_ACTIVE:
            return negate(self._test(variable, Condition.GRF_NEVER_ACTIVE, value, mask))
        if variable == LoadVariable.GRF_ID:
            return self._test(variable, condition, value, mask)
        if variable == LoadVariable.FEATURE_BITS and condition <= Condition.BIT_CLEAR:
            is_on = self._test(variable, Condition.BIT_SET, value, None)
            return negate(is_on) if condition else is_on
        read = self.read(variable, guard, as_condition=True)
        if condition <= Condition.BIT_CLEAR:
            is_set = operate("hasbit", read, value)
            return negate(is_set) if condition else is_set
        if condition not in _COMPARISONS or (mask is None and action.size not in _MASKS):
            raise Inexpressible(_UNKNOWN_TEST)
        read = self._limits.masked(read, _MASKS[action.size] if mask is None else to_int32(mask))
        return assume(self._compared(_COMPARISONS[condition], read, to_int32(value)), set(guard))

    def _compared(self, operator: str, left: Value, right: int) -> Value:
        """A comparison as Actions 7 and 9 make it, which is unsigned."""
        match left:
            case int():
                return operate(operator, to_int32(left + (1 << 31)), to_int32(right + (1 << 31)))
            case Expr("?", (condition, yes, no)) if int in (type(yes), type(no)):
                return choose(condition, self._compared(operator, yes, right), self._compared(operator, no, right))
        if operator in ("==", "!=") or (right >= 0 and self._limits.is_never_negative(left)):
            return operate(operator, left, right)
        return Expr("u" + operator, left, right)

    def _test(self, variable: int, condition: int, value: int, mask: int | None, guard: Guard = ()) -> Expr:
        changed_at = self.history.latest(LABELS) if condition >= Condition.NO_CARGO else 0
        test = self.history.note_read(Expr(TEST, variable, condition, value, mask, changed_at), guard)
        if test_name(test) is None:
            raise Inexpressible(_UNKNOWN_TEST)
        return test


def _is_all_or_nothing(value: Value) -> bool:
    if isinstance(value, int):
        return value in (0, -1)
    return value.operator == "?" and all(map(_is_all_or_nothing, value.arguments[1:]))


def _latest(writes: list[tuple[Guard, Value]], count: int, known: Collection[Value]) -> Value:
    """What the first `count` writes leave in a parameter, where the known conditions hold."""
    if not count:
        return Expr(UNSET)
    guard, value = writes[count - 1]
    happens = all_of(assume(each, known) for each in guard)
    if happens == 0:
        return _latest(writes, count - 1, known)
    written = assume(value, {*known, *conjuncts(happens)})
    if happens == 1:
        return written
    return choose(happens, written, _latest(writes, count - 1, {*known, *conjuncts(negate(happens))}))
