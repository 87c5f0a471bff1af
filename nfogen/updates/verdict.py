"""What an update does to saved games, as one word."""

from collections.abc import Sequence
from enum import StrEnum

from nfogen.compare.changes import Difference

OLDEST_VERSION = "min_compatible_version"


class SavedGames(StrEnum):
    SAFE = "safe"  # Everything was judged, and nothing breaks them.
    BROKEN = "broken"
    KEPT_OUT = "kept-out"  # The game does not load the new release into them.
    UNKNOWN = "unknown"  # No break was found, but something was not judged or only sampled.


def keeps_out(difference: Difference) -> bool:
    """Whether the change keeps the new release out of saved games, which is how an author deals with a break."""
    return difference.aspect == OLDEST_VERSION and bool(difference.breaks_saves)


def breaks(differences: Sequence[Difference]) -> list[Difference]:
    return [each for each in differences if each.breaks_saves and not keeps_out(each)]


def unjudged(differences: Sequence[Difference]) -> list[Difference]:
    """The changes that may or may not break saved games."""
    return [each for each in differences if not (each.judged and each.saves_judged)]


def saved_games(differences: Sequence[Difference], sampled: Sequence[str]) -> SavedGames:
    if any(map(keeps_out, differences)):
        return SavedGames.KEPT_OUT
    if breaks(differences):
        return SavedGames.BROKEN
    return SavedGames.UNKNOWN if sampled or unjudged(differences) else SavedGames.SAFE


def not_checked(differences: Sequence[Difference], sampled: Sequence[str]) -> list[str]:
    """What the comparison left open, each in a few words."""
    return [
        *(f"a change whose harm nfogen cannot judge: {described(each)}" for each in unjudged(differences)),
        *(f"every value of {each}, of which only some were tried" for each in sampled),
    ]


def described(difference: Difference) -> str:
    text = ": ".join(filter(None, (difference.subject, difference.aspect, difference.change)))
    return f"{text}, when {' and '.join(difference.when)}" if difference.when else text
