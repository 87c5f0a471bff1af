"""What a comparison finds."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from nfogen.grf.places import Place


class Difference(NamedTuple):
    """One way in which two sets differ, such as ("road type ROAD", "speed_limit", "80 km/h -> 90 km/h")."""

    subject: str
    aspect: str
    change: str
    old: Place | None = None
    new: Place | None = None
    breaks_saves: str = ""  # Why, if it does.
    judged: bool = True  # False if it may or may not matter.
    when: tuple[str, ...] = ()  # The settings and the like under which it shows, if not by default.
    roots: tuple[Place | None, Place | None] = (None, None)  # For a difference between chains: their Action 3 entries.
    saves_judged: bool = True  # False if no rule says what it does to saved games.

    @property
    def topic(self) -> tuple[str, str, bool]:
        """Each is listed once. A harmless change in one scenario must not hide a harmful one in another."""
        return self.subject, self.aspect, bool(self.breaks_saves)

    @property
    def summary(self) -> tuple[str, str, str]:
        return self.subject, self.aspect, self.change


class Mismatch(NamedTuple):
    """How two ends differ, and where each is."""

    text: str
    old: Place | None = None
    new: Place | None = None


def arrow(old: object, new: object) -> str:
    """A change as "old -> new", or nothing if they are equal."""
    return "" if old == new else f"{old} -> {new}"


def members_change(old: Iterable[bytes], new: Iterable[bytes], name: Callable[[bytes], str]) -> str:
    before, after = set(old), set(new)
    parts = (("gains", after - before), ("loses", before - after))
    return "; ".join(f"{verb} {', '.join(map(name, sorted(labels)))}" for verb, labels in parts if labels)


def differences(subject: str, changes: Iterable[tuple[str, str]], *places: Place | None) -> Iterator[Difference]:
    """A difference for each aspect and its change, leaving out the empty ones."""
    old, new = places or (None, None)
    return (Difference(subject, aspect, change, old, new) for aspect, change in changes if change)
