"""Property values in the form in which they are compared and shown."""

from nfogen.compare.changes import arrow
from nfogen.loader.describe import label_text
from nfogen.loader.game import Game, GivenValue
from nfogen.loader.strings import Text
from nfogen.spec.operations import DEFAULT_LANGUAGE


def property_text(game: Game, value: GivenValue | None) -> Text:
    if value is None:
        return {DEFAULT_LANGUAGE: "(the game's own)"}
    return game.text(value) or {DEFAULT_LANGUAGE: f"(string 0x{value.stored:04X})"}  # type: ignore[str-bytes-safe]


def labels_change(old: tuple[bytes, ...], new: tuple[bytes, ...]) -> str:
    return arrow(*(f"[{', '.join(map(label_text, each))}]" for each in (old, new)))
