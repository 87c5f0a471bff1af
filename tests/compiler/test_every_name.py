"""Every name that the installed nmlc knows gives the same in both compilers. `EXCEPTIONS` lists those that do not."""

import pytest

from nfogen.api.inputs import grf_input
from nfogen.compare.sets import compare
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import ITEM_FEATURES, FeatureId

from support import every_name, mutants
from support.every_name import nmlc_module
from support.peers import nmlc_build

# Road stops are in test_stops_against_nmlc.py.
FEATURES = [each for each in ITEM_FEATURES.values() if each.number not in (FeatureId.ROADSTOPS, FeatureId.BADGES)]

# By feature, or None for all, and name.
EXCEPTIONS = {
    ("FEAT_HOUSES", "badges"): "nmlc stops with an internal error",
    (None, "refit"): "nmlc does not switch the callback on, so the game never asks it",
    **dict.fromkeys(((None, "STORE_PERM"), (None, "LOAD_PERM")), "a vehicle has none; see test_stops_against_nmlc.py"),
    **dict.fromkeys(
        ((None, name) for name in ("industry_type", "accept_cargo", "produce_cargo")), "see lower/test_industries.py"
    ),
    (None, "format_string"): "it gives a literal text, and a switch takes only numbers",
}
TYPES = {"cargotype": "MAIL", "railtype": "MGLV", "roadtype": "HAUL", "tramtype": "METR"}


def differences(project, text):
    ours = project.compile(text, mutants.SETTINGS).grf
    theirs = nmlc_build(project.source)
    found = compare(*(grf_input("main.grf", grf).contents for grf in (theirs, ours)))
    assert not found.uncovered
    return [each.summary for each in found.differences]


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.name)
def test_properties_callbacks_and_variables(project, feature):
    def tried(names):
        return [name for name in names if not {(feature.name, name), (None, name)} & EXCEPTIONS.keys()]

    items = every_name.Items(feature)
    for name in tried(every_name.property_names(feature)):
        every_name.add_property(items, name)
    for name in tried(every_name.callback_names(feature)):
        every_name.add_callback(items, name)
    for scope in ("SELF", "PARENT") if feature.parent else ("SELF",):
        for name in tried(every_name.variable_names(feature, scope)):
            every_name.add_variable(items, name, scope)
    assert items.names
    assert [each for text in items.sources() for each in differences(project, text)] == []


def test_constants():
    theirs = nmlc_module("global_constants").constant_numbers
    wanted = {name: theirs.get(value, value) for name, value in theirs.items()}  # An old name stands for a new one.
    assert [name for name, value in wanted.items() if CONSTANTS.get(name, value) != value] == []
    assert [name for name in wanted if name not in CONSTANTS] == []


# `#` is tried as a constant and, where nmlc can compute the function, as a variable.
CALLS = {
    **dict.fromkeys(("min", "max", "CMP", "UCMP", "rotate", "hasbit", "relative_coord", "palette_2cc"), "#, 2"),
    **dict.fromkeys(("abs", "palette_1cc", "num_corners_raised", "slope_to_sprite_offset"), "#"),
    **dict.fromkeys(("sin", "cos", "tan", "asin", "acos", "atan", "sqrt"), "0.6"),
    **dict.fromkeys(("int", "round"), "2.7"),
    **{kind: f'"{label}"' for kind, label in TYPES.items()},
    **dict.fromkeys((f"{kind}_available" for kind in TYPES), '"ABCD"'),
    **dict.fromkeys(("grf_current_status", "grf_future_status", "grf_order_behind", "str2number"), '"ABCD"'),
    "LOAD_TEMP": "3",
    "STORE_TEMP": "#, 0x100",
    "badgetype": '"a/c"',
    "bitmask": "#, 5",
    "create_effect": "EFFECT_SPRITE_DIESEL, 3, -2, 9",
    "date": "1950, 3, 4",
    "day_of_year": "3, 4",
    "getbits": "#, 1, 2",
    "import_sound": '"ABCD", 4, 50',
    "reserve_sprites": "4",
    "sound": '"gfx/sheet.png", 50',
    "vehicle_curv_info": "-1, 2",
    "version_openttd": "14, 1",
    "visual_effect": "VISUAL_EFFECT_STEAM, -3",
    "visual_effect_and_powered": "VISUAL_EFFECT_STEAM, -3, DISABLE_WAGON_POWER",
}


def test_functions_and_the_values_of_every_source(project):
    functions = [
        name for name in nmlc_module("expression.functioncall").function_table if (None, name) not in EXCEPTIONS
    ]
    calls = [f"{name}({CALLS[name]})" for name in functions]
    values = [call.replace("#", each) for call in calls for each in ("3", "cargo_subtype")]
    values = [f"int({each} * 1000)" if "0.6" in each else each for each in values]
    values += nmlc_module("actions.action2var_variables").varact2_globalvars
    known = nmlc_module("global_constants")
    at_load = (known.global_parameters, known.misc_grf_bits, known.patch_variables, known.config_flags)
    values += [name for names in (*at_load, known.unified_maglev_var) for name in names if name[0].isalpha()]
    items = every_name.Items(ITEM_FEATURES[FeatureId.ROADVEHS])
    for value in dict.fromkeys(values):
        chain = mutants.switch(items.feature, f"STORE_TEMP({value}, 0x101)", "return 1;", name="top#")
        items.add(value, graphics="create_effect: top#;", before=chain)
    assert [each for text in items.sources() for each in differences(project, text)] == []


LISTS = """
spriteset(s, "gfx/sheet.png") { [0, 0, 4, 4, 0, 0] [4, 0, 4, 4, 0, 0] }
spritelayout yard(a) {
    ground { sprite: [STORE_TEMP(random_bits, 1), 1420 + a]; }
    building { sprite: s([STORE_TEMP(1, 2), LOAD_TEMP(2)]); zoffset: [STORE_TEMP(3, 3), LOAD_TEMP(1) & 7]; }
}
switch(FEAT_INDUSTRYTILES, SELF, double, a, a * 2) { return; }
switch(FEAT_INDUSTRYTILES, SELF, top, double([STORE_TEMP(relative_x, 4), LOAD_TEMP(4)])) { 2: yard([0, 1]); yard(0); }
item(FEAT_INDUSTRYTILES, tile) { property { substitute: 1; } graphics { top; } }
produce(make, waiting_cargo_1, 0, 0, 4, 0, [STORE_PERM(LOAD_PERM(1) + 1, 1), 0]);
item(FEAT_INDUSTRIES, mill) { property { substitute: 1; } graphics { produce_256_ticks: make; } }
"""


def test_a_list_of_expressions_stands_wherever_the_game_computes_a_value(project):
    assert differences(project, LISTS) == []
