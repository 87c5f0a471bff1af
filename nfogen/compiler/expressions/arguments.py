"""The variables whose arguments are more than one byte. Some of them pass a part in a register."""

from collections.abc import Callable

from nfogen.compiler.expressions.checks import dword, expect_count, four_bytes
from nfogen.compiler.expressions.functions import BYTE, SIGNED_BYTE, read_with, steps, within
from nfogen.compiler.expressions.operators import combine, is_pure, number
from nfogen.compiler.expressions.values import Node, Number, Value
from nfogen.diagnostics import SourceError
from nfogen.spec.operations import OWN_GRF
from nfogen.spec.rows import Variable
from nfogen.spec.variables import (
    CARGO_AND_OFFSET,
    FORWARD_TILE_ARGUMENT,
    ID_AND_GRF,
    ID_LAYOUT_AND_GRF,
    RADIUS_AND_CRITERION,
)


def read_after_storing(row: Variable, argument: Number, values: list[Number], at: int) -> Number:
    """A read of a variable, once its `registers` have these values."""
    read = read_with(row.number, argument, row.shift, row.mask, at)
    for register, value in reversed(list(zip(row.registers, values, strict=True))):
        read = combine("then", combine("store", value, register, at), read, at)
    assert isinstance(read, Node)
    read.pure = all(map(is_pure, (argument, *values)))  # Otherwise a `?:` around it would keep only 15 bits.
    return read


def grf_id(arguments: list[Value], at: int) -> Number:
    """The GRF that an optional argument names."""
    if not arguments:
        return OWN_GRF
    (given,) = arguments
    return dword(four_bytes(given, at, "the GRF ID")) if isinstance(given, str) else number(given, at)


def _id_and_grf(row: Variable, arguments: list[Value], at: int) -> Number:
    expect_count(arguments, 1, 2, f"{row.name}({row.argument})", at)
    implied = [row.implied] if isinstance(row.implied, int) else []
    return read_after_storing(row, number(arguments[0], at), [grf_id(arguments[1:], at), *implied], at)


def _id_layout_and_grf(row: Variable, arguments: list[Value], at: int) -> Number:
    expect_count(arguments, 2, 3, f"{row.name}({row.argument})", at)
    layout = combine("&", within(arguments[1], at, "the layout", BYTE), 0xFF, at)
    return read_after_storing(row, number(arguments[0], at), [grf_id(arguments[2:], at), layout], at)


def _forward_tile(row: Variable, arguments: list[Value], at: int) -> Number:
    expect_count(arguments, 2, 2, f"{row.name}({row.argument})", at)
    x, y = (combine("&", within(each, at, "a tile's offset", range(0x10)), 0xF, at) for each in arguments)
    return read_with(row.number, steps(y, at, ("<<", 4), ("|", x)), row.shift, row.mask, at)


def _cargo_and_offset(row: Variable, arguments: list[Value], at: int) -> Number:
    if len(arguments) not in (1, 3):
        hint = f"Write `{row.name}(cargo)` or `{row.name}({row.argument})`."
        raise SourceError(f"wrong arguments for the variable `{row.name}`", at, hint)
    x, y = (
        combine("&", within(each, at, "a tile's offset", SIGNED_BYTE), 0xFF, at) for each in arguments[1:] or (0, 0)
    )
    return read_after_storing(row, within(arguments[0], at, "a cargo", BYTE), [steps(y, at, ("<<", 8), ("|", x))], at)


def _radius_and_criterion(row: Variable, arguments: list[Value], at: int) -> Number:
    expect_count(arguments, 2, 2, f"{row.name}({row.argument})", at)
    radius = combine("&", within(arguments[0], at, "the radius", range(1, 0x40)), 0x3F, at)
    criterion = within(arguments[1], at, "the criterion", range(3))
    return read_after_storing(row, steps(criterion, at, ("&", 3), ("<<", 6), ("|", radius)), [], at)


ARGUMENT_FORMS: dict[str, Callable[[Variable, list[Value], int], Number]] = {
    ID_AND_GRF: _id_and_grf,
    ID_LAYOUT_AND_GRF: _id_layout_and_grf,
    FORWARD_TILE_ARGUMENT: _forward_tile,
    CARGO_AND_OFFSET: _cargo_and_offset,
    RADIUS_AND_CRITERION: _radius_and_criterion,
}
