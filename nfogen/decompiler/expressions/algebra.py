"""Arithmetic on expressions, which undoes the idioms that compilers use for operators that the game lacks."""

from nfogen.chains.arithmetic import ASSIGN_OPERATORS
from nfogen.compiler.expressions.operators import ALL_BITS, FOLD, OPPOSITE, SWAPPED
from nfogen.decompiler.expressions.expr import (
    VARIABLE,
    Expr,
    Inexpressible,
    Value,
    all_of,
    any_of,
    choose,
    is_boolean,
    negate,
)
from nfogen.spec.operations import AssignOp
from nfogen.syntax.lexer import to_int32

_NEUTRAL = {"&": -1, "*": 1, "/": 1} | dict.fromkeys(("+", "-", "|", "^", "<<", ">>", ">>>"), 0)
_SWAPPED = SWAPPED | {"<=": ">=", ">=": "<="}
_DIVISIONS = {"/": AssignOp.DIVIDE, "%": AssignOp.MODULO}
_SHIFTS = ("<<", ">>", ">>>", "hasbit")


def truth(value: Value) -> Value:
    return value if is_boolean(value) else operate("!=", value, 0)


def plus(value: Value, offset: int) -> Value:
    """The value plus a constant, joined with any constant that it already adds."""
    match value:
        case Expr("+" | "-" as operator, (rest, int(added))):
            return operate("+", rest, offset + (added if operator == "+" else -added))
    return operate("+", value, offset)


def operate(operator: str, left: Value, right: Value) -> Value:
    if isinstance(right, int):
        if operator in _DIVISIONS and (isinstance(left, int) or not right):
            return _divided(operator, left, right)
        right = right & 31 if operator in _SHIFTS else right
        if isinstance(left, int):
            return to_int32(FOLD[operator](left, right))
        if _NEUTRAL.get(operator) == right:
            return left
        simpler = _with_constant(operator, left, right)
    elif isinstance(left, int) and operator in _SWAPPED:
        return operate(_SWAPPED[operator], right, left)
    else:
        simpler = _with_expression(operator, left, right)
    return Expr(operator, left, right) if simpler is None else simpler


def _divided(operator: str, left: Value, right: int) -> Value:
    """Folds a division by a constant. The game cuts towards zero, and keeps the left side for a divisor of 0."""
    if isinstance(left, Expr):
        return left
    return to_int32(ASSIGN_OPERATORS[_DIVISIONS[operator]](left & ALL_BITS, right & ALL_BITS))


def _with_constant(operator: str, left: Expr, right: int) -> Value | None:
    if left.boolean and left.pure and (operator in OPPOSITE or operator in ("&", "^", "|", "min")):
        yes, no = int(FOLD[operator](1, right)), int(FOLD[operator](0, right))
        if is_boolean(yes) and is_boolean(no):
            return choose(left, yes, no)
    match operator, left, right:
        case "&" | "*", _, 0 if left.pure:
            return 0
        case "+", Expr("*", (Expr("+" | "-", (yes, int())) as step, Expr(boolean=True) as condition)), _ if (
            plus(step, right) == yes
        ):
            return choose(condition, yes, right)
        case "+", _, _ if -0x80000000 < right < 0:
            return Expr("-", left, -right)
        case ">>>", _, 31:
            return operate("<", left, 0)
        case "<", Expr("-", (first, second)), 0:
            return operate("<", first, second) if second != 1 or not _is_difference(first) else _at_most(first)
        case "==" | "!=", Expr("-", (first, second)), 0:
            return operate(operator, first, second)
        case "&", Expr(">>>", (value, bit)), 1:
            return Expr("hasbit", value, bit)
        case "&", _, 1 if left.operator == VARIABLE:
            return Expr("hasbit", left, 0)
        case _, Expr("?", (condition, yes, no)), _ if operator in OPPOSITE and int in (type(yes), type(no)):
            return choose(condition, operate(operator, yes, right), operate(operator, no, right))
    return _comparison(operator, left, right)


def _is_difference(value: Value) -> bool:
    return isinstance(value, Expr) and value.operator == "-"


def _at_most(difference: Expr) -> Value:
    return operate("<=", *difference.arguments)


def _comparison(operator: str, left: Expr, right: int) -> Value | None:
    """The comparison that some steps of a switch stand for.

    In a switch, a comparison gives 0, 1 or 2, and further steps make that 0 or 1.
    """
    match operator, left, right:
        case "&", Expr("CMP", operands), 1:
            return operate("==", *operands)
        case "min", Expr("CMP", operands), 1:
            return operate(">=", *operands)
        case "min", Expr("^", (Expr("CMP", operands), 2)), 1:
            return operate("<=", *operands)
        case "max", Expr("-", (Expr("CMP", operands), 1)), 0:
            return operate(">", *operands)
    return None


def _with_expression(operator: str, left: Value, right: Expr) -> Value | None:
    if operator in ("&", "|") and is_boolean(left) and right.boolean and _are_pure(left, right):
        return all_of((left, right)) if operator == "&" else any_of((left, right))
    match operator, left, right:
        case "-", 1, _ if right.boolean:
            return negate(right)
        case "-", -1, _:
            return Expr("~", right)
        case "-", Expr("|", either), Expr("&", both) if either == both:
            return Expr("^", *both)
        case "/", _, _ if left == right:
            return truth(right)
        case "max", _, _ if Expr("*", right, -1) == left or Expr("-", 0, left) == right:
            return Expr("abs", left if _is_difference(right) and right.arguments[1] == left else right)
        case "*", Expr("-", (Expr("CMP", (value, 0)), 1)), _ if value == right:
            return Expr("abs", right)
        case "+", Expr("*", (Expr("-", (yes, no)), Expr(boolean=True) as condition)), _ if no == right:
            return choose(condition, yes, no)
        case "+", Expr("*", first), Expr("*", second):
            return _either_product(first, second)
        case "+", Expr("*", first), Expr(boolean=True) if negate(right) in first:
            return _either_product(first, (right, 1))
        case "+", Expr(boolean=True) as condition, Expr("*", second) if negate(condition) in second:
            return _either_product((condition, 1), second)
        case "+" | "*" | "&" | "|", Expr(first, _), Expr(second, (_, Expr())) if (
            first != second == operator and _are_pure(left, right)
        ):
            return Expr(operator, right, left)  # A compiler works the longer side out first, and then swaps them.
    return None


def _are_pure(*values: Value) -> bool:
    return all(isinstance(each, int) or each.pure for each in values)


def _either_product(first: tuple[Value, Value], second: tuple[Value, Value]) -> Value | None:
    """`yes * condition + no * !condition`, with the factors in any order."""
    for condition, yes in (first, first[::-1]):
        if isinstance(condition, Expr) and condition.boolean and negate(condition) in second:
            return choose(condition, yes, second[second[0] == negate(condition)])
    return None


def shifted(value: Value, count: Value, signed: bool) -> Value:
    """The shift of an Action D, which goes left, or right for a negative count."""
    right = ">>" if signed else ">>>"
    match count:
        case int():
            return operate("<<" if count >= 0 else right, value, abs(count))
        case Expr("-", (0, negated)):
            return operate(right, value, negated)
    if not signed:
        raise Inexpressible("NML has no unsigned shift to either side by a computed count")
    return operate("<<", value, count)
