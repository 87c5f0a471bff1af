"""Sprite layouts and road stops: what they draw, their mistakes, their limits and their targets."""

import pytest

from nfogen.chains.nodes import Layout, Result
from nfogen.grf.actions import RandomSwitch, SpriteLayout, Switch
from nfogen.spec.operations import SwitchOp

from support.loaded import load
from support.sets import actions, road
from support.stops import PLAIN, drawing, numbered_set, shown, stop, walked

SET = numbered_set("s", 3).strip()
VIEW, CALLBACK = 0x40, 0x0C


def used(body, head="l", use="l"):
    return f"{SET} spritelayout {head} {{ {body} }} {stop(graphics=f'{use};').strip()}"


def building(fields):
    return used(f"building {{ sprite: s; {fields} }}")


def reading(expression, scope="SELF"):
    return f"{PLAIN.strip()} switch(FEAT_ROADSTOPS, {scope}, w, {expression}) {{ 1: plain; }}"


def with_property(text):
    return stop(text, graphics="").strip()


def first_stop(project, text, **options):
    return load(project.compile(text).grf, **options).grfs[0].road_stops[0]


MISTAKES = [
    ("@spritelayout l { }", "has no sprites"),
    ("spritelayout l { @biulding { sprite: 1; } }", "Did you mean `building`?"),
    ("spritelayout l { @building { xoffset: 1; } }", "has no `sprite`"),
    ("spritelayout l { building { @sprit: 1; } }", "Did you mean `sprite`?"),
    ("spritelayout l { ground { sprite: 1; @xoffset: 1; } }", "Only a `childsprite` or a `building` has it"),
    ("spritelayout l { childsprite { sprite: 1; @zextent: 1; } }", "Only a `building` has it"),
    ("spritelayout l { ground { sprite: 1; @sprite: 2; } }", "defined twice"),
    ("spritelayout l { ground { @sprite: 1 km/h; } }", "without a unit"),
    ("spritelayout l { ground { sprite: 1; } @ground { sprite: 2; } }", "two `ground` sprites"),
    ("spritelayout l(a, @a) { ground { sprite: a; } }", "two parameters are named `a`"),
    ("if (1) { @spritelayout l { ground { sprite: 1; } } }", "cannot be inside an `if`"),
    (f"{SET} @spritelayout s {{ ground {{ sprite: 1; }} }}", "defined twice"),
    (used("building { sprite: 1; }" * 63 + "@childsprite { sprite: 1; }"), "at most 63 sprites"),
    (used("ground { sprite: s(@3); }"), "numbered from 0 to 2"),
    (used("ground { sprite: s(@-1); }"), "has no sprite -1"),
    (used("ground { sprite: @s(1, 2); }"), "Write `s(index)`"),
    (used("ground { sprite: @16384; }"), "from 0 to 16383"),
    (used("ground { sprite: @s + 1; }"), "the whole `sprite` or `palette`"),
    (used("ground { sprite: view ? @s : 1; }"), "the whole `sprite` or `palette`"),
    (used('ground { sprite: @"a.png"; }'), "not a string"),
    (used("ground { sprite: @population; }"), "Read it in a `PARENT` switch"),
    ('spriteset(e, "gfx/sheet.png") { }' + used("ground { sprite: @e; }"), "`e` has no sprites"),
    ("spriteset(e) { a: [] @a: [] }" + used("ground { sprite: e(a); }"), "the label `a` is defined twice"),
    (building("xoffset: @128;"), "from -128 to 127"),
    (building("zoffset: @-128;"), "from -127 to 127"),
    (building("xextent: @view;"), "must be a constant"),
    (building("zextent: @256;"), "from 0 to 255"),
    (building("always_draw: @2;"), "from 0 to 1"),
    (building("recolour_mode: @3; palette: 0;"), "from 0 to 2"),
    (building("@recolour_mode: RECOLOUR_REMAP;"), "PALETTE_USE_DEFAULT"),
    (building("@palette: PALETTE_CC_RED;"), "without a `recolour_mode`"),
    (used("childsprite { sprite: s; xoffset: @-1; }"), "from 0 to 255"),
    (used("ground { sprite: a; }", "l(a)", "@l"), "takes 1 arguments"),
    (used("ground { sprite: a; }", "l(a)", "@l(1) + 1"), "is a layout, and not a number"),
    (f"{SET} {stop(graphics='@s;').strip()}", "a road stop is drawn with a `spritelayout`"),
    (PLAIN.strip() + road(graphics="gui: @plain;").strip(), "a road type is not drawn with a `spritelayout`"),
    (stop(graphics="@plain;").strip() + PLAIN, "used before it is defined"),
    (
        "spritelayout l { ground { sprite: @f(); } } switch(FEAT_ROADSTOPS, SELF, f, view) { return; }"
        + stop(graphics="l;"),
        "`f` is used before it is defined",
    ),
    ("spritelayout l { ground { sprite: @nothing; } }" + f"if (0) {{ {stop(graphics='l;')} }}", "unknown name"),
    ("switch(FEAT_ROADVEHS, SELF, f, direction) { return; }" + used("ground { sprite: @f(); }"), "for FEAT_ROADVEHS"),
    (used("ground { sprite: @l; }"), "cannot be part of a value"),
    ("item(FEAT_ROADSTOPS, a) { @livery_override(a) { 1; } }", "has no `livery_override`"),
    ("item(FEAT_ROADSTOPS, a, @65534) { }", "from 0 to 65533"),
    (reading("@nearby_tile_view(1)"), "nearby_tile_view(x, y)"),
    (reading("@nearby_tile_view(8, 0)"), "from -8 to 7"),
    (reading("@view", "PARENT"), "Read it in a `SELF` switch"),
    (reading("@LOAD_PERM(1)"), "A town has it"),
    (reading("@LOAD_PERM(256)", "PARENT"), "from 0 to 255"),
    (with_property("animation_info: @3;"), "a list of two numbers"),
    (with_property("animation_info: @[1, 254];"), "from 1 to 253"),
    (with_property("animation_info: @[2, 1];"), "whether it loops"),
    (with_property("cost_multipliers: @[1, 256];"), "from 0 to 255"),
    (with_property("heights: [1, @256];"), "from 0 to 255"),
    (PLAIN.strip() + "random_switch(FEAT_ROADSTOPS, @PARENT, r) { 1: plain; }", "`SELF`, `TILE`"),
]


