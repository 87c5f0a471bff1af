"""The game's arithmetic, on unsigned numbers of a fixed width."""

from collections.abc import Callable
from operator import add, and_, mul, or_, sub, xor

from nfogen.grf.actions.groups import ADD_DIVIDE, ADD_MODULO, SWITCH_WIDTHS, Switch, Term
from nfogen.spec.operations import AssignOp, SwitchOp, SwitchVariable

ALL_ONES = 0xFFFFFFFF

Operator = Callable[[int, int], int]


def signed(value: int, mask: int = ALL_ONES) -> int:
    value &= mask
    return value - mask - 1 if value > mask >> 1 else value


def quotient(left: int, right: int) -> int:
    """The game's division, which cuts towards zero. Dividing by 0 keeps the left side."""
    if not right:
        return left
    return left // right if (left < 0) == (right < 0) else -(-left // right)


def remainder(left: int, right: int) -> int:
    return left - quotient(left, right) * right


def _shift(value: int, count: int) -> int:
    return value >> (-count & 31) if count > ALL_ONES >> 1 else value << (count & 31)


def _compare(left: int, right: int) -> int:
    return (left >= right) + (left > right)


ASSIGN_OPERATORS: dict[int, Operator] = {
    AssignOp.COPY: lambda left, _: left,
    AssignOp.ADD: add,
    AssignOp.SUBTRACT: sub,
    AssignOp.UNSIGNED_MULTIPLY: mul,
    AssignOp.MULTIPLY: mul,
    AssignOp.UNSIGNED_SHIFT: _shift,
    AssignOp.SHIFT: lambda left, right: _shift(signed(left), right),
    AssignOp.AND: and_,
    AssignOp.OR: or_,
    AssignOp.UNSIGNED_DIVIDE: lambda left, right: left // right if right else left,
    AssignOp.DIVIDE: lambda left, right: quotient(signed(left), signed(right)),
    AssignOp.UNSIGNED_MODULO: remainder,
    AssignOp.MODULO: lambda left, right: remainder(signed(left), signed(right)),
}


def _switch_operators(mask: int) -> dict[int, Operator]:
    sign = mask + 1 >> 1

    def as_signed(operator: Operator) -> Operator:
        return lambda left, right: operator((left ^ sign) - sign, (right & mask ^ sign) - sign)

    def as_unsigned(operator: Operator) -> Operator:
        return lambda left, right: operator(left, right & mask)

    return {
        SwitchOp.ADD: add,
        SwitchOp.SUBTRACT: sub,
        SwitchOp.MIN: as_signed(min),
        SwitchOp.MAX: as_signed(max),
        SwitchOp.UNSIGNED_MIN: as_unsigned(min),
        SwitchOp.UNSIGNED_MAX: as_unsigned(max),
        SwitchOp.DIVIDE: as_signed(quotient),
        SwitchOp.MODULO: as_signed(remainder),
        SwitchOp.UNSIGNED_DIVIDE: as_unsigned(quotient),
        SwitchOp.UNSIGNED_MODULO: as_unsigned(remainder),
        SwitchOp.MULTIPLY: mul,
        SwitchOp.AND: and_,
        SwitchOp.OR: or_,
        SwitchOp.XOR: xor,
        SwitchOp.STORE: lambda left, _: left,
        SwitchOp.STORE_PERMANENT: lambda left, _: left,
        SwitchOp.ROTATE: lambda left, right: (left << 32 | left) >> (right & 31),
        SwitchOp.COMPARE: as_signed(_compare),
        SwitchOp.UNSIGNED_COMPARE: as_unsigned(_compare),
        SwitchOp.SHIFT_LEFT: lambda left, right: left << (right & 31),
        SwitchOp.UNSIGNED_SHIFT_RIGHT: lambda left, right: left >> (right & 31),
        SwitchOp.SHIFT_RIGHT: lambda left, right: signed(left, mask) >> (right & 31),
    }


def width_mask(kind: int) -> int:
    return (1 << 8 * SWITCH_WIDTHS[kind]) - 1


SWITCH_OPERATORS = {mask: _switch_operators(mask) for mask in set(map(width_mask, SWITCH_WIDTHS))}

Plan = list[tuple[int, Operator, int | None, Term]]


def adjusted(term: Term, value: int, mask: int) -> int:
    """A variable's value after the term's shift, mask, and division or modulo."""
    value = value >> term.shift & term.mask
    if term.adjust not in (ADD_DIVIDE, ADD_MODULO):
        return value
    divide = quotient if term.adjust == ADD_DIVIDE else remainder
    total = signed(signed(value, mask) + signed(term.add or 0, mask))
    return divide(total, signed(term.divisor or 1, mask)) & ALL_ONES


def plan(action: Switch) -> Plan:
    """A switch, ready to run. For each term: its operator's number and function, its constant value, and itself."""
    mask = width_mask(action.kind)
    return [
        (
            int(term.operator),
            SWITCH_OPERATORS[mask].get(term.operator, _take),
            adjusted(term, ALL_ONES, mask) if term.variable == SwitchVariable.ALL_ONES else None,
            term,
        )
        for term in action.terms
    ]


def _take(_: int, right: int) -> int:
    return right
