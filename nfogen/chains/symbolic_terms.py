"""The arithmetic of a switch's terms, on formulas. It mirrors `arithmetic.py`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nfogen.chains.arithmetic import ALL_ONES, SWITCH_OPERATORS, adjusted
from nfogen.chains.formulas import Formula, Op, Symbolic, apply, choose, equal, extent, field, in_order
from nfogen.grf.actions.groups import ADD_DIVIDE, ADD_MODULO, Term
from nfogen.spec.operations import SwitchOp, SwitchVariable

STORES = (int(SwitchOp.STORE), int(SwitchOp.STORE_PERMANENT))
_OPERATORS: dict[int, Op] = {
    SwitchOp.ADD: Op.ADD,
    SwitchOp.SUBTRACT: Op.SUBTRACT,
    SwitchOp.MULTIPLY: Op.MULTIPLY,
    SwitchOp.AND: Op.AND,
    SwitchOp.OR: Op.OR,
    SwitchOp.XOR: Op.XOR,
    SwitchOp.UNSIGNED_DIVIDE: Op.DIVIDE,
    SwitchOp.UNSIGNED_MODULO: Op.MODULO,
    SwitchOp.DIVIDE: Op.SIGNED_DIVIDE,
    SwitchOp.MODULO: Op.SIGNED_MODULO,
    SwitchOp.SHIFT_LEFT: Op.SHIFT_LEFT,
    SwitchOp.UNSIGNED_SHIFT_RIGHT: Op.SHIFT_RIGHT,
    SwitchOp.SHIFT_RIGHT: Op.SIGNED_SHIFT_RIGHT,
}
_SIGNED = frozenset(
    (SwitchOp.MIN, SwitchOp.MAX, SwitchOp.DIVIDE, SwitchOp.MODULO, SwitchOp.COMPARE, SwitchOp.SHIFT_RIGHT)
)
_COMPARISONS = (int(SwitchOp.COMPARE), int(SwitchOp.UNSIGNED_COMPARE))
_CHOICE = (SwitchOp.SUBTRACT, SwitchOp.MULTIPLY, SwitchOp.ADD)
_DEPEND_ON_ORDER = (SwitchVariable.PROCEDURE, SwitchVariable.INDIRECT)


class Comparison(NamedTuple):
    """What a comparison gives if its left side is less than the right, equal to it, or greater."""

    less: int = 0
    equal: int = 1
    greater: int = 2


class FoldedTerm(NamedTuple):
    """One step of a switch. Compilers write `<` or `?:` in several terms, and here each is one step again."""

    term: Term
    constant: int | None  # The term's value, if it reads nothing.
    comparison: Comparison | None = None  # It includes the operations on constants that follow.
    guard: Term | None = None  # The step gives `(running value - term) * guard + term`.


@lru_cache(maxsize=1 << 12)
def folded(terms: tuple[Term, ...], mask: int) -> Sequence[FoldedTerm]:
    """A switch's terms, ready to follow."""
    operators = SWITCH_OPERATORS[mask]
    found: list[FoldedTerm] = []
    for term in terms:
        is_constant = term.variable == SwitchVariable.ALL_ONES and Formula not in map(type, term)
        constant = adjusted(term, ALL_ONES, mask) & mask if is_constant else None
        before = found[-1].comparison if found else None
        if before and constant is not None and term.operator in operators and term.operator not in STORES:
            results = (operators[term.operator](each, constant) & mask for each in before)
            found[-1] = found[-1]._replace(comparison=Comparison(*results))
        elif len(found) >= 2 and _is_choice(found[-2], found[-1], term):
            found[-2:] = [FoldedTerm(term, constant, guard=found[-1].term)]
        else:
            found.append(FoldedTerm(term, constant, Comparison() if term.operator in _COMPARISONS else None))
    return found


def _is_choice(first: FoldedTerm, second: FoldedTerm, last: Term) -> bool:
    return (
        (first.term.operator, second.term.operator, last.operator) == _CHOICE
        and first.term._replace(operator=last.operator) == last
        and last.variable not in _DEPEND_ON_ORDER
        and second.term.variable not in _DEPEND_ON_ORDER
    )


def chosen(guard: Symbolic, yes: Symbolic, no: Symbolic, mask: int) -> Symbolic:
    """The running value after a step with a `guard`."""
    if extent(guard).high <= 1:
        return choose(guard, yes, no)
    return apply(Op.AND, apply(Op.ADD, apply(Op.MULTIPLY, apply(Op.SUBTRACT, yes, no), guard), no), mask)


def extended(value: Symbolic, mask: int) -> Symbolic:
    """A narrow value with its sign in all higher bits."""
    if not (spare := 32 - mask.bit_length()):
        return value
    return apply(Op.SIGNED_SHIFT_RIGHT, apply(Op.SHIFT_LEFT, value, spare), spare)


@lru_cache(maxsize=1 << 14)
def term_value(term: Term, value: Symbolic, mask: int) -> Symbolic:
    """A variable's value after the term's shift, mask, and division or modulo."""
    value = field(value, term.shift, term.mask)
    if term.adjust in (ADD_DIVIDE, ADD_MODULO):
        total = apply(Op.ADD, extended(value, mask), extended(term.add or 0, mask))
        divide = Op.SIGNED_DIVIDE if term.adjust == ADD_DIVIDE else Op.SIGNED_MODULO
        value = apply(divide, total, extended(term.divisor or 1, mask))
    return apply(Op.AND, value, mask)


@lru_cache(maxsize=1 << 14)
def operate(operator: int, left: Symbolic, right: Symbolic, mask: int, comparison: Comparison | None) -> Symbolic:
    """The running value after a term."""
    if operator in _SIGNED:
        left, right = extended(left, mask), extended(right, mask)
    is_less = Op.SIGNED_LESS if operator in _SIGNED else Op.LESS
    if comparison:
        return _compared(is_less, left, right, comparison)
    return apply(Op.AND, _computed(operator, is_less, left, right), mask)


def _computed(operator: int, is_less: Op, left: Symbolic, right: Symbolic) -> Symbolic:
    if operator in _OPERATORS:
        return apply(_OPERATORS[operator], left, right)
    match operator:
        case SwitchOp.MIN | SwitchOp.UNSIGNED_MIN:
            left, right = in_order(left, right)
            return choose(apply(is_less, left, right), left, right)
        case SwitchOp.MAX | SwitchOp.UNSIGNED_MAX:
            left, right = in_order(left, right)
            is_abs = is_less is Op.SIGNED_LESS and _is_negative_of(right, left)
            return choose(apply(is_less, left, 0 if is_abs else right), right, left)
        case SwitchOp.ROTATE:
            back = apply(Op.SUBTRACT, 32, right)
            return apply(Op.OR, apply(Op.SHIFT_RIGHT, left, right), apply(Op.SHIFT_LEFT, left, back))
    return right


def _is_negative_of(value: Symbolic, other: Symbolic) -> bool:
    return isinstance(value, Formula) and value.op is Op.MULTIPLY and value.operands == (other, ALL_ONES)


def _compared(is_less: Op, left: Symbolic, right: Symbolic, gives: Comparison) -> Symbolic:
    if gives.less == gives.greater:
        return choose(equal(left, right), gives.equal, gives.less)
    if gives.less == gives.equal:
        return choose(apply(is_less, right, left), gives.greater, gives.less)
    otherwise = gives.equal if gives.equal == gives.greater else choose(equal(left, right), gives.equal, gives.greater)
    return choose(apply(is_less, left, right), gives.less, otherwise)