@pytest.mark.parametrize(("text", "words"), MISTAKES, ids=[f"{n}-{words}" for n, (_, words) in enumerate(MISTAKES)])
def test_mistake(project, text, words):
    (error,) = project.errors(text.replace("@", ""))
    assert error.location[:3] == ("main.nml", 2, text.index("@") + 1)
    assert error.hint and words in f"{error.message} {error.hint}"


def test_one_run_reports_each_mistake_of_a_layout(project):
    text = used("ground { sprite: s(9); }\nbuilding { sprite: s; xoffset: 200;\nzextent: -1; }\nroof { sprite: 1; }")
    assert [error.location.line for error in project.errors(text)] == [2, 3, 4, 5]


def test_a_full_layout_and_too_many_registers(project):
    full = first_stop(project, used("".join(f"building {{ sprite: s; zoffset: view + {n}; }}" for n in range(63))))
    assert [each.z for each in drawing(full.tile_chain(), {VIEW: 2}).sprites] == list(range(2, 65))
    fields = "xoffset: view + {0}; yoffset: stop_type + {0}; zoffset: town_zone + {0};"
    (error,) = project.errors(used("".join(f"building {{ sprite: s; {fields.format(n)} }}" for n in range(43))))
    assert "more registers than the game has" in error.message


def test_too_many_sets(project):
    (error,) = project.errors("raw { -1 * 0 01 14 00 FF FF 3F 01 00 }" + used("ground { sprite: s; }"))
    assert "only the first 16,384 sprite sets" in error.message


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("ground { sprite: 1; }", 0x40),
        ("building { sprite: s(0); hide_sprite: 0; }", 0),
        ("building { sprite: s; zoffset: 1; }", 1),
        ("building { sprite: s(LOAD_TEMP(3)); } childsprite { sprite: param[0]; }", 0x42),
    ],
)
def test_the_shortest_form_is_written_without_a_switch(project, body, kind):
    grf = project.compile(used(body)).grf
    assert ([each.kind for each in actions(grf, SpriteLayout)], actions(grf, Switch)) == ([kind], [])


