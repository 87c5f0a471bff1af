"""Operators on values. Constants fold as in nmlc, where division rounds down; the game's rounds towards zero."""

import operator as python
from collections.abc import Callable, Iterator
from typing import Any

from nfogen.compiler.expressions.values import (
    LayoutBlock,
    Node,
    Number,
    Operation,
    Read,
    Reference,
    Ternary,
    Test,
    Value,
)
from nfogen.diagnostics import SourceError
from nfogen.spec.operations import SwitchVariable
from nfogen.syntax.lexer import to_int32

MAX_TERMS = 50_000
MAX_LITERAL = 0xFFFF
ALL_BITS = 0xFFFFFFFF

_FLOATS: dict[str, Callable[[Any, Any], Any]] = {
    "+": python.add,
    "-": python.sub,
    "*": python.mul,
    "/": python.truediv,
    "%": python.mod,
    "==": python.eq,
    "!=": python.ne,
    "<": python.lt,
    "<=": python.le,
    ">": python.gt,
    ">=": python.ge,
    "min": min,
    "max": max,
}
FOLD: dict[str, Callable[[int, int], int]] = _FLOATS | {
    "/": python.floordiv,
    "&": python.and_,
    "|": python.or_,
    "^": python.xor,
    "<<": lambda a, b: a << min(b, 32),
    ">>": python.rshift,
    ">>>": lambda a, b: (a & ALL_BITS) >> b,
    "hasbit": lambda a, b: a >> b & 1,
    "abs": lambda a, _: abs(a),
    "rotate": lambda a, b: (a & ALL_BITS) >> b % 32 | a << 32 - b % 32,
    "CMP": lambda a, b: (a >= b) + (a > b),
    "UCMP": lambda a, b: (a & ALL_BITS >= b & ALL_BITS) + (a & ALL_BITS > b & ALL_BITS),
    "then": lambda _, b: b,
}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
SWAPPED = {name: name for name in ("+", "*", "&", "|", "^", "==", "!=", "min", "max")} | {"<": ">", ">": "<"}
_STORES = ("store", "store_permanent")
# "then" and "keep" work out both operands in turn, and give the second and the first.
_SWITCH_ONLY = (*_STORES, "then", "keep", "rotate", "CMP", "UCMP")
_NEUTRAL = {"&": -1, "*": 1, "/": 1} | dict.fromkeys(("+", "-", "|", "^", "<<", ">>", ">>>", "rotate"), 0)
_COUNTS = ("<<", ">>", ">>>", "hasbit")


def number(value: Value, at: int) -> Number:
    """The value as a whole number, constant or not."""
    if type(value) is int:
        return value
    if isinstance(value, Reference) and isinstance(value.block, LayoutBlock):
        hint = "It can only be the whole result of a case."
        raise SourceError(f"`{value.block.name}` is a layout, and not a number", at, hint)
    if isinstance(value, Reference) and value.arguments is None:
        name = value.block.name if value.block else "CB_FAILED"
        raise SourceError(f"`{name}` is not a number", at, f"To use a switch's result, call it: `{name}()`.")
    if isinstance(value, Node):
        return value
    if isinstance(value, float):
        raise SourceError("expected a whole number, not a fraction", at, "Use `int()` or `round()`.")
    found = "an array" if isinstance(value, list) else "a string"
    raise SourceError(f"expected a number, not {found}", at, "Check the value's brackets and quotes.")


def sequence(value: Value, at: int) -> Number:
    """A whole value that the game computes as it runs. It may be `[a, b]`, which computes each and is the last."""
    if not isinstance(value, list):
        return number(value, at)
    if not value:
        raise SourceError("the list of expressions is empty", at, "Its last one gives the value.")
    result, *later = (number(each, at) for each in value)
    for step in later:
        result = combine("then", result, step, at)
    return result


def operate(operator: str, left: Value, right: Value, at: int) -> Value:
    """Apply an operator to two values of any kind."""
    if type(left) is int and type(right) is int:
        return combine(operator, left, right, at)
    if isinstance(left, str) and isinstance(right, str) and operator == "+":
        if len(left) + len(right) > MAX_LITERAL:
            raise SourceError("the string is too long", at, f"The limit is {MAX_LITERAL:,} characters.")
        return left + right
    if isinstance(left, (int, float)) and isinstance(right, (int, float)) and operator in _FLOATS:
        _check_right(operator, right, at)
        result = float(_FLOATS[operator](left, right))
        if not abs(result) < 1e100:
            raise SourceError("the result is too large", at, "NML's numbers have 32 bits.")
        return result
    return combine(operator, number(left, at), number(right, at), at)


