"""Where a cursor stands in half-written NML. It reads only braces and the current line, so it takes milliseconds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nfogen.server.model.index import OpenBracket
from nfogen.syntax.concrete_tokens import NAME, NUMBER, TEXT, TRIVIA, WHOLE_DIRECTIVE, Token, tokenize

_LOOK_BACK = 20_000  # How much of one statement or line is read.
_MAX_PREFIX = 300
_MAX_DEPTH = 20  # How many of the open blocks are told.
_STRING = r'"(?:[^"\\\n]|\\[^\n]?)*+'
_STRUCTURE = re.compile(
    rf'[^{{}}/"\#]*+([{{}}] | //[^\n]* | /\*.*?(?:\*/|\Z) | {_STRING}"? | {WHOLE_DIRECTIVE.pattern} | /|\Z)',
    re.VERBOSE | re.DOTALL,
)
_DIRECTIVE_HEAD = re.compile(r"#[ \t]*(\w*)(?:(?<=define)[ \t]+(\w+(?:\([^)]*\))?(?=[\s\\])))?")
_ENDS_VALUE = (NAME, NUMBER, TEXT, "UNIT", "RPAR", "RSQB")
_IN_VALUES = (NAME, NUMBER, TEXT, "UNIT", "RETURN", "PARAM", "VAR")


class Place(NamedTuple):
    """`prefix` is the part of a word, or of a string, that stands before the cursor."""

    blocks: tuple[OpenBracket, ...] = ()  # Outermost first.
    brackets: tuple[OpenBracket, ...] = ()  # Those that are open in the line. The last argument is the current one.
    words: tuple[str, ...] = ()  # The tokens of the line or statement, before the prefix.
    key: str | None = None  # After the `:` of a line: what it starts with.
    prefix: str = ""
    in_string: bool = False
    in_comment: bool = False
    directive: str | None = None  # Empty while its name is being written.
    macro_arguments: tuple[str, ...] = ()

    @property
    def block(self) -> str:
        """The keyword of the innermost block."""
        return self.blocks[-1].name if self.blocks else ""


def place_at(text: str, offset: int) -> Place:
    blocks, start, last = next(_scan(text, [offset]))
    if last.startswith("#"):
        return _in_directive(last)
    if last.startswith("//") or (last.startswith("/*") and not last[2:].endswith("*/")):
        return Place(in_comment=True)
    in_string = re.fullmatch(_STRING, last) is not None
    word = re.search(r"\w*\Z", text[max(start, offset - _MAX_PREFIX) : offset])
    prefix = last[1:] if in_string else word[0] if word else ""
    line = _Line(text, start, offset - len(prefix) - in_string)
    prefix = prefix[-_MAX_PREFIX:]
    return Place(blocks, line.brackets(), tuple(each.text for each in line.tokens), line.key, prefix, in_string)


def blocks_at(text: str, offsets: Sequence[int]) -> list[tuple[OpenBracket, ...]]:
    """The blocks that are open at each of some ascending offsets."""
    return [blocks for blocks, _, _ in _scan(text, offsets)]


def _scan(text: str, offsets: Sequence[int]) -> Iterator[tuple[tuple[OpenBracket, ...], int, str]]:
    """For each offset: the open blocks, the end of the latest brace, and the comment, string or directive up to it."""
    heads: list[tuple[int, int]] = []
    start = done = 0
    for offset in offsets:
        last = ""
        for match in _STRUCTURE.finditer(text, done, offset):
            piece = match[1]
            if piece == "{":
                heads.append((start, match.start(1)))
                start = match.end()
            elif piece == "}":
                del heads[-1:]
                start = match.end()
            elif piece and match.end() == offset:
                last = piece
        done = offset
        yield tuple(_Line(text, *head, is_head=True).as_head() for head in heads[-_MAX_DEPTH:]), start, last


def _in_directive(written: str) -> Place:
    head = _DIRECTIVE_HEAD.match(written)
    assert head is not None
    if head.end() == len(written):
        return Place(prefix=head[1], directive="")
    rest = re.sub(r"\\[ \t]*\n|#", " ", written[head.end() :])
    arguments = tuple(re.findall(r"\w+", head[2] or "")[1:])
    is_named = head[1] != "define" or head[2]
    return place_at(rest, len(rest))._replace(
        directive=head[1] if is_named else "define NAME", macro_arguments=arguments
    )


class _Line:
    """The statement, or the line of a block, that is unfinished at an offset. A head's `{` may be on the next line."""

    def __init__(self, text: str, start: int, end: int, is_head: bool = False) -> None:
        self.tokens: list[Token] = []
        self.key: str | None = None
        self._open: list[tuple[str, list[str]]] = []
        self._first_arguments: list[str] | None = None
        self._questions = 0  # The `?` that wait for their `:`.
        if end - start > _LOOK_BACK:
            start = text.find("\n", end - _LOOK_BACK, end) + 1 or end - _LOOK_BACK
        starts_line = False
        for token in tokenize(text[start:end], strings_span_lines=False):
            if token.kind in TRIVIA:
                starts_line = starts_line or "\n" in token.text
                continue
            is_keyword = token.text.isidentifier() and token.kind not in _IN_VALUES
            if (starts_line and token.type in ("ATOM", "OPEN_BRACKET") and self._is_complete()) or is_keyword:
                self._restart()
            self._add(token)
            starts_line = False
        if starts_line and not is_head and self._is_complete():
            self._restart()

    def brackets(self) -> tuple[OpenBracket, ...]:
        return tuple(OpenBracket(name, tuple(arguments)) for name, arguments in self._open)

    def as_head(self) -> OpenBracket:
        """The block that a `{` after this line opens."""
        texts = [each.text for each in self.tokens]
        name = "param" if "param" in texts[:2] else texts[0] if texts else ""
        return OpenBracket(name, tuple(self._first_arguments or ()))

    def _is_complete(self) -> bool:
        """Whether a value on a new line starts something else, as it does after a macro's call or a forgotten `;`."""
        return bool(self.tokens) and not self._open and self.tokens[-1].kind in _ENDS_VALUE

    def _restart(self) -> None:
        self.tokens, self.key, self._open, self._first_arguments, self._questions = [], None, [], None, 0

    def _add(self, token: Token) -> None:
        if token.kind == "SEMICOLON" and not (self._open and self._open[0][0] == "produce"):
            self._restart()
            return
        if token.kind in ("LPAR", "OPEN_BRACKET"):
            previous = self.tokens[-1].text if self.tokens else ""
            self._open.append((previous if token.kind == "LPAR" and previous.isidentifier() else token.text, [""]))
            self._first_arguments = self._first_arguments or self._open[-1][1]
        elif token.kind in ("RPAR", "RSQB"):
            del self._open[-1:]
        elif self._open and token.kind == "COMMA":
            self._open[-1][1].append("")
        elif self._open:
            self._open[-1][1][-1] += token.text
        elif token.kind == "COMMA":  # Between the entries of a table.
            self._restart()
            return
        elif token.kind == "QMARK":
            self._questions += 1
        elif token.kind == "COLON" and self._questions:
            self._questions -= 1
        elif token.kind == "COLON" and self.key is None:
            self.key = self.tokens[0].text if self.tokens else ""
        self.tokens.append(token)