def test_settings_give_base_sprites_and_pairs(project):
    layout = "ground { sprite: param[0]; recolour_mode: RECOLOUR_REMAP; palette: palette_1cc(param[1]); }"
    text = f"spritelayout l {{ {layout} }}" + stop(
        "cost_multipliers: [param[1], 7]; animation_info: [1, param[1]];", "l;"
    )
    found = first_stop(project, text, parameters=[1420, 4])
    ground = drawing(found.tile_chain()).ground
    assert (ground.sprite.number, ground.palette.number) == (1420, 779)
    assert (found.number(0x15), found.number(0x0E)) == (0x0704, 0x0103)


def test_a_value_is_computed_again_after_a_store(project):
    parts = ["s(LOAD_TEMP(0) + 1)", "s(STORE_TEMP(1, 0) - 1)", "s(LOAD_TEMP(0) + 1)"]
    chain = first_stop(project, used("".join(f"building {{ sprite: {each}; }}" for each in parts))).tile_chain()
    assert [each.sprite for each in shown(chain)[1:]] == ["own 1", "own 0", "own 2"]


def test_a_call_leaves_the_other_values_alone(project):
    call = "switch(FEAT_ROADSTOPS, SELF, f, n, (n + view) * (n + stop_type)) { return; }"
    text = call + used("building { sprite: s(1); xoffset: f(a); yoffset: a; zoffset: f(2); }", "l(a)", "l(f(1))")
    (drawn,) = shown(first_stop(project, text).tile_chain(), {VIEW: 2})[1:]
    assert (drawn.sprite, drawn.x, drawn.y, drawn.z) == ("own 1", 15, 3, 8)


def test_a_stray_switch_may_stand_for_a_layout(project):
    built = project.compile(PLAIN + "switch(FEAT_OBJECTS, SELF, w, 1) { plain; }" + stop(graphics="w;"))
    assert ["is used for FEAT_ROADSTOPS" in each.message for each in built.diagnostics] == [True]
    assert drawing(load(built.grf).grfs[0].road_stops[0].tile_chain()).ground.sprite.number == 1420


def test_a_callback_fails_at_a_layout(project):
    chain = first_stop(project, stop(graphics="anim_speed: CB_FAILED; anim_control: 1;")).tile_chain()
    assert isinstance(walked(chain, {CALLBACK: 0x142})[0], Layout)
    assert walked(chain)[0] == Result(0)


def test_availability_is_asked_beside_a_purchase_layout(project):
    """The game asks it of the build menu's chain alone, where nmlc leaves it out."""
    found = first_stop(project, used("ground { sprite: 7; }", use="availability: 0; purchase: l; CB_FAILED"))
    assert walked(found.menu_chain, {CALLBACK: 0x13})[0] == Result(0)
    assert drawing(found.menu_chain).ground.sprite.number == 7


def test_a_permanent_register_may_be_computed(project):
    text = reading('STORE_TEMP(LOAD_PERM(LOAD_PERM(1) + 2, "ABCD"), 0)', "PARENT") + stop(graphics="w;")
    _, walk = walked(first_stop(project, text).tile_chain(), lambda _, __, register: 10 * register)
    assert (walk.registers[0], walk.registers[0x100]) == (120, int.from_bytes(b"ABCD", "little"))


