"""`snowline`: the height of the snow on each day of the year."""

from collections.abc import Mapping
from itertools import pairwise

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import constant, expect_count, load_time, one_of
from nfogen.compiler.expressions.functions import steps, within
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.values import Number
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.output import Link
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.spec import units
from nfogen.spec.dates import from_days, to_days
from nfogen.spec.features.globalvars import GLOBALS, SNOW_LINE
from nfogen.syntax import ast

_DAYS = 365
_MONTHS, _DAYS_OF_TABLE_MONTH = 12, 32
_NEW_YEAR = to_days(1, 1, 1)  # Of a common year.
_PERCENT = "snow%"


def prepare_snow_line(context: Context, statement: ast.SnowLine) -> Plan:
    at = statement.at
    expect_count(statement.arguments, 1, 1, "snowline(equal) or snowline(linear)", at)
    is_linear = one_of(statement.arguments[0], {"equal": False, "linear": True}, "kind of snow line")
    if not statement.fields:
        raise SourceError("the snow line has no heights", at, "Write `day_of_year(1, 1): 10;`.")
    heights: dict[int, Number] = {}
    for field in statement.fields:
        with context.problems:
            if isinstance(field, ast.NestedField):
                raise SourceError("expected a height here", field.at, "Write `day: height;`, without braces.")
            day = context.resolver.constant(field.key, "the day of the year", range(1, _DAYS + 1)) - 1
            height = _height(context, field)
            heights[day] = constant(height, field.value.at, "a height of a linear snow line") if is_linear else height

    def plan() -> None:
        table = _table(_by_day(heights, is_linear))
        quads = [tuple(table[start : start + 4]) for start in range(0, len(table), 4)]
        words = {quad: _word(quad, at) for quad in quads}  # One patch writes four days.
        with PendingRecord(context.out, at) as pending:
            fields = [pending.field(words[quad], 4) for quad in quads]

            def make(link: Link) -> Properties:
                data = b"".join(link(each).to_bytes(4, "little") for each in fields)
                return Properties(GLOBALS.number, 0, 1, (PropertyValues(SNOW_LINE.number, (data,)),))

            pending.add(make)

    return plan


def _height(context: Context, field: ast.Field) -> Number:
    value, at = context.resolver.value(field.value), field.value.at
    if field.unit is None:
        return within(load_time(value, at), at, "the height", range(0x100))
    if field.unit != _PERCENT:
        raise SourceError(f"a height cannot be given in {field.unit}", at, f"Use {_PERCENT}, or no unit.")
    if not isinstance(value, int | float):
        times, divisor = units.scale((1, 1), units.UNITS[_PERCENT])
        return steps(load_time(value, at), at, ("*", times), ("+", divisor // 2), ("/", divisor))
    if not 0 <= value <= 100:
        raise SourceError(f"the height must be from 0 to 100 {_PERCENT}, not {value}", at, "100 means no snow.")
    return units.to_steps(value, (1, 1), units.UNITS[_PERCENT])


def _by_day(heights: Mapping[int, Number], is_linear: bool) -> dict[int, Number]:
    """The height on every day. After the last day that is given, the line runs on to the first."""
    days, filled = sorted(heights), {}
    for start, end in pairwise([*days, days[0] + _DAYS]):
        first, last = heights[start], heights[end % _DAYS]
        for day in range(start, end):
            filled[day % _DAYS] = first
            if is_linear and isinstance(first, int) and isinstance(last, int):
                filled[day % _DAYS] = first + round((last - first) / (end - start) * (day - start))
    return filled


def _table(by_day: Mapping[int, Number]) -> list[Number]:
    """The game's table, in which every month has 32 days. Those that do not exist repeat the day before."""
    by_date = {from_days(_NEW_YEAR + day)[1:]: height for day, height in by_day.items()}
    table: list[Number] = []
    for month in range(1, _MONTHS + 1):
        for day in range(1, _DAYS_OF_TABLE_MONTH + 1):
            table.append(by_date[month, day] if (month, day) in by_date else table[-1])
    return table


def _word(heights: tuple[Number, ...], at: int) -> Number:
    word: Number = 0
    for index, height in enumerate(heights):
        word = combine("|", word, combine("<<", height, 8 * index, at), at)
    return word