def combine(operator: str, left: Number, right: Number, at: int) -> Number:
    """Apply an operator to two whole numbers, folding what is constant."""
    if type(right) is int:
        if right <= 0:
            _check_right(operator, right, at)
        if type(left) is int and operator not in _STORES:
            return to_int32(FOLD[operator](left, right))
    if operator in SWAPPED and _rank(right) < _rank(left):
        operator, left, right = SWAPPED[operator], right, left
    if type(right) is int:
        if _NEUTRAL.get(operator) == right:
            return left
        if type(left) is Read and (narrowed := _narrowed(operator, left, right)):
            return narrowed
    node = _joined(Operation(operator, left, right), (left, right), at)
    if operator in _SWITCH_ONLY:
        node.at_load = False
        node.pure &= operator not in _STORES
    is_logic = operator in ("&", "|", "^") and is_boolean(left) and is_boolean(right)
    node.boolean = is_logic or operator in OPPOSITE or operator == "hasbit"
    return node


def choose(guard: Value, yes: Value, no: Value, at: int) -> Value:
    """The value of `guard ? yes : no`."""
    guard = number(guard, at)
    if isinstance(guard, int):
        return yes if guard else no
    choice = Ternary(guard, number(yes, at), number(no, at))
    choice.boolean = is_boolean(choice.yes) and is_boolean(choice.no)
    return _joined(choice, (guard, choice.yes, choice.no), at)


def nodes_of(value: Number) -> Iterator[Node]:
    """A value and all that it is computed from, without going into the switches that it calls."""
    waiting = [value]
    while waiting:
        if isinstance(node := waiting.pop(), Node):
            yield node
        match node:
            case Operation():
                waiting += (node.left, node.right)
            case Ternary():
                waiting += (node.guard, node.yes, node.no)
            case Reference():
                waiting += node.arguments or ()


def is_boolean(value: Number) -> bool:
    return value in (0, 1) if isinstance(value, int) else value.boolean


def size_of(value: Number) -> int:
    return 1 if isinstance(value, int) else value.size


def is_pure(value: Number | None) -> bool:
    return not isinstance(value, Node) or value.pure


def truth(value: Number, at: int) -> Number:
    return value if is_boolean(value) else combine("!=", value, 0, at)


def negate(value: Number, at: int) -> Number:
    if isinstance(value, Operation) and value.operator in OPPOSITE:
        return combine(OPPOSITE[value.operator], value.left, value.right, at)
    if isinstance(value, Test):
        return Test(value.variable, value.condition, value.value, not value.wanted, value.mask)
    return combine("==", value, 0, at)


def _check_right(operator: str, right: float, at: int) -> None:
    if right == 0 and operator in ("/", "%"):
        raise SourceError("division by zero", at, "Check the divisor.")
    if right < 0 and operator in _COUNTS:
        raise SourceError(f"the bit count {right} is negative", at, "Shift the other way instead.")


def _rank(value: Number) -> int:
    """How cheap an operand is.

    Cheap operands go to the right. It is nmlc's order, and it shows when an operand stores a register.
    """
    if isinstance(value, int):
        return 3
    if isinstance(value, Read):
        return 1 if value.variable != SwitchVariable.REGISTER else 0
    return 2 if value.at_load else 0


def _narrowed(operator: str, read: Read, constant: int) -> Read | None:
    if operator == "&":
        return Read(read.variable, read.argument, read.shift, read.mask & constant)
    is_unsigned_shift = operator == ">>>" or (operator == ">>" and read.mask < 0x80000000)
    if is_unsigned_shift and read.shift + constant < 32:
        return Read(read.variable, read.argument, read.shift + constant, read.mask >> constant)
    return None


def _joined(node: Node, parts: tuple[Number, ...], at: int) -> Node:
    at_load = pure = True
    size = 1
    for part in parts:
        if type(part) is not int:
            assert isinstance(part, Node)
            at_load &= part.at_load
            pure &= part.pure
            size += part.size
    if size > MAX_TERMS:
        raise SourceError(f"the expression is over the limit of {MAX_TERMS:,} terms", at, "Split it.")
    node.at_load, node.pure, node.size = at_load, pure, size
    return node
