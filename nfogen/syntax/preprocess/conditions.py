"""The expression of an `#if`, in C's 64-bit arithmetic. Operators wait on a stack, so nesting has no limit."""

import operator
import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from nfogen.diagnostics import SourceError
from nfogen.syntax.preprocess.tokens import Token, position, without_blanks

_BITS = 64
_HINT = "A condition is made of whole numbers, macros, `defined(NAME)` and the operators of C."
_LEVELS = ("( ?", ",", ":", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %", "u+ u- u~ u!")
_PRECEDENCE = {symbol: level for level, symbols in enumerate(_LEVELS) for symbol in symbols.split()}
_INTEGER = r"(?ai)(?:0x([0-9a-f]+)|0b([01]+)|(0[0-7]*)|([1-9][0-9]{0,19}))(u?l{0,2}|l{1,2}u)"
_ESCAPES = {"a": 7, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13}


def _divide(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": lambda left, right: left - _divide(left, right) * right,
}


class _Value(NamedTuple):
    number: int
    unsigned: bool = False
    # The position of a division by zero, which is an error only if the result depends on it.
    fault: int | None = None


def holds(tokens: list[Token], macros: Container[str], at: int) -> bool:
    """Whether the condition of the directive at `at` is true. Its macros are already expanded."""
    values: list[_Value] = []
    waiting: list[Token] = []
    wants_value = True
    remaining = ((token[0], position(token)) for token in without_blanks(tokens))
    last = at
    for text, last in remaining:
        if not wants_value:
            _take_operator(text, last, values, waiting)
            wants_value = text != ")"
        elif text in ("(", "+", "-", "~", "!"):
            waiting.append((text if text == "(" else "u" + text, last))
        else:
            values.append(_defined(remaining, macros, last) if text == "defined" else _operand(text, last))
            wants_value = False
    if wants_value:
        raise SourceError("the condition ends where a value is expected", last, _HINT)
    _reduce(values, waiting, 1)
    if waiting:
        raise _unmatched(*waiting[-1])
    if values[0].fault is not None:
        raise SourceError("division by zero", values[0].fault, "A name that is not a macro counts as 0 here.")
    return values[0].number != 0


def _take_operator(text: str, at: int, values: list[_Value], waiting: list[Token]) -> None:
    if text in (")", ":"):
        _reduce(values, waiting, 1)
        if not waiting or waiting.pop()[0] != ("(" if text == ")" else "?"):
            raise _unmatched(text, at)
    elif text in _PRECEDENCE and text != "(":
        _reduce(values, waiting, _PRECEDENCE["||" if text == "?" else text])
    else:
        raise SourceError(f"expected an operator, but found `{text[:40]}`", at, _HINT)
    if text != ")":
        waiting.append((text, at))


def _unmatched(text: str, at: int) -> SourceError:
    partner = {"(": ")", ")": "(", "?": ":", ":": "?"}[text]
    return SourceError(f"this `{text}` has no matching `{partner}`", at, _HINT)


def _defined(remaining: Iterator[Token], macros: Container[str], at: int) -> _Value:
    words = (text for text, _ in remaining)
    name = next(words, "")
    if name == "(":
        name = next(words, "")
        name = name if next(words, "") == ")" else ""
    if not name.isidentifier():
        raise SourceError("`defined` needs one macro name", at, "Write `defined(NAME)`.")
    return _Value(name in macros)


def _operand(text: str, at: int) -> _Value:
    if text.isidentifier():
        return _Value(0)
    if text[0] == "'" and len(text) > 2:
        return _Value(_character(text[1:-1]))
    if not (match := re.fullmatch(_INTEGER, text)):
        raise SourceError(f"expected a whole number, but found `{text[:40]}`", at, _HINT)
    number = next(int(digits, base) for digits, base in zip(match.groups(), (16, 2, 8, 10), strict=False) if digits)
    if number >> _BITS:
        raise SourceError(f"this number does not fit in {_BITS} bits", at, _HINT)
    return _Value(number, "u" in match[5].lower() or number >> (_BITS - 1) != 0)


def _character(text: str) -> int:
    if match := re.fullmatch(r"\\(?:x([0-9a-fA-F]+)|([0-7]+))", text):
        byte = int(match[1], 16) if match[1] else int(match[2], 8)
        return (byte + 128) % 256 - 128
    return _ESCAPES.get(text[1:], ord(text[-1]))


def _reduce(values: list[_Value], waiting: list[Token], level: int) -> None:
    while waiting and _PRECEDENCE[waiting[-1][0]] >= level:
        symbol, at = waiting.pop()
        right = values.pop()
        if symbol[0] == "u":
            result = _unary(symbol[1], right)
        elif symbol == ":":
            left, condition = values.pop(), values.pop()
            chosen = left if condition.number else right
            result = _Value(chosen.number, left.unsigned or right.unsigned, condition.fault or chosen.fault)
        else:
            result = _binary(symbol, values.pop(), right, at)
        values.append(_Value(_wrap(result.number, result.unsigned), result.unsigned, result.fault))


def _wrap(number: int, unsigned: bool) -> int:
    lowest = 0 if unsigned else -(1 << _BITS - 1)
    return (number - lowest) % (1 << _BITS) + lowest


def _unary(symbol: str, value: _Value) -> _Value:
    number = {"+": value.number, "-": -value.number, "~": ~int(value.number), "!": not value.number}[symbol]
    return _Value(number, value.unsigned and symbol != "!", value.fault)


def _binary(symbol: str, left: _Value, right: _Value, at: int) -> _Value:
    fault = left.fault or right.fault
    if symbol in ("&&", "||"):
        decided = bool(left.number) == (symbol == "||")
        return _Value(bool(left.number), False, left.fault) if decided else _Value(bool(right.number), False, fault)
    if symbol == ",":
        return right._replace(fault=fault)
    if symbol in ("<<", ">>"):
        distance = min(abs(right.number), _BITS)
        leftwards = (symbol == "<<") == (right.number >= 0)
        return _Value(left.number << distance if leftwards else left.number >> distance, left.unsigned, fault)
    unsigned = left.unsigned or right.unsigned
    first, second = _wrap(left.number, unsigned), _wrap(right.number, unsigned)
    if symbol in _COMPARISONS:
        return _Value(_COMPARISONS[symbol](first, second), False, fault)
    if symbol in ("/", "%") and not second:
        return _Value(0, unsigned, fault or at)
    return _Value(_ARITHMETIC[symbol](first, second), unsigned, fault)
