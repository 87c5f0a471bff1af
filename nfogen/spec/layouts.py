"""The bits and limits of sprite layouts, which several features draw their tiles with."""

from enum import IntEnum

# The four bytes that name a sprite: its number, its recolouring, its palette's number, and two flags.
NUMBER_MASK = 0x3FFF
RECOLOURING_SHIFT, PALETTE_SHIFT = 14, 16
ALWAYS_DRAW, FROM_SET = 1 << 30, 1 << 31

MAX_LAYOUT_SPRITES = 0x3F  # Besides the ground.
HAS_FLAGS = 0x40  # Added to that count in an advanced layout.
CHILD_Z = -0x80  # In place of a height, it marks a child sprite.
QUESTION_MARK = 723  # The base sprite that the game draws in place of one that does not exist.

STAGES, STAGE_VARIABLE = 4, 0x40  # Of construction. The variable has the stage in its lowest bits.


def sprite_of_stage(stage: int, sprites: int) -> int:
    """Which sprite of a set shows a stage of construction."""
    last = min(sprites, STAGES) - 1
    return (0, 1, last - 1, last)[stage] if last > 1 else (0, 0, 0, last)[stage]


class Recolouring(IntEnum):
    """The values of `recolour_mode`. With both bits set, a sprite is drawn as transparent and the ground remapped."""

    NONE = 0
    TRANSPARENT = 1
    REMAP = 2
    BOTH = 3


class LayoutFlag(IntEnum):
    """What an advanced layout says of one sprite. Most flags announce a register, whose value is added."""

    DRAW = 0x01  # Nothing is drawn while the register is 0.
    SPRITE = 0x02
    PALETTE = 0x04
    PALETTE_FROM_SET = 0x08
    FIRST_OFFSET = 0x10  # A building's x and y, or a child's x.
    SECOND_OFFSET = 0x20  # A building's z, or a child's y.
    SPRITE_VAR10 = 0x40  # This and the next are only for stations.
    PALETTE_VAR10 = 0x80


GROUND_FLAGS = LayoutFlag.DRAW | LayoutFlag.SPRITE | LayoutFlag.PALETTE | LayoutFlag.PALETTE_FROM_SET
TILE_FLAGS = GROUND_FLAGS | LayoutFlag.FIRST_OFFSET | LayoutFlag.SECOND_OFFSET  # All that an Action 2 may have.
