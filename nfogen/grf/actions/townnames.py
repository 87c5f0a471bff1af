"""Action F: generators of town names."""

from typing import Any, NamedTuple

from construct import Computed, Const, Construct, If, PrefixedArray, Rebuild, len_, this

from nfogen.grf.fields import Byte, RecordLayout, Text, read, write

GENERATOR_IDS = range(0x80)
WEIGHTS = range(0x80)
SEED_BITS = 32
MAX_PIECES = MAX_PARTS = 0xFF
_IS_STYLE = _IS_REFERENCE = 0x80


class StyleName(NamedTuple):
    language: int
    text: bytes


class NamePiece(NamedTuple):
    """One thing that a part can be: a `text`, or else what the earlier generator `reference` makes."""

    weight: int
    text: bytes | None = None
    reference: int | None = None


class NamePart(NamedTuple):
    """One part of a name. Some bits of the town's seed choose among its pieces."""

    first_bit: int
    bits: int
    pieces: tuple[NamePiece, ...]


class TownNames(NamedTuple):
    """A generator, which joins its parts. With `styles` the player can choose it, under those names."""

    id: int
    styles: tuple[StyleName, ...] | None
    parts: tuple[NamePart, ...]


class _StyleNames(Construct):  # type: ignore[misc]
    """Names up to a language of 0, which only the first can have."""

    def _parse(self, stream: Any, context: Any, path: str) -> tuple[StyleName, ...]:
        names = [StyleName(read(Byte, stream), read(Text, stream))]
        while language := read(Byte, stream):
            names.append(StyleName(language, read(Text, stream)))
        return tuple(names)

    def _build(self, names: tuple[StyleName, ...], stream: Any, context: Any, path: str) -> tuple[StyleName, ...]:
        for language, text in names:
            write(Byte, language, stream)
            write(Text, text, stream)
        write(Byte, 0, stream)
        return names


_PIECE = RecordLayout(
    NamePiece,
    "flagged" / Rebuild(Byte, lambda piece: piece.weight | (_IS_REFERENCE if piece.text is None else 0)),
    "weight" / Computed(this.flagged & ~_IS_REFERENCE),
    "text" / If(this.flagged < _IS_REFERENCE, Text),
    "reference" / If(this.flagged >= _IS_REFERENCE, Byte),
)
_PART = RecordLayout(
    NamePart,
    "count" / Rebuild(Byte, len_(this.pieces)),
    "first_bit" / Byte,
    "bits" / Byte,
    "pieces" / _PIECE[this.count],
)
TOWN_NAMES = RecordLayout(
    TownNames,
    Const(b"\x0f"),
    "flagged" / Rebuild(Byte, lambda action: action.id | (_IS_STYLE if action.styles else 0)),
    "id" / Computed(this.flagged & ~_IS_STYLE),
    "styles" / If(this.flagged >= _IS_STYLE, _StyleNames()),
    "parts" / PrefixedArray(Byte, _PART),
)
