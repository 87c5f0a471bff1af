"""NML's built-in functions on values. Those that need more than their arguments are in `resolve.py`."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nfogen.compiler.expressions.checks import constant, dword, four_bytes, literal, load_time
from nfogen.compiler.expressions.operators import ALL_BITS, MAX_LITERAL, combine, number, operate
from nfogen.compiler.expressions.symbols import game_setting
from nfogen.compiler.expressions.values import Number, Parameter, Read, Special, Test, Value
from nfogen.diagnostics import SourceError
from nfogen.spec import operations
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.dates import MAX_YEAR, to_days
from nfogen.spec.operations import VARIABLES_WITH_ARGUMENT, Condition, LoadVariable, SwitchVariable
from nfogen.spec.variables import GAME_SETTINGS, GRF_TESTS, TABLES
from nfogen.spec.versions import version_number
from nfogen.syntax.lexer import to_int32

Arguments = list[Value]
BYTE = range(0x100)
SIGNED_BYTE = range(-0x80, 0x80)
_MANY = 10_000
_LAST_GENTLE_SLOPE = 14


class Function(NamedTuple):
    """A built-in function: how many arguments it takes, and what it makes of them."""

    arguments: str  # As the manual shows them.
    fewest: int
    most: int
    apply: Callable[[Arguments, int], Value]


def steps(value: Number, at: int, *operations: tuple[str, Number]) -> Number:
    """Apply each (operator, operand) to a value in turn."""
    for operator, operand in operations:
        value = combine(operator, value, operand, at)
    return value


def within(value: Value, at: int, what: str, allowed: range) -> Number:
    """A number, checked if it is a constant."""
    return constant(value, at, what, allowed) if type(value) is int else number(value, at)


def read_with(variable: int, argument: Number, shift: int, mask: int, at: int) -> Number:
    """A read of a variable that takes an argument, which may be computed."""
    if isinstance(argument, int) and argument in BYTE:
        return Read(variable, argument, shift, mask)
    return combine("then", argument, Read(SwitchVariable.INDIRECT, variable, shift, mask), at)


def _chained(operator: str, arguments: Arguments, at: int) -> Value:
    value = arguments[0]
    for argument in arguments[1:]:
        value = operate(operator, value, argument, at)
    return value


def _days(year: int, month: Value, day: Value, at: int) -> int:
    month, day = constant(month, at, "the month", range(1, 13)), constant(day, at, "the day", range(1, 32))
    try:
        return to_days(year, month, day)
    except ValueError:
        raise SourceError(f"month {month} has no day {day} here", at, "The order is year, month, day.") from None


def _date(arguments: Arguments, at: int) -> Number:
    year = within(arguments[0], at, "the year", range(MAX_YEAR + 1))
    if isinstance(year, int):
        return _days(year, arguments[1], arguments[2], at)
    day = _days(1, arguments[1], arguments[2], at) - to_days(1, 1, 1)
    counted: Number
    if day == 0:
        # nmlc's formula, which sets depend on. It gives 31 December before a year that is not a leap year.
        counted, extra = year, 0
    else:
        counted, extra = (year if day >= 31 + 28 else combine("-", year, 1, at)), day + 1
    leap_days = [(sign, combine("/", counted, cycle, at)) for sign, cycle in (("+", 4), ("-", 100), ("+", 400))]
    return steps(year, at, ("*", 365), *leap_days, ("+", extra))


def _bitmask(arguments: Arguments, at: int) -> Number:
    return steps(0, at, *[("|", combine("<<", 1, within(bit, at, "a bit number", range(32)), at)) for bit in arguments])


def _getbits(arguments: Arguments, at: int) -> Number:
    value, first, count = (number(argument, at) for argument in arguments)
    return steps(value, at, (">>>", first), ("&", steps(-1, at, ("<<", count), ("^", -1))))


def _version(arguments: Arguments, at: int) -> int:
    parts = [constant(argument, at, "a version", range(1 << 20)) for argument in arguments]
    if parts[0] >= 12 and len(parts) > 2:
        raise SourceError("from 12.0 a version has two parts", at, f"Write `version_openttd({parts[0]}, {parts[1]})`.")
    if version_number(*parts) > ALL_BITS:
        raise SourceError("this version does not fit in 32 bits", at, "Write it as `version_openttd(15, 0)`.")
    return to_int32(version_number(*parts))


def _available(absent: Condition, arguments: Arguments, at: int) -> Test:
    return Test(0, absent, dword(four_bytes(arguments[0], at)), wanted=False)


def _grf_status(condition: Condition, wanted: bool, arguments: Arguments, at: int) -> Test:
    grf_id, *mask = (dword(four_bytes(argument, at, "the GRF ID")) for argument in arguments)
    return Test(LoadVariable.GRF_ID, condition, grf_id & mask[0] if mask else grf_id, wanted, mask[0] if mask else None)


def _parameter(arguments: Arguments, at: int) -> Number:
    index = within(load_time(arguments[-1], at), at, "a parameter's number", range(operations.IMMEDIATE))
    if len(arguments) == 1:
        return Parameter(index)
    return Special(index, dword(four_bytes(arguments[0], at, "the GRF ID")))


def _variable(arguments: Arguments, at: int) -> Number:
    variable = constant(arguments[0], at, "a variable's number", BYTE)
    shift = constant(arguments[1], at, "the shift", range(32)) if len(arguments) > 1 else 0
    if (variable in VARIABLES_WITH_ARGUMENT) != (len(arguments) == 4):
        hint = "Write `var[number, shift, mask]`, and `var[number, shift, mask, argument]` from 0x60 to 0x7F."
        raise SourceError(f"wrong arguments for variable 0x{variable:02X}", at, hint)
    read: Number = Read(variable, None, shift)
    if len(arguments) == 4:
        read = read_with(variable, within(arguments[3], at, "the argument", BYTE), shift, ALL_BITS, at)
    return combine("&", read, number(arguments[2], at), at) if len(arguments) > 2 else read


def _register(value: Value, at: int, last: int) -> Number:
    register = within(value, at, "a register", range(last + 1))
    if isinstance(register, int) and operations.FIRST_SCRATCH_REGISTER <= register <= operations.LAST_SCRATCH_REGISTER:
        raise SourceError("registers 128 to 255 are the compiler's own", at, "Use one from 0 to 127.")
    return register


def _store(arguments: Arguments, at: int) -> Number:
    return combine("store", number(arguments[0], at), _register(arguments[1], at, operations.LAST_REGISTER), at)


def _load(arguments: Arguments, at: int) -> Number:
    return read_with(SwitchVariable.REGISTER, _register(arguments[0], at, 0xFF), 0, ALL_BITS, at)


def _permanent(_: Arguments, at: int) -> Value:
    """Where a scope has such storage, `storage.py` is asked instead."""
    hint = "A town has it, in a `PARENT` switch. `STORE_TEMP` and `LOAD_TEMP` work in every switch."
    raise SourceError("there is no permanent storage here", at, hint)


def _mathematical(function: Callable[[float], float], arguments: Arguments, at: int) -> Value:
    value = arguments[0] if isinstance(arguments[0], float) else constant(arguments[0], at, "the argument")
    try:
        result = function(value)
    except ValueError:
        raise SourceError(f"`{function.__name__}` is not defined for {value}", at, "Check the argument.") from None
    return to_int32(result) if isinstance(result, int) else result


def _absolute(arguments: Arguments, at: int) -> Value:
    return abs(arguments[0]) if isinstance(arguments[0], float) else combine("abs", number(arguments[0], at), 0, at)


def _format_string(arguments: Arguments, at: int) -> str:
    pattern = literal(arguments[0], at, "the format")
    values = tuple(v if isinstance(v, str | float) else constant(v, at, "a formatted value") for v in arguments[1:])
    try:
        if re.search(r"%[-+ #.\d]*(\d{4}|\*)", pattern):
            raise ValueError("the width is too large")
        if len(pattern) + sum(len(value) for value in values if isinstance(value, str)) > MAX_LITERAL:
            raise ValueError("it is too long")
        return pattern % values
    except (TypeError, ValueError, OverflowError) as error:
        raise SourceError(f"cannot format the string: {error}", at, "Give one value for each `%`.") from None


def _visual_effect(arguments: Arguments, at: int) -> int:
    effect, *powered = (constant(argument, at, "the effect", BYTE) for argument in arguments[::2])
    return effect | constant(arguments[1], at, "the offset", range(-8, 8)) + 8 | sum(powered)


def _create_effect(arguments: Arguments, at: int) -> int:
    offsets = (constant(argument, at, "an offset", SIGNED_BYTE) & 0xFF for argument in arguments[1:])
    return dword(bytes((constant(arguments[0], at, "the effect", BYTE), *offsets)))


def _packed_pair(allowed: range, mask: int, arguments: Arguments, at: int) -> Number:
    low, high = (combine("&", within(argument, at, "the argument", allowed), mask, at) for argument in arguments)
    return combine("|", low, combine("<<", high, 8, at), at)


def _palette(arguments: Arguments, at: int) -> Number:
    first, *second = (within(argument, at, "a company colour", range(16)) for argument in arguments)
    if not second:
        return combine("+", first, CONSTANTS["PALETTE_CC_FIRST"], at)
    return steps(second[0], at, ("*", 16), ("+", first), ("+", game_setting(GAME_SETTINGS["base_sprite_2cc"])))


def _reserve_sprites(arguments: Arguments, at: int) -> Special:
    return Special(0, constant(arguments[0], at, "the count", range(0x4000)) << 16 | operations.RESERVE_SPRITES_DATA)


def _raised_corners(arguments: Arguments, at: int) -> Number:
    return steps(0, at, *[("+", combine("hasbit", number(arguments[0], at), bit, at)) for bit in range(5)])


def _slope_sprite(arguments: Arguments, at: int) -> Number:
    """A slope's place among the 19 sprites of a ground. The steep ones come last."""
    slope = within(arguments[0], at, "the slope", range(0x20))
    gentle = steps(slope, at, ("<=", _LAST_GENTLE_SLOPE), ("&", combine(">=", slope, 0, at)), ("*", slope))
    places = enumerate((CONSTANTS[f"SLOPE_STEEP_{corner}"] for corner in "NSWE"), _LAST_GENTLE_SLOPE + 1)
    return steps(gentle, at, *[("+", steps(slope, at, ("==", steep), ("*", place))) for place, steep in places])


