"""Diagnostics for a console."""

import re

from nfogen.diagnostics import Diagnostic, Location, Severity

_COLOURS = {Severity.ERROR: "\x1b[1;31m", Severity.WARNING: "\x1b[1;33m", Severity.NOTE: "\x1b[1;36m"}
_RESET = "\x1b[0m"
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WORD = re.compile(r'"[^"]*"|\w+|.')
_EXCERPT_WIDTH = 120


def printable(text: str) -> str:
    """Keeps a user's text from moving the cursor, or from starting a line of its own."""
    return _UNPRINTABLE.sub("?", text.replace("\t", " "))


def render(diagnostic: Diagnostic, colour: bool = False) -> str:
    start, end = (_COLOURS[diagnostic.severity], _RESET) if colour else ("", "")
    place = f"{printable(str(diagnostic.location))}: " if diagnostic.location else ""
    rule = f"[{diagnostic.rule}]" if diagnostic.rule else ""
    lines = [f"{place}{start}{diagnostic.severity}{rule}:{end} {printable(diagnostic.message)}"]
    lines += _excerpt(diagnostic.location, start, end)
    for each in diagnostic.related:
        lines += [printable(f"  {each.location}: {each.message}"), *_excerpt(each.location, "", "")]
    if diagnostic.hint:
        lines.append(f"  hint: {printable(diagnostic.hint)}")
    return "\n".join(lines)


def end_of(location: Location) -> tuple[int, int]:
    """The line and column just past a place. Without an end, it stands for the word or string that starts there."""
    if location.end_line and location.end_column:
        return location.end_line, location.end_column
    column = location.column or 1
    word = _WORD.match(location.text, column - 1)
    return location.line or 1, column + (len(word[0]) if word else 1)


def _excerpt(location: Location | None, start: str, end: str) -> list[str]:
    if location is None or not location.text.strip():
        return []
    column = (location.column or 1) - 1
    first = column - _EXCERPT_WIDTH // 2 if column > _EXCERPT_WIDTH * 3 // 4 else 0
    text = printable(location.text[first : first + _EXCERPT_WIDTH])
    end_line, end_column = end_of(location)
    last = min(end_column - 1 - first, len(text)) if end_line == location.line else len(text.rstrip())
    marker = " " * (column - first) + start + "^" * max(last - (column - first), 1) + end
    return [f"{location.line:>6} | {text.rstrip()}", f"{'':>6} | {marker}"]
