"""Comparing sprite layouts by what they draw: as formulas for all states, and in words for one."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from nfogen.chains.formulas import Op, Symbolic, all_of, apply, choose, equal, extent, lookup, negated, with_field
from nfogen.chains.layouts import DrawnSprite, SpriteChoice, StageSteps, resolve_layout, stage_steps
from nfogen.chains.nodes import Layout, SpriteSet
from nfogen.chains.symbolic import Registers
from nfogen.compare.changes import Mismatch, arrow
from nfogen.compare.meanings import Meanings
from nfogen.compare.pixels import Pixels
from nfogen.grf.actions.layouts import LayoutSprite
from nfogen.grf.places import Place
from nfogen.spec.layouts import QUESTION_MARK, Recolouring
from nfogen.spec.operations import SwitchVariable

_WORD = 0xFFFF


def drawn_values(layout: Layout, registers: Registers, meanings: Meanings, stage: Symbolic = 0) -> list[Symbolic]:
    """Four numbers for each sprite, which are 0 while it is hidden. This mirrors `resolve_layout`."""
    values: list[Symbolic] = []
    has_parent: Symbolic = 1
    by_stage = {each: stage_steps(layout, each) for each in range(extent(stage).low, extent(stage).high + 1)}
    for index, part in enumerate(layout.action.parts):
        given = {name: registers.get((SwitchVariable.REGISTER, n), 0) for name, n in part.registers.items()}
        for name in StageSteps._fields:
            if steps := {each: step for each, found in by_stage.items() if (step := getattr(found[index], name))}:
                given[name] = apply(Op.ADD, given.get(name, 0), lookup(stage, steps, 0))
        sprite = _token(layout, part.number, part.is_from_set, given.get("sprite", 0), meanings)
        palette = _token(layout, part.palette, part.is_palette_from_set, given.get("palette", 0), meanings)
        is_shown = all_of((negated(equal(given.get("draw", 1), 0)), negated(equal(sprite, 0))))
        has_parent = is_shown if part.extent else has_parent
        is_shown = all_of((is_shown, has_parent))
        recolouring, always_draw = _style(part, is_ground=not index)
        style = meanings.tokens[part.extent, recolouring, always_draw]
        parts = style, sprite, 0 if recolouring is Recolouring.NONE else palette, _offsets(part, given)
        if is_shown != 0 or not index:
            values += (choose(is_shown, each, 0) for each in parts)
    return values


def _style(part: LayoutSprite, is_ground: bool) -> tuple[Recolouring, bool]:
    if not is_ground:
        return part.recolouring, part.always_draw
    return Recolouring.REMAP if part.recolouring in (Recolouring.REMAP, Recolouring.BOTH) else Recolouring.NONE, False


def _offsets(part: LayoutSprite, given: Mapping[str, Symbolic]) -> Symbolic:
    packed: Symbolic = 0
    for shift, (name, start) in zip((0, 8, 16), (("x", part.x), ("y", part.y), ("z", part.z)), strict=True):
        packed = with_field(packed, shift, 0xFF, apply(Op.ADD, start & 0xFF, given.get(name, 0)))
    return packed


def _token(layout: Layout, number: int, is_from_set: bool, step: Symbolic, meanings: Meanings) -> Symbolic:
    """A base sprite's number, or a token for the pixels of one of the GRF's own."""
    step = apply(Op.AND, step, _WORD)
    if not is_from_set:
        return apply(Op.AND, apply(Op.ADD, number, step), _WORD)
    sprites = layout.sets[number]
    contents = sprites.sprites if isinstance(sprites, SpriteSet) else ()
    reached = range(extent(step).low, min(extent(step).high + 1, len(contents)))
    return lookup(step, {index: meanings.of_sprite(contents[index]) for index in reached}, QUESTION_MARK)


def layout_change(
    pixels: Pixels, old: Layout, new: Layout, registers: tuple[Mapping[int, int], Mapping[int, int]], stage: int
) -> Mismatch | None:
    """The first way in which two layouts draw differently, after walks that left these registers."""
    before, after = resolve_layout(old, registers[0], stage), resolve_layout(new, registers[1], stage)
    if len(before.sprites) != len(after.sprites):
        return Mismatch(f"sprites on the ground: {len(before.sprites)} -> {len(after.sprites)}", old.place, new.place)
    for was, now in zip_longest((before.ground, *before.sprites), (after.ground, *after.sprites)):
        if not (was and now):
            if was or now:
                return Mismatch(f"the ground is {'now' if now else 'no longer'} drawn", old.place, new.place)
        elif found := next(_changes(pixels, was, now), None):
            name = "the ground" if not now.part else f"{'building' if now.extent else 'child sprite'} {now.part}"
            return Mismatch(
                f"{name}: {found.text}", found.old or old.place_of(was.part), found.new or new.place_of(now.part)
            )
    return None


def _changes(pixels: Pixels, old: DrawnSprite, new: DrawnSprite) -> Iterator[Mismatch]:
    for name, before, after in (("", old.sprite, new.sprite), ("its palette: ", old.palette, new.palette)):
        if before.sprites and after.sprites:
            if change := pixels.change(before.sprites.sprites[before.number], after.sprites.sprites[after.number]):
                yield Mismatch(name + change, _place(before), _place(after))
        elif change := arrow(_name(before), _name(after)):
            yield Mismatch(name + change)
    changes = {
        "offsets": arrow((old.x, old.y, old.z), (new.x, new.y, new.z)),
        "extents": arrow(*(tuple(each.extent) if each.extent else "none" for each in (old, new))),
        "recolour_mode": arrow(old.recolouring.name, new.recolouring.name),
        "always_draw": arrow(int(old.always_draw), int(new.always_draw)),
    }
    yield from (Mismatch(f"{name} {change}") for name, change in changes.items() if change)


def _name(choice: SpriteChoice) -> str:
    return "a sprite of its own" if choice.sprites else f"base sprite {choice.number}"


def _place(choice: SpriteChoice) -> Place | None:
    return Place(0, choice.sprites.first + choice.number) if choice.sprites else None
