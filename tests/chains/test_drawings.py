"""What a layout draws, where a set or a register is not as it should be."""

import pytest

from nfogen.chains.layouts import NO_SPRITE, SpriteChoice, Trouble, resolve_layout
from nfogen.chains.nodes import Choice, Layout, SpriteSet
from nfogen.chains.variables import PARENT, SELF, Situation
from nfogen.grf.actions.groups import Switch
from nfogen.grf.actions.layouts import Extent, LayoutSprite, shortest_layout
from nfogen.grf.places import Place
from nfogen.spec.features import FeatureId
from nfogen.spec.layouts import FROM_SET, QUESTION_MARK, LayoutFlag, Recolouring
from nfogen.spec.versions import V14, V15

PLACE = Place(0, 1)
THREE = SpriteSet(PLACE, 0, 2, (b"a", b"b", b"c"), "dos")
REMAP, TRANSPARENT = 0x8000, 0x4000
CHILD = LayoutSprite(9)


def layout(*sprites, ground=CHILD):
    sets = {0: THREE, 1: None, 2: SpriteSet(PLACE, 2, 2, (), "dos")}
    return Layout(PLACE, shortest_layout(FeatureId.ROADSTOPS, 0, ground, sprites), sets)


def building(image, **registers):
    return LayoutSprite(image, z=0, extent=Extent(1, 1, 1))._replace(**registers)


@pytest.mark.parametrize(
    ("image", "step", "sprite", "trouble"),
    [
        (FROM_SET, 2, SpriteChoice(2, THREE), None),
        (FROM_SET, 0x10001, SpriteChoice(1, THREE), None),
        (FROM_SET, 3, SpriteChoice(QUESTION_MARK), Trouble.PAST_SET),
        (FROM_SET, 0xFFFFFFFF, SpriteChoice(QUESTION_MARK), Trouble.PAST_SET),
        (FROM_SET | 1, 0, SpriteChoice(QUESTION_MARK), Trouble.NO_SET),
        (FROM_SET | 2, 1, SpriteChoice(QUESTION_MARK + 1), Trouble.NO_SET),
        (100, 0xFFFFFFFF, SpriteChoice(99), None),
    ],
)
def test_a_register_chooses_the_sprite(image, step, sprite, trouble):
    (drawn,) = resolve_layout(layout(building(image, sprite_register=5)), {5: step}).sprites
    assert (drawn.sprite, drawn.fault and drawn.fault.trouble) == (sprite, trouble)


def test_a_palette_past_its_set_spoils_the_sprite():
    part = building(7 | REMAP, flags=LayoutFlag.PALETTE_FROM_SET, palette_register=1)
    good, bad = (resolve_layout(layout(part), {1: index}).sprites[0] for index in (2, 3))
    assert (good.sprite, good.palette) == (SpriteChoice(7), SpriteChoice(2, THREE))
    assert (bad.sprite.number, bad.recolouring, bad.fault.asked) == (QUESTION_MARK, 0, SpriteChoice(3, THREE))


def test_a_hidden_building_takes_its_children_with_it():
    parts = layout(CHILD, building(1, draw_register=0), CHILD, building(0), CHILD, building(2), CHILD)
    assert [each.part for each in resolve_layout(parts, {}).sprites] == [1, 6, 7]
    assert [each.part for each in resolve_layout(parts, {0: 256}).sprites] == [1, 2, 3, 6, 7]


def test_offsets_wrap_in_a_byte():
    parts = layout(building(1, x=100, x_register=0, y_register=1), CHILD._replace(x=-56, y_register=1))
    assert [(each.x, each.y) for each in resolve_layout(parts, {0: 100, 1: 0xFFFFFFFF}).sprites] == [
        (-56, -1),
        (200, 255),
    ]


def test_the_ground_is_never_transparent():
    ground = resolve_layout(layout(ground=LayoutSprite(9 | TRANSPARENT | 802 << 16)), {}).ground
    assert (ground.recolouring, ground.palette) == (Recolouring.NONE, NO_SPRITE)
    assert resolve_layout(layout(ground=LayoutSprite(0)), {}).ground is None


def test_a_switch_knows_the_registers_of_its_layouts():
    choice = Choice(PLACE, Switch(0, 0, 0x89, (), (), 0), (layout(building(1, draw_register=4)),), {})
    assert choice.inherited_below == {(0x7D, 4)}


@pytest.mark.parametrize(
    ("scope", "number", "answered"),
    [
        (SELF, 0x40, "14 15 menu"),
        (SELF, 0x50, "15 menu"),
        (SELF, 0x60, "14 15"),
        (SELF, 0xF2, "14 15"),
        (SELF, 0x4A, ""),
        (SELF, 0x7C, ""),
        (PARENT, 0x82, "14 15"),
        (PARENT, 0x7C, "14 15"),
        (PARENT, 0x42, ""),
        (PARENT, 0x24, "14 15 menu"),
    ],
)
def test_which_variables_a_stop_has(scope, number, answered):
    situations = {"14": (V14, False), "15": (V15, False), "menu": (V15, True)}
    found = [name for name, each in situations.items() if Situation(FeatureId.ROADSTOPS, *each).has(scope, number)]
    assert found == answered.split()
