"""What a rule yields."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple

from nfogen.diagnostics import Severity, Source
from nfogen.grf.places import Place

if TYPE_CHECKING:
    from nfogen.linter.context.site import Offers, Site


class Span(NamedTuple):
    """A place that only a source or a language file has."""

    source: Source
    at: int
    calls: tuple[int, ...] = ()  # For a sprite: the calls of templates that lead to it, innermost first,
    block: int | None = None  # and the block that it is in.


Spot = Place | Span


class Finding(NamedTuple):
    """A fault that a rule found.

    `about` names its subject, and tells apart the findings of one place. Those with equal `cause` fold into one.
    `severity` is for a case that is milder than the rule. Without `names_conditions`, the message says enough, and no
    further scenarios are loaded to find out when it holds. `fix` is asked once, and only if the finding is in a source.
    """

    message: str
    at: Spot
    hint: str
    about: str = ""
    cause: Hashable = None
    related: tuple[tuple[Spot, str], ...] = ()
    severity: Severity | None = None
    names_conditions: bool = True
    fix: "Callable[[Site], Offers] | None" = None


class Cleared(NamedTuple):
    """All is well here in this scenario. The same finding in another is then taken as a choice left to the player.

    That makes it a note. With `is_final`, it is no finding at all.
    """

    at: Spot
    about: str = ""
    is_final: bool = False


Verdict = Finding | Cleared


def note_if(is_mild: bool) -> Severity | None:
    return Severity.NOTE if is_mild else None
