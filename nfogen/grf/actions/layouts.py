"""Action 2 as a sprite layout: a ground sprite, then buildings and their child sprites."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from construct import Array, Computed, Const, If, IfThenElse, Int8sl, this

from nfogen.grf.fields import Byte, Dword, RecordLayout, Repeating, Word
from nfogen.spec.layouts import (
    ALWAYS_DRAW,
    CHILD_Z,
    FROM_SET,
    HAS_FLAGS,
    MAX_LAYOUT_SPRITES,
    NUMBER_MASK,
    PALETTE_SHIFT,
    RECOLOURING_SHIFT,
    LayoutFlag,
    Recolouring,
)

ONE_BUILDING = 0  # The `kind` of the oldest form, which has one building at height 0.


class Extent(NamedTuple):
    """The size of a building's bounding box."""

    x: int
    y: int
    z: int


class LayoutSprite(NamedTuple):
    """One sprite of a layout. The ground and child sprites have no `extent`.

    `image` is one field because Action 6 writes it whole; the properties take it apart. `flags` say which registers
    there are.
    """

    image: int
    flags: int = 0
    x: int = 0
    y: int = 0
    z: int = CHILD_Z
    extent: Extent | None = None
    draw_register: int | None = None
    sprite_register: int | None = None
    palette_register: int | None = None
    x_register: int | None = None
    y_register: int | None = None
    z_register: int | None = None
    sprite_var10: int | None = None
    palette_var10: int | None = None

    @property
    def number(self) -> int:
        """Of a sprite set if `is_from_set`, else of a base sprite."""
        return self.image & NUMBER_MASK

    @property
    def palette(self) -> int:
        return self.image >> PALETTE_SHIFT & NUMBER_MASK

    @property
    def is_from_set(self) -> bool:
        return bool(self.image & FROM_SET)

    @property
    def is_palette_from_set(self) -> bool:
        return bool(self.flags & LayoutFlag.PALETTE_FROM_SET)

    @property
    def recolouring(self) -> Recolouring:
        return Recolouring(self.image >> RECOLOURING_SHIFT & Recolouring.BOTH)

    @property
    def always_draw(self) -> bool:
        return bool(self.image & ALWAYS_DRAW)

    @property
    def registers(self) -> dict[str, int]:
        """The registers that it reads, in the record's order, by the first word of their fields."""
        names = ("draw", "sprite", "palette", "x", "y", "z")
        return {name: number for name in names if (number := getattr(self, f"{name}_register")) is not None}


class SpriteLayout(NamedTuple):
    """What a tile is drawn with. `kind` is `ONE_BUILDING`, or the number of `sprites`, perhaps plus `HAS_FLAGS`."""

    feature: int
    id: int
    kind: int
    ground: LayoutSprite
    sprites: tuple[LayoutSprite, ...]

    @property
    def parts(self) -> tuple[LayoutSprite, ...]:
        """The ground and the other sprites. The part `("sprite", n)` of a `Place` counts these."""
        return (self.ground, *self.sprites)

    @property
    def sets(self) -> tuple[int, ...]:
        """The numbers of the sprite sets that it names."""
        sprites = (each.number for each in self.parts if each.is_from_set)
        return tuple(dict.fromkeys((*sprites, *(each.palette for each in self.parts if each.is_palette_from_set))))


class ListedLayout(NamedTuple):
    """A layout in a property. `kind` is the number of `sprites`, perhaps plus `HAS_FLAGS`."""

    kind: int
    ground: LayoutSprite
    sprites: tuple[LayoutSprite, ...]

    @property
    def parts(self) -> tuple[LayoutSprite, ...]:
        return (self.ground, *self.sprites)


def listed_layout(ground: LayoutSprite, sprites: Sequence[LayoutSprite]) -> ListedLayout:
    has_flags = any(each.flags for each in (ground, *sprites))
    return ListedLayout(len(sprites) | (HAS_FLAGS if has_flags else 0), ground, tuple(sprites))


def shortest_layout(feature: int, id: int, ground: LayoutSprite, sprites: Sequence[LayoutSprite]) -> SpriteLayout:
    """A layout in the form that takes the fewest bytes."""
    kind = len(sprites)
    if not sprites or any(each.flags for each in (ground, *sprites)):
        kind |= HAS_FLAGS
    elif [each.z for each in sprites] == [0]:
        kind = ONE_BUILDING
    return SpriteLayout(feature, id, kind, ground, tuple(sprites))


def _register(for_building: LayoutFlag, for_child: int | None = None) -> Any:
    """A byte that is there if a flag is set. Some flags mean another register for a child sprite."""
    child_flag = int(for_building if for_child is None else for_child)
    return If(lambda sprite: sprite.flags & (child_flag if sprite.z == CHILD_Z else int(for_building)), Byte)


def _sprite(flags: Any, offset: Any, z: Any) -> Any:
    """The field for one sprite. Some forms lack flags or offsets, and have a `Computed` in their place."""
    return Repeating(
        LayoutSprite,
        "image" / Dword,
        "flags" / flags,
        "x" / offset,
        "y" / offset,
        "z" / z,
        "extent" / If(this.z != CHILD_Z, RecordLayout(Extent, "x" / Byte, "y" / Byte, "z" / Byte)),
        "draw_register" / _register(LayoutFlag.DRAW),
        "sprite_register" / _register(LayoutFlag.SPRITE),
        "palette_register" / _register(LayoutFlag.PALETTE),
        "x_register" / _register(LayoutFlag.FIRST_OFFSET),
        "y_register" / _register(LayoutFlag.FIRST_OFFSET, LayoutFlag.SECOND_OFFSET),
        "z_register" / _register(LayoutFlag.SECOND_OFFSET, 0),
        "sprite_var10" / _register(LayoutFlag.SPRITE_VAR10),
        "palette_var10" / _register(LayoutFlag.PALETTE_VAR10),
    )


def _by_form(field: Callable[[Any], Any]) -> Any:
    """A field that has flags in an advanced layout, and none in a basic one."""
    return IfThenElse(this.kind & HAS_FLAGS, field(Word), field(Computed(0)))


_GROUND = _by_form(lambda flags: _sprite(flags, Computed(0), Computed(CHILD_Z)))
_SPRITE = _by_form(lambda flags: _sprite(flags, Int8sl, Int8sl))
LISTED_LAYOUT = RecordLayout(
    ListedLayout, "kind" / Byte, "ground" / _GROUND, "sprites" / Array(this.kind & ~HAS_FLAGS, _SPRITE)
)
SPRITE_LAYOUT = RecordLayout(
    SpriteLayout,
    Const(b"\x02"),
    "feature" / Byte,
    "id" / Byte,
    "kind" / Byte,
    "ground" / _GROUND,
    "sprites"
    / IfThenElse(
        this.kind == ONE_BUILDING,
        Array(1, _sprite(Computed(0), Int8sl, Computed(0))),
        Array(this.kind & MAX_LAYOUT_SPRITES, _SPRITE),
    ),
)
