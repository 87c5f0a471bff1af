"""NML's tokens, from one regular expression."""

import re
from collections.abc import Iterable, Iterator

from nfogen.diagnostics import SourceError
from nfogen.diagnostics.source import LINE_MARKER
from nfogen.spec.units import UNITS
from nfogen.spec.variables import TABLES
from nfogen.syntax.ast import LargeNumber, Name, Number, Text

PRECEDENCE = {
    operator: level
    for level, operators in enumerate(("||", "&&", "|", "^", "&", "== != <= >= < >", "<< >> >>>", "+ -", "* / %"), 1)
    for operator in operators.split()
}

_OWN_KEYWORDS = """
    basecost const else graphics grf if item livery_override param property random_switch recolour_sprite return
    spritegroup spritelayout switch template var while snowline town_names tilelayout produce
"""
TOKEN_TYPES = {
    **{word: word.upper() for word in _OWN_KEYWORDS.split()},
    **dict.fromkeys(("deactivate", "disable_item", "engine_override", "error", "exit", "sort"), "COMMAND"),
    **dict.fromkeys(
        ("alternative_sprites", "base_graphics", "font_glyph", "replace", "replacenew", "spriteset"), "SPRITE_BLOCK"
    ),
    **dict.fromkeys((table.row.name for table in TABLES.values()), "TABLE"),
    **dict.fromkeys(UNITS, "UNIT"),
    "[": "OPEN_BRACKET",
    "-": "MINUS",
    "!": "PREFIX",
    "~": "PREFIX",
}
KEYWORDS = frozenset(word for word in TOKEN_TYPES if word.isidentifier())
PUNCTUATION = {
    "(": "LPAR",
    ")": "RPAR",
    "{": "LBRACE",
    "}": "RBRACE",
    "]": "RSQB",
    ",": "COMMA",
    ":": "COLON",
    ";": "SEMICOLON",
    "=": "EQUAL",
    "?": "QMARK",
    "..": "RANGE",
}

