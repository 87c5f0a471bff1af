"""The bytes of a pseudo-sprite as text: hex, strings and escapes. NFO files and NML's `raw` blocks share it."""

import re
from collections.abc import Iterable, Mapping

from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.spec.dates import DAYS_TO_1920, MAX_YEAR, to_days

# As an `// Escapes:` line of a header lists them: counted from 0, with `=` before another name for the same byte.
ESCAPE_LINES = (
    "2+ 2- 2< 2> 2u< 2u> 2/ 2% 2u/ 2u% 2* 2& 2| 2^ 2sto = 2s 2rst = 2r 2psto 2ror = 2rot 2cmp 2ucmp 2<< 2u>> 2>>",
    "71 70 7= 7! 7< 7> 7G 7g 7gG 7GG 7gg 7c 7C",
    "D= = DR D+ = DF D- = DC Du* = DM D* = DnF Du<< = DnC D<< = DO D& D| Du/ D/ Du% D%",
)

_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<hex>(?:[0-9A-Fa-f]{2}[ \t]*+)++)
      | (?P<digit>[0-9A-Fa-f])
      | \\(?P<width>b\*|[bwd])(?:x(?:0[xX])?(?P<hex_number>[0-9A-Fa-f]++)|[ \t]*+(?P<number>(?:[-+\w]|/(?=\d))*+))
      | (?P<comment>(?://|[\#;])[^\n]*|\Z)
      | (?P<string>")
      | \\(?P<name>(?:[^\s\\"\#;/]|/(?!/))*+)
      | (?P<stray>.)
    )""",
    re.VERBOSE | re.ASCII,
)
_STRING = {True: re.compile(r'((?:[^"\\\n]++|\\.)*+)"'), False: re.compile(r'([^"\n]*+)"')}
_STRING_ESCAPE = re.compile(r'\\(?:(["\\n])|U([0-9A-Fa-f]{1,4})|([0-9A-Fa-f]{1,2})|)')
_DECIMAL = re.compile(r"[-+]?[0-9]{1,20}")
_DATE = re.compile(r"([0-9]{1,7})([-/])([0-9]{1,2})\2([0-9]{1,7})")
_SIZES = {"b": 1, "w": 2, "b*": 2, "d": 4}
_WORDS = re.compile("([^\0-\x1f\x7f-\xa0\udc80-\udcff\ue000-\uf8ff]+)")
_ASCII_WORDS = re.compile("([ -~]+)")
_UTF8_MARK = "Þ".encode()
_FIRST_YEAR = 1920


def named_escapes(lines: Iterable[str]) -> dict[str, int]:
    names = {}
    for line in lines:
        byte = 0
        for word in line.split():
            if word == "=":
                byte -= 1
            elif re.fullmatch("@[0-9A-Fa-f]{1,2}", word):
                byte = int(word[1:], 16)
            else:
                names[word], byte = byte & 0xFF, byte + 1
    return names


ESCAPES = named_escapes(ESCAPE_LINES)


def parse_data(
    text: str, start: int = 0, end: int | None = None, *, names: Mapping[str, int] = ESCAPES, escapes: bool = True
) -> bytes:
    """The bytes that `text[start:end]` spells. It may span lines and hold comments.

    Raises `SourceError` at an offset of `text`. Without `escapes`, as before NFO 7, a backslash in a string is itself.
    """
    at, end = start, len(text) if end is None else end
    data = bytearray()
    while at < end:
        token = _TOKEN.match(text, at, end)
        assert token is not None
        kind, at = token.lastgroup, token.end()
        if kind == "hex":
            data += bytes.fromhex(token[kind])
        elif kind in ("hex_number", "number"):
            data += _number(token)
        elif kind == "name":
            data.append(_named(token[kind], token.start(kind) - 1, names))
        elif kind == "string":
            string = _STRING[escapes].match(text, at, end)
            if string is None:
                raise SourceError("the string does not end on its line", at - 1, 'Add the closing `"`.')
            data += _unescaped(string[1], at) if escapes else _encoded(string[1])
            at = string.end()
        elif kind == "digit":
            data.append(int(token[kind], 16))
        elif kind == "stray":
            hint = 'Write bytes as `0A`, text as `"text"` and numbers as `\\b10`, `\\w10` or `\\d10`.'
            raise SourceError(f"`{token[kind]}` is not part of a byte, a string or an escape", at - 1, hint)
    return bytes(data)


def format_bytes(data: bytes) -> str:
    return data.hex(" ").upper()


def format_text(data: bytes) -> str:
    """Bytes in hex, with whatever is readable in quotes."""
    utf8 = data.startswith(_UTF8_MARK)
    text = data.decode("utf-8" if utf8 else "ascii", "surrogateescape")
    parts = []
    for index, part in enumerate((_WORDS if utf8 else _ASCII_WORDS).split(text)):
        if index % 2 and part.isprintable():
            parts.append('"' + part.replace("\\", "\\\\").replace('"', '\\"') + '"')
        elif part:
            parts.append(format_bytes(_encoded(part)))
    return " ".join(parts)


def _encoded(text: str) -> bytes:
    """A string's bytes as the file has them, whatever its encoding."""
    return text.encode("utf-8", "surrogateescape")


def _unescaped(text: str, at: int) -> bytes:
    data, done = bytearray(), 0
    for escape in _STRING_ESCAPE.finditer(text):
        data += _encoded(text[done : escape.start()])
        literal, character, byte = escape.groups()
        if literal:
            data += b"\r" if literal == "n" else literal.encode()
        elif character:
            data += chr(int(character, 16)).encode("utf-8", "surrogatepass")
        elif byte:
            data.append(int(byte, 16))
        else:
            hint = 'A string can hold `\\\\`, `\\"`, `\\n`, a byte such as `\\0D` and a character such as `\\U20AC`.'
            raise SourceError("this is not an escape", at + escape.start(), hint)
        done = escape.end()
    return bytes(data + _encoded(text[done:]))


def _named(name: str, at: int, names: Mapping[str, int]) -> int:
    if name not in names:
        known = [f"\\{each}" for each in names]
        raise SourceError(f"there is no escape `\\{name[:40]}`", at, lambda: did_you_mean(f"\\{name}", known))
    return names[name]


def _number(token: re.Match[str]) -> bytes:
    width, digits, written = token.group("width", "hex_number", "number")
    at, size = token.start("width") - 1, _SIZES[width]
    value = int(digits, 16) if digits else _value(written, width, at)
    if not -(1 << 8 * size - 1) <= value < 1 << 8 * size:
        raise SourceError(f"the value does not fit `\\{width}`", at, f"The largest is {(1 << 8 * size) - 1}.")
    value %= 1 << 8 * size
    if width == "b*":
        return bytes((value,)) if value < 0xFF else b"\xff" + value.to_bytes(size, "little")
    return value.to_bytes(size, "little")


def _value(written: str, width: str, at: int) -> int:
    if _DECIMAL.fullmatch(written):
        value = int(written)
        return value - _FIRST_YEAR if width == "b" and value >= _FIRST_YEAR else value
    date = _DATE.fullmatch(written)
    if date is None or width not in ("w", "d"):
        hint = "Write `\\w300`, `\\wx012C`, or a date as `\\w1950-01-31` or `\\d1950-01-31`."
        raise SourceError(f"`\\{width}` needs a number", at, hint)
    year, month, day = map(int, date.group(1, 3, 4))
    if day > 31 or not day:
        year, day = day, year
    if width == "w" and year < 100:
        year += 1900 if year > 31 else 2000
    try:
        days = to_days(min(year, MAX_YEAR), month, day)
    except ValueError as error:
        raise SourceError(f"there is no date {written}", at, "Write year, month and day.") from error
    if width == "w" and days < DAYS_TO_1920:
        raise SourceError("a `\\w` date cannot be before 1920", at)
    return days - DAYS_TO_1920 if width == "w" else days
