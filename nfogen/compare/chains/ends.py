"""Comparing what two chains end in."""

from collections.abc import Mapping

from nfogen.chains.nodes import Layout, Leaf, Loads, Node, Produced, Result, SpriteSet, first_set
from nfogen.compare.chains.layouts import layout_change
from nfogen.compare.chains.production import production_change
from nfogen.compare.chains.views import View
from nfogen.compare.changes import Mismatch
from nfogen.compare.meanings import ResultText
from nfogen.compare.pixels import Pixels
from nfogen.compare.sounds import ComparableSound, sound_of
from nfogen.compare.texts import text_change
from nfogen.grf.places import Place
from nfogen.spec.rows import Answer

_MAX_LISTED = 6


def leaf_change(
    pixels: Pixels,
    views: tuple[View, View],
    old: Leaf,
    new: Leaf,
    registers: tuple[Mapping[int, int], Mapping[int, int]],
    stage: int,
) -> Mismatch | None:
    """How two ends differ, after walks that left these registers, at a stage of construction."""
    question = views[0].question
    if question.answer is Answer.TRIGGER:
        return None
    if question.answer is not Answer.GRAPHICS:
        before, after = _result(views[0], old), _result(views[1], new)
        return None if before == after else Mismatch(_result_change(before, after))
    if isinstance(old, Produced) or isinstance(new, Produced):
        return production_change(old, new, registers)
    if isinstance(old, Layout) and isinstance(new, Layout):
        return layout_change(pixels, old, new, registers, stage)
    if isinstance(old, Layout) or isinstance(new, Layout):
        return Mismatch(" -> ".join("a layout" if isinstance(each, Layout) else "no layout" for each in (old, new)))
    if not question.situation.feature.views:
        return _set_change(pixels, first_set(old), first_set(new), question.sprites)
    for name, sets_before, sets_after in zip(("loaded", "loading"), _stages(old), _stages(new), strict=True):
        # The game spreads each list evenly over the load, so every overlap of two stages counts.
        count = len(sets_before) * len(sets_after)
        for index, other in dict.fromkeys((n // len(sets_after), n // len(sets_before)) for n in range(count)):
            if change := _set_change(pixels, sets_before[index], sets_after[other], question.sprites):
                is_plain = not isinstance(old, Loads) and not isinstance(new, Loads)
                return change if is_plain else change._replace(text=f"in `{name}` set {other}, {change.text}")
    return None


def _result(view: View, leaf: Leaf) -> object:
    """What a callback's result stands for."""
    if not isinstance(leaf, Result):
        return None
    if view.question.answer is Answer.TEXT:
        return view.meanings.callback_text(leaf.value or 0, view.question.first_texts)
    return sound_of(view.meanings.grf, leaf.value or 0) if view.question.answer is Answer.SOUND else leaf.value


def _stages(leaf: Leaf) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    return (leaf.loaded or (None,), leaf.loading or (None,)) if isinstance(leaf, Loads) else ((leaf,), (leaf,))


def _set_change(pixels: Pixels, old: Node, new: Node, drawn: int) -> Mismatch | None:
    before, after = (each.sprites[: drawn or None] if isinstance(each, SpriteSet) else () for each in (old, new))
    if len(before) != len(after):
        places = (Place(0, each.first) if isinstance(each, SpriteSet) else None for each in (old, new))
        return Mismatch(
            " -> ".join("1 sprite" if len(each) == 1 else f"{len(each) or 'no'} sprites" for each in (before, after)),
            *places,
        )
    changed = [(index, text) for index, text in enumerate(map(pixels.change, before, after)) if text]
    if not changed:
        return None
    assert isinstance(old, SpriteSet) and isinstance(new, SpriteSet)
    first = changed[0][0]
    return Mismatch(sprites_text(changed), Place(0, old.first + first), Place(0, new.first + first))


def sprites_text(changed: list[tuple[int, str]]) -> str:
    if len(changed) == 1:
        return "sprite {}: {}".format(*changed[0])
    more = f" and {len(changed) - _MAX_LISTED} more" if len(changed) > _MAX_LISTED else ""
    return f"sprites {', '.join(str(index) for index, _ in changed[:_MAX_LISTED])}{more} differ"


def _result_change(old: object, new: object) -> str:
    if isinstance(old, ResultText) and isinstance(new, ResultText):
        change = text_change(dict(old.text.translations), dict(new.text.translations))
        return change or f"0x{old.added:X} + a text -> 0x{new.added:X} + that text"
    if isinstance(old, ComparableSound) and isinstance(new, ComparableSound):
        return "the sound differs"
    names = {ResultText: "a text", ComparableSound: "a sound of its own", type(None): "no result"}
    return " -> ".join(names.get(type(each)) or str(each) for each in (old, new))
