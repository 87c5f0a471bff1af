"""The tokens of the editor mode. Between them they hold every character of a text."""

import re
from collections.abc import Iterator

from nfogen.diagnostics.source import LINE_MARKER
from nfogen.syntax.lexer import PRECEDENCE, PUNCTUATION, RAW_START, RAW_TEXT, TOKEN_TYPES

# The kinds of token that the grammar does not see. A `SKIPPED` one did not parse.
SPACE, COMMENT, DIRECTIVE, SKIPPED = "SPACE", "COMMENT", "DIRECTIVE", "SKIPPED"
TRIVIA = frozenset((SPACE, COMMENT, DIRECTIVE, SKIPPED))
# The kinds that are an `ATOM` to the grammar.
NAME, NUMBER, TEXT = "NAME", "NUMBER", "TEXT"
# What no rule takes: a stray character, or a string, comment or `raw` block that never ends.
BAD = "BAD"
END = "_END"

_TYPES = {**dict.fromkeys(PRECEDENCE, "OPERATOR"), **PUNCTUATION, **TOKEN_TYPES}
_SYMBOLS = "|".join(re.escape(text) for text in sorted(_TYPES, key=len, reverse=True) if not text[0].isalpha())
_CONTINUED = r"\\[ \t]*(?:\r\n?|\n)"
WHOLE_DIRECTIVE = re.compile(
    rf"""\#(?> {_CONTINUED} | /\*.*?(?:\*/|\Z) | //(?>{_CONTINUED}|[^\r\n])*+
             | "(?>{_CONTINUED}|\\[^\r\n]|[^"\r\n])*+"? | [^\r\n] )*+""",
    re.VERBOSE | re.DOTALL,
)
_LINE_MARKER = re.compile(LINE_MARKER)


def _pattern(in_string: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<SPACE> \s+ | \A\ufeff )
           | (?P<COMMENT> //[^\r\n]* | /\*.*?\*/ )
           | (?P<RAW> {RAW_START}{RAW_TEXT}\}} )
           | (?P<TEXT> "(?>{in_string}|\\.)*+" )
           | (?P<UNCLOSED> {RAW_START}.* | /\*.* | "[^\r\n]* )
           | (?P<NAME> (?:km/h|m/s)\b | snow%(?=\s*;) | [A-Za-z_]\w* | {_SYMBOLS} )
           | (?P<NUMBER> 0[xX][0-9a-fA-F]+ | \d+(?:\.\d+)? )
           | (?P<BAD> . )""",
        re.VERBOSE | re.DOTALL | re.ASCII,
    )


_TOKEN = _pattern(r'[^"\\]++')
_TOKEN_WITHIN_LINE = _pattern(r'[^"\\\r\n]++')


class Token:
    """A piece of the text, as it is written.

    `kind` is one of this module's constants or a terminal of the grammar, and `type` is what lark reads. In a tree,
    `before` holds the spaces, comments, directives and skipped tokens that follow the previous token.
    """

    __slots__ = ("before", "kind", "start", "text", "type")

    def __init__(self, kind: str, text: str, start: int) -> None:
        self.kind = kind
        self.type = "ATOM" if kind in (NAME, NUMBER, TEXT) else kind
        self.text = text
        self.start = start
        self.before: tuple[Token, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_missing(self) -> bool:
        """Whether the parser supplied this token, to get past a mistake. It has no text."""
        return not self.text and self.kind != END

    def __repr__(self) -> str:
        return f"Token({self.kind}, {self.text!r}, {self.start})"


def tokenize(text: str, start: int = 0, *, strings_span_lines: bool = True) -> Iterator[Token]:
    """The tokens from an offset on, which must be the start of a line or of a token. Line ends may be of any kind."""
    next_token = (_TOKEN if strings_span_lines else _TOKEN_WITHIN_LINE).match
    starts_line = True
    while match := next_token(text, start):
        kind, written = match.lastgroup or BAD, match[0]
        if kind == NAME:
            kind = _TYPES.get(written, NAME)
        elif kind == "UNCLOSED":
            kind = BAD
        elif written == "#":
            directive = (WHOLE_DIRECTIVE if starts_line else _LINE_MARKER).match(text, start)
            kind, written = (DIRECTIVE, directive[0]) if directive else (BAD, written)
        if kind == SPACE:
            starts_line = starts_line or "\n" in written or "\r" in written
        elif kind != COMMENT:
            starts_line = False
        yield Token(kind, written, start)
        start += len(written)
