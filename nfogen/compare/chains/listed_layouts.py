"""Comparing the sprite layouts that a property lists, as a station's are.

The game follows the item's chain once for each value of variable 10 that a layout names. The chain's end gives a sprite
set, which is compared like any graphics. What is left is the layouts' shape, and the values in their registers.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from nfogen.chains.nodes import Choice, Layout, Node, Read
from nfogen.grf.actions.groups import Range, Switch, Term
from nfogen.grf.actions.layouts import Extent, LayoutSprite, ListedLayout, SpriteLayout
from nfogen.grf.places import Place
from nfogen.spec.layouts import PALETTE_SHIFT, RECOLOURING_SHIFT, Recolouring
from nfogen.spec.operations import SELF_SCOPE, SwitchOp, SwitchVariable

_UNSEEN = LayoutSprite(0)
_SEPARATE_GROUND_VAR10 = 1
_FIRST_OF_SET = 0x3000  # In a probe, the numbers from here on stand for the sprites of a set. The game has fewer.
_BASE_SPRITE = re.compile(r"base sprite (\d+)")


class Probe(NamedTuple):
    """A question about one layout: what its registers hold for one value of variable 10."""

    layout: int
    var10: int

    @property
    def given(self) -> dict[Read, int]:
        return {(int(SwitchVariable.CALLBACK), 0): 0, (int(SwitchVariable.CALLBACK_INFO), 0): self.var10}


def shape(layouts: Sequence[Any]) -> tuple[object, ...]:
    """Layouts without the numbers of their registers, which two compilers choose otherwise."""
    return tuple(tuple(map(_part_shape, each.parts)) if isinstance(each, ListedLayout) else each for each in layouts)


def _part_shape(part: LayoutSprite) -> LayoutSprite:
    blanks: dict[str, Any] = {f"{name}_register": 0 for name in part.registers}
    return part._replace(**blanks)


def shape_change(old: Sequence[Any], new: Sequence[Any]) -> str:
    """The first way in which two shapes differ."""
    if len(old) != len(new):
        return f"{len(old)} -> {len(new)} layouts"
    for index, (before, after) in enumerate(zip(shape(old), shape(new), strict=True)):
        if before == after:
            continue
        if not (isinstance(before, tuple) and isinstance(after, tuple)):
            return f"layout {index} differs"
        if len(before) != len(after):
            return f"layout {index}: sprites on the ground: {len(before) - 1} -> {len(after) - 1}"
        number, was, now = next(
            (n, *pair) for n, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]
        )
        return f"layout {index}: {f'sprite {number}' if number else 'the ground'}: {_part_change(was, now)}"
    return ""


def _part_change(old: LayoutSprite, new: LayoutSprite) -> str:
    def facts(part: LayoutSprite) -> dict[str, object]:
        return {
            "sprite": (f"set {part.sprite_var10 or 0}, " if part.is_from_set else "") + str(part.number),
            "palette": (f"set {part.palette_var10 or 0}, " if part.is_palette_from_set else "") + str(part.palette),
            "recolour_mode": part.recolouring.name,
            "always_draw": int(part.always_draw),
            "offsets": (part.x, part.y, part.z) if part.extent else (part.x, part.y),
            "extents": tuple(part.extent) if part.extent else "none",
            "computed values": ", ".join(part.registers) or "none",
            "flags": (part.flags, part.sprite_var10, part.palette_var10),
        }

    before, after = facts(old), facts(new)
    return next(f"{name} {before[name]} -> {after[name]}" for name in before if before[name] != after[name])


class ProbedLayouts:
    """The layouts of one property value, as chains that can be compared. Their sprites stand for their numbers."""

    def __init__(self, feature: int, layouts: Sequence[Any], place: Place) -> None:
        self.shape, self.place = shape(layouts), place
        self.drawings: dict[Probe, Layout] = {}
        for index, layout in enumerate(layouts):
            for var10 in _var10_values(layout) if isinstance(layout, ListedLayout) else ():
                ground, *others = parts = _read_with(layout, var10)
                if any(part.registers for part in parts):
                    self.drawings[Probe(index, var10)] = Layout(
                        place, SpriteLayout(feature, 0, 0, ground, tuple(others)), {}
                    )
        call = Term(SwitchOp.ADD, SwitchVariable.PROCEDURE, 0, 0, 0)
        self._switch = Switch(feature, 0, SELF_SCOPE, (call,), (Range(0, 0, 0),), 0)
        self._chains: dict[tuple[Probe, Node], Node] = {}

    def chain(self, probe: Probe, root: Node) -> Node:
        """A chain that calls the item's, and then draws what the registers give."""
        if (probe, root) not in self._chains:
            self._chains[probe, root] = Choice(self.place, self._switch, (self.drawings[probe],) * 2, {0: root})
        return self._chains[probe, root]


probed_layouts = lru_cache(maxsize=1 << 10)(ProbedLayouts)  # Equal nodes must be one object in every scenario.


def with_indices(text: str) -> str:
    """A change in what a probe draws, with the sprites of sets named by their index."""

    def named(match: re.Match[str]) -> str:
        index = int(match[1]) - _FIRST_OF_SET
        return f"index {index}" if index >= 0 else match[0]

    return _BASE_SPRITE.sub(named, text)


def _var10_values(layout: ListedLayout) -> list[int]:
    named = (each or 0 for part in layout.parts for each in (part.sprite_var10, part.palette_var10))
    return sorted({0, _SEPARATE_GROUND_VAR10, *named})


def _read_with(layout: ListedLayout, var10: int) -> list[LayoutSprite]:
    """A layout's parts, each with only the registers that the game reads for one value of variable 10."""
    return [_part_read_with(part, var10, is_ground=not index) for index, part in enumerate(layout.parts)]


def _part_read_with(part: LayoutSprite, var10: int, is_ground: bool) -> LayoutSprite:
    unnamed = (0, _SEPARATE_GROUND_VAR10) if is_ground else (0,)  # A flag of the item decides for the ground.
    has_sprite, has_palette = (
        var10 in unnamed if own is None else var10 == own for own in (part.sprite_var10, part.palette_var10)
    )
    kept = part if has_sprite else _UNSEEN
    number = _FIRST_OF_SET if part.is_from_set else part.number or 1  # Only a hidden sprite may have the number 0.
    palette = _FIRST_OF_SET if part.is_palette_from_set else part.palette
    recolouring = Recolouring.NONE if part.recolouring is Recolouring.NONE else Recolouring.REMAP
    return kept._replace(
        image=number | recolouring << RECOLOURING_SHIFT | palette << PALETTE_SHIFT,
        flags=0,
        z=part.z if part.extent else 0,
        extent=None if is_ground else part.extent or Extent(0, 0, 0),  # Its parent may be hidden for another value.
        palette_register=part.palette_register if has_palette else None,
    )
