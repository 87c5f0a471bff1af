"""Moves through one file, from one directive or macro name to the next."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from nfogen.diagnostics import SourceError
from nfogen.syntax.preprocess.limits import STEPS_TO_READ_TOKEN, Budget
from nfogen.syntax.preprocess.places import Inclusion
from nfogen.syntax.preprocess.tokens import (
    BLANK,
    BLOCK_COMMENT,
    LINE_COMMENT,
    NAME,
    NUMBER,
    STRING,
    STRING_START,
    SYMBOL,
    Token,
    repeated,
)

_INDENT = repeated(BLANK)
_SLASH = rf"{BLOCK_COMMENT}|{LINE_COMMENT}|/(?!\*)"
_NO_DIRECTIVE = rf"\n{_INDENT}(?!\#)"
# Without a name, this stops at a directive, at the end, or at a string or comment that is not closed.
_TO_NAME = re.compile(repeated(rf'[^\w"/\n]++|{NUMBER}|{_NO_DIRECTIVE}|{STRING}|{_SLASH}') + f"({NAME})?")
# In a directive or a skipped line, which may be prose, a quote ends with its line.
_IN_LINE = rf"""[^"/\n]++|{STRING_START}"?|{_SLASH}"""
_LINE = re.compile(repeated(_IN_LINE))
_LINES = re.compile(repeated(f"{_IN_LINE}|{_NO_DIRECTIVE}"))
_DIRECTIVE = re.compile(rf"\n{_INDENT}(\#){_INDENT}({NAME})?")
_CALL = re.compile(repeated(rf"\s++|{BLOCK_COMMENT}|{LINE_COMMENT}") + r"\(")
_ARGUMENT = re.compile(rf'({BLANK}|{_NO_DIRECTIVE}|{LINE_COMMENT})|{NAME}|{NUMBER}|{STRING}|(?!"|/\*)(?:{SYMBOL})|')


class Directive(NamedTuple):
    name: str
    at: int
    rest: str
    rest_at: int


class Scanner:
    """Finds the directives and macro calls of one file.

    `offset` counts in the file's text, and an `at` is a position in `Places`.
    """

    def __init__(self, inclusion: Inclusion, obey: Callable[[Directive], None]) -> None:
        self.inclusion = inclusion
        self.text = inclusion.file.text
        self.base = inclusion.base
        self.offset = 0
        self._obey = obey

    def next_macro(self, macros: Container[str]) -> Token | None:
        """Move past the next macro name. Without one, stop at the next directive or at the end."""
        for match in _TO_NAME.finditer(self.text, self.offset):
            name = match[1]
            if name is None or name in macros:
                self.offset = match.end()
                return (name, self.base + match.start(1)) if name else None
        return None

    def directive(self) -> Directive | None:
        """Read the directive at which the scanner stopped. There is none at the end of the file."""
        if match := _DIRECTIVE.match(self.text, self.offset):
            self._pass(_LINE, match.end())
            rest = self.text[match.end() : self.offset]
            return Directive(match[2] or "", self.base + match.start(1), rest, self.base + match.end())
        if self.offset < len(self.text):
            raise self._not_closed()
        return None

    def skip_to_directive(self) -> Directive | None:
        self._pass(_LINES, self.offset)
        return self.directive()

    def opens_call(self) -> bool:
        """Move past an opening parenthesis, if that comes next."""
        if match := _CALL.match(self.text, self.offset):
            self.offset = match.end()
        return match is not None

    def tokens(self, budget: Budget) -> Iterator[Token]:
        """Read on for a macro's arguments, obeying the directives among them."""
        while True:
            for match in _ARGUMENT.finditer(self.text, self.offset):
                if not (text := match[0]):
                    break
                budget.spend(STEPS_TO_READ_TOKEN)
                start, self.offset = match.span()
                yield " " if match.lastindex else text, self.base + start
            if not (directive := self.directive()):
                return
            if directive.name == "include":
                hint = "Close the call before this line, or put the whole call in the included file."
                raise SourceError("`#include` cannot stand among a macro's arguments", directive.at, hint)
            self._obey(directive)

    def _pass(self, pattern: re.Pattern[str], start: int) -> None:
        self.offset = next(pattern.finditer(self.text, start)).end()
        if self.text.startswith("/*", self.offset):
            raise self._not_closed()

    def _not_closed(self) -> SourceError:
        if self.text.startswith("/*", self.offset):
            return SourceError("this comment is never closed", self.base + self.offset, "End it with `*/`.")
        # A missing quote pairs all the later ones wrongly, so the first string to leave its line is the cause.
        pieces = re.finditer(rf'{BLOCK_COMMENT}|{LINE_COMMENT}|{STRING_START}(?:"|())', self.text[: self.offset])
        start = next((piece.start() for piece in pieces if piece.lastindex), self.offset)
        return SourceError("this string is never closed", self.base + start, 'End it with `"`.')
