"""Comparing strings in every language."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from nfogen.loader.strings import language_used
from nfogen.spec import text as codes
from nfogen.spec.describe import language_text
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import DEFAULT_LANGUAGE

_MAX_LISTED = 3
_CONTEXT = 60
_MISSING = "no text"
_GRAMMAR = re.compile(
    "|".join((codes.SET_GENDER, codes.SELECT_CASE, codes.GENDER_LIST, codes.CASE_LIST, codes.PLURAL_LIST))
)


class ComparableText(NamedTuple):
    """A string without the translations that change nothing. The fallback comes first, if there is one."""

    translations: tuple[tuple[int, str], ...]


class _Translation(NamedTuple):
    """What a player gets. Plurals, genders and cases follow the rules of the language that the GRF gave it in."""

    text: str
    grammar: int


def _translation(text: Mapping[int, str], language: int) -> _Translation | None:
    used = language_used(text, language)
    if used is None:
        return None
    return _Translation(text[used], used if _GRAMMAR.search(text[used]) else DEFAULT_LANGUAGE)


def comparable(text: Mapping[int, str]) -> ComparableText:
    """A form of a string that is equal for two strings if every player gets the same from them."""
    fallback = _translation(text, DEFAULT_LANGUAGE)
    others = [(language, text[language]) for language in sorted(text) if _translation(text, language) != fallback]
    return ComparableText(((fallback.grammar, fallback.text), *others) if fallback else tuple(others))


def language_name(language: int) -> str:
    return LANGUAGE_NAMES.get(language, f"language 0x{language:02X}")


def text_change(old: Mapping[int, str], new: Mapping[int, str]) -> str:
    """How a text changed, such as `"Road" -> "Street"; in german, "Weg" -> "Straße"`, or nothing."""
    if list(old.items()) == list(new.items()):  # The order can decide which English is the fallback.
        return ""
    changes: dict[tuple[_Translation | None, _Translation | None], int] = {}
    for language in (DEFAULT_LANGUAGE, *sorted(old.keys() | new.keys())):
        before, after = _translation(old, language), _translation(new, language)
        if before != after:
            changes.setdefault((before, after), language)
    parts = [
        ("" if language == DEFAULT_LANGUAGE else f"in {language_name(language)}, ") + _change(*translations)
        for translations, language in changes.items()
    ]
    more = [f"and {len(parts) - _MAX_LISTED} more languages"] if len(parts) > _MAX_LISTED else []
    return "; ".join(parts[:_MAX_LISTED] + more)


def _change(old: _Translation | None, new: _Translation | None) -> str:
    before, after = _excerpts(old.text if old else "", new.text if new else "")
    if old and new and old.text == new.text:
        return f"{before} takes its plurals, genders or cases from another language"
    return f"{before if old else _MISSING} -> {after if new else _MISSING}"


def _excerpts(old: str, new: str) -> list[str]:
    """Both texts in quotes. Long ones are cut to where they part."""
    texts = language_text(old), language_text(new)
    common = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts)))
    start, end = common - _CONTEXT // 2 if common > _CONTEXT else 0, common + _CONTEXT
    return [f'"{"..." if start else ""}{text[start:end]}{"..." if len(text) > end else ""}"' for text in texts]
