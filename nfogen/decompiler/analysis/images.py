"""The four bytes that name a layout's sprite and palette, where Action 6 writes them."""

from functools import reduce
from typing import NamedTuple

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.expr import Expr, Value, terms_of
from nfogen.grf.actions.layouts import LayoutSprite, SpriteLayout
from nfogen.spec.layouts import NUMBER_MASK, PALETTE_SHIFT


class SplitSprite(NamedTuple):
    """A sprite of a layout with a constant `image`, and what is added to its two numbers while the GRF loads."""

    fixed: LayoutSprite
    sprite_step: Value = 0
    palette_step: Value = 0


def split_sprite(part: LayoutSprite) -> SplitSprite:
    if isinstance(part.image, int):
        return SplitSprite(part)
    image, sprite, palette = 0, list[Value](), list[Value]()
    for term in _signed_terms(field_value(part.image, 4)):
        match term:
            case int():
                image += term
            case Expr("<<", (shifted, int(count))) if count == PALETTE_SHIFT:
                palette.append(shifted)
            case _:
                sprite.append(term)
    # A constant that was subtracted has borrowed from the bits above it.
    for shift, terms in ((0, sprite), (PALETTE_SHIFT, palette)):
        if terms and (number := image >> shift & NUMBER_MASK) > NUMBER_MASK // 2:
            terms.append(number - NUMBER_MASK - 1)
            image -= number - NUMBER_MASK - 1 << shift
    return SplitSprite(part._replace(image=image & ALL_BITS), _sum(sprite), _sum(palette))


def sets_of(layout: SpriteLayout) -> tuple[int, ...]:
    ground, *others = (split_sprite(each).fixed for each in layout.parts)
    return layout._replace(ground=ground, sprites=tuple(others)).sets


def _signed_terms(value: Value) -> list[Value]:
    """The terms of a sum. A constant that is subtracted counts as a negative one."""
    terms: list[Value] = []
    for term in terms_of(value, "+"):
        match term:
            case Expr("-", (rest, int(number))):
                terms += (*_signed_terms(rest), -number)
            case _:
                terms.append(term)
    return terms


def _sum(terms: list[Value]) -> Value:
    return reduce(lambda left, right: operate("+", left, right), terms) if terms else 0
