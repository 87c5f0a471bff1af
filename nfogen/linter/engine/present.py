"""From findings to diagnostics: places resolved, comments and grades applied, repeats folded."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, Location, Related, Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.engine.config import IGNORE, Config, comment_orders
from nfogen.linter.engine.registry import all_rules, no_such_rule
from nfogen.linter.engine.runner import FindingKey
from nfogen.linter.finding import Finding, Span, Spot
from nfogen.linter.words import listing

GRAVITY = {severity: rank for rank, severity in enumerate(Severity)}  # The gravest is 0.
_MACRO_CALL = "in this call"


class Occurrence(NamedTuple):
    """A diagnostic before folding. `key` is there if it may hold in some scenarios only."""

    diagnostic: Diagnostic
    about: str = ""
    cause: Hashable = None
    key: FindingKey | None = None


class Presenter:
    """Turns the findings of one load order into what the user reads."""

    def __init__(self, files: Sequence[LintedFile], config: Config) -> None:
        self._files, self._config = files, config
        builds = [file.build for file in files if file.build]
        languages = (each for build in builds for each in (build.languages.default, *build.languages.files.values()))
        self._language_lines = {each.source.name: each.source.text.split("\n") for each in languages if each}
        self._file_order = {file.input.locate(0, None).file: file.index for file in reversed(files)}

    def occurrence(self, key: FindingKey, finding: Finding, severity: Severity) -> Occurrence:
        location, origin = self._resolve(finding.at)
        related = [Related(self._resolve(spot)[0], text) for spot, text in finding.related]
        elsewhere = tuple(each for each in related if each.location != location)
        diagnostic = Diagnostic(severity, finding.message, location, finding.hint, elsewhere + origin, key.rule)
        return Occurrence(diagnostic, finding.about, finding.cause, key)

    def diagnostics(
        self, occurrences: Iterable[Occurrence], conditions: Callable[[Collection[FindingKey]], str]
    ) -> list[Diagnostic]:
        groups: dict[object, list[Occurrence]] = {}
        for found in sorted(occurrences, key=lambda each: (self._position(each.diagnostic), each.about)):
            if graded := self._graded(found.diagnostic):
                cause = graded.location if found.cause is None else found.cause
                groups.setdefault((graded.rule, graded.severity, cause), []).append(found._replace(diagnostic=graded))
        gravest_first = sorted(groups.values(), key=lambda group: GRAVITY[group[0].diagnostic.severity])
        return sorted((_folded(group, conditions) for group in gravest_first), key=self._position)

    def _resolve(self, spot: Spot) -> tuple[Location, tuple[Related, ...]]:
        if not isinstance(spot, Span):
            file = self._files[spot.grf]
            span = file.span(spot)
            if span is None:
                return file.input.location_of(spot), ()
            spot = span
        return spot.source.locate(spot.at), spot.source.explain(spot.at)

    def _position(self, diagnostic: Diagnostic) -> tuple[int, str, int, int, str]:
        at = diagnostic.location or Location("")
        return (
            self._file_order.get(at.file, len(self._file_order)),
            at.file,
            at.line or at.sprite or 0,
            at.column or 0,
            diagnostic.rule,
        )

    def _graded(self, diagnostic: Diagnostic) -> Diagnostic | None:
        rule = diagnostic.rule
        calls = (each.location for each in diagnostic.related if each.message.startswith(_MACRO_CALL))
        orders: dict[str, str] = {}
        for location in filter(None, (diagnostic.location, *calls)):
            orders |= comment_orders(self._commented_line(location))
        order = orders.get(rule, orders.get(""))
        if order == IGNORE or not self._config.reports(rule):
            return None
        severity = Severity(order) if order else self._config.grades.get(rule, diagnostic.severity)
        slips = (f" As for the comment, {no_such_rule(name)}" for name in orders if name and name not in all_rules())
        return diagnostic._replace(severity=severity, hint=diagnostic.hint + next(slips, ""))

    def _commented_line(self, location: Location) -> str:
        """The line whose comment counts. In a language file that is the one above, as the rest of a line is text."""
        lines = self._language_lines.get(location.file)
        if lines is None or location.line is None:
            return location.text
        return lines[location.line - 2] if location.line > 1 else ""


def _folded(group: list[Occurrence], conditions: Callable[[Collection[FindingKey]], str]) -> Diagnostic:
    first, *others = group
    message, related = first.diagnostic.message, dict.fromkeys(first.diagnostic.related)
    keys = [each.key for each in group if each.key and each.about == first.about]
    if when := keys and conditions(keys):
        message += f", {when}"
    if alike := list(dict.fromkeys(each.about for each in others if each.about and each.about != first.about)):
        message += f"; likewise {listing(alike)}"
    for other in others:
        location = other.diagnostic.location
        if location and location != first.diagnostic.location:
            related.setdefault(Related(location, f"likewise {other.about}" if other.about else "likewise here"))
    return first.diagnostic._replace(message=message, related=tuple(related))
