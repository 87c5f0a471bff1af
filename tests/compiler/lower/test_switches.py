"""Switches, sprite groups and vehicles' callbacks."""

from collections import Counter

from nfogen.chains.nodes import Result, SpriteSet
from nfogen.grf.actions import RandomSwitch, SpriteSets, Switch

from support.loaded import follow, load, marked_sets, marker
from support.sets import actions, road, sprites


def underlay(project, text, parameters=()):
    grf = project.compile(marked_sets(4) + text + road(graphics="underlay: top;")).grf
    return load(grf, parameters=parameters).types[b"AVNU"].layers[2]


def test_ranges_defaults_and_bounds_from_settings(project):
    text = "switch(FEAT_ROADTYPES, SELF, top, town_zone) { default: s0; 1..param[0]: s1; 2..3: s2; }"
    layer = underlay(project, text, [2])
    assert [marker(layer, {0x44: zone}) for zone in range(5)] == [0, 1, 1, 2, 0]


def test_a_switch_without_a_default_gives_no_sprites(project):
    layer = underlay(project, "switch(FEAT_ROADTYPES, SELF, top, town_zone) { 1: s1; }")
    assert follow(layer) == Result(0)


def test_arguments_pass_along_a_chain(project):
    text = "switch(FEAT_ROADTYPES, SELF, inner, a, b, a - b) { 1: s1; 2: s2; s0; }"
    text += "switch(FEAT_ROADTYPES, SELF, middle, a, 0) { 1: s3; inner(a + 1, 1); }"
    layer = underlay(project, text + "switch(FEAT_ROADTYPES, SELF, top, town_zone) { middle(town_zone); }")
    assert [marker(layer, {0x44: zone}) for zone in range(4)] == [0, 1, 2, 0]


def test_random_weights_fill_a_power_of_two(project):
    layer = underlay(project, "random_switch(FEAT_ROADTYPES, SELF, top) { 2: s1; 1: s2; }")
    assert Counter(marker(layer, {0x5F: bits << 8}) for bits in range(4)) == {1: 3, 2: 1}


def test_dependent_and_independent_random_bits(project):
    text = marked_sets(2) + "random_switch(FEAT_ROADTYPES, SELF, a) { 1: s0; 1: s1; }"
    text += "random_switch(FEAT_ROADTYPES, SELF, b) { independent: a; 1: s0; 1: s1; }"
    text += "random_switch(FEAT_ROADTYPES, SELF, c) { dependent: b; 1: s0; 1: s1; }"
    grf = project.compile(text + road(graphics="gui: a; underlay: b; depots: c;")).grf
    assert [action.first_bit for action in actions(grf, RandomSwitch)] == [0, 1, 1]


def test_ids_are_reused_once_dead(project):
    text = marked_sets(2) + "switch(FEAT_ROADTYPES, SELF, w0, town_zone) { 0: s0; s1; }"
    text += "".join(f"switch(FEAT_ROADTYPES, SELF, w{n + 1}, terrain_type) {{ 9: s0; w{n}; }}" for n in range(600))
    grf = project.compile(text + road(graphics="underlay: w600;")).grf
    assert marker(load(grf).types[b"AVNU"].layers[2], {0x44: 1}) == 1


def test_too_many_live_ids(project):
    def source(count):
        text = "".join(f"switch(FEAT_ROADTYPES, SELF, w{n}, town_zone) {{ 0: 1; 2; }}\n" for n in range(count))
        return text + "".join(road(graphics=f"underlay: w{n};") for n in range(count))

    assert len(actions(project.compile(source(256)).grf, Switch)) == 256
    assert project.errors(source(257))[0].location.line == 258


def test_unused_blocks_cost_nothing(project):
    text = 'spriteset(idle, "missing.png") { [0, 0] } switch(FEAT_ROADTYPES, SELF, w, town_zone) { 0: idle; 1; }'
    assert project.compile(text + road()).grf == project.compile(road()).grf


def test_sets_load_in_order_of_first_use_and_share_an_action(project):
    text = marked_sets(3) + 'spriteset(long, "gfx/sheet.png") { [0, 0, 4, 4, 8, 0] [0, 0, 4, 4, 9, 0] }'
    grf = project.compile(text + road(graphics="gui: s2; underlay: s0; depots: long; tunnels: s1; roadstops: s2;")).grf
    assert [images[0].x for images in sprites(grf)] == [2, 0, 8, 9, 1]
    assert [(a.first, a.sets, a.size) for a in actions(grf, SpriteSets)] == [(0, 2, 1), (2, 1, 2), (3, 1, 1)]


VEHICLE = """
    cargotable { PASS, MAIL }
    spritegroup states { loaded: [s0, s1]; loading: s2; }
    switch(FEAT_ROADVEHS, SELF, part_length, position_in_consist) { 0: 5; 1: CB_FAILED; return 8; }
    item(FEAT_ROADVEHS, bus) {
        property { name: string(STR_A); speed: 200 km/h; climates_available: ALL_CLIMATES; }
        graphics { power: 30; purchase_power: 40; length: part_length; cargo_capacity: 7; MAIL: s3; states; }
    }
"""


def test_callbacks_reach_their_blocks(project):
    bus = load(project.compile(marked_sets(4) + VEHICLE).grf).vehicles[0]
    default, mail, purchase = bus.layers[-1], bus.layers[1], bus.layers[0xFF]
    assert (bus.id, bus.number(0x08), bus.number(0x15), bus.number(0x17)) == (88, 255, 100, 8)
    power, length = {0x0C: 0x36, 0x10: 0x13}, {0x0C: 0x36, 0x10: 0x23}
    assert [follow(chain, power).value for chain in (default, mail, purchase)] == [30, 30, 40]
    assert [follow(default, length | {0x40: part}) for part in (0, 2)] == [Result(3), Result(0)]
    assert not isinstance(follow(default, length | {0x40: 1}), Result)
    assert follow(default, {0x0C: 0x15}) == Result(7)
    assert marker(mail) == 3
    assert all(isinstance(each, SpriteSet) for each in follow(default).loaded)


def test_the_branch_that_a_constant_rules_out_is_not_built(project):
    text = marked_sets(1) + 'const NEW = 0; spriteset(later, "missing.png") { [0, 0] }'
    assert len(sprites(project.compile(text + road(graphics="underlay: NEW ? later : s0;")).grf)) == 1