def test_a_town_stores_for_its_own_grf_after_reading_another(project):
    text = reading('STORE_TEMP(STORE_PERM(LOAD_PERM(1, "ABCD") + 1, 2), 0)', "PARENT") + stop(graphics="w;")
    _, walk = walked(first_stop(project, text).tile_chain(), {0x7C: 0x12345})
    assert (walk.registers[0x100], walk.registers[0]) == (0xFFFFFFFF, 0x12346)
    last = walk.steps[0].choice.action.terms[-2]
    assert (last.operator, last.mask) == (SwitchOp.STORE_PERMANENT, 2)


def test_random_switches_use_the_bits_of_their_scope(project):
    choices = "1: plain; 3: CB_FAILED;"
    text = PLAIN + f"random_switch(FEAT_ROADSTOPS, SELF, a, bitmask(TRIGGER_ROAD_STOP_VEH_LEAVES)) {{ {choices} }}"
    text += f"random_switch(FEAT_ROADSTOPS, TILE, b) {{ 1: a; {choices} }}"
    text += "random_switch(FEAT_ROADSTOPS, TILE, c) { independent: b; 1: b; 1: plain; }"
    found = actions(project.compile(text + stop(graphics="c;")).grf, RandomSwitch)
    assert [(each.first_bit, each.triggers) for each in found] == [(0, 8), (16, 0), (19, 0)]
    (error,) = project.errors(text.replace("independent: b", "dependent: a") + stop(graphics="c;"))
    assert "cannot depend" in error.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (reading("nearby_tile_same_grf(0, 1)"), "Despite its name, 1 for one of the game's own stops"),
        ('item(FEAT_ROADSTOPS, a) { property { draw_mode: 0; class: "TEST"; } }', "the game ignores `draw_mode`"),
    ],
)
def test_warning(project, text, words):
    (warning,) = project.warnings(text)
    assert words in f"{warning.message} {warning.hint}"


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        (stop(), 14),
        (stop("heights: [1, 1];"), 15),
        (stop("blocked_pillars: [1, 1];"), 15),
        (stop("general_flags: bitmask(RST_GENERAL_FLAG_DRAW_MODE_REGISTER);"), 15),
        (stop(label="WAYP"), 15),
        (stop(label="\\FFWAY"), 15),
        (building("hide_sprite: drawn_in_gui;"), 15),
    ],
)
def test_targets(project, text, needs):
    (warning,) = project.warnings(PLAIN + text, target=f"openttd-{needs - 1}")
    assert f"needs OpenTTD {needs}" in warning.message
    assert project.warnings(PLAIN + text, target=f"openttd-{needs}") == []


def test_a_setting_may_name_a_bit_that_is_taken(project):
    built = project.compile("", "param 4 { a { max_value: 3; } } param 4 { b { type: bool; bit: 0; } }")
    assert ["changing this setting changes another" in each.message for each in built.diagnostics] == [True]
    assert [each.parameter for each in load(built.grf).grfs[0].header.settings.values()] == [4, 4]


def test_a_mistake_in_a_layout_of_a_station(project):
    item = 'item(FEAT_STATIONS, halt) { property { class: "HALT"; } graphics { sprite_layouts: [l, l]; s; } }'
    (error,) = project.errors(SET + "spritelayout l { building { sprite: s(nothing); } }" + item)
    assert "`nothing`" in error.message


@pytest.mark.parametrize(
    ("block", "features"),
    [
        ("spritelayout shared { ground { sprite: s; } }", ("HOUSES", "OBJECTS")),
        ("spritegroup shared { loaded: s; loading: s; }", ("TRAINS", "ROADVEHS")),
    ],
)
def test_a_mistake_in_a_block_that_two_features_share(project, block, features):
    items = "".join(f"item(FEAT_{each}) {{ graphics {{ shared; }} }}" for each in features)
    (error,) = project.errors('spriteset(s, "gfx/sheet.png") { [0, 0, 65536, 4, 0, 0] }' + block + items)
    assert "65536" in error.message.replace(",", "")
