"""Small demands on values and arguments, each with its message."""

from collections.abc import Sequence
from typing import TypeVar

from nfogen.compiler.expressions.operators import number
from nfogen.compiler.expressions.texts import chooses_string
from nfogen.compiler.expressions.values import Number, Ternary, Value
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.spec.text import BYTE_BASE
from nfogen.syntax import ast
from nfogen.syntax.lang import unescape

T = TypeVar("T")
_TO_BYTE = {BYTE_BASE + byte: byte for byte in range(256)}


def expect_count(arguments: Sequence[object], fewest: int, most: int, form: str, at: int) -> None:
    if not fewest <= len(arguments) <= most:
        amount = "few" if len(arguments) < fewest else "many"
        raise SourceError(f"too {amount} arguments: {len(arguments)}", at, f"Write `{form}`.")


def constant(value: Value, at: int, what: str, allowed: range | None = None) -> int:
    if type(value) is int and (allowed is None or value in allowed):
        return value
    whole = number(value, at)
    if not isinstance(whole, int):
        raise SourceError(f"{what} must be a constant", at, "It cannot depend on a setting or on the game.")
    if allowed is not None and whole not in allowed:
        message = f"{what} must be from {allowed.start} to {allowed.stop - 1}, not {whole}"
        raise SourceError(message, at, "Use a value in that range.")
    return whole


def load_time(value: Value, at: int) -> Number:
    whole = value if type(value) is int else number(value, at)
    if not isinstance(whole, int) and not whole.at_load:
        hint = "It can only be used in a switch."
        if isinstance(whole, Ternary) and whole.guard.at_load and chooses_string(whole):
            hint = "To choose a string by a setting, write the statement twice, with `if` and `else`."
        raise SourceError("this value is not known while the GRF loads", at, hint)
    return whole


def literal(value: Value, at: int, what: str) -> str:
    if not isinstance(value, str):
        raise SourceError(f"{what} must be a string in quotes", at, 'Write it as `"..."`.')
    return value


def ascii_bytes(value: Value, at: int, what: str) -> bytes:
    text = literal(value, at, what)
    if not text.isascii() or "\\U" in text:
        hint = "Use plain letters and digits, or write a byte as `\\C4`."
        raise SourceError(f'{what} "{text}" has a character outside ASCII, which takes several bytes', at, hint)
    return unescape(text, at + 1).translate(_TO_BYTE).encode("latin-1")


def zero_ended(value: Value, at: int, what: str) -> bytes:
    data = ascii_bytes(value, at, what)
    if 0 in data:
        raise SourceError(f"{what} cannot hold a zero byte", at, "Remove the `\\00`.")
    return data


def four_bytes(value: Value, at: int, what: str = "the label") -> bytes:
    data = ascii_bytes(value, at, what)
    if len(data) != 4:
        hint = "Pad it with `_`." if len(data) < 4 else "Shorten it; `\\01` counts as one byte."
        raise SourceError(f'{what} "{value}" has {len(data)} bytes, but needs exactly 4', at, hint)
    return data


def dword(data: bytes) -> int:
    return int.from_bytes(data, "little", signed=True)


def name_of(expr: ast.Expr, what: str) -> str:
    if not isinstance(expr, ast.Name):
        raise SourceError(f"expected {what}", expr.at, "Write a bare name, without quotes.")
    return expr.name


def one_of(expr: ast.Expr, choices: dict[str, T], what: str) -> T:
    name = name_of(expr, f"the name of a {what}")
    if name not in choices:
        listed = ", ".join(f"`{choice}`" for choice in list(choices)[:6]) + (", ..." if len(choices) > 6 else ".")
        raise SourceError(f"unknown {what} `{name}`", expr.at, did_you_mean(name, choices, f"Use one of {listed}"))
    return choices[name]


def plain(field: ast.Field | ast.NestedField) -> ast.Field:
    """A `key: value;` without a unit."""
    if isinstance(field, ast.NestedField) or field.unit:
        raise SourceError("expected a plain value here", field.at, "Write `name: value;`, without a unit or braces.")
    return field


def defined_twice(what: str, at: int, first: int) -> SourceError:
    return SourceError(f"{what} is defined twice", at, "Rename or remove one of the two.").also(first, "first here")
