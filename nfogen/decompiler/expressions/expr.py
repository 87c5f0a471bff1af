"""Expressions recovered from a GRF, and the logic of conditions. A constant is a signed 32-bit `int`."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from nfogen.compiler.expressions.operators import OPPOSITE

# The leaves, each with its arguments.
VARIABLE = "variable"  # A parameter or load-time variable, and the entry that last assigned to it.
TEST = "test"  # A variable, condition, value and mask of Action 9, and the entry that last changed its answer.
SPECIAL = "special"  # The number and data of a special Action D.
READ = "read"  # A switch variable, its argument, shift and mask.
CALL = "call"  # A group.
UNSET = "unset"
WRITTEN = "written"  # Finished NML that needs no brackets, such as a constant's name.

_LEAVES = (VARIABLE, TEST, SPECIAL, CALL, UNSET, WRITTEN)
_OPPOSITE = OPPOSITE | {"u<": "u>=", "u>=": "u<", "u>": "u<=", "u<=": "u>"}
_DUAL = {"&&": "||", "||": "&&"}
_BOOLEAN = frozenset((*_OPPOSITE, *_DUAL, "!", "hasbit", TEST))


class Inexpressible(Exception):
    """NML cannot say this, so its record stays raw. `why` ends a sentence that the user reads."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


class Expr:
    """A leaf, or an operator with its operands. Equal expressions compare equal."""

    __slots__ = ("_hash", "arguments", "boolean", "operator", "pure", "size")
    __match_args__ = ("operator", "arguments")

    def __init__(self, operator: str, *arguments: Any) -> None:
        parts = [each for each in arguments if type(each) is Expr]
        self.operator = operator
        self.arguments = arguments
        self.boolean = operator in _BOOLEAN or (operator == READ and arguments[-1] == 1)
        self.pure: bool = operator not in ("store", "store_permanent", CALL) and all(each.pure for each in parts)
        self.size: int = 1 + sum(each.size for each in parts)
        self._hash = hash((operator, arguments))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if type(other) is not Expr or self._hash != other._hash:
            return False
        return self.operator == other.operator and self.arguments == other.arguments


Value = int | Expr
Guard = tuple[Value, ...]  # Conditions that all hold.


def leaves(value: Value) -> Iterator[Expr]:
    waiting = [value]
    while waiting:
        each = waiting.pop()
        if isinstance(each, Expr) and each.operator in _LEAVES:
            yield each
        elif isinstance(each, Expr):
            waiting += reversed(each.arguments)


def parts_of(value: Value) -> Iterator[Expr]:
    """The expression and all that it is made of, the outer parts first."""
    waiting = [value]
    while waiting:
        if isinstance(each := waiting.pop(), Expr):
            yield each
            waiting += reversed(each.arguments)


def steps_of(value: Value) -> tuple[Value, ...]:
    """The expressions of `[a, b]`, of which the last gives the value. Any other is its own only step."""
    return value.arguments if isinstance(value, Expr) and value.operator == "then" else (value,)


def terms_of(value: Value, operator: str) -> list[Value]:
    """The operands of a run of one operator, however it is bracketed."""
    if isinstance(value, Expr) and value.operator == operator:
        return [term for each in value.arguments for term in terms_of(each, operator)]
    return [value]


def is_boolean(value: Value) -> bool:
    return value in (0, 1) if isinstance(value, int) else value.boolean


def negate(condition: Value) -> Value:
    """The opposite of a condition. Doing it twice gives the same expression back."""
    if isinstance(condition, int):
        return int(not condition)
    operator, arguments = condition.operator, condition.arguments
    if operator in _OPPOSITE:
        return Expr(_OPPOSITE[operator], *arguments)
    if operator in _DUAL:
        return Expr(_DUAL[operator], *map(negate, arguments))
    operand: Value = arguments[0] if operator == "!" else Expr("!", condition)
    return operand


def conjuncts(condition: Value) -> Guard:
    if isinstance(condition, Expr) and condition.operator == "&&":
        return condition.arguments
    return () if condition == 1 else (condition,)


def all_of(conditions: Iterable[Value]) -> Value:
    """The condition that all hold. Each is simplified by those before it."""
    simplified: dict[Value, None] = {}
    for condition in conditions:
        simplified |= dict.fromkeys(conjuncts(assume(condition, simplified)))
    if 0 in simplified:
        return 0
    return Expr("&&", *simplified) if len(simplified) > 1 else next(iter(simplified), 1)


def any_of(conditions: Iterable[Value]) -> Value:
    return negate(all_of(map(negate, conditions)))


def assume(value: Value, known: Collection[Value]) -> Value:
    """The value where all the known conditions hold."""
    if isinstance(value, int) or not known:
        return value
    if value.operator == "?":
        return choose(*(assume(each, known) for each in value.arguments))
    if not value.boolean or not value.pure:
        return value
    if value in known:
        return 1
    if negate(value) in known:
        return 0
    if value.operator in _DUAL:
        parts = tuple(assume(each, known) for each in value.arguments)
        return value if parts == value.arguments else all_of(parts) if value.operator == "&&" else any_of(parts)
    return value


def choose(condition: Value, yes: Value, no: Value) -> Value:
    if isinstance(condition, int) or yes == no:
        return yes if condition else no
    if is_boolean(yes) and is_boolean(no):
        if isinstance(no, int):
            return any_of((negate(condition), yes)) if no else all_of((condition, yes))
        if isinstance(yes, int):
            return any_of((condition, no)) if yes else all_of((negate(condition), no))
    match no:
        case Expr("?", (other, same, otherwise)) if same == yes:
            return choose(any_of((other, condition)), yes, otherwise)
    match condition:
        case Expr("<" | ">" as operator, (left, right)) if {left, right} == {yes, no}:
            return Expr("min" if (operator == "<") == (yes == left) else "max", *sorted((yes, no), key=_is_constant))
        case Expr("<", (left, 0)) if left == no and yes == Expr("-", 0, no):
            return Expr("abs", no)
    return Expr("?", condition, yes, no)


def _is_constant(value: Value) -> bool:
    return isinstance(value, int)
