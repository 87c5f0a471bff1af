"""From findings to diagnostics: places resolved, comments and grades applied, repeats folded."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic, Fix, Location, Related, Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offer
from nfogen.linter.engine.comments import EVERY_RULE, comment_orders
from nfogen.linter.engine.config import IGNORE, Config
from nfogen.linter.engine.fingerprints import Fingerprints
from nfogen.linter.engine.fixes import Certainty, offers_of
from nfogen.linter.engine.runner import FindingKey
from nfogen.linter.finding import Finding, Span, Spot
from nfogen.linter.words import listing

GRAVITY = {severity: rank for rank, severity in enumerate(Severity)}  # The gravest is 0.
_MAX_ALIKE = {Severity.ERROR: 6, Severity.WARNING: 6, Severity.NOTE: 3}  # Named in a folded finding's message.
_CALL = "in this call"  # How a related place starts that is the call of a macro or a template.


class Occurrence(NamedTuple):
    """A diagnostic before folding. `key` is there if it may hold in some scenarios only."""

    diagnostic: Diagnostic
    about: str = ""
    cause: Hashable = None
    key: FindingKey | None = None
    enclosing: tuple[Location, ...] = ()  # The calls and blocks around it, whose comments count too. Outermost last.
    names_conditions: bool = True
    offers: tuple[Offer, ...] = ()


class Presenter:
    """Turns the findings of one load order into what the user reads."""

    def __init__(self, files: Sequence[LintedFile], config: Config) -> None:
        self._files, self._config = files, config
        self._language_lines = {each.name: each.text.split("\n") for file in files for each in file.language_files}
        self._file_order = {file.input.locate(0, None).file: file.index for file in reversed(files)}

    def occurrence(self, key: FindingKey, finding: Finding, severity: Severity) -> Occurrence:
        span, location = self._span(finding.at), self._location(finding.at)
        related = (Related(self._location(spot), text) for spot, text in finding.related)
        elsewhere = tuple(each for each in related if each.location != location)
        origin, enclosing = (_origin(span), _enclosing(span)) if span else ((), ())
        diagnostic = Diagnostic(severity, finding.message, location, finding.hint, elsewhere + origin, key.rule)
        offers = offers_of(finding, span, self._files)
        return Occurrence(diagnostic, finding.about, finding.cause, key, enclosing, finding.names_conditions, offers)

    def outside_baseline(self, occurrences: Sequence[Occurrence]) -> tuple[list[Occurrence], int]:
        """The occurrences that the baseline lacks, and how many it has. Those that are ignored are neither."""
        if (baseline := self._config.baseline) is None:
            return list(occurrences), 0
        reported = sorted(filter(self._graded, occurrences), key=self._order)
        describe = Fingerprints(self._files, baseline).of
        known = baseline.knows([describe(each.diagnostic, each.about, each.enclosing) for each in reported])
        return [each for each, is_known in zip(reported, known, strict=True) if not is_known], sum(known)

    def diagnostics(
        self, occurrences: Iterable[Occurrence], conditions: Callable[[Collection[FindingKey]], str]
    ) -> list[Diagnostic]:
        groups: dict[object, list[Occurrence]] = {}
        for found in sorted(occurrences, key=self._order):
            if graded := self._graded(found):
                cause = graded.location if found.cause is None else found.cause
                if not self._config.folds:
                    cause = cause, graded.location, found.about, found.enclosing
                groups.setdefault((graded.rule, graded.severity, cause), []).append(found._replace(diagnostic=graded))
        gravest_first = sorted(groups.values(), key=lambda group: GRAVITY[group[0].diagnostic.severity])
        certainty = Certainty(offer for group in gravest_first for each in group for offer in each.offers)
        return [_folded(group, conditions).with_fixes(_fixes(group, certainty)) for group in gravest_first]

    def _order(self, found: Occurrence) -> tuple[tuple[int, str, int, int, str], str]:
        return self._position(found.diagnostic), found.about

    def _span(self, spot: Spot) -> Span | None:
        return spot if isinstance(spot, Span) else self._files[spot.grf].span(spot)

    def _location(self, spot: Spot) -> Location:
        if isinstance(spot, Span):
            return spot.source.underline(spot.at)
        if span := self._span(spot):
            return self._location(span)
        place = self._files[spot.grf].input.location_of(spot)
        return place.ending(place.line, len(place.text.rstrip()) + 1) if place.text else place  # A line of NFO.

    def _position(self, diagnostic: Diagnostic) -> tuple[int, str, int, int, str]:
        at = diagnostic.location or Location("")
        return (
            self._file_order.get(at.file, len(self._file_order)),
            at.file,
            at.line or at.sprite or 0,
            at.column or 0,
            diagnostic.rule,
        )

    def _graded(self, found: Occurrence) -> Diagnostic | None:
        """The diagnostic with the grade that comments and settings give it, or None if they ignore it."""
        diagnostic, rule, order = found.diagnostic, found.diagnostic.rule, None
        enclosing = found.enclosing or (each.location for each in diagnostic.related if each.message.startswith(_CALL))
        for location in filter(None, (diagnostic.location, *enclosing)):
            orders = comment_orders(self._commented_line(location))
            order = orders.get(rule) or orders.get(EVERY_RULE) or order
        if order == IGNORE or not self._config.reports(rule):
            return None
        severity = Severity(order) if order else self._config.grades.get(rule, diagnostic.severity)
        return diagnostic._replace(severity=severity)

    def _commented_line(self, location: Location) -> str:
        """The line whose comment counts. In a language file that is the one above, as the rest of a line is text."""
        lines = self._language_lines.get(location.file)
        if lines is None or location.line is None:
            return location.text
        return lines[location.line - 2] if location.line > 1 else ""


def _origin(span: Span) -> tuple[Related, ...]:
    """The related places that say how the text at a span came about."""
    source = span.source
    related = list(source.explain(span.at))
    for at in span.calls:
        related += Related(source.underline(at), f"{_CALL} of its template"), *source.explain(at)
    return tuple(dict.fromkeys(related))


def _enclosing(span: Span) -> tuple[Location, ...]:
    source = span.source
    found = source.macro_calls(span.at)
    for at in span.calls if span.block is None else (*span.calls, span.block):
        found += source.locate(at), *source.macro_calls(at)
    return tuple(found)


def _fixes(group: list[Occurrence], certainty: Certainty) -> Iterable[Fix]:
    return dict.fromkeys(fix for each in group for fix in (*each.diagnostic.fixes, *map(certainty.fix, each.offers)))


def _folded(group: list[Occurrence], conditions: Callable[[Collection[FindingKey]], str]) -> Diagnostic:
    first, *others = group
    message, related = first.diagnostic.message, dict.fromkeys(first.diagnostic.related)
    keys = [each.key for each in group if each.key and each.names_conditions and each.about == first.about]
    if when := keys and conditions(keys):
        message += f", {when}"
    if alike := list(dict.fromkeys(each.about for each in others if each.about and each.about != first.about)):
        message += f"; likewise {listing(alike, most=_MAX_ALIKE[first.diagnostic.severity])}"
    for other in others:
        location = other.diagnostic.location
        if location and location != first.diagnostic.location:
            related.setdefault(Related(location, f"likewise {other.about}" if other.about else "likewise here"))
    return first.diagnostic._replace(message=message, related=tuple(related))
