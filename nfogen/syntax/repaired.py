"""The statements of a text with syntax errors, as the compiler's passes take them."""

from bisect import bisect_right
from itertools import pairwise

from nfogen.diagnostics import Problems, Severity, Source, SourceError
from nfogen.syntax import ast
from nfogen.syntax.concrete import Node, Token, parse_concrete
from nfogen.syntax.concrete_tokens import NAME
from nfogen.syntax.lexer import PUNCTUATION
from nfogen.syntax.parser import parse

_SPELLINGS = {kind: text for text, kind in PUNCTUATION.items()} | {NAME: "_"}


class Unreported(Problems):
    """Lets a pass go on after any number of mistakes, and keeps only their offsets."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.offsets: list[int] = []

    def add(self, error: SourceError, severity: Severity = Severity.ERROR) -> None:
        self.offsets.append(error.at)


class Repaired:
    """A text that parses: what was missing is written in, and what did not parse is blanked out.

    The offsets of `statements` count in `text`. For a text without a mistake, that is the text itself.
    """

    def __init__(self, text: str, statements: list[ast.Statement] | None = None) -> None:
        self.text = text
        self._added: list[int] = []  # The offset of each character that was written in.
        problems = Unreported(Source("", text))
        self.statements = parse(problems) if statements is None else statements
        self.is_whole = not problems.offsets
        if not self.is_whole:
            self._repair()

    def original(self, offset: int) -> int:
        """Where an offset lies in the text that was given."""
        return offset - bisect_right(self._added, offset - 1) if self._added else offset

    def is_added(self, offset: int) -> bool:
        return self.original(offset) == self.original(offset + 1)

    def _repair(self) -> None:
        pieces: list[str] = []
        starts, size = [], 0
        for statement in parse_concrete(self.text).root.children:
            starts.append(size)
            for token in statement.tokens() if isinstance(statement, Node) else (statement,):
                pieces.append(_spelled(token))
                if token.is_missing:
                    self._added += range(size, size + len(pieces[-1]))
                size += len(pieces[-1])
        self.text = "".join(pieces)
        problems = Unreported(Source("", self.text))
        self.statements = parse(problems)
        if problems.offsets:  # The grammar takes a few things that no node can hold, such as a number as a name.
            wrong = {bisect_right(starts, offset) - 1 for offset in problems.offsets}
            spans = enumerate(pairwise([*starts, size]))
            self.text = "".join(
                " " * (end - start) if n in wrong else self.text[start:end] for n, (start, end) in spans
            )
            self.statements = parse(Unreported(Source("", self.text)))


def _spelled(token: Token) -> str:
    if token.is_missing:
        return f" {_SPELLINGS[token.kind]} "
    return " " * (token.start - token.before[0].start) + token.text if token.before else token.text
