"""The two things that a project can choose, and the `[fmt]` table that holds them."""

import os
from typing import NamedTuple

from nfogen.diagnostics import InputError, did_you_mean
from nfogen.files.reader import Reader
from nfogen.projectfile.document import project_files_from, read_document

TABLE, TAB = "fmt", "tab"
INDENTS, LINE_LENGTHS = range(1, 9), range(40, 1001)
_TAB_WIDTH = 4
_EXPECTED = {
    "indent": f'a number of spaces from {INDENTS[0]} to {INDENTS[-1]}, or "{TAB}"',
    "line_length": f"a number from {LINE_LENGTHS[0]} to {LINE_LENGTHS[-1]}",
}


class Style(NamedTuple):
    indent: int | str = 4  # A number of spaces, or `TAB`.
    line_length: int = 120

    @property
    def indent_text(self) -> str:
        return " " * self.indent if isinstance(self.indent, int) else "\t"

    @property
    def indent_width(self) -> int:
        return self.indent if isinstance(self.indent, int) else _TAB_WIDTH


def mistake_in(key: str, value: object) -> str:
    """What is wrong with the value of an option, if anything."""
    fits = type(value) is int and value in (INDENTS if key == "indent" else LINE_LENGTHS)
    return "" if fits or (key, value) == ("indent", TAB) else f"`{key}` must be {_EXPECTED[key]}"


def style_for(path: str, reader: Reader) -> Style:
    """The style in the nearest project file at or above a source's folder. Raises `InputError`."""
    project_file = next(project_files_from(os.path.dirname(path)), None)
    if project_file is None:
        return Style()
    document = read_document(project_file, reader)
    for key in document.tables:
        if key != TABLE and (key in _EXPECTED or key.lower() in (TABLE, "format")):
            raise InputError.at(document.locate(key), f"`{key}` is not read here", "The style goes under `[fmt]`.")
    table = document.tables.get(TABLE, {})
    if not isinstance(table, dict):
        raise InputError.at(document.locate(TABLE), "`fmt` must be a table", "Write `[fmt]`.")
    for key, value in table.items():
        if key not in _EXPECTED:
            hint = did_you_mean(key, _EXPECTED, f"It has {' and '.join(_EXPECTED)}.")
            raise InputError.at(document.locate(key, TABLE), f"`[fmt]` has no key `{key}`", hint)
        if mistake := mistake_in(key, value):
            raise InputError.at(document.locate(key, TABLE), mistake)
    return Style(**table)