_MATHEMATICS = (math.acos, math.asin, math.atan, math.cos, math.sin, math.sqrt, math.tan, round, int)


def _industry_type(arguments: list[Value], at: int) -> Value:
    is_new = constant(arguments[0], at, "the first argument, `IND_TYPE_OLD` or `IND_TYPE_NEW`,", range(2))
    return is_new << 7 | constant(arguments[1], at, "the ID", range(0x80))


FUNCTIONS = {
    "param": Function("[number] or [GRF ID, number]", 1, 2, _parameter),
    "var": Function("[number, shift, mask, argument]", 1, 4, _variable),
    **{name: Function("(a, b, ...)", 2, _MANY, partial(_chained, name)) for name in ("min", "max")},
    **{name: Function("(a, b)", 2, 2, partial(_chained, name)) for name in ("CMP", "UCMP")},
    **{name: Function("(value, bit)", 2, 2, partial(_chained, name)) for name in ("hasbit", "rotate")},
    **{each.__name__: Function("(constant)", 1, 1, partial(_mathematical, each)) for each in _MATHEMATICS},
    "abs": Function("(value)", 1, 1, _absolute),
    "bitmask": Function("(bit, ...)", 0, _MANY, _bitmask),
    "getbits": Function("(value, first, count)", 3, 3, _getbits),
    "date": Function("(year, month, day)", 3, 3, _date),
    "day_of_year": Function("(month, day)", 2, 2, lambda given, at: _days(1, given[0], given[1], at) - 365),
    "version_openttd": Function("(major, minor, revision, build)", 2, 4, _version),
    "str2number": Function('("LABL")', 1, 1, lambda given, at: dword(four_bytes(given[0], at))),
    "format_string": Function("(format, value, ...)", 1, _MANY, _format_string),
    **{
        f"{table.function}_available": Function('("LABL")', 1, 1, partial(_available, table.absent))
        for table in TABLES.values()
        if table.absent
    },
    **{name: Function("(GRF ID, mask)", 1, 2, partial(_grf_status, *test)) for name, test in GRF_TESTS.items()},
    "STORE_TEMP": Function("(value, register)", 2, 2, _store),
    "LOAD_TEMP": Function("(register)", 1, 1, _load),
    "STORE_PERM": Function("(value, register)", 2, 2, _permanent),
    "LOAD_PERM": Function("(register, GRF ID)", 1, 2, _permanent),
    "reserve_sprites": Function("(count)", 1, 1, _reserve_sprites),
    "visual_effect": Function("(effect, offset)", 2, 2, _visual_effect),
    "visual_effect_and_powered": Function("(effect, offset, powered)", 3, 3, _visual_effect),
    "create_effect": Function("(sprite, x, y, z)", 4, 4, _create_effect),
    "palette_1cc": Function("(colour)", 1, 1, _palette),
    "palette_2cc": Function("(colour, colour)", 2, 2, _palette),
    "vehicle_curv_info": Function("(before, after)", 2, 2, partial(_packed_pair, range(-2, 3), 0x0F)),
    "industry_type": Function("(IND_TYPE_OLD or IND_TYPE_NEW, ID)", 2, 2, _industry_type),
    "relative_coord": Function("(x, y)", 2, 2, partial(_packed_pair, BYTE, 0xFF)),
    "num_corners_raised": Function("(slope)", 1, 1, _raised_corners),
    "slope_to_sprite_offset": Function("(slope)", 1, 1, _slope_sprite),
}
