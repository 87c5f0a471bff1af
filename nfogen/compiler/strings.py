"""IDs for the strings that properties and callbacks refer to, and their Action 4."""

from collections.abc import Container, Iterator
from itertools import chain

from nfogen.compiler.languages import Languages
from nfogen.compiler.output import Record
from nfogen.compiler.values import String
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.texts import Strings
from nfogen.spec.operations import CALLBACK_STRINGS, DEFAULT_LANGUAGE, PROPERTY_STRINGS

_MAX_RUN_BYTES = 0x80000


class StringTable:
    """Strings that read the same in every language share an ID."""

    def __init__(self, languages: Languages, taken: Container[int]) -> None:
        self._languages = languages
        self._free = {
            for_callback: (number for number in chain(*ranges) if number not in taken)
            for for_callback, ranges in ((True, CALLBACK_STRINGS), (False, PROPERTY_STRINGS))
        }
        self._ids: dict[object, int] = {}
        self._rows: list[tuple[int, int, int, bytes, int]] = []  # Language, ID, feature, text, offset.

    def id_of(self, string: String, feature: int, *, for_callback: bool) -> int:
        plain_key = None if string.arguments else (for_callback, string.name)
        if plain_key in self._ids:
            return self._ids[plain_key]
        texts = self._languages.texts(string)
        key = (for_callback, *texts.items())
        if key not in self._ids:
            number = next(self._free[for_callback], None)
            if number is None:
                kind, ranges = ("callbacks", CALLBACK_STRINGS) if for_callback else ("properties", PROPERTY_STRINGS)
                message = f"the game has room for only {sum(map(len, ranges)):,} strings for {kind}"
                raise SourceError(message, string.at, "Share strings, or give them arguments.")
            self._ids[key] = number
            self._rows += [(language, number, feature, text, string.at) for language, text in texts.items()]
        if plain_key:
            self._ids[plain_key] = self._ids[key]
        return self._ids[key]

    def records(self) -> Iterator[Record]:
        runs: list[list[tuple[int, int, int, bytes, int]]] = []
        size = 0
        for row in sorted(self._rows, key=lambda row: (row[0] != DEFAULT_LANGUAGE, row)):
            language, number, feature, text, _ = row
            size += len(text)
            follows = runs and runs[-1][-1][:3] == (language, number - 1, feature)
            if follows and len(runs[-1]) < 0xFF and size < _MAX_RUN_BYTES:
                runs[-1].append(row)
            else:
                runs.append([row])
                size = len(text)
        for run in runs:
            language, number, feature, _, at = run[0]
            parts = {("string", index): row[4] for index, row in enumerate(run)}
            yield Record(Strings(feature, language, True, number, tuple(row[3] for row in run)), at, parts=parts)
