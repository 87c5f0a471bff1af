"""Finding and reading `nfogen.toml`. Each command checks only the table that it uses."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nfogen.diagnostics import InputError, Location, Source
from nfogen.files.reader import Reader

FILE_NAME = "nfogen.toml"
MAX_CHARACTERS = 256 << 10
MAX_KEY_PARTS = 100  # tomllib needs memory by the square of their number.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}""")
_TOML_PLACE = re.compile(r"(?s)(.*?)(?: \(at line (\d+), column (\d+)\))?")
BACKSLASH_HINT = "Between double quotes, write `/` in place of `\\`."
_HINTS = {
    "\xa0": "The line has a no-break space, as text from a web page may. Type its spaces again.",
    "\u201c\u201d\u2018\u2019": 'Use plain quotes: `"`.',
    "\\": BACKSLASH_HINT,
}


class ProjectFile(NamedTuple):
    """A project file's text, and what TOML makes of it."""

    source: Source
    tables: Mapping[str, object]

    def locate(self, word: str, table: str = "") -> Location:
        """Where a key or value first stands outside a comment, after the name of `table`."""
        start = self._find(table, 0) if table else 0
        at = self._find(word, start or 0)
        return Location(self.source.name) if at is None else self.source.underline(at, f"`{word}`")

    def _find(self, word: str, start: int) -> int | None:
        pattern = re.compile(rf"(?m)^[^#\n]*?(?<![\w-])({re.escape(word)})(?![\w-])")
        found = pattern.search(self.source.text, self.source.text.rfind("\n", 0, start) + 1)
        return found.start(1) if found else None


def folders_from(folder: str) -> Iterator[str]:
    """A folder and all above it, nearest first, as absolute paths."""
    folder = os.path.abspath(folder)
    yield folder
    while folder != (folder := os.path.dirname(folder)):
        yield folder


def project_files_from(folder: str) -> Iterator[str]:
    """The project files at or above a folder, nearest first."""
    return filter(os.path.isfile, (os.path.join(each, FILE_NAME) for each in folders_from(folder)))


def read_document(path: str, reader: Reader) -> ProjectFile:
    """Raises `InputError` if the file is not TOML, or is past a limit."""
    import tomllib

    source = Source(path, reader.read_text(path))
    if len(source.text) > MAX_CHARACTERS:
        raise InputError.at(Location(path), f"the project file is over the limit of {MAX_CHARACTERS >> 10} KiB")
    if key := _LONG_KEY.search(source.text):
        raise InputError.at(source.locate(key.start()), f"this key is over the limit of {MAX_KEY_PARTS} parts")
    try:
        return ProjectFile(source, tomllib.loads(source.text))
    except RecursionError:
        raise InputError.at(Location(path), "the brackets are nested too deeply") from None
    except ValueError as error:
        parts = _TOML_PLACE.fullmatch(str(error))
        assert parts is not None
        line = source.text.split("\n")[int(parts[2]) - 1] if parts[2] else ""
        place = Location(path, int(parts[2]), int(parts[3]), line) if parts[2] else Location(path)
        hint = next((hint for characters, hint in _HINTS.items() if set(characters) & set(line)), "")
        raise InputError.at(place, f"this is not valid TOML: {parts[1]}", hint) from None
