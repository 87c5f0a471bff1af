"""Actions 1, 3, 5, A, 11 and 12: those that announce sprites or sounds, and the one that gives graphics to items."""

from typing import NamedTuple

from construct import Computed, Const, If, Rebuild, Select, this

from nfogen.grf.fields import Byte, Counted, ExtendedByte, RecordLayout, Word

_LIVERY_OVERRIDE = _HAS_OFFSET = 0x80


class SpriteSets(NamedTuple):
    feature: int
    first: int
    sets: int
    size: int


class LayerGroup(NamedTuple):
    layer: int  # For a vehicle, the cargo.
    group: int


class Graphics(NamedTuple):
    feature: int
    livery_override: bool
    ids: tuple[int, ...]
    layers: tuple[LayerGroup, ...]
    default: int


class ReplaceNew(NamedTuple):
    kind: int
    sprites: int
    offset: int | None


class ReplaceBlock(NamedTuple):
    sprites: int
    first: int


class Replace(NamedTuple):
    blocks: tuple[ReplaceBlock, ...]


class Sounds(NamedTuple):
    sounds: int


class GlyphBlock(NamedTuple):
    font: int
    sprites: int
    first: int


class Glyphs(NamedTuple):
    blocks: tuple[GlyphBlock, ...]


_SETS_HEAD = (Const(b"\x01"), "feature" / Byte)
SHORT_SPRITE_SETS = RecordLayout(SpriteSets, *_SETS_HEAD, "first" / Computed(0), "sets" / Byte, "size" / ExtendedByte)
LONG_SPRITE_SETS = RecordLayout(
    SpriteSets, *_SETS_HEAD, Const(b"\0"), "first" / ExtendedByte, "sets" / ExtendedByte, "size" / ExtendedByte
)
SPRITE_SETS = Select(LONG_SPRITE_SETS, SHORT_SPRITE_SETS)
GRAPHICS = RecordLayout(
    Graphics,
    Const(b"\x03"),
    "feature" / Byte,
    "bits" / Rebuild(Byte, lambda action: len(action.ids) | _LIVERY_OVERRIDE * action.livery_override),
    "livery_override" / Computed(this.bits >= _LIVERY_OVERRIDE),
    "ids" / ExtendedByte[this.bits & ~_LIVERY_OVERRIDE],
    "layers" / Counted(LayerGroup, "layer" / Byte, "group" / Word),
    "default" / Word,
)
REPLACE_NEW = RecordLayout(
    ReplaceNew,
    Const(b"\x05"),
    "bits" / Rebuild(Byte, lambda action: action.kind | _HAS_OFFSET * (action.offset is not None)),
    "kind" / Computed(this.bits & ~_HAS_OFFSET),
    "sprites" / ExtendedByte,
    "offset" / If(this.bits & _HAS_OFFSET, ExtendedByte),
)
REPLACE = RecordLayout(Replace, Const(b"\x0a"), "blocks" / Counted(ReplaceBlock, "sprites" / Byte, "first" / Word))
SOUNDS = RecordLayout(Sounds, Const(b"\x11"), "sounds" / Word)
GLYPHS = RecordLayout(
    Glyphs, Const(b"\x12"), "blocks" / Counted(GlyphBlock, "font" / Byte, "sprites" / Byte, "first" / Word)
)
