"""Warns of constants that do not fit in NML's 32 bits. They keep their lowest 32, as with nmlc."""

from collections.abc import Callable

from nfogen.compiler.expressions.operators import ALL_BITS, FOLD
from nfogen.compiler.expressions.values import Value
from nfogen.syntax import ast
from nfogen.syntax.lexer import to_int32

GROWING_OPERATORS = frozenset(("+", "-", "*", "<<"))
_FITTING = range(-(1 << 31), 1 << 32)  # With a sign or without.
_HINT = "NML keeps only the lowest 32 bits. Use a smaller number."


class OverflowCheck:
    """Each method checks one way in which a constant comes about. `warn` takes a message, its place and a hint."""

    def __init__(self, warn: Callable[[str, int, str], None]) -> None:
        self._warn = warn

    def number(self, value: int, at: int) -> None:
        if value not in _FITTING:
            self._warn(f"{value} does not fit in 32 bits, and becomes {to_int32(value)}", at, _HINT)

    def negation(self, expr: ast.Unary) -> None:
        if isinstance(expr.operand, ast.LargeNumber) and expr.operand.written in _FITTING:
            self.number(-expr.operand.written, expr.at)

    def operation(self, expr: ast.Binary, left: Value, right: Value) -> None:
        assert isinstance(left, int) and isinstance(right, int)
        if expr.operator != "<<":  # A shifted mask, such as `0xFFFFFFFF << 8`, is meant to lose bits.
            left = left & ALL_BITS if isinstance(expr.left, ast.LargeNumber) else left
            right = right & ALL_BITS if isinstance(expr.right, ast.LargeNumber) else right
        if FOLD[expr.operator](left, right) not in _FITTING:
            self._warn("the result of this calculation does not fit in 32 bits", expr.at, _HINT)
