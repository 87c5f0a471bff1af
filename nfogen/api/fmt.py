"""`nfogen fmt` as a function."""

import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from nfogen.api.inputs import Path
from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.files.editing import SavedText, check_unchanged
from nfogen.files.reader import Reader
from nfogen.formatter.macros import macros_in
from nfogen.formatter.project import directives_around, sources_in
from nfogen.formatter.style import Style, mistake_in, style_for
from nfogen.formatter.text import format_text

_OTHER_ENDINGS = (".lng", ".nfo", ".grf", ".tar", ".txt", ".toml", ".png")


class Formatted(NamedTuple):
    """The new bytes of the files that change, the files that do not, and a diagnostic for each that was left alone."""

    files: Mapping[str, bytes]
    unchanged: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]


def fmt(*files: Path, indent: int | str | None = None, line_length: int | None = None) -> Formatted:
    """Format NML sources in memory. A folder stands for the `.nml` and `.pnml` files at or below it.

    `indent` is a number of spaces or "tab". Both options win over the nearest nfogen.toml. Raises `InputError` for a
    mistake in that file, and `ValueError` for one in the arguments.
    """
    given = {key: value for key, value in (("indent", indent), ("line_length", line_length)) if value is not None}
    if mistake := next(filter(None, map(mistake_in, given, given.values())), ""):
        raise ValueError(mistake)
    paths = _sources([os.fspath(each) for each in files])
    reader = Reader()
    macros = macros_in(directives_around([each for each in paths if not each.lower().endswith(_OTHER_ENDINGS)], reader))
    originals, changed, unchanged = {}, {}, []
    diagnostics: list[Diagnostic] = []
    for path in paths:
        own = style_for(path, reader)
        style = Style(indent or own.indent, line_length or own.line_length)
        try:
            if path.lower().endswith(_OTHER_ENDINGS):
                raise InputError.at(Location(path), "only NML can be formatted", "Name `.nml` and `.pnml` files.")
            data = reader.read_saved(path)
            saved = SavedText(path, data)
        except InputError as error:
            diagnostics += error.diagnostics
            continue
        try:
            text = format_text(saved.text, style, name=path, macros=macros)
        except InputError as error:
            diagnostics.append(_left_alone(error.diagnostics[0], path, saved.text))
            continue
        if text == saved.text:
            unchanged.append(path)
        else:
            originals[path], changed[path] = data, saved.encoded(text)
    check_unchanged(originals)
    return Formatted(changed, tuple(unchanged), tuple(diagnostics))


def _sources(names: list[str]) -> list[str]:
    """Each file once, by the first name that it is given."""
    paths: dict[str, str] = {}
    for name in names:
        for path in sources_in(name) if os.path.isdir(name) else [name]:
            paths.setdefault(os.path.realpath(path), path)
    return list(paths.values())


def _left_alone(cause: Diagnostic, path: str, text: str) -> Diagnostic:
    """It is only a warning where the preprocessor may make sense of the text."""
    message = f"the file was left alone: {cause.message}"
    if path.lower().endswith(".nml") and not re.search(r"(?m)^[ \t]*#", text):
        return cause._replace(message=message)
    hint = f"{cause.hint} A file that needs its macros to make sense cannot be formatted.".strip()
    return cause._replace(severity=Severity.WARNING, message=message, hint=hint)
