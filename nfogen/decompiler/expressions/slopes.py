"""Finds `slope_to_sprite_offset()` by its values, since each compiler spells it out in its own way."""

from functools import cache, lru_cache

from nfogen.compiler.expressions.functions import FUNCTIONS
from nfogen.decompiler.expressions.algebra import operate, plus
from nfogen.decompiler.expressions.expr import READ, Expr, Value, parts_of

_FUNCTION = "slope_to_sprite_offset"
_SLOPE_BITS = 0x1F
_SIZES = range(15, 80)  # Of the expressions worth trying.


@lru_cache(maxsize=1 << 10)  # A large set has the same few in thousands of layouts.
def slope_offset(value: Expr) -> Value | None:
    """The value as the function of the one slope that it reads, perhaps plus a constant."""
    if value.operator != "+" or value.size not in _SIZES or not value.pure:
        return None
    reads = {each for each in parts_of(value) if each.operator == READ}
    if len(reads) != 1 or (slope := reads.pop()).arguments[-1] != _SLOPE_BITS:
        return None
    results = [_evaluated(value, slope, each) for each in range(_SLOPE_BITS + 1)]
    first = results[0]
    if first is None or results != [first + offset for offset in _offsets()]:
        return None
    return plus(Expr(_FUNCTION, slope), first)


@cache
def _offsets() -> list[int]:
    offsets = [FUNCTIONS[_FUNCTION].apply([slope], 0) for slope in range(_SLOPE_BITS + 1)]
    return [each for each in offsets if isinstance(each, int)]


def _evaluated(value: Value, slope: Expr, number: int) -> int | None:
    if isinstance(value, int) or value == slope:
        return value if isinstance(value, int) else number
    operands = [_evaluated(each, slope, number) if isinstance(each, int | Expr) else None for each in value.arguments]
    match value.operator, operands:
        case "?", [int(condition), yes, no]:
            return yes if condition else no
        case "&&" | "||" as operator, _ if None not in operands:
            return int(all(operands) if operator == "&&" else any(operands))
        case "+" | "-" | "*" | "==" | "!=" | "<" | "<=" | ">" | ">=" as operator, [int(left), int(right)]:
            result = operate(operator, left, right)
            return result if isinstance(result, int) else None
    return None
