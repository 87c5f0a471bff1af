"""Computed property values, with the compiler's conversion of their unit or date taken off again."""

from collections.abc import Sequence

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.expressions.algebra import operate, plus
from nfogen.decompiler.expressions.constants import with_constants
from nfogen.decompiler.expressions.expr import Expr, Inexpressible, Value, terms_of
from nfogen.decompiler.expressions.printer import ExpressionPrinter
from nfogen.spec.describe import describe
from nfogen.spec.notations import Notation
from nfogen.spec.rows import FULL_LENGTH, WIRE_SIZES, Kind, Property
from nfogen.spec.units import RAW_UNIT, UNITS, scale, speed_steps_per_base


def computed_text(printer: ExpressionPrinter, row: Property, value: Value) -> str:
    meaning, largest = row.value, (1 << 8 * WIRE_SIZES[row.wire]) - 1
    if isinstance(value, int):
        return describe(row, value & largest)
    if meaning.saturates:
        if value.operator != "min" or value.arguments[1] != largest:
            raise Inexpressible("NML would cap this computed value, and the GRF does not")
        value = value.arguments[0]
    if meaning.kind in (Kind.BYTE_PAIR, Kind.ANIMATION):
        low, high = _two_bytes(value)
        if meaning.kind is Kind.BYTE_PAIR:
            return f"[{printer.text(low)}, {printer.text(high)}]"
        return f"[{printer.text(with_constants(high, Notation(names='ANIMATION_')))}, {printer.text(plus(low, 1))}]"
    if meaning.is_shortfall:
        return _with_unit(printer, row, _taken_from(largest, value))
    if meaning.kind is Kind.SHORTENING:
        return printer.text(length_of(value))
    if meaning.kind is Kind.SPEED or meaning.steps_per_base != (1, 1):
        return _with_unit(printer, row, value)

    def literal(constant: int) -> str:
        fits = 0 <= constant <= largest and (constant or meaning.kind is not Kind.DATE)
        return describe(row, constant & ALL_BITS) if fits else str(constant)

    return printer.text(_with_dates(value) if meaning.kind is Kind.DATE else value, literal)


def shared_text(printer: ExpressionPrinter, rows: Sequence[Property], parts: Sequence[Value]) -> str:
    """A computed number whose bits these rows store, as one part each."""
    match parts[0]:
        case Expr("&", (Expr() as whole, int(bits))) if bits == rows[0].value.bits:
            shares = [operate(">>", operate("&", whole, row.value.bits), row.value.shift) for row in rows]
            unmasked = operate(">>", whole, rows[-1].value.shift)  # nmlc leaves the last mask to the field's size.
            if list(parts) in (shares, [*shares[:-1], unmasked]):
                return computed_text(printer, rows[0], whole)
    raise Inexpressible(f"NML cannot compute `{rows[0].name}` as the GRF does")


def length_of(shortening: Value) -> Value:
    return _taken_from(FULL_LENGTH, shortening)


def _taken_from(full: int, rest: Value) -> Value:
    match rest:
        case Expr("-", (int(first), Expr() as taken)) if first == full:
            return taken
    return operate("-", full, rest)


def _two_bytes(word: Expr) -> tuple[Value, Value]:
    """The low and the high byte, as they were before a compiler joined them if that can be seen."""
    match terms_of(word, word.operator if word.operator in ("|", "+") else "|"):
        case [Expr("<<", (high, 8)), Expr("&", (low, 0xFF))] | [Expr("&", (low, 0xFF)), Expr("<<", (high, 8))]:
            return low, high
        case [Expr("<<", (high, 8)), int(low)] if 0 <= low <= 0xFF:
            return low, high
        case [Expr("&", (low, 0xFF)), int(shifted)] if shifted & 0xFF00 == shifted:
            return low, shifted >> 8
        case [Expr("<<", (high, 8))]:
            return 0, high
        case [Expr("&", (low, 0xFF))]:
            return low, 0
    return operate("&", word, 0xFF), operate("&", operate(">>", word, 8), 0xFF)


def _with_unit(printer: ExpressionPrinter, row: Property, value: Value) -> str:
    meaning = row.value
    per_base = speed_steps_per_base(meaning.steps_per_kmh) if meaning.kind is Kind.SPEED else meaning.steps_per_base
    choices = [name for name, unit in UNITS.items() if unit.quantity == meaning.quantity]
    for name in choices or [""]:
        if (written := _unscaled(value, *scale(per_base, UNITS.get(name)))) is not None:
            return f"{printer.operand(written)} {name}".strip()
    return f"{printer.operand(value)} {RAW_UNIT}"


def _unscaled(value: Value, times: int, divisor: int) -> Value | None:
    """The `x` of `(x * times + divisor / 2) / divisor`."""
    if divisor > 1:
        if not (isinstance(value, Expr) and value.operator == "/" and value.arguments[1] == divisor):
            return None
        value = plus(value.arguments[0], -(divisor // 2))
    match value:
        case _ if times == 1:
            return value
        case Expr("*", (Expr() as written, int(factor))) if factor == times:
            return written
    return None


def _with_dates(value: Value) -> Value:
    match value:
        case Expr("?", (condition, yes, no)):
            return Expr("?", condition, _with_dates(yes), _with_dates(no))
        case Expr("+", (_, Expr("/", (year, 400)))) if value == _new_year(year):
            return Expr("date", year, 1, 1)
    return value


def _new_year(year: Value) -> Value:
    days = operate("*", year, 365)
    for sign, cycle in (("+", 4), ("-", 100), ("+", 400)):
        days = operate(sign, days, operate("/", year, cycle))
    return days
