"""Errors, warnings and notes as data. `nfogen.report` turns them into text."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Location(NamedTuple):
    """A line of a text file, a sprite of a GRF, or a whole file. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None
    text: str = ""
    sprite: int | None = None
    offset: int | None = None

    def __str__(self) -> str:
        if self.line is not None:
            return f"{self.file}:{self.line}:{self.column or 1}"
        parts = [f"sprite {self.sprite}"] if self.sprite is not None else []
        parts += [f"offset 0x{self.offset:X}"] if self.offset is not None else []
        return f"{self.file}: {', '.join(parts)}" if parts else self.file


class Related(NamedTuple):
    location: Location
    message: str


class Diagnostic(NamedTuple):
    severity: Severity
    message: str
    location: Location | None = None
    hint: str = ""
    related: tuple[Related, ...] = ()
    rule: str = ""


class InputError(Exception):
    """The input cannot be used. `diagnostics` holds all that was found, warnings too."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        errors = (d for d in self.diagnostics if d.severity is Severity.ERROR)
        super().__init__("\n".join(f"{d.location}: {d.message}" if d.location else d.message for d in errors))

    @classmethod
    def at(cls, location: Location | None, message: str, hint: str = "") -> "InputError":
        return cls([Diagnostic(Severity.ERROR, message, location, hint)])


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known if candidate != name}
    close = get_close_matches(name.lower()[:200], by_lower_case, n=1, cutoff=0.7)
    return f"Did you mean `{by_lower_case[close[0]]}`?" if close else otherwise
