"""Parses NML with lark. After a syntax error it carries on at the next top-level statement."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pkgutil import get_data
from typing import Any

from lark import Lark, Token, UnexpectedToken
from lark.lexer import Lexer

from nfogen.diagnostics import Problems, SourceError, did_you_mean
from nfogen.files.cache import user_cache_folder
from nfogen.syntax.ast import Statement
from nfogen.syntax.builder import Builder
from nfogen.syntax.lexer import KEYWORDS, PUNCTUATION, UNSUPPORTED, Tokens, next_statement

_CLOSERS = (";", ")", "]", ",", ":", "{", "}", "(", "=")
_FIRST_WORD = re.compile(r"(?m)^[ \t]*(\w+)")


class _Feed(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: Tokens) -> Iterator[Any]:  # type: ignore[override]
        return chain(tokens, [Token("_END", "")])


@cache
def _parser() -> Lark:
    """Lark pickles its tables, so they are kept in the user's own cache and never in a project."""
    folder = user_cache_folder()
    with suppress(OSError):
        os.makedirs(folder, exist_ok=True)
    text = (get_data("nfogen.grammar", "nml.lark") or b"").decode()
    return Lark(text, parser="lalr", lexer=_Feed, transformer=Builder(), cache=os.path.join(folder, "nml.tables"))


def parse(problems: Problems) -> list[Statement]:
    """The statements of `problems.source`; with any error, none."""
    text, start, failed = problems.source.text, 0, False
    while start < len(text):
        tokens = Tokens(text, start)
        try:
            statements: Any = _parser().parse(tokens)
            return [] if failed else statements
        except UnexpectedToken as error:
            problems.add(_syntax_error(text, tokens, error.expected))
        except SourceError as error:
            problems.add(error)
        start, failed = next_statement(text, start, tokens.at), True
    return []


def _syntax_error(text: str, tokens: Tokens, expected: set[str]) -> SourceError:
    found = tokens.latest
    if found in UNSUPPORTED:
        hint = "nfogen compiles road types, tram types, road vehicles and badges. Use nmlc for other features."
        return SourceError(f"`{found}` is not supported", tokens.at, hint)
    if not found:
        hint = "A `}`, `)` or `;` is missing at or above this line."
        return SourceError("the file ends in the middle of a statement", max(tokens.previous_end - 1, 0), hint)
    wanted = [f"`{mark}`" for mark in _CLOSERS if PUNCTUATION[mark] in expected]
    if "ATOM" in expected:
        wanted = ["a value" if "MINUS" in expected else "a name", *(w for w in wanted if w != "`(`")]
    hint = f"Expected {' or '.join(wanted[:3])}." if wanted else "Check the statement's form."
    line_start = text.rfind("\n", 0, tokens.at) + 1
    if "SEMICOLON" in expected and tokens.previous_end <= line_start:
        return SourceError(f"expected `;` before `{found[:40]}`", tokens.previous_end - 1, "Add it after this.")
    if found in KEYWORDS and "ATOM" in expected:
        hint += f" `{found}` is a reserved word."
    elif (word := _FIRST_WORD.match(text, line_start)) and word[1] not in KEYWORDS and found == "{":
        hint = did_you_mean(word[1], KEYWORDS, hint)
    return SourceError(f"unexpected `{found[:40]}`", tokens.at, hint)
