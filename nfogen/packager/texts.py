"""Finds a project's readme, licence and changelog, and gives them the names and encoding of an archive."""

import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, InputError, Location, Severity, Source
from nfogen.files.reader import Reader
from nfogen.projectfile.document import FILE_NAME, folders_from
from nfogen.spec.languages import ISO_CODES, LANGUAGE_NUMBERS

KINDS = ("readme", "license", "changelog")
LICENSE = "license.txt"
MAX_FOLDERS = 5000
_OTHER_SPELLINGS = {"licence": "license", "copying": "license", "changes": "changelog"}
_ENDINGS = (".txt", "", ".md")  # Best first. A project with both has its `.md` for the web.
_NAME = re.compile(rf"({'|'.join((*KINDS, *_OTHER_SPELLINGS))})(?:[._-]([a-z_-]+?))??(\.txt|\.md|)")
_DOCS = ("docs", "doc")
_UNFINISHED = re.compile(r"(?m)^[-* ]*(TODO):")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_MISSING_HINTS = {
    "readme": "Write a `readme.txt`. The game shows it in the NewGRF settings.",
    "license": "Write a `license.txt`, or choose one of the licences in the upload form.",
    "changelog": "Write a `changelog.txt`. `--previous` prints a draft.",
}


class PackedText(NamedTuple):
    """A text's name in the archive, the file that it came from, and its bytes."""

    name: str
    path: str
    data: bytes


class _FoundText(NamedTuple):
    rank: tuple[bool, int, int]  # Lowest is best: whether its folder is an unusual one, its ending, and its folder.
    path: str


def folders_around(source: str) -> list[str]:
    """For a source that is named without a project: its folder, and those above it up to the top of its project."""
    folders = list(folders_from(os.path.dirname(source)))
    marks = (FILE_NAME, ".git")
    top = next((each for each in folders if any(os.path.exists(os.path.join(each, mark)) for mark in marks)), None)
    if top is None:
        top = os.getcwd() if os.getcwd() in folders else folders[0]
    steps = range(folders.index(top) + 1)
    return [os.path.normpath(os.path.join(os.path.dirname(source), *[os.pardir] * count)) for count in steps]


def find_texts(folders: Sequence[str], reader: Reader, found: list[Diagnostic]) -> list[PackedText]:
    """The texts in these folders, in their `docs`, or anywhere below the first. Raises `InputError`."""
    usual = list(_with_docs(folders))
    candidates: dict[str, list[_FoundText]] = {}
    for number, folder in enumerate(dict.fromkeys((*usual, *_folders_below(usual[0])))):
        for file in _names_in(folder):
            path, parts = os.path.normpath(os.path.join(folder, file)), _NAME.fullmatch(file.lower())
            if parts and os.path.isfile(path) and (name := _archive_name(parts, path, found)):
                rank = folder not in usual, _ENDINGS.index(parts[3]), number
                candidates.setdefault(name, []).append(_FoundText(rank, path))
    texts = [text for name in sorted(candidates) if (text := _read(name, min(candidates[name]).path, reader, found))]
    for kind in KINDS:
        if f"{kind}.txt" not in (each.name for each in texts):
            found.append(Diagnostic(Severity.WARNING, f"the archive has no {kind}", hint=_MISSING_HINTS[kind]))
    return texts


def _names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:  # Such as a file, or a folder of another user's.
        return []


def _with_docs(folders: Sequence[str]) -> Iterator[str]:
    for folder in map(os.path.normpath, folders):
        yield folder
        yield from (os.path.normpath(os.path.join(folder, name)) for name in _names_in(folder) if name.lower() in _DOCS)


def _folders_below(top: str) -> Iterator[str]:
    """Nearest first, without hidden folders and those that hold another set or program."""
    waiting = deque([top])
    for _ in range(MAX_FOLDERS):
        if not waiting:
            return
        folder = waiting.popleft()
        names = _names_in(folder)
        if folder == top or not any(map(_marks_other_work, names)):
            yield folder
            paths = (os.path.normpath(os.path.join(folder, name)) for name in names if not name.startswith("."))
            waiting += (path for path in paths if os.path.isdir(path) and not os.path.islink(path))


def _marks_other_work(name: str) -> bool:
    return name in (FILE_NAME, ".git", "pyvenv.cfg", "package.json") or name.lower().endswith(".grf")


def _archive_name(parts: re.Match[str], path: str, found: list[Diagnostic]) -> str | None:
    """All get `.txt`, since OpenTTD 13 does not look for `.md`."""
    kind, language = _OTHER_SPELLINGS.get(parts[1], parts[1]), (parts[2] or "").replace("-", "_")
    if not language:
        return f"{kind}.txt"
    if language not in LANGUAGE_NUMBERS:
        if parts[3] and re.fullmatch("[a-z]{2}(_[a-z]{2})?", language):
            message = f"the game has no language `{language}`, so this text is left out"
            found.append(Diagnostic(Severity.WARNING, message, Location(path), "Use a code such as `ja` or `pt_BR`."))
        return None
    if kind == "license":
        message = "BaNaNaS takes no translation of a licence, so this text is left out"
        found.append(Diagnostic(Severity.WARNING, message, Location(path), f"Add it to the end of `{LICENSE}`."))
        return None
    return f"{kind}_{language if len(language) == 2 else ISO_CODES[LANGUAGE_NUMBERS[language]]}.txt"


def _read(name: str, path: str, reader: Reader, found: list[Diagnostic]) -> PackedText | None:
    source = Source(path, reader.read_text(path))
    if bad := _NOT_TEXT.search(source.text):
        message = "this is not UTF-8, which the game and BaNaNaS need"
        raise InputError.at(source.locate(bad.start()), message, "Save the file as UTF-8.")
    if not source.text.strip():
        found.append(Diagnostic(Severity.WARNING, "the file is empty, so it is left out", Location(path)))
        return None
    if unfinished := _UNFINISHED.search(source.text):
        place = source.locate(unfinished.start(1))
        found.append(Diagnostic(Severity.WARNING, "players would read this `TODO`", place, "Fill in the text."))
    return PackedText(name, path, source.text.encode())
