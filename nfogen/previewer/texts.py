"""A GRF's texts in English, in a form that the page can fill from the text stack.

A text is a list of pieces. A piece is a string, or a list that starts with the name of a code. `PUSH_WORD` has its
word, and `PLURAL` the number of its value and then the pieces for one and for more. Colours and fonts are dropped.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.strings import GrfString, GrfStrings, plain, translate
from nfogen.previewer.dependencies import record_inputs
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.spec import text as codes
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.versions import Version

Piece = str | tuple[object, ...]

_FROM_STACK = ("BYTE_S", "BYTE_HEX", "CURRENCY_QWORD", "QWORD_HEX")  # Besides those that have a size.
_NAMES = {code.text: name for name, code in codes.CODES.items() if code.size or name in _FROM_STACK}
_NAMES[codes.ROTATE] = "ROTATE"
_PUSH = codes.CODES["PUSH_WORD"].text
_BYTE = "[\udc00-\udcff]"
_LIST_START = f"{codes.PLURAL_LIST}(?P<value>{_BYTE})|{codes.GENDER_LIST}{_BYTE}|{codes.CASE_LIST}"
_PIECE = re.compile(
    f"(?:{_LIST_START})(?P<choices>.*?){codes.CHOICE_END}|{_PUSH}(?P<word>{_BYTE}{{2}})|{'|'.join(_NAMES)}", re.DOTALL
)
_CHOICE = re.compile(f"({codes.CHOICE}{_BYTE}|{codes.CHOICE_DEFAULT})")
_SINGULAR = codes.CHOICE + codes.raw(1)
_FIRST_VALUE = 0x80


def pieces(text: str) -> Iterator[Piece]:
    end = 0
    for match in _PIECE.finditer(text):
        yield _words(text[end : match.start()])
        end = match.end()
        if match["choices"] is not None:
            yield from _chosen(match["choices"], match["value"])
        elif match["word"]:
            yield "PUSH_WORD", int.from_bytes(bytes(ord(each) & 0xFF for each in match["word"]), "little")
        else:
            yield (_NAMES[match[0]],)
    yield _words(text[end:])


def _words(text: str) -> str:
    return "\n".join(plain({DEFAULT_LANGUAGE: line}) for line in text.split("\r"))


def _chosen(choices: str, value: str | None) -> Iterator[Piece]:
    """English has no genders or cases, so those lists give their default."""
    _, *parts = _CHOICE.split(choices)
    by_mark = dict(zip(parts[::2], parts[1::2], strict=True))
    default = by_mark.get(codes.CHOICE_DEFAULT, "")
    if value is None:
        yield from pieces(default)
    else:
        one = by_mark.get(_SINGULAR, default)
        yield "PLURAL", (ord(value) & 0xFF) - _FIRST_VALUE, tuple(pieces(one)), tuple(pieces(default))


class TextCollector:
    """Gathers a GRF's numbered strings, and its names for the items of one feature."""

    def __init__(self, feature: int, dependence: Dependence) -> None:
        self._feature, self._dependence = feature, dependence
        self._strings: dict[int, Fact] = defaultdict(lambda: Fact(always=True))
        self._names: dict[int, Fact] = defaultdict(lambda: Fact(always=True))
        self._waiting: dict[int, tuple[GrfStrings, Version, int]] = {}  # Most loads share one table.

    def note(self, table: GrfStrings, version: Version, load: int) -> None:
        *_, loads = self._waiting.get(id(table), (0,))
        self._waiting[id(table)] = table, version, loads | load

    def facts(self) -> Iterable[Fact]:
        while self._waiting:
            self._read(*self._waiting.pop(next(iter(self._waiting))))
        return (*self._strings.values(), *self._names.values())

    def json(self, samples: Samples) -> Json:
        def tables(facts: dict[int, Fact]) -> dict[int, object]:
            return {n: samples.table(fact, lambda text: list(filter(None, pieces(text)))) for n, fact in facts.items()}

        self.facts()
        return {"strings": tables(self._strings), "names": tables(self._names)}

    def _read(self, table: GrfStrings, version: Version, loads: int) -> None:
        def note(fact: Fact, string: GrfString) -> None:
            inputs = record_inputs(self._dependence, string.places.values())
            fact.note(translate(table.expand(string.text, version)), inputs, loads)

        for number, string in table.by_id.items():
            note(self._strings[number], string)
        for (feature, number), string in table.names.items():
            if feature == self._feature:
                note(self._names[number], string)
