"""Errors, warnings and notes as data. `nfogen.report` turns them into text."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, Self

from nfogen.diagnostics.fix import Fix


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class _LocationItems(NamedTuple):
    file: str
    line: int | None = None
    column: int | None = None
    text: str = ""
    sprite: int | None = None
    offset: int | None = None


class Location(_LocationItems):
    """A line of a text file, a sprite of a GRF, or a whole file. Lines and columns count from 1.

    `end_line` and `end_column` are just past the text that is meant. They are no items, so `==` does not see them.
    """

    end_line: int | None = None
    end_column: int | None = None

    def ending(self, line: int | None, column: int | None) -> Self:
        location = self._replace()
        location.end_line, location.end_column = line, column
        return location

    def _replace(self, /, **items: Any) -> Self:
        location = super()._replace(**items)
        vars(location).update(vars(self))
        return location

    def __str__(self) -> str:
        if self.line is not None:
            return f"{self.file}:{self.line}:{self.column or 1}"
        parts = [f"sprite {self.sprite}"] if self.sprite is not None else []
        parts += [f"offset 0x{self.offset:X}"] if self.offset is not None else []
        return f"{self.file}: {', '.join(parts)}" if parts else self.file


class Related(NamedTuple):
    location: Location
    message: str


class _DiagnosticItems(NamedTuple):
    severity: Severity
    message: str
    location: Location | None = None
    hint: str = ""
    related: tuple[Related, ...] = ()
    rule: str = ""


class Diagnostic(_DiagnosticItems):
    """An error, a warning or a note. `fixes` is no item. A folded finding has the fixes of all its places."""

    fixes: tuple[Fix, ...] = ()

    def with_fixes(self, fixes: Iterable[Fix]) -> Self:
        diagnostic = self._replace()
        diagnostic.fixes = tuple(fixes)
        return diagnostic

    def _replace(self, /, **items: Any) -> Self:
        diagnostic = super()._replace(**items)
        vars(diagnostic).update(vars(self))
        return diagnostic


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
