"""The layout rules on objects, stations, houses, industry tiles and airport tiles."""

import pytest

from support.linting import findings

ITEMS = {
    "FEAT_OBJECTS": 'property { class: "TEST"; num_views: 4; }',
    "FEAT_HOUSES": "property { substitute: 1; }",
    "FEAT_INDUSTRYTILES": "property { substitute: 1; }",
    "FEAT_AIRPORTTILES": "property { substitute: 1; }",
    "FEAT_STATIONS": 'property { class: "TEST"; }',
}
RULES = ("sprite-past-set", "not-a-palette", "box-outside-tile")


def lint_tile(project, feature, index="0", fields="", count=4):
    graphics = "sprite_layouts: [tile, tile]; parts;" if feature == "FEAT_STATIONS" else "tile;"
    sprites = "DEFAULT" if feature == "FEAT_STATIONS" else "parts"
    source = f"""spriteset(parts, "roads.png") {{ tiles_{count}() }}
        spritelayout tile {{ ground {{ sprite: 1420; }} building {{ sprite: {sprites}({index}); {fields} }} }}
        item({feature}, it) {{ {ITEMS[feature]} graphics {{ {graphics} }} }}"""
    return [(each.rule, each.severity) for each in findings(project, source, select=RULES)]


@pytest.mark.parametrize("feature", ITEMS)
def test_each_rule_checks_each_feature(project, feature):
    random = "random_bits_tile" if feature in ("FEAT_STATIONS", "FEAT_AIRPORTTILES") else "random_bits"
    assert lint_tile(project, feature, f"{random} % 4") == []
    faults = "xoffset: 3; recolour_mode: RECOLOUR_REMAP; palette: COLOUR_RED;"
    wanted = zip(RULES, ("error", "warning", "note"), strict=True)
    assert lint_tile(project, feature, f"{random} % 5", faults) == list(wanted)


@pytest.mark.parametrize(
    ("feature", "index", "count", "severity"),
    [
        ("FEAT_OBJECTS", "view", 4, None),
        ("FEAT_OBJECTS", "view", 3, "error"),
        ("FEAT_OBJECTS", "random_bits / 64", 4, None),
        ("FEAT_OBJECTS", "animation_frame", 1, None),
        ("FEAT_OBJECTS", "terrain_type", 2, "note"),
        ("FEAT_HOUSES", "construction_state", 4, None),
        ("FEAT_HOUSES", "construction_state", 3, "error"),
    ],
)
def test_an_index_is_followed_through_its_variable(project, feature, index, count, severity):
    assert lint_tile(project, feature, index, count=count) == ([("sprite-past-set", severity)] if severity else [])


@pytest.mark.parametrize(
    ("control", "is_past"), [("return random_bits % 4", False), ("CB_RESULT_START_ANIMATION", False), ("4", True)]
)
def test_an_animation_has_its_frames_and_those_that_a_callback_names(project, control, is_past):
    source = f"""spriteset(parts, "roads.png") {{ tiles_4() }}
        spritelayout tile {{ ground {{ sprite: parts(animation_frame); }} }}
        item(FEAT_OBJECTS, it) {{
            property {{ class: "TEST"; animation_info: [ANIMATION_LOOPING, 4]; }}
            graphics {{ anim_control: {control}; tile; }}
        }}"""
    assert bool(findings(project, source, rule="sprite-past-set")) == is_past
