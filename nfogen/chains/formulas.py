"""Formulas: unsigned 32-bit values that depend on unknowns.

Formulas that are built alike are the same object, so code that is the same on two sides needs no further thought.
A condition is a formula whose value is 0 or 1.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import count, product
from operator import add, and_, mul, or_, sub, xor
from typing import NamedTuple
from weakref import WeakValueDictionary

from nfogen.chains.arithmetic import ALL_ONES, quotient, remainder, signed

ANY_VALUE = range(ALL_ONES + 1)
_SIGN = 1 << 31
_MAX_CONSTANT_LEAVES = 32


class Op(Enum):
    """A shift takes its count's low five bits. Dividing by 0 keeps the left side, as in the game."""

    UNKNOWN = auto()
    CHOOSE = auto()
    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    AND = auto()
    OR = auto()
    XOR = auto()
    SHIFT_LEFT = auto()
    SHIFT_RIGHT = auto()
    SIGNED_SHIFT_RIGHT = auto()
    DIVIDE = auto()
    MODULO = auto()
    SIGNED_DIVIDE = auto()
    SIGNED_MODULO = auto()
    EQUAL = auto()
    LESS = auto()
    SIGNED_LESS = auto()

    __hash__ = object.__hash__  # Far quicker than an enum's own.


FOLD: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: add,
    Op.SUBTRACT: sub,
    Op.MULTIPLY: mul,
    Op.AND: and_,
    Op.OR: or_,
    Op.XOR: xor,
    Op.SHIFT_LEFT: lambda left, right: left << (right & 31),
    Op.SHIFT_RIGHT: lambda left, right: left >> (right & 31),
    Op.SIGNED_SHIFT_RIGHT: lambda left, right: signed(left) >> (right & 31),
    Op.DIVIDE: quotient,
    Op.MODULO: remainder,
    Op.SIGNED_DIVIDE: lambda left, right: quotient(signed(left), signed(right)),
    Op.SIGNED_MODULO: lambda left, right: remainder(signed(left), signed(right)),
    Op.EQUAL: lambda left, right: int(left == right),
    Op.LESS: lambda left, right: int(left < right),
    Op.SIGNED_LESS: lambda left, right: int(signed(left) < signed(right)),
}
_FEW, _FEW_FACTORS = 256, 6
_REMEMBERED = 1 << 15  # Recent operations. A set repeats the same few very often.
_COMMUTATIVE = frozenset((Op.ADD, Op.MULTIPLY, Op.AND, Op.OR, Op.XOR, Op.EQUAL))
_KEEPS_LEFT_WITH_0 = frozenset((Op.ADD, Op.OR, Op.XOR, Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.SIGNED_SHIFT_RIGHT))
_UNSIGNED = {Op.SIGNED_DIVIDE: Op.DIVIDE, Op.SIGNED_MODULO: Op.MODULO, Op.SIGNED_LESS: Op.LESS}


class Domain(NamedTuple):
    """What an unknown stands for, and the values that it can have, ascending."""

    name: Hashable
    values: Sequence[int]
    usual: int
    likely: tuple[int, ...] = ()  # Values that make better examples than others, best first.


class Bounds(NamedTuple):
    """What is plain about a value: its bounds, and the bits that may be set."""

    low: int = 0
    high: int = ALL_ONES
    bits: int = ALL_ONES


class Formula:
    """An operator and its operands. An unknown has a `domain`, and its operands are the arguments that it takes."""

    __slots__ = ("__weakref__", "constant_leaves", "domain", "extent", "op", "operands", "serial")

    def __init__(self, op: Op, operands: "tuple[Symbolic, ...]", domain: Domain | None) -> None:
        self.op, self.operands, self.domain = op, operands, domain
        self.serial = next(_serials)  # Operands have lower ones.
        low, high, bits = _extent_of(op, operands, domain)
        self.extent = Bounds(low, min(high, bits), bits & (1 << high.bit_length()) - 1)
        self.constant_leaves: int = 2 if self.extent.high == 1 else 0  # If it is a choice among few constants.
        if op is Op.CHOOSE:
            leaves = [1 if isinstance(each, int) else each.constant_leaves for each in operands[1:]]
            if all(leaves) and sum(leaves) <= _MAX_CONSTANT_LEAVES:
                self.constant_leaves = sum(leaves)


