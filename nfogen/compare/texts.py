"""Comparing strings in every language."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.loader.strings import translate
from nfogen.spec.describe import language_text
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import DEFAULT_LANGUAGE

_MAX_LISTED = 3
_CONTEXT = 60


class ComparableText(NamedTuple):
    """The fallback text, and the translations that differ from it."""

    translations: tuple[tuple[int, str], ...]


def comparable(text: Mapping[int, str]) -> ComparableText:
    fallback = translate(text, DEFAULT_LANGUAGE)
    others = sorted((language, each) for language, each in text.items() if each != fallback)
    return ComparableText(((DEFAULT_LANGUAGE, fallback), *others))


def language_name(language: int) -> str:
    return LANGUAGE_NAMES.get(language, f"language 0x{language:02X}")


def text_change(old: Mapping[int, str], new: Mapping[int, str]) -> str:
    """How a text changed, such as `"Road" -> "Street"; in german, "Weg" -> "Straße"`, or nothing."""
    if old == new:
        return ""
    changes: dict[tuple[str, str], int] = {}
    for language in (DEFAULT_LANGUAGE, *sorted(old.keys() | new.keys())):
        before, after = translate(old, language), translate(new, language)
        if before != after:
            changes.setdefault((before, after), language)
    parts = [
        ("" if language == DEFAULT_LANGUAGE else f"in {language_name(language)}, ") + _excerpts(*texts)
        for texts, language in changes.items()
    ]
    more = [f"and {len(parts) - _MAX_LISTED} more languages"] if len(parts) > _MAX_LISTED else []
    return "; ".join(parts[:_MAX_LISTED] + more)


def _excerpts(old: str, new: str) -> str:
    """Two texts as a change. Long ones are cut to where they part."""
    texts = language_text(old), language_text(new)
    common = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts)))
    start, end = common - _CONTEXT // 2 if common > _CONTEXT else 0, common + _CONTEXT
    return " -> ".join(
        f'"{"..." if start else ""}{text[start:end]}{"..." if len(text) > end else ""}"' for text in texts
    )
