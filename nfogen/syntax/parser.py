"""Parses NML with lark. After a syntax error it carries on at the next top-level statement."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from operator import itemgetter
from pkgutil import get_data
from typing import Any, cast

from lark import Lark, Token, UnexpectedToken
from lark.grammar import Rule
from lark.lexer import Lexer

from nfogen.diagnostics import Problems, SourceError, did_you_mean
from nfogen.files.cache import user_cache_folder
from nfogen.spec.units import UNITS
from nfogen.syntax.ast import Statement
from nfogen.syntax.builder import Builder
from nfogen.syntax.lexer import KEYWORDS, PUNCTUATION, Tokens, all_tokens, next_statement, unclosed_braces

_CLOSERS = (";", ")", "]", ",", ":", "{", "}", "=")
_BLOCK_HEAD = r"(?:^|[{};])\s*(\w+)[^{};]*$"
_LOOK_BACK = 400


class _Feed(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: Iterable[object]) -> Iterator[Any]:  # type: ignore[override]
        return chain(tokens, [Token("_END", "")])


@cache
def _parser() -> Lark:
    """The LALR parser. Lark pickles its tables, so they go into the user's own cache and never into a project."""
    folder = user_cache_folder()
    with suppress(OSError):
        os.makedirs(folder, exist_ok=True)
    text = (get_data("nfogen.grammar", "nml.lark") or b"").decode()
    parser = Lark(text, parser="lalr", lexer=_Feed, transformer=Builder(), cache=os.path.join(folder, "nml.tables"))
    _quicken(parser)
    return parser


class _QuickRule(Rule):
    """Lark hashes and compares a rule at each reduction. A parser has each rule once, so its identity will do."""

    __slots__ = ()
    __hash__, __eq__ = object.__hash__, object.__eq__


def _quicken(parser: Lark) -> None:
    """Take calls of Python out of lark's reductions. `pyproject.toml` bounds lark, since `_callbacks` is private."""
    callbacks = parser._callbacks
    for rule in parser.rules:
        callback = callbacks.pop(rule)
        rule.__class__ = _QuickRule
        only_passes_on = rule.options.expand1 and not rule.alias and len(rule.expansion) == 1
        callbacks[rule] = itemgetter(0) if only_passes_on else callback


def parse(problems: Problems) -> list[Statement]:
    """The statements of `problems.source`; with any error, none."""
    with suppress(UnexpectedToken, SourceError):
        return _statements(all_tokens(problems.source.text))
    _report_mistakes(problems)
    return []


def _statements(tokens: Any) -> list[Statement]:
    return cast(list[Statement], _parser().parse(tokens))


def _report_mistakes(problems: Problems) -> None:
    """Parse again, with tokens that know their places."""
    text, start = problems.source.text, 0
    while start < len(text):
        tokens = Tokens(text, start)
        try:
            _statements(tokens)
            return
        except UnexpectedToken as error:
            mistake = syntax_error(text, tokens.latest, tokens.at, tokens.previous_end, error.expected)
            problems.add(_with_open_block(mistake, text, tokens))
        except SourceError as error:
            problems.add(error)
        start = next_statement(text, start, tokens.at)


def _with_open_block(error: SourceError, text: str, tokens: Tokens) -> SourceError:
    """Point at a block whose `}` is missing. The error shows later, perhaps in another file."""
    braces = unclosed_braces(text, tokens.start, tokens.at)
    if not braces:
        return error
    # An unexpected token does not fit the block around it. At the end of the file, any block may be the one.
    brace = braces[-1] if tokens.latest else braces[0]
    return error if brace == error.at else error.also(brace, "this block is still open")


def syntax_error(text: str, found: str, at: int, previous_end: int, expected: set[str]) -> SourceError:
    """The message for a token that does not fit. At the end of the text, `found` is empty."""
    if not found:
        hint = "A `}`, `)` or `;` is missing at or above this line."
        return SourceError("the file ends in the middle of a statement", max(previous_end - 1, 0), hint).only_there()
    line_start = text.rfind("\n", 0, at) + 1
    if "SEMICOLON" in expected and previous_end <= line_start:
        return SourceError(f"expected `;` before `{found[:40]}`", previous_end - 1, "Add it after this.").only_there()
    before = text[max(line_start, at - _LOOK_BACK) : at].rstrip()
    hint = _usual_slip(before, found, expected) or _expectation(found, expected)
    return SourceError(f"unexpected `{found[:40]}`", at, hint)


def _usual_slip(before: str, found: str, expected: set[str]) -> str:
    """A hint for a common mistake, if this is one. `before` is the text of the line up to the token."""
    if found == "{" and (word := re.search(_BLOCK_HEAD, before)) and word[1] not in KEYWORDS:
        return did_you_mean(word[1], [*KEYWORDS, "else if"])
    if found == "}" and "_END" in expected:
        return "It closes nothing: remove it, or check the braces above it."
    if found == ";" and before.endswith("}"):
        return "Remove it."
    if found in ";," and "RECOLOUR_SPRITE" in expected:
        return "Sprites follow each other with nothing between them."
    if found == "=" and "RPAR" in expected:
        return "Compare with `==`."
    if found.isidentifier() and "UNIT" in expected and before[-1:].isdigit():
        return did_you_mean(found, UNITS, f"Expected `;`, or one of the units {', '.join(UNITS)}.")
    return ""


def _expectation(found: str, expected: set[str]) -> str:
    wanted = [f"`{mark}`" for mark in _CLOSERS if PUNCTUATION[mark] in expected]
    if "ATOM" in expected:
        kind = "a sprite" if "RECOLOUR_SPRITE" in expected else "a value" if "MINUS" in expected else "a name"
        wanted.insert(0, kind)
    if not wanted:
        return "Expected `(`." if "LPAR" in expected else "Check the statement's form."
    reserved = f" `{found}` is a reserved word." if found in KEYWORDS and "ATOM" in expected else ""
    return f"Expected {' or '.join(wanted[:3])}.{reserved}"
