"""Compares each translation with the original language file."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nfogen.compiler.languages import find_file, translations
from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError, Location, Problems, Severity, Source, SourceError
from nfogen.files.reader import Reader
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.text import COLOUR_CODES
from nfogen.syntax.lang import Language, Phrase, Placeholder, parse_language, parse_tags

_COLOUR_NAMES = {code.text: name for name, code in COLOUR_CODES.items()}


class ListedString(NamedTuple):
    """A string that needs work. `detail` is a missing one's original text, or why it is at odds with the original."""

    name: str
    location: Location
    detail: str = ""


class Progress(NamedTuple):
    """One translation. `ignored` says why a build leaves out the whole file, or is None.

    Each string of the original is `done`, `missing` or `at_odds`. Those in `left_over` are not in the original.
    """

    file: str
    language: str | None
    id: int | None
    done: int
    missing: tuple[ListedString, ...]
    left_over: tuple[ListedString, ...]
    at_odds: tuple[ListedString, ...]
    ignored: Diagnostic | None


class _AllProblems(Problems):
    """Goes on after any number of mistakes, so that every string is counted."""

    def add(self, error: SourceError, severity: Severity = Severity.ERROR) -> None:
        place = self.source.underline(error.at, error.message)
        self.found.append(Diagnostic(severity, error.message, place, str(error.hint)))


def read_progress(options: Options, reader: Reader) -> tuple[Language, list[Progress]]:
    """The original, and each translation. Raises `InputError` if the original is missing or has a mistake."""
    found: list[Diagnostic] = []
    tags_path = find_file(reader, options.custom_tags)
    tags = parse_tags(Problems(Source(tags_path, reader.read_text(tags_path)), found)) if tags_path else {}
    wanted = os.path.join(options.lang_dir, options.default_lang)
    if not (path := find_file(reader, wanted)):
        hint = "Run from the set's folder, or give `--lang-dir` and `--default-lang`."
        raise InputError.at(Location(wanted), "there is no such language file", hint)
    problems = Problems(Source(path, reader.read_text(path)), found)
    original = parse_language(problems, tags)
    problems.stop_on_errors()
    owners = {original.id: path}
    return original, [_progress(each, reader, original, tags, owners) for each in translations(reader, path)]


def _progress(
    path: str, reader: Reader, original: Language, tags: Mapping[str, str], owners: dict[int | None, str]
) -> Progress:
    """`owners` has the first file of each language so far."""
    try:
        problems = _AllProblems(Source(path, reader.read_text(path)))
    except InputError as error:
        problems = _AllProblems(Source(path, ""), list(error.diagnostics))
    language = parse_language(problems, tags, original)
    mistakes = [each for each in problems.found if each.severity is Severity.ERROR]
    at_odds = {each.name: each for each in _at_odds(language, original, mistakes)}
    missing = tuple(
        _with_text(name, original.source.locate(phrase.at))
        for name, phrase in original.phrases.items()
        if name not in language.phrases and name not in at_odds
    )
    return Progress(
        path,
        None if language.id is None else LANGUAGE_NAMES.get(language.id),
        language.id,
        len(original.phrases) - len(missing) - len(at_odds),
        missing,
        tuple(ListedString(name, language.source.locate(at)) for name, at in language.obsolete.items()),
        tuple(at_odds.values()),
        mistakes[0] if mistakes else _id_problem(language, owners),
    )


def _with_text(name: str, place: Location) -> ListedString:
    return ListedString(name, place, place.text.partition(":")[2])


def _id_problem(language: Language, owners: dict[int | None, str]) -> Diagnostic | None:
    path = language.source.name
    if language.id is None:
        return Diagnostic(Severity.ERROR, "the file has no `##grflangid`", Location(path))
    if (owner := owners.setdefault(language.id, path)) != path:
        return Diagnostic(Severity.ERROR, f"`{owner}` has the same `##grflangid`", Location(path))
    return None


def _at_odds(language: Language, original: Language, mistakes: Sequence[Diagnostic]) -> Iterator[ListedString]:
    for name, phrase in language.phrases.items():
        for form in (phrase, *language.case_phrases.get(name, {}).values()):
            if reason := _mismatch(form, original.phrases[name]):
                yield ListedString(name, language.source.locate(form.at), reason)
    for each in mistakes:
        line = each.location.text if each.location else ""
        name = line.partition(":")[0].partition(".")[0].strip()
        if each.location and name in original.phrases:
            yield ListedString(name, each.location, each.message)


def _mismatch(phrase: Phrase, original: Phrase) -> str:
    if not any(phrase.parts) and any(original.parts):
        return "it is empty, so players see nothing"
    if _values(phrase) != _values(original):
        effect = "the build leaves it out" if phrase.sizes != original.sizes else "players see another kind of value"
        return f"it has {_listed(_values(phrase))} where the original has {_listed(_values(original))}, so {effect}"
    if _colours(phrase) != _colours(original):
        return f"its colours are {_listed(_colours(phrase))}, and the original's are {_listed(_colours(original))}"
    return ""


def _values(phrase: Phrase) -> list[str]:
    """The codes that print values, in the order of the values. A translation may print them in any order."""
    placeholders = (part for part in phrase.parts if isinstance(part, Placeholder))
    return [each.name for each in sorted(placeholders, key=lambda each: each.position)]


def _colours(phrase: Phrase) -> list[str]:
    text = "".join(part for part in phrase.parts if isinstance(part, str))
    return [name for code, name in _COLOUR_NAMES.items() if code in text]


def _listed(codes: Sequence[str]) -> str:
    return " ".join(f"{{{name}}}" for name in codes) or "none"