Symbolic = int | Formula
Assignment = Mapping[Hashable, int]  # By `unknown_key`. An unknown that it lacks has its usual value.

_serials = count()
_made: WeakValueDictionary[object, Formula] = WeakValueDictionary()


def _make(op: Op, *operands: Symbolic, domain: Domain | None = None) -> Symbolic:
    key = op, operands, domain
    formula = _made.get(key)
    if formula is None:
        formula = _made[key] = Formula(op, operands, domain)
    return formula.extent.low if formula.extent.low == formula.extent.high else formula


def unknown(name: Hashable, values: Sequence[int] = ANY_VALUE, usual: int = 0, *arguments: Symbolic) -> Symbolic:
    return _make(Op.UNKNOWN, *arguments, domain=Domain(name, values, usual))


def unknown_in(domain: Domain) -> Symbolic:
    return _make(Op.UNKNOWN, domain=domain)


def extent(value: Symbolic) -> Bounds:
    return _exactly(value) if isinstance(value, int) else value.extent


@lru_cache(maxsize=_REMEMBERED)
def _exactly(value: int) -> Bounds:
    return Bounds(value, value, value)


def _extent_of(op: Op, operands: tuple[Symbolic, ...], domain: Domain | None) -> Bounds:
    if domain:
        return Bounds(domain.values[0], domain.values[-1])
    left, right = extent(operands[-2]), extent(operands[-1])
    shift = right.low & 31 if right.low == right.high else None
    match op:
        case Op.CHOOSE if limited := _extent_of_limit(*operands):
            return limited
        case Op.CHOOSE:
            return Bounds(min(left.low, right.low), max(left.high, right.high), left.bits | right.bits)
        case Op.EQUAL | Op.LESS | Op.SIGNED_LESS:
            return Bounds(0, 1)
        case Op.AND:
            return Bounds(0, min(left.high, right.high), left.bits & right.bits)
        case Op.OR | Op.XOR:
            return Bounds(max(left.low, right.low) if op is Op.OR else 0, bits=left.bits | right.bits)
        case Op.ADD | Op.MULTIPLY if FOLD[op](left.high, right.high) <= ALL_ONES:
            return Bounds(FOLD[op](left.low, right.low), FOLD[op](left.high, right.high))
        case Op.ADD if left.low + right.low > ALL_ONES:  # A constant is subtracted so.
            return Bounds(left.low + right.low & ALL_ONES, left.high + right.high & ALL_ONES)
        case Op.SUBTRACT if left.low >= right.high:
            return Bounds(left.low - right.high, left.high - right.low)
        case Op.SHIFT_LEFT if shift is not None and left.high << shift <= ALL_ONES:
            return Bounds(left.low << shift, left.high << shift, left.bits << shift)
        case Op.SHIFT_LEFT if shift is not None:
            return Bounds(bits=left.bits << shift & ALL_ONES)
        case Op.SHIFT_RIGHT if shift is not None:
            return Bounds(left.low >> shift, left.high >> shift, left.bits >> shift)
        case Op.DIVIDE if right.low:
            return Bounds(left.low // right.high, left.high // right.low)
        case Op.MODULO if right.low:
            return Bounds(0, min(left.high, right.high - 1))
        case Op.DIVIDE | Op.MODULO:
            return Bounds(0, left.high)
    return Bounds()


def _extent_of_limit(condition: Symbolic, yes: Symbolic, no: Symbolic) -> Bounds | None:
    """The bounds of a choice that is the minimum or the maximum of two values."""
    if not (isinstance(condition, Formula) and condition.op in (Op.LESS, Op.SIGNED_LESS)):
        return None
    first, second = extent(yes), extent(no)
    if condition.op is Op.LESS and condition.operands == (yes, no):
        return Bounds(min(first.low, second.low), min(first.high, second.high), first.bits | second.bits)
    if condition.op is Op.SIGNED_LESS and condition.operands == (no, yes) and min(first.high, second.high) < _SIGN:
        return Bounds(0, max(_signed_high(yes), _signed_high(no)))
    return None


def _signed_high(value: Symbolic) -> int:
    """A bound that a value does not pass if it is taken with its sign."""
    if isinstance(value, Formula) and value.op in (Op.SIGNED_DIVIDE, Op.SIGNED_SHIFT_RIGHT):
        left, right = value.operands
        if isinstance(right, int) and 0 < right < _SIGN:
            return FOLD[value.op](_signed_high(left), right)
    return min(extent(value).high, _SIGN - 1)


def choose(condition: Symbolic, yes: Symbolic, no: Symbolic) -> Symbolic:
    if isinstance(condition, int):
        return yes if condition else no
    if condition.op is Op.CHOOSE and condition.operands[1:] == (0, 1):
        return choose(condition.operands[0], no, yes)
    yes, no = 1 if yes is condition else yes, 0 if no is condition else no
    if condition.op is Op.EQUAL and yes in condition.operands:
        if no in condition.operands:
            return no
        yes = condition.operands[1]
    if isinstance(yes, Formula) and yes.op is Op.CHOOSE and yes.operands[0] is condition:
        yes = yes.operands[1]
    if isinstance(no, Formula) and no.op is Op.CHOOSE and no.operands[0] is condition:
        no = no.operands[2]
    if yes == no:
        return yes
    return condition if (yes, no) == (1, 0) else _make(Op.CHOOSE, condition, yes, no)


@lru_cache(maxsize=_REMEMBERED)
def apply(op: Op, left: Symbolic, right: Symbolic) -> Symbolic:
    if isinstance(left, int) and isinstance(right, int):
        return FOLD[op](left, right) & ALL_ONES
    if isinstance(left, Formula) and isinstance(right, Formula) and (choice := _as_choice(op, left, right)) is not None:
        return choice
    if op in _COMMUTATIVE:
        left, right = in_order(left, right)
    if isinstance(left, Formula) and left.constant_leaves and isinstance(right, int):
        condition, yes, no = _cases(left)
        return choose(condition, apply(op, yes, right), apply(op, no, right))
    if isinstance(right, Formula) and right.constant_leaves and isinstance(left, int):
        condition, yes, no = _cases(right)
        return choose(condition, apply(op, left, yes), apply(op, left, no))
    if op is Op.MULTIPLY:  # The solver is slow at products.
        for factor, other in ((left, right), (right, left)):
            if isinstance(factor, Formula) and factor.op is Op.CHOOSE and 0 < factor.constant_leaves <= _FEW_FACTORS:
                condition, yes, no = branches(factor)
                return choose(condition, apply(op, other, yes), apply(op, other, no))
    simpler = _with_constant(op, left, right) if isinstance(left, Formula) and isinstance(right, int) else None
    if simpler is None:
        simpler = _by_extents(op, left, right)
    return _make(op, left, right) if simpler is None else simpler


def in_order(left: Symbolic, right: Symbolic) -> tuple[Symbolic, Symbolic]:
    """Two operands whose order does not matter, in one that is always the same. A constant comes last."""
    is_swapped = isinstance(left, int) or (isinstance(right, Formula) and right.serial < left.serial)
    return (right, left) if is_swapped else (left, right)


def branches(formula: Formula) -> tuple[Symbolic, ...]:
    """A choice or a condition, as its condition and its two values."""
    return formula.operands if formula.op is Op.CHOOSE else (formula, 1, 0)


def _cases(formula: Formula) -> tuple[Symbolic, ...]:
    """Like `branches`, but a condition stays whole, so that it and its opposite are known as such."""
    return (formula, 1, 0) if formula.extent.high == 1 else formula.operands


def _as_choice(op: Op, left: Formula, right: Formula) -> Symbolic | None:
    """Undoes a `?:` that is written as `yes * condition + no * (1 - condition)`, or with a mask of all ones or 0."""
    if op is Op.MULTIPLY and right.extent.high == 1:
        return choose(right, left, 0)
    if op is Op.MULTIPLY and left.extent.high == 1:
        return choose(left, right, 0)
    for mask, other in ((left, right), (right, left)) if op is Op.AND else ():
        if mask.constant_leaves and mask.extent.high == ALL_ONES and few_values(mask) == {0, ALL_ONES}:
            return choose(equal(mask, 0), 0, other)
    for first, second in product(_as_branches(left), _as_branches(right)) if op is Op.ADD else ():
        (condition, yes, no), (other_condition, other_yes, other_no) = first, second
        if condition is other_condition:
            return choose(condition, apply(op, yes, other_yes), apply(op, no, other_no))
    return None


def _as_branches(formula: Formula) -> Iterator[tuple[Symbolic, ...]]:
    """Each way to read a formula as a condition and two values."""
    if formula.extent.high == 1:
        yield formula, 1, 0
    if formula.op is Op.CHOOSE:
        yield formula.operands


def _with_constant(op: Op, left: Formula, right: int) -> Symbolic | None:
    """A simpler form, if there is one. These take apart what compilers pack into a word, and even out their idioms."""
    if right == 0 and op in _KEEPS_LEFT_WITH_0:
        return left
    if op is Op.SUBTRACT:
        return apply(Op.ADD, left, -right & ALL_ONES)
    if right == 1 and op is Op.SIGNED_DIVIDE:
        return left
    if op is Op.LESS and right == left.extent.low + 1:
        return equal(left, left.extent.low)
    if op is Op.LESS and right == left.extent.high:
        return negated(equal(left, right))
    if right.bit_count() == 1 and op in (Op.MULTIPLY, Op.DIVIDE):
        return apply(Op.SHIFT_LEFT if op is Op.MULTIPLY else Op.SHIFT_RIGHT, left, right.bit_length() - 1)
    if op is Op.AND and not left.extent.bits & ~right:
        return left
    if left.op is Op.UNKNOWN:
        return None
    inner, last = left.operands[0], left.operands[-1]
    if left.op is op and op in _COMMUTATIVE and op is not Op.EQUAL and isinstance(last, int):
        return apply(op, inner, apply(op, last, right))
    if (left.op, op) == (Op.ADD, Op.EQUAL) and isinstance(last, int):
        return equal(inner, right - last & ALL_ONES)
    if left.op is Op.OR and op in (Op.AND, Op.SHIFT_RIGHT):
        parts = apply(op, inner, right), apply(op, last, right)
        return apply(Op.OR, *parts) if any(isinstance(each, int) for each in parts) else None
    if (left.op, op, last) == (Op.SHIFT_LEFT, Op.SHIFT_RIGHT, right):
        return apply(Op.AND, inner, ALL_ONES >> (right & 31))
    return None


def _by_extents(op: Op, left: Symbolic, right: Symbolic) -> Symbolic | None:
    """A simpler form that follows from the operands' bounds, if there is one."""
    first, second = extent(left), extent(right)
    if left is right and op in (Op.AND, Op.OR, Op.EQUAL):
        return 1 if op is Op.EQUAL else left
    if left is right and op in (Op.DIVIDE, Op.SIGNED_DIVIDE):  # How compilers make a truth value at load time.
        return negated(equal(left, 0))
    if op is Op.EQUAL and (first.high < second.low or second.high < first.low):
        return 0
    if op is Op.LESS and (first.high < second.low or second.high <= first.low):
        return int(first.high < second.low)
    if op is Op.LESS and isinstance(left, int):
        return negated(less(right, left + 1))
    if op is Op.SIGNED_LESS and isinstance(left, int) and left != _SIGN - 1:
        return negated(apply(op, right, left + 1 & ALL_ONES))
    if op in (Op.ADD, Op.XOR) and not first.bits & second.bits:
        return apply(Op.OR, left, right)
    if op is Op.SIGNED_SHIFT_RIGHT and first.high < _SIGN:
        return apply(Op.SHIFT_RIGHT, left, right)
    if op in _UNSIGNED and max(first.high, second.high) < _SIGN:
        return apply(_UNSIGNED[op], left, right)
    return None


def negated(condition: Symbolic) -> Symbolic:
    return choose(condition, 0, 1)


def equal(left: Symbolic, right: Symbolic) -> Symbolic:
    return apply(Op.EQUAL, left, right)


def less(left: Symbolic, right: Symbolic) -> Symbolic:
    return apply(Op.LESS, left, right)


def between(value: Symbolic, low: Symbolic, high: Symbolic) -> Symbolic:
    if isinstance(low, int) and isinstance(high, int):
        if isinstance(value, int):
            return int(low <= value <= high)
        if low > high:  # nmlc gives such a range to a switch that has none.
            return 0
    return equal(value, low) if low == high else all_of((negated(less(value, low)), negated(less(high, value))))


def all_of(conditions: Iterable[Symbolic]) -> Symbolic:
    return _joined(Op.AND, 1, conditions)


def any_of(conditions: Iterable[Symbolic]) -> Symbolic:
    return _joined(Op.OR, 0, conditions)


def _joined(op: Op, total: Symbolic, conditions: Iterable[Symbolic]) -> Symbolic:
    for condition in conditions:
        total = apply(op, total, condition)
    return total


def field(value: Symbolic, shift: Symbolic, mask: Symbolic) -> Symbolic:
    return apply(Op.AND, apply(Op.SHIFT_RIGHT, value, shift), mask)


def with_field(value: Symbolic, shift: int, mask: int, part: Symbolic) -> Symbolic:
    """A value with some of its bits replaced."""
    rest = apply(Op.AND, value, ~(mask << shift) & ALL_ONES)
    return apply(Op.OR, rest, apply(Op.SHIFT_LEFT, apply(Op.AND, part, mask), shift))


def lookup(index: Symbolic, table: Mapping[int, Symbolic], otherwise: Symbolic) -> Symbolic:
    if isinstance(index, int):
        return table.get(index, otherwise)
    for key in sorted(table):
        otherwise = choose(equal(index, key), table[key], otherwise)
    return otherwise


def each_case(value: Symbolic, change: Callable[[Symbolic], Symbolic]) -> Symbolic:
    """A value with `change` applied to everything that its choices can give."""
    done: dict[Symbolic, Symbolic] = {}

    def changed(part: Symbolic) -> Symbolic:
        if part not in done:
            if isinstance(part, Formula) and (part.op is Op.CHOOSE or part.constant_leaves):
                condition, yes, no = branches(part)
                done[part] = choose(condition, changed(yes), changed(no))
            else:
                done[part] = change(part)
        return done[part]

    return changed(value)


def few_values(value: Symbolic, depth: int = 12) -> set[int] | None:
    """All that a value may be, and perhaps more, if it is computed from choices among a few constants."""
    if isinstance(value, int):
        return {value}
    if not depth or (value.op is not Op.CHOOSE and value.op not in FOLD):
        return None
    left = few_values(value.operands[-2], depth - 1)
    right = left and few_values(value.operands[-1], depth - 1)
    if not left or not right or len(left) * len(right) > _FEW:
        return None
    return left | right if value.op is Op.CHOOSE else {FOLD[value.op](a, b) & ALL_ONES for a in left for b in right}


def parts_of(*values: Symbolic) -> list[Formula]:
    """Every formula in some values, each after its operands."""
    found = {value for value in values if isinstance(value, Formula)}
    waiting = list(found)
    while waiting:
        for operand in waiting.pop().operands:
            if isinstance(operand, Formula) and operand not in found:
                found.add(operand)
                waiting.append(operand)
    return sorted(found, key=lambda formula: formula.serial)


def domains_in(*values: Symbolic) -> Iterator[Domain]:
    return (part.domain for part in parts_of(*values) if part.domain)


def unknown_key(domain: Domain, arguments: Sequence[int] = ()) -> Hashable:
    return (domain.name, *arguments) if arguments else domain.name


def compute(parts: Sequence[Formula], value_of: Callable[[Hashable, Domain], int]) -> dict[Formula, int]:
    """The value of each of `parts_of` something. `value_of` gives an unknown's, from its key and its domain."""
    values: dict[Formula, int] = {}
    for part in parts:
        known = [each if isinstance(each, int) else values[each] for each in part.operands]
        if part.domain:
            values[part] = value_of(unknown_key(part.domain, known), part.domain)
        elif part.op is Op.CHOOSE:
            values[part] = known[1] if known[0] else known[2]
        else:
            values[part] = FOLD[part.op](*known) & ALL_ONES
    return values


def values_under(assignment: Assignment, *values: Symbolic) -> list[int]:
    known = compute(parts_of(*values), lambda key, domain: assignment.get(key, domain.usual))
    return [value if isinstance(value, int) else known[value] for value in values]
