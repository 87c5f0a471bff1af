"""Where a piece of NML ends. Nodes keep only their start, so the end is read from the text when a message needs it."""

import re
from collections.abc import Iterator
from itertools import islice

from nfogen.diagnostics import Source, SourceError
from nfogen.spec.units import UNITS
from nfogen.syntax import ast
from nfogen.syntax.lexer import KEYWORDS, PRECEDENCE

MAX_TOKENS = 2000  # An underline stops here, so that many messages about one huge value stay quick.
_WORD = r"""(?s)(?:\s|//[^\n]*|/\*.*?\*/)*+
    (km/h\b | m/s\b | snow% | [\w\\]+(?:\.\d+)? | "(?:[^"\\\n]|\\.)*+"
    | \.\. | \#\# | >>>? | << | [=!<>]= | && | \|\| | .)"""
_LOOK_BACK = 200
_JOINERS = frozenset((*PRECEDENCE, "?", "##"))
_SEPARATORS = frozenset((":", "=", ".."))
_PREFIXES = frozenset(("-", "!", "~", *KEYWORDS))


class NmlSource(Source):
    """NML that needs no preprocessing."""

    def __init__(self, name: str, text: str, *, line_markers: bool = True) -> None:
        super().__init__(name, text, line_markers=line_markers)

    def _extent(self, offset: int, last: int | None) -> tuple[int, int]:
        return extent(self.text, offset, last)


def words(text: str, start: int, end: int | None = None) -> Iterator[re.Match[str]]:
    """The tokens from an offset on, each as group 1. Unlike the lexer, this takes any text."""
    pattern, end = re.compile(_WORD, re.VERBOSE), len(text) if end is None else end
    while match := pattern.match(text, start, end):
        yield match
        start = match.end()


def extent(text: str, start: int, last: int | None = None, limit: int | None = None) -> tuple[int, int]:
    """The start and end of the value, the line of a block, or the head of a statement that starts at an offset.

    With `last`, it ends with the operand there. A node such as `(a + b) / c` starts at `a`, and then gets its `(` back.
    """
    in_ternary = text[max(start - _LOOK_BACK, 0) : start].rstrip().endswith("?")
    end, depth, wants_operand, previous = start + 1, 0, True, ""
    for match in islice(words(text, start, limit), MAX_TOKENS):
        word = match[1]
        is_past_last = last is not None and match.start(1) > last
        if word in ("{", "}") or (word == ";" and not depth):
            break
        if depth:
            depth += (word in ("(", "[")) - (word in (")", "]"))
        elif (word == "(" and (wants_operand or previous.isidentifier())) or (word == "[" and wants_operand):
            depth, wants_operand = 1, False
        elif word == ")" and last is not None and not is_past_last and previous:
            start = _before_bracket(text, start)
        elif wants_operand and (word in _PREFIXES or word[0] in '_"\\' or word[0].isalnum()):
            wants_operand = word in _PREFIXES and word not in UNITS
        elif is_past_last or not previous:
            break
        elif word in _JOINERS or (word in _SEPARATORS and not in_ternary):
            wants_operand = True
        elif word not in UNITS:
            break
        previous = word
        if word not in _SEPARATORS:
            end = match.end()
    return start, end


def _before_bracket(text: str, start: int) -> int:
    first = max(start - _LOOK_BACK, 0)
    before = text[first:start].rstrip()
    return first + len(before) - 1 if before.endswith("(") else start


def last_operand(expr: ast.Expr) -> int:
    """Where the operand starts with which an expression ends."""
    while isinstance(expr, ast.Binary | ast.Unary | ast.Ternary):
        expr = (
            expr.right if isinstance(expr, ast.Binary) else expr.no if isinstance(expr, ast.Ternary) else expr.operand
        )
    return expr.at


def blame(error: SourceError, expr: ast.Expr) -> None:
    """Say that an error is about this expression, and not about a longer one that starts at the same place."""
    if error.last is None and error.at == expr.at:
        error.last = last_operand(expr)
