"""What the game draws for a sprite layout, once a walk through its chain has filled the registers."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from nfogen.chains.arithmetic import signed
from nfogen.chains.nodes import Layout, SpriteSet
from nfogen.grf.actions.layouts import Extent, LayoutSprite
from nfogen.spec.layouts import CHILD_Z, QUESTION_MARK, Recolouring, sprite_of_stage

_BYTE, _WORD = 0xFF, 0xFFFF


class SpriteChoice(NamedTuple):
    """One sprite: number `number` of a sprite set or, without `sprites`, of the base set."""

    number: int
    sprites: SpriteSet | None = None


NO_SPRITE = SpriteChoice(0)  # As a palette, it means the owner's colour.


class Trouble(Enum):
    """Why a sprite is not as its layout says."""

    NO_SET = auto()  # The sprite's set is undefined or empty, so the game draws a question mark.
    PAST_SET = auto()  # Its index is outside its set; a question mark again.
    PALETTE_PAST_SET = auto()  # The same for its palette.
    NO_PALETTE_SET = auto()  # The palette's set is undefined or empty, so the game takes `NO_SPRITE`.


class LayoutFault(NamedTuple):
    """A trouble, with the index that was asked for and the set that lacks it, where there are such."""

    trouble: Trouble
    asked: SpriteChoice | None = None


class DrawnSprite(NamedTuple):
    """One sprite as the game draws it. `part` is its index in the layout's `parts`.

    A building has an `extent`, and its offsets are in sixteenths of a tile, and in pixels upwards. A child has none:
    `x` and `y` are in pixels, from 0 to 255, and it goes with the last building before it, or else with the ground.
    On the map, a road stop takes those of 128 or more as negative.
    `palette` is `NO_SPRITE` where `recolouring` leaves it unused.
    """

    part: int
    sprite: SpriteChoice
    recolouring: Recolouring = Recolouring.NONE
    palette: SpriteChoice = NO_SPRITE
    always_draw: bool = False
    x: int = 0
    y: int = 0
    z: int = 0
    extent: Extent | None = None
    fault: LayoutFault | None = None


class Drawing(NamedTuple):
    """All that a layout draws. Hidden sprites are left out, and so are the children of a hidden building."""

    ground: DrawnSprite | None
    sprites: tuple[DrawnSprite, ...]


class StageSteps(NamedTuple):
    sprite: int
    palette: int


def resolve_layout(layout: Layout, registers: Mapping[int, int], stage: int = 0) -> Drawing:
    """What a layout draws with a `Walk`'s registers. A tile without stages of construction is always at 0."""
    parts = zip(layout.action.parts, stage_steps(layout, stage), strict=True)
    ground, *others = (_resolved(layout, index, part, registers, steps) for index, (part, steps) in enumerate(parts))
    if ground.recolouring in (Recolouring.REMAP, Recolouring.BOTH):
        ground = ground._replace(recolouring=Recolouring.REMAP, always_draw=False)
    else:  # The ground is never transparent.
        ground = ground._replace(recolouring=Recolouring.NONE, palette=NO_SPRITE, always_draw=False)
    shown, is_parent_shown = [], True
    for each in others:
        if each.extent:
            is_parent_shown = each.sprite != NO_SPRITE
        if is_parent_shown and each.sprite != NO_SPRITE:
            shown.append(each)
    return Drawing(None if ground.sprite == NO_SPRITE else ground, tuple(shown))


def stage_steps(layout: Layout, stage: int) -> list[StageSteps]:
    """For each part, how far a stage of construction moves it into its sets. A register for the index comes instead."""
    parts = layout.action.parts
    sizes = {
        number: len(each.sprites)
        for number, each in layout.sets.items()
        if isinstance(each, SpriteSet) and each.sprites
    }
    steps = {number: sprite_of_stage(stage, size) for number, size in sizes.items()}
    is_plain = len(set(sizes.values())) <= 1 and not any(part.registers for part in parts)
    found = []
    for part in parts:
        sprite = steps.get(part.number, 0) if part.is_from_set and part.sprite_register is None else 0
        palette = steps.get(part.palette, 0) if part.is_palette_from_set and part.palette_register is None else 0
        # In any other layout, the game adds the palette's step to the sprite.
        found.append(StageSteps(sprite, palette) if is_plain else StageSteps(sprite + palette, 0))
    return found


def _resolved(
    layout: Layout, index: int, part: LayoutSprite, registers: Mapping[int, int], steps: StageSteps
) -> DrawnSprite:
    values = {name: registers.get(number, 0) for name, number in part.registers.items()}
    if values.get("draw") == 0:
        return DrawnSprite(index, NO_SPRITE, extent=part.extent)
    x, y, z = (signed(start + values.get(name, 0) & _BYTE, _BYTE) for name, start in _offsets(part).items())
    if z == CHILD_Z:  # A register can turn a building into a child.
        placed = DrawnSprite(index, NO_SPRITE, x=x & _BYTE, y=y & _BYTE)
    else:
        placed = DrawnSprite(index, NO_SPRITE, x=x, y=y, z=z, extent=part.extent)

    step, palette_step = (signed(values.get(name, 0) & _WORD, _WORD) for name in ("sprite", "palette"))
    step, palette_step = step + steps.sprite, palette_step + steps.palette
    sprite = _chosen(layout, part.number, part.is_from_set, step)
    palette = _chosen(layout, part.palette, part.is_palette_from_set, palette_step)
    if sprite is None:
        return placed._replace(sprite=SpriteChoice(QUESTION_MARK + step), fault=LayoutFault(Trouble.NO_SET))
    for choice, trouble in ((sprite, Trouble.PAST_SET), (palette, Trouble.PALETTE_PAST_SET)):
        if choice and choice.sprites and not 0 <= choice.number < len(choice.sprites.sprites):
            return placed._replace(sprite=SpriteChoice(QUESTION_MARK), fault=LayoutFault(trouble, choice))
    placed = placed._replace(sprite=sprite, always_draw=part.always_draw)
    if part.recolouring is Recolouring.NONE:
        return placed
    fault = None if palette else LayoutFault(Trouble.NO_PALETTE_SET)
    return placed._replace(recolouring=part.recolouring, palette=palette or SpriteChoice(palette_step), fault=fault)


def _offsets(part: LayoutSprite) -> dict[str, int]:
    return {"x": part.x, "y": part.y, "z": part.z}


def _chosen(layout: Layout, number: int, is_from_set: bool, step: int) -> SpriteChoice | None:
    """The sprite that a number and a register's step name, or None if the set is undefined or empty."""
    if not is_from_set:
        return SpriteChoice(number + step)
    sprites = layout.sets[number]
    return SpriteChoice(step, sprites) if isinstance(sprites, SpriteSet) and sprites.sprites else None
