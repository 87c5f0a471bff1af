"""Sprite layouts, between their bytes and their records."""

import pytest

from nfogen.grf.actions import build_action, parse_action
from nfogen.grf.actions.layouts import Extent, LayoutSprite, SpriteLayout
from nfogen.grf.fields import FormatError
from nfogen.spec.layouts import Recolouring

GROUND, BOX = LayoutSprite(1420), Extent(16, 4, 8)
LAYOUTS = {
    "02 14 07 00 8C050000 03000080 01 FE 10 04 08": (0, GROUND, (LayoutSprite(0x80000003, 0, 1, -2, 0, BOX),)),
    "02 14 07 02 8C050000 05000000 01 02 03 10 04 08 06000000 C8 02 80": (
        2,
        GROUND,
        (LayoutSprite(5, 0, 1, 2, 3, BOX), LayoutSprite(6, 0, -56, 2)),
    ),
    "02 14 07 40 8C050000 0500 01 02": (0x40, GROUND._replace(flags=5, draw_register=1, palette_register=2), ()),
    "02 14 07 42 8C050000 0000 05000000 FF00 00 00 00 10 04 08 01 02 03 04 05 06 07 00 06000000 2000 00 00 80 09": (
        0x42,
        GROUND,
        (LayoutSprite(5, 0xFF, 0, 0, 0, BOX, 1, 2, 3, 4, 5, 6, 7, 0), LayoutSprite(6, 0x20, y_register=9)),
    ),
}


@pytest.mark.parametrize("text", LAYOUTS)
def test_both_ways(text):
    data, layout = bytes.fromhex(text), SpriteLayout(0x14, 7, *LAYOUTS[text])
    assert (parse_action(data), build_action(layout)) == (layout, data)
    for size in range(4, len(data)):
        with pytest.raises(FormatError):
            parse_action(data[:size])


def test_the_parts_of_an_image():
    sprite = LayoutSprite(0xC309_8005, flags=8)
    assert (sprite.number, sprite.palette, sprite.recolouring) == (5, 777, Recolouring.REMAP)
    assert sprite.always_draw and sprite.is_from_set and sprite.is_palette_from_set
    assert SpriteLayout(0x14, 0, 0x41, GROUND, (sprite,)).sets == (5, 777)
