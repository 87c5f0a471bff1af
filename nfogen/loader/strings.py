"""Strings in all their languages."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from nfogen.grf.actions.texts import Strings
from nfogen.grf.places import Place
from nfogen.grf.text import decode_text
from nfogen.loader.scenarios.inputs import ENGLISH
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.versions import V14, Version

Text = dict[int, str]  # By language, in the form that `spec/text.py` describes.

FIRST_GRF_STRING = 0xD000
_AMERICAN = 0x00
_MIRRORED = range(0xD400, 0xD800)  # These mean the strings 0x400 below.
_EXTENDED_STRINGS = 0xE000
_LANGUAGE_NUMBERS_SINCE = 7  # Older formats have a bit for each of five languages.
_INSERT = "\ue081"
_INSERTED = re.compile(_INSERT + "([\udc00-\udcff])([\udc00-\udcff])")
_CODES = re.compile("[\0-\x1f\ue000-\ue0ff\udc00-\udcff]")
_OTHER_CHOICES = re.compile("(?s)\ue09a\udc10.*?(?=\ue09a[\udc11\udc12])")
_MAX_NESTING = 4
_MAX_LENGTH = 10_000
_decoded = lru_cache(maxsize=1 << 16)(decode_text)  # Scenarios share most strings.


class GrfString(NamedTuple):
    """One string, and the records that give its languages."""

    text: Text
    places: dict[int, Place]  # By language.


class GrfStrings(NamedTuple):
    """All strings that a GRF defined in one load."""

    by_id: dict[int, GrfString]
    names: dict[tuple[int, int], GrfString]  # By feature and item ID.

    def find(self, number: int, version: Version) -> GrfString | None:
        if number >= _EXTENDED_STRINGS and version < V14:
            return None
        return self.by_id.get(number - len(_MIRRORED) if number in _MIRRORED else number)

    def expand(self, text: Text, version: Version, depth: int = _MAX_NESTING) -> Text:
        """A text with the strings that it inserts written out, in every language that any of them has."""
        if not any(_INSERT in each for each in text.values()):
            return text
        found = {number: string.text for number in inserted_ids(text) if (string := self.find(number, version))}
        if not found or not depth or len(found) > _MAX_NESTING * 4:
            return text
        inner = {number: self.expand(each, version, depth - 1) for number, each in found.items()}

        def written_out(language: int) -> str:
            def insert(match: re.Match[str]) -> str:
                number = _inserted_id(match)
                return translate(inner[number], language) if number in inner else match[0]

            return _INSERTED.sub(insert, translate(text, language))[:_MAX_LENGTH]

        return {language: written_out(language) for language in set(text).union(*inner.values())}


def inserted_ids(text: Text) -> set[int]:
    return {_inserted_id(match) for each in text.values() for match in _INSERTED.finditer(each)}


def _inserted_id(match: re.Match[str]) -> int:
    return ord(match[1]) & 0xFF | (ord(match[2]) & 0xFF) << 8


def add_translation(text: Text, language: int, data: bytes) -> None:
    text[language] = _decoded(data)


def languages_of(code: int, format_version: int) -> list[int]:
    """The languages that a record's language byte stands for."""
    if format_version >= _LANGUAGE_NUMBERS_SINCE or code == DEFAULT_LANGUAGE:
        return [code]
    return [ENGLISH] if code & 0b11 else [bit for bit in (2, 3, 4) if code >> bit & 1]


def string_table(actions: Iterable[tuple[Place, Strings]], format_version: int) -> GrfStrings:
    table = GrfStrings({}, {})
    for place, action in actions:
        languages = languages_of(action.language, format_version)
        for number, data in enumerate(action.texts, action.first):
            if not action.generic:
                string = table.names.setdefault((action.feature, number), GrfString({}, {}))
            elif number >= FIRST_GRF_STRING:
                string = table.by_id.setdefault(number, GrfString({}, {}))
            else:
                continue
            for language in languages:
                add_translation(string.text, language, data)
                string.places[language] = place
    return table


def translate(text: Mapping[int, str], language: int = ENGLISH) -> str:
    """What a player with this language sees."""
    if language in text or DEFAULT_LANGUAGE in text:
        return text[language if language in text else DEFAULT_LANGUAGE]
    return next((each for code, each in text.items() if code in (_AMERICAN, ENGLISH)), "")


def plain(text: Mapping[int, str], language: int = ENGLISH) -> str:
    """One line without colours or other codes."""
    return _CODES.sub("", _OTHER_CHOICES.sub("", translate(text, language)).replace("\r", " "))
