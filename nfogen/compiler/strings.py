"""IDs for the strings that properties and callbacks refer to, and their Action 4."""

from collections.abc import Container, Iterator
from itertools import chain
from typing import NamedTuple

from nfogen.compiler.expressions.values import String
from nfogen.compiler.languages import Languages
from nfogen.compiler.output import Record
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.texts import Strings
from nfogen.spec.features import FEATURES, FeatureId
from nfogen.spec.operations import CALLBACK_STRINGS, DEFAULT_LANGUAGE, EXTENDED_STRINGS, PROPERTY_STRINGS
from nfogen.spec.versions import FIRST

_MAX_RUN_BYTES = 0x80000


class _StringRow(NamedTuple):
    language: int
    number: int
    feature: int
    text: bytes
    at: int

    def follows(self, other: "_StringRow") -> bool:
        """Whether one Action 4 can hold both."""
        return (self.language, self.number, self.feature) == (other.language, other.number + 1, other.feature)


def _feature_for_strings(feature: int) -> int:
    """A feature that every release knows. Features share their strings, and a release skips those of a newer one."""
    return int(FeatureId.GLOBALVARS) if feature in FEATURES and FEATURES[feature].since > FIRST else feature


class StringIds:
    """Gives strings their IDs. Strings that read the same in every language share an ID."""

    def __init__(self, languages: Languages, taken: Container[int]) -> None:
        self._languages = languages
        self._free = {
            for_callback: (number for number in chain(*ranges) if number not in taken)
            for for_callback, ranges in ((True, CALLBACK_STRINGS), (False, PROPERTY_STRINGS))
        }
        self._ids: dict[object, int] = {}
        self.first_extended_at: int | None = None  # The first string with an ID that older releases lack.
        self._rows: list[_StringRow] = []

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
            if number in EXTENDED_STRINGS and self.first_extended_at is None:
                self.first_extended_at = string.at
            self._ids[key] = number
            feature = _feature_for_strings(feature)
            self._rows += [_StringRow(language, number, feature, text, string.at) for language, text in texts.items()]
        if plain_key:
            self._ids[plain_key] = self._ids[key]
        return self._ids[key]

    def records(self) -> Iterator[Record]:
        runs: list[list[_StringRow]] = []
        size = 0
        for row in sorted(self._rows, key=lambda row: (row.language != DEFAULT_LANGUAGE, row)):
            size += len(row.text)
            if runs and row.follows(runs[-1][-1]) and len(runs[-1]) < 0xFF and size < _MAX_RUN_BYTES:
                runs[-1].append(row)
            else:
                runs.append([row])
                size = len(row.text)
        for run in runs:
            first, texts = run[0], tuple(row.text for row in run)
            parts = {("string", index): row.at for index, row in enumerate(run)}
            yield Record(Strings(first.feature, first.language, True, first.number, texts), first.at, parts=parts)
