"""Comparing what two chains end in."""

from typing import NamedTuple

from nfogen.compare.pixels import Pixels
from nfogen.compare.texts import Seen, text_change
from nfogen.compare.views import HeardSound, Use, View
from nfogen.grf.actions.groups import RandomSwitch
from nfogen.loader.chains import Leaf, Loads, Node, Result, SpriteSet
from nfogen.loader.places import Place
from nfogen.loader.resolve import Walk
from nfogen.loader.tiles import drawn_for_types
from nfogen.spec.operations import COUNT_REGISTER

_MAX_LISTED = 6


class Change(NamedTuple):
    text: str
    old: Place | None = None
    new: Place | None = None


def outputs(view: View, walk: Walk) -> dict[object, object]:
    """What a walk leaves for the game besides its result."""
    if view.situation.use is Use.TRIGGER:
        actions = (step.choice.action for step in walk.steps)
        triggered = (each for each in actions if isinstance(each, RandomSwitch) and each.triggers & 0x7F)
        return {(each.kind, each.triggers, each.first_bit, len(each.results)): 1 for each in triggered}
    if view.situation.is_type:
        return {}
    return {
        number: view.register(value) for number, value in walk.registers.items() if number >= COUNT_REGISTER and value
    }


def outputs_change(views: tuple[View, View], old: Walk, new: Walk) -> Change | None:
    before, after = outputs(views[0], old), outputs(views[1], new)
    for key in sorted(before.keys() | after.keys(), key=repr):
        if before.get(key) != after.get(key):
            name = f"register 0x{key:X}" if isinstance(key, int) else "what draws new random bits"
            return Change(f"{name} differs")
    return None


def leaf_change(pixels: Pixels, views: tuple[View, View], old: Leaf, new: Leaf) -> Change | None:
    situation = views[0].situation
    if situation.use is Use.TRIGGER:
        return None
    if situation.use is not Use.GRAPHICS:
        before, after = (
            view.result(leaf.value or 0) if isinstance(leaf, Result) else None
            for view, leaf in zip(views, (old, new), strict=True)
        )
        return None if before == after else Change(_result_change(before, after))
    if situation.is_type:
        return _set_change(pixels, drawn_for_types(old), drawn_for_types(new), situation.sprites)
    for name, sets_before, sets_after in zip(("loaded", "loading"), _stages(old), _stages(new), strict=True):
        # The game spreads each list evenly over the load, so every overlap of two stages counts.
        count = len(sets_before) * len(sets_after)
        for index, other in dict.fromkeys((n // len(sets_after), n // len(sets_before)) for n in range(count)):
            if change := _set_change(pixels, sets_before[index], sets_after[other], situation.sprites):
                is_plain = not isinstance(old, Loads) and not isinstance(new, Loads)
                return change if is_plain else change._replace(text=f"in `{name}` set {other}, {change.text}")
    return None


def _stages(leaf: Leaf) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    return (leaf.loaded or (None,), leaf.loading or (None,)) if isinstance(leaf, Loads) else ((leaf,), (leaf,))


def _set_change(pixels: Pixels, old: Node, new: Node, drawn: int) -> Change | None:
    before, after = (each.sprites[: drawn or None] if isinstance(each, SpriteSet) else () for each in (old, new))
    if len(before) != len(after):
        places = (Place(0, each.first) if isinstance(each, SpriteSet) else None for each in (old, new))
        return Change(
            " -> ".join(f"{len(each) or 'no'} sprite{'s' * (len(each) != 1)}" for each in (before, after)), *places
        )
    changed = [(index, text) for index, text in enumerate(map(pixels.change, before, after)) if text]
    if not changed:
        return None
    assert isinstance(old, SpriteSet) and isinstance(new, SpriteSet)
    first = changed[0][0]
    return Change(sprites_text(changed), Place(0, old.first + first), Place(0, new.first + first))


def sprites_text(changed: list[tuple[int, str]]) -> str:
    if len(changed) == 1:
        return "sprite {}: {}".format(*changed[0])
    more = f" and {len(changed) - _MAX_LISTED} more" if len(changed) > _MAX_LISTED else ""
    return f"sprites {', '.join(str(index) for index, _ in changed[:_MAX_LISTED])}{more} differ"


def _result_change(old: object, new: object) -> str:
    if isinstance(old, Seen) and isinstance(new, Seen):
        return text_change(dict(old.translations), dict(new.translations))
    if isinstance(old, HeardSound) and isinstance(new, HeardSound):
        return "the sound differs"
    names = {Seen: "a text", HeardSound: "a sound of its own", type(None): "no result"}
    return " -> ".join(names.get(type(each)) or str(each) for each in (old, new))
