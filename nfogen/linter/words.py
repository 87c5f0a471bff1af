"""Pieces of messages that many rules need."""

from collections.abc import Sequence

from nfogen.diagnostics.words import counted as counted
from nfogen.spec.dates import from_days


def year(date: int) -> int:
    found, _, _ = from_days(date)
    return found


def listing(words: Sequence[str], joint: str = "and", most: int = 6) -> str:
    if len(words) > most:
        return f"{', '.join(words[: most - 1])} {joint} {len(words) - most + 1} more"
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
