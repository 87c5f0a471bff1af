"""Names for everything in the source. Text from the GRF gets into one only as lower-case letters and digits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import count

from nfogen.compiler.expressions.symbols import Symbols
from nfogen.grf.actions.extensions import Extensions
from nfogen.loader.header import Header, Setting
from nfogen.loader.strings import plain
from nfogen.spec.describe import quoted
from nfogen.spec.variables import TABLES
from nfogen.syntax.lexer import KEYWORDS

_MAX_WORDS, _MAX_LENGTH, _MAX_WORD_LENGTH = 5, 40, 24
FILLERS = ("in", "of", "the", "and", "or", "by", "for", "from", "to", "with", "since")  # Names are cut at them.
_LABEL_NAME = re.compile(rb"[A-Z][A-Z0-9_]{3}")
_MESSAGE_WORDS = ("FATAL", "ERROR", "SELF", "TILE", "CROP", "ANIM", "UCMP")


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode().lower()
    return [word[:_MAX_WORD_LENGTH] for word in re.findall("[a-z0-9]+", letters.replace("'", ""))]


def slug(text: str, words: int = _MAX_WORDS) -> str:
    """The first words of a text, as far as they fit whole."""
    whole = words_of(text)
    kept = whole[:words]
    while len(kept) > 1 and (len("_".join(kept)) > _MAX_LENGTH or (kept != whole and kept[-1] in FILLERS)):
        kept.pop()
    return "_".join(kept)


def comment(text: Mapping[int, str]) -> str:
    """The start of a string, as far as it is safe in a `//` comment."""
    return safe_in_comment(plain(text)[:60])


def safe_in_comment(text: str) -> str:
    return "".join(each for each in text if each.isprintable() and each != "\\").strip()


class Names:
    """Gives out unique names, and remembers those of settings, parameters and items."""

    def __init__(self) -> None:
        self._built_in = Symbols()
        self._taken = set(KEYWORDS)
        self._counts: Counter[str] = Counter()
        self.settings: dict[int, str] = {}  # By their number in the list.
        self.numbers: dict[int, Setting] = {}  # The settings that fill a parameter,
        self.switches: dict[tuple[int, int], Setting] = {}  # and those that are one bit of it.
        self.parameters: dict[int, str] = {}
        self.extensions = Extensions()  # Those whose tests are written by name.
        self.masks_platform = False  # Whether the compiler keeps their results out of `ttd_platform`.
        self.items: dict[tuple[int, int], str] = {}
        self.tables = {kind: [name.encode() for name in table.assumed] for kind, table in TABLES.items()}

    def unique(self, wanted: str) -> str:
        name = wanted
        while name in self._taken or self._built_in.find(name) is not None:
            self._counts[wanted] += 1
            name = f"{wanted}_{self._counts[wanted] + 1}"
        self._taken.add(name)
        return name

    def add_settings(self, header: Header) -> None:
        for number, setting in header.settings.items():
            self.settings[number] = self.unique(f"param_{slug(plain(setting.name), 4) or number}")
            if setting.is_switch:
                self.switches[setting.parameter, setting.first_bit] = setting
            else:
                self.numbers[setting.parameter] = setting

    def label(self, label: bytes) -> str:
        """A label as an entry of a table: bare if that can be nothing else."""
        name = label.decode("latin-1")
        is_free = name not in _MESSAGE_WORDS and sum(label in table for table in self.tables.values()) <= 1
        return name if _LABEL_NAME.fullmatch(label) and is_free else quoted(label)

    def name_fallbacks(self, kind: str, index: int) -> None:
        """Names an entry with fallbacks, unless its first label will do. nmlc takes no quotes there."""
        table = self.tables[kind]
        if self.label(table[index]).encode() != table[index] or table.count(table[index]) > 1:
            names = (b"T%03d" % number for number in count(index))
            table[index] = next(name for name in names if not any(name in each for each in self.tables.values()))

    def quoted_entry(self, kind: str, index: object) -> str | None:
        """The label at an index of a table, if it leads back to that index."""
        table = self.tables[kind]
        if not (isinstance(index, int) and 0 <= index < len(table) and table.count(table[index]) == 1):
            return None
        return quoted(table[index])

    def table_entry(self, kind: str, index: int) -> str | None:
        if not (label := self.quoted_entry(kind, index)):
            return None
        name = self.label(self.tables[kind][index])
        return name if name != label and TABLES[kind].bare_labels else f"{TABLES[kind].function}({label})"