_BLANK = r"(?:\s+|//[^\n]*|/\*.*?\*/|" + LINE_MARKER.replace("(\\d", "(?:\\d").replace('"(', '"(?:') + ")*+"
# A setting or a sprite group may be named `raw`, but a name follows its brace. A raw block holds NFO.
RAW_START = rf"raw{_BLANK}\{{(?!{_BLANK}[A-Za-z_]\w*{_BLANK}[:{{])"
RAW_TEXT = r"""(?:[^"}/\#;]++|"(?:[^"\\\n]|\\[^\n])*+"|(?://|[\#;])[^\n]*|["/])*+"""
_LONE_MARKS = ",;:(){}]?+*%^"  # No longer token starts with one of these.
_TOKEN = re.compile(
    _BLANK
    + r"""(?:
      (["""
    + re.escape(_LONE_MARKS)
    + r"""] | \.\. | >>>? | << | [=!<>]= | [=<>] | &&? | \|\|? | /(?!\*))
    | ("""
    + RAW_START
    + RAW_TEXT
    + r""")(?:\}|\Z)
    | ((?:km/h|m/s)\b | snow%(?=\s*;) | [A-Za-z_]\w* | [-\[!~])
    | (0[xX][0-9a-fA-F]+ | \d+(?:\.\d+)?)
    | ("(?:[^"\\]|\\.)*+")
    | (.|\Z)
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_SYMBOL, _RAW, _WORD, _NUMBER, _TEXT = 1, 2, 3, 4, 5
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_MAX_DIGITS = 100


class FixedToken:
    """Any token that is not a name, a number or a string."""

    __slots__ = ("at", "text", "type")

    def __init__(self, type: str, text: str, at: int = 0) -> None:
        self.type = type
        self.text = text
        self.at = at


Token = Name | Number | Text | FixedToken

# Nothing points at these, so one object serves for each.
_SHARED = {text: FixedToken("OPERATOR", text) for text in PRECEDENCE} | {
    t: FixedToken(name, t) for t, name in PUNCTUATION.items()
}


class Tokens:
    """The tokens from an offset on. `at` is where the latest one starts."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._text = text
        self.start = start
        self._match: re.Match[str] | None = None

    @property
    def at(self) -> int:
        return self._match.start(self._match.lastindex or 0) if self._match else self.start

    @property
    def latest(self) -> str:
        return self._match[self._match.lastindex or 0] if self._match else ""

    @property
    def previous_end(self) -> int:
        return self._match.start() if self._match else self.start

    @property
    def end(self) -> int:
        return self._match.end() if self._match else self.start

    def __iter__(self) -> Iterator[Token]:
        for match in _TOKEN.finditer(self._text, self.start):
            self._match = match
            kind = match.lastindex or 0
            text = match[kind]
            if kind == _SYMBOL:
                yield _SHARED[text]
            elif kind == _WORD:
                yield (
                    FixedToken(TOKEN_TYPES[text], text, match.start(kind))
                    if text in TOKEN_TYPES
                    else Name(text, match.start(kind))
                )
            elif kind == _NUMBER:
                yield Number(int(text), match.start(kind)) if len(text) < 10 and text.isdigit() else self._number(text)
            elif kind == _TEXT:
                if stray := _STRAY_BYTE.search(text):
                    raise bad_character(stray[0], self.at + stray.start())
                yield Text(text[1:-1], match.start(kind))
            elif kind == _RAW:
                if match.end(kind) == match.end():
                    hint = "Add the closing `}`. In NFO, `;` and `#` start a comment."
                    raise SourceError("this `raw` block never ends", self.at, hint)
                yield FixedToken("RAW", text, match.start(kind))
            elif text:
                raise bad_character(text, self.at)
            else:
                return

    def _number(self, text: str) -> Number:
        if len(text) > _MAX_DIGITS:
            raise SourceError("the number is too long", self.at, "NML's numbers have 32 bits.")
        if "." in text:
            return Number(float(text), self.at)
        written = int(text, 10 if text.isdigit() else 16)
        return Number(written, self.at) if written < 1 << 31 else LargeNumber(to_int32(written), written, self.at)


def all_tokens(text: str) -> Iterable[Token]:
    """The tokens of a whole text: from the C extension if it was built, else from `Tokens`."""
    try:
        from nfogen.syntax._lexer import scan
    except ImportError:
        return Tokens(text)

    def other(at: int) -> tuple[Token | None, int]:
        tokens = Tokens(text, at)
        return next(iter(tokens), None), tokens.end

    marks = [_SHARED[each] if each in _LONE_MARKS else None for each in map(chr, range(0x80))]
    classes = (Name, "name"), (Number, "value"), (Text, "text"), (FixedToken, "text")
    return scan(text, marks, _SHARED, TOKEN_TYPES, other, *classes, "at", "type")


def raw_text(token: str) -> tuple[str, int]:
    """The NFO of a raw block's token, and where in the token it starts."""
    start = re.match(rf"raw{_BLANK}\{{", token, re.VERBOSE | re.DOTALL | re.ASCII)
    assert start is not None
    return token[start.end() :], start.end()


def to_int32(value: int) -> int:
    return (value + 0x80000000 & 0xFFFFFFFF) - 0x80000000


def next_statement(text: str, start: int, past: int) -> int:
    """Where the first top-level statement after offset `past` begins, given that one begins at `start`."""
    depth, ended = 0, False
    for match in _TOKEN.finditer(text, start):
        token = match[match.lastindex or 0]
        if ended and token not in ("else", ";", "}"):
            return match.start()
        if token == "/" and match.lastindex != _SYMBOL:  # A comment that never ends.
            break
        depth += (token == "{") - (token == "}")
        ended = (token in ("}", ";") or match.lastindex == _RAW) and depth <= 0 and match.end() > past
    return len(text)


def unclosed_braces(text: str, start: int, at: int) -> list[int]:
    """The `{` from `start` on that are open at offset `at`, outermost first. None of them, if all get closed later."""
    opened: list[int] = []
    depth = 0
    for match in _TOKEN.finditer(text, start):
        symbol = match[_SYMBOL]
        if symbol not in ("{", "}"):
            continue
        depth = depth + 1 if symbol == "{" else max(depth - 1, 0)
        if match.start(_SYMBOL) >= at:
            if not depth:
                return []
        elif symbol == "{":
            opened.append(match.start(_SYMBOL))
        else:
            del opened[-1:]
    return opened


def bad_character(character: str, at: int) -> SourceError:
    if _STRAY_BYTE.match(character):
        return SourceError(f"byte 0x{ord(character) & 0xFF:02X} is not UTF-8", at, "Save the file as UTF-8.")
    if character == '"':
        return SourceError("this string never ends", at, 'Add the closing `"`.')
    if character == "/":
        return SourceError("this comment never ends", at, "Add the closing `*/`.")
    if character == "\0":
        return SourceError("the file holds zero bytes", at, "Save it as UTF-8, or as UTF-16 with a byte order mark.")
    hint = 'Strings are written in plain `"` quotes.' if character in "'\u201c\u201d" else "Remove it."
    if character == ".":
        hint = 'A fraction is written as `0.5`, a range as `1..5`, and a file as `"name.png"`.'
    return SourceError(f"unexpected character `{character}` (U+{ord(character):04X})", at, hint)
