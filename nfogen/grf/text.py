"""GRF strings, between their bytes and the form in memory that `spec/text.py` describes."""

import re

from nfogen.spec.text import ARGUMENT_BYTES, BYTE_BASE, CODE_BASE, EXTENDED, EXTENDED_ARGUMENT_BYTES, raw

_UTF8_MARK = "Þ".encode()
# Outside UTF-8 these bytes are control codes, not Latin-1.
_CODE_BYTES = frozenset((*range(0x7B, 0xA1), 0xAA, 0xAC, 0xAD, 0xAF, *range(0xB4, 0xBA), 0xBC, 0xBD))
_NEEDS_UTF8 = re.compile("[^\0-z\xa9\udc00-\udcff\ue07b-\ue09a\ue0b4-\ue0b8]")
_TO_BYTE = {base + byte: byte for base in (CODE_BASE, BYTE_BASE) for byte in range(256)}
_LOW_BYTES = {BYTE_BASE + byte: byte for byte in range(0x80)}
_UTF8_CHARACTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}")
_PLAIN = re.compile(rb"[ -z]*")


def encode_text(text: str) -> bytes:
    if _NEEDS_UTF8.search(text):
        return _UTF8_MARK + text.translate(_LOW_BYTES).encode("utf-8", "surrogateescape")
    return text.encode() if text.isascii() else text.translate(_TO_BYTE).encode("latin-1")


def decode_text(data: bytes) -> str:
    """A GRF string in its form in memory. Two strings that the game reads alike decode alike."""
    if _PLAIN.fullmatch(data):
        return data.decode()
    utf8 = data.startswith(_UTF8_MARK)
    at = len(_UTF8_MARK) if utf8 else 0
    parts = []
    while at < len(data):
        character, size = _next_character(data, at, utf8)
        at += size
        if CODE_BASE <= character < CODE_BASE + 0x100 and character - CODE_BASE not in _CODE_BYTES:
            character -= CODE_BASE
        code = character - CODE_BASE if character >= 0x20 else character
        arguments = ARGUMENT_BYTES.get(code, 0)
        if code == EXTENDED and at < len(data):
            arguments = 1 + EXTENDED_ARGUMENT_BYTES.get(data[at], 0)
        parts.append(chr(character) + raw(*data[at : at + arguments]))
        at += arguments
    return "".join(parts)


def _next_character(data: bytes, at: int, utf8: bool) -> tuple[int, int]:
    if utf8 and data[at] < 0x80:
        return data[at], 1
    if utf8 and (match := _UTF8_CHARACTER.match(data, at)):
        return ord(match[0].decode(errors="replace")[0]), len(match[0])
    return data[at] + (CODE_BASE if data[at] in _CODE_BYTES else 0), 1
