"""Property values in the form in which they are compared and shown."""

from nfogen.compare.changes import arrow
from nfogen.loader.describe import label_text
from nfogen.loader.game import Game, GivenValue
from nfogen.loader.strings import Text
from nfogen.spec.describe import displayed
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.rows import Property


def property_text(game: Game, value: GivenValue | None) -> Text:
    if value is None:
        return {DEFAULT_LANGUAGE: "(the game's own)"}
    return game.text(value) or {DEFAULT_LANGUAGE: f"(string 0x{value.stored:04X})"}  # type: ignore[str-bytes-safe]


def stored_change(row: Property, old: object, new: object) -> str:
    """A change of a property's stored value. Two speeds can be displayed alike, and are then told apart by number."""
    if old == new:
        return ""
    before, after = ("none" if each is None else displayed(row, each) for each in (old, new))
    return arrow(before, after) or f"{before}, stored as {arrow(old, new)}"


def labels_change(old: tuple[bytes, ...], new: tuple[bytes, ...]) -> str:
    return arrow(*(f"[{', '.join(map(label_text, each))}]" for each in (old, new)))
