"""Asks the rules for their fixes, and decides which are certain."""

from collections.abc import Iterable, Sequence

from nfogen.diagnostics import Fix
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offer, Site
from nfogen.linter.finding import Finding, Span


def offers_of(finding: Finding, span: Span | None, files: Sequence[LintedFile]) -> tuple[Offer, ...]:
    if finding.fix is None or span is None:
        return ()
    file = next(each for each in files if each.build and span.source in (each.build.source, *each.language_files))
    return tuple(filter(None, finding.fix(Site(file, span))))


class Certainty:
    """A file that is included twice can mean two things. Its fix is a guess unless it is due each time."""

    def __init__(self, offers: Iterable[Offer]) -> None:
        self._offsets: dict[Fix, set[int]] = {}
        for each in offers:
            self._offsets.setdefault(each.fix, set()).add(each.at)

    def fix(self, offer: Offer) -> Fix:
        is_always_due = len(self._offsets[offer.fix]) >= offer.readings
        return offer.fix if is_always_due else offer.fix._replace(is_certain=False)
