"""Cutting a record into commented lines, and the words that several kinds of record share."""

from functools import lru_cache

from nfogen.grf.text import decode_text
from nfogen.nfo.index import GrfIndex
from nfogen.spec.describe import language_text, quoted
from nfogen.spec.features import FEATURE_NAMES
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.rows import Wire
from nfogen.spec.variables import TABLES
from nfogen.syntax.nfo import format_bytes, format_text

_BYTES_PER_LINE = 32
_MAX_EXCERPT = 200


class RecordLines:
    """Hands out a record's bytes from the start, so that the lines always add up to the record."""

    def __init__(self, index: int, grf: GrfIndex) -> None:
        self.index = index
        self.grf = grf
        self.data = grf.records[index] or b""
        self.at = 0
        self.found: list[tuple[str, str]] = []

    def take(self, size: int, comment: str = "") -> None:
        end = min(self.at + size, len(self.data))
        for start in range(self.at, end, _BYTES_PER_LINE):
            self.found.append((format_bytes(self.data[start : min(start + _BYTES_PER_LINE, end)]), comment))
            comment = ""
        self.at = end

    def take_text(self, numbers: int, size: int, comment: str = "", name: int = 0) -> None:
        """Takes one line: `name` bytes as a string, `numbers` bytes in hex, then `size` as a string."""
        parts = []
        for length, spell in ((name, format_text), (numbers, format_bytes), (size, format_text)):
            if part := self.data[self.at : self.at + length]:
                parts.append(spell(part))
                self.at += len(part)
        if parts:
            self.found.append((" ".join(parts), comment))

    def take_rest(self, comment: str = "") -> None:
        self.take(len(self.data), comment)

    def after_extended(self, size: int) -> int:
        """`size`, and the extended byte that follows that many bytes."""
        return size + (3 if self.data[self.at + size] == 0xFF else 1)


def feature_name(number: int) -> str:
    return FEATURE_NAMES[number] if number < len(FEATURE_NAMES) else f"unknown feature 0x{number:02X}"


def item_name(feature: int, item: int, grf: GrfIndex) -> str:
    rows = grf.feature(feature)
    noun, properties = (rows.noun, rows.properties) if rows else ("item", ())
    label = next((grf.value(feature, item, row.number) for row in properties if row.name == "label"), None)
    name = grf.text(feature, item)
    known_as = quoted(label[:_MAX_EXCERPT]) if isinstance(label, bytes) else excerpt(name) if name else ""
    return f"{noun} {item} {known_as}".rstrip()


def language_name(language: int) -> str:
    return "the default language" if language == DEFAULT_LANGUAGE else f"language 0x{language:02X}"


def quoted_text(text: bytes) -> str:
    """A string as a language file has it, safe for one line of a comment."""
    words = language_text(decode_text(text))
    if not words.isprintable():
        words = "".join(each if each.isprintable() else f"\\U{ord(each):04X}" for each in words)
    return f'"{words}"'


def quoted_if_coded(text: bytes) -> str:
    """A string for a comment, or nothing if the line itself shows it well."""
    return "" if text.isascii() and text.decode().isprintable() else quoted_text(text)


@lru_cache(maxsize=1024)
def excerpt(text: bytes) -> str:
    """The start of a string that stands elsewhere, and may be named many times."""
    return quoted_text(text[:_MAX_EXCERPT]) + ("..." if len(text) > _MAX_EXCERPT else "")


def table_entry(kind: str, index: int, grf: GrfIndex) -> str:
    table = TABLES[kind].row
    label = grf.table_entry(table.number, index)
    if not isinstance(label, bytes):
        return str(index)
    return excerpt(label) if table.wire is Wire.TEXT else quoted(label)
