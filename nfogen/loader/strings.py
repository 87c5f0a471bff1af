"""Strings in all their languages."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from nfogen.grf.actions.texts import Strings
from nfogen.grf.places import Place
from nfogen.grf.text import decode_text
from nfogen.loader.scenarios.inputs import ENGLISH
from nfogen.spec.features import FEATURES, ITEM_STRINGS, FeatureId
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import DEFAULT_LANGUAGE, EXTENDED_STRINGS, EXTENDED_STRINGS_SINCE
from nfogen.spec.rows import Property
from nfogen.spec.text import CHOICE, CHOICE_DEFAULT, CHOICE_END
from nfogen.spec.versions import FIRST, Version

Text = dict[int, str]  # By language, in the form that `spec/text.py` describes.

FIRST_GRF_STRING = 0xD000
_AMERICAN = 0x00
_MIRRORED = range(0xD400, 0xD800)  # These mean the strings 0x400 below.
_LANGUAGE_NUMBERS_SINCE = 7  # Older formats have a bit for each of five languages.
_ENGLISH_BITS = 0b11  # American and British.
_WITH_OWN_BIT = (2, 3, 4)  # German, French and Spanish, whose numbers are their bits.
_ORIGINAL_STRINGS = 0x48  # In place of a feature.
_UNDEFINED = "(undefined string)"
_INSERT = "\ue081"
_INSERTED = re.compile(_INSERT + "([\udc00-\udcff])([\udc00-\udcff])")
_CODES = re.compile("[\0-\x1f\ue000-\ue0ff\udc00-\udcff]")
_OTHER_CHOICES = re.compile(f"(?s){CHOICE}.*?(?={CHOICE_DEFAULT}|{CHOICE_END})")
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
        if number >= EXTENDED_STRINGS.start and version < EXTENDED_STRINGS_SINCE:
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
                return translate(inner[number], language, _UNDEFINED) if number in inner else match[0]

            return _INSERTED.sub(insert, translate(text, language))[:_MAX_LENGTH]

        languages = sorted({DEFAULT_LANGUAGE, *text}.union(*inner.values()))
        return {each: written_out(each) for each in languages if language_used(text, each) is not None}


def inserted_ids(text: Text) -> set[int]:
    return {_inserted_id(match) for each in text.values() for match in _INSERTED.finditer(each)}


def _inserted_id(match: re.Match[str]) -> int:
    return ord(match[1]) & 0xFF | (ord(match[2]) & 0xFF) << 8


def add_translation(text: Text, language: int, data: bytes) -> None:
    text[language] = _decoded(data)


def string_languages(code: int, format_version: int) -> list[int]:
    """The languages of an Action 4. In the old formats, one that is for English is for no other language."""
    if format_version >= _LANGUAGE_NUMBERS_SINCE:
        return [code]
    return [ENGLISH] if code & _ENGLISH_BITS else [each for each in _WITH_OWN_BIT if code >> each & 1]


def message_languages(code: int, format_version: int) -> list[int]:
    """The languages whose players get an Action B. In the old formats, English stands for all without a bit."""
    if format_version >= _LANGUAGE_NUMBERS_SINCE:
        return [code]
    own = [each for each in _WITH_OWN_BIT if code >> each & 1]
    if not code & _ENGLISH_BITS:
        return own
    if len(own) == len(_WITH_OWN_BIT):
        return [DEFAULT_LANGUAGE]
    return [each for each in LANGUAGE_NAMES if each in own or each not in _WITH_OWN_BIT]


def is_read(action: Strings) -> bool:
    """Whether the game reads an Action 4 at all. It skips one for a feature that it does not know."""
    return action.feature < len(FeatureId) or action.feature == _ORIGINAL_STRINGS


def item_properties(action: Strings) -> Iterator[tuple[Property, int, int, int]]:
    """The row, the feature, the item's ID and the string's ID of each property that an Action 4 sets."""
    for number in range(action.first, action.first + len(action.texts)) if action.generic and is_read(action) else ():
        if number >> 8 in ITEM_STRINGS:
            feature, property_number = ITEM_STRINGS[number >> 8]
            row = FEATURES[feature].property_at(property_number)
            assert row is not None
            yield row._replace(since=FIRST), int(feature), number & 0xFF, number


def string_table(actions: Iterable[tuple[Place, Strings]], format_version: int) -> GrfStrings:
    table = GrfStrings({}, {})
    for place, action in actions:
        languages = string_languages(action.language, format_version) if is_read(action) else []
        for number, data in enumerate(action.texts if languages else (), action.first):
            if not action.generic:
                string = table.names.setdefault((action.feature, number), GrfString({}, {}))
            elif number >= FIRST_GRF_STRING or number >> 8 in ITEM_STRINGS:
                string = table.by_id.setdefault(number, GrfString({}, {}))
            else:
                continue
            for language in languages:
                add_translation(string.text, language, data)
                string.places[language] = place
    return table


def language_used(text: Mapping[int, str], language: int) -> int | None:
    """Which translation a player with this language gets.

    That is their own, or else the default, or else whichever of British and American English the GRF gave first. With
    none of these the game shows a text of its own, such as a vehicle's original name.
    """
    if language in text or DEFAULT_LANGUAGE in text:
        return language if language in text else DEFAULT_LANGUAGE
    return next((each for each in text if each in (_AMERICAN, ENGLISH)), None)


def translate(text: Mapping[int, str], language: int = ENGLISH, missing: str = "") -> str:
    """What a player with this language gets, or `missing`."""
    used = language_used(text, language)
    return missing if used is None else text[used]


def or_empty(text: Mapping[int, str]) -> Text:
    """A description, which the game shows alike whether it is missing or empty."""
    return {DEFAULT_LANGUAGE: "", **text} if language_used(text, DEFAULT_LANGUAGE) is None else dict(text)


def plain(text: Mapping[int, str], language: int = ENGLISH) -> str:
    """One line without colours or other codes."""
    return _CODES.sub("", with_one_choice(translate(text, language)).replace("\r", " "))


def with_one_choice(text: str) -> str:
    """A text with only the default of each choice by plural, gender or case."""
    return _OTHER_CHOICES.sub("", text)
