"""`nfogen translations` as a function."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from nfogen.api.inputs import Path
from nfogen.compiler.options import Options
from nfogen.diagnostics import did_you_mean
from nfogen.files.reader import Reader
from nfogen.projectfile.build import NoProject, find_build_table
from nfogen.spec.languages import LANGUAGE_NAMES, LANGUAGE_NUMBERS, language_key
from nfogen.translating.progress import Progress, read_progress
from nfogen.translating.starter import start_translation


class Translations(NamedTuple):
    """The `original` language file, how many `strings` it has, and each translation. `files` has a new one, by path."""

    original: str
    strings: int
    languages: tuple[Progress, ...]
    files: Mapping[str, bytes]


class UnknownLanguage(ValueError):
    """A name is no language of the game, or none that the set has."""


def translations(
    language: str | None = None,
    *,
    add: str | None = None,
    lang_dir: Path | None = None,
    default_lang: str | None = None,
    custom_tags: Path | None = None,
) -> Translations:
    """How far each translation is, or only that of one `language`. `add` starts a file for a language, in memory.

    An option that is None comes from the project of the current folder, or is as for `compile`. Raises `InputError`
    for a mistake in the original or if `add` has a file already, and `ValueError` for an unknown language.
    """
    flags = {"lang_dir": lang_dir, "default_lang": default_lang, "custom_tags": custom_tags}
    original, found = read_progress(*_places({name: os.fspath(each) for name, each in flags.items() if each}))
    files = dict([start_translation(_number(add), original, found)]) if add is not None else {}
    chosen = found if language is None else _of_language(language, found)
    return Translations(original.source.name, len(original.phrases), tuple(chosen), files)


def _places(given: Mapping[str, Any]) -> tuple[Options, Reader]:
    with suppress(NoProject):
        table = find_build_table(given=given)
        return table.options, Reader(table.source.folders)
    return Options(**given), Reader()


def _number(name: str) -> int:
    if language_key(name) not in LANGUAGE_NUMBERS:
        hint = did_you_mean(name, LANGUAGE_NAMES.values(), f"It has {', '.join(sorted(LANGUAGE_NAMES.values()))}.")
        raise UnknownLanguage(f"The game has no language `{name}`. {hint}")
    return LANGUAGE_NUMBERS[language_key(name)]


def _of_language(name: str, found: list[Progress]) -> list[Progress]:
    """The translation in the file of this name, or else those for this language."""
    if by_file := [each for each in found if language_key(os.path.basename(each.file)) == language_key(name)]:
        return by_file
    number = _number(name)
    if by_number := [each for each in found if each.id == number]:
        return by_number
    raise UnknownLanguage(f"The set has no translation into {LANGUAGE_NAMES[number]}. `--add` starts one.")
