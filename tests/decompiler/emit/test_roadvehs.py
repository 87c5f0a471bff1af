"""Vehicles come back with constants for their numbers, and with short names."""

import re

from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.notations import GRAPHICS

from support.decompiling import SETS, Decompiled, from_both_compilers
from support.sets import ENGLISH

TABLES = "cargotable { PASS, MAIL } roadtypetable { ROAD } tramtypetable { RAIL, ELRL }\n"


def bus(graphics, properties="", name="bus", title="STR_A"):
    return f"""item(FEAT_ROADVEHS, {name}) {{
        property {{ name: string({title}); {properties} }} graphics {{ {graphics} }}
    }}"""


def switch(name, selector, cases, scope="SELF"):
    return f"switch(FEAT_ROADVEHS, {scope}, {name}, {selector}) {{ {cases} }}\n"


def test_properties_and_results(project):
    properties = [
        "visual_effect: visual_effect(VISUAL_EFFECT_ELECTRIC, 0);",
        "refittable_cargo_classes: ALL_NORMAL_CARGO_CLASSES;",
        "non_refittable_cargo_classes: NO_CARGO_CLASS;",
        "climates_available: NO_CLIMATE;",
    ]
    results = [
        "refit_cost: return ((-16) & CB_RESULT_REFIT_COST_MASK) | CB_RESULT_AUTOREFIT;",
        "colour_mapping: return PALETTE_CC_DARK_BLUE | CB_RESULT_COLOUR_MAPPING_ADD_CC;",
        "purchase_colour_mapping: return palette_2cc(COLOUR_RED, COLOUR_WHITE);",
        "visual_effect: return visual_effect(VISUAL_EFFECT_DIESEL, -3);",
        "cargo_subtype_text: return CB_RESULT_NO_TEXT;",
        "every_32_days: return CB_RESULT_32_DAYS_COLOUR_MAPPING;",
        "sound_effect: return CB_RESULT_NO_SOUND;",
        "articulated_part: return bus | CB_RESULT_REVERSED_VEHICLE;",
    ]
    spawning = "effect_spawn_model: EFFECT_SPAWN_MODEL_STEAM;"
    text = SETS + bus(" ".join(results) + "s0;", " ".join(properties)) + bus("s0;", spawning, "van", "STR_B")
    for decompiled in from_both_compilers(project, text):
        wanted = [each.replace("bus", "veh_avenue") for each in (*properties, *results, spawning)]
        assert [each for each in wanted if each not in decompiled] == []


def test_cases_and_registers(project):
    effect = "STORE_TEMP(create_effect(EFFECT_SPRITE_DIESEL, -2, 0, 10), 0x100)"
    switches = {
        "sound_effect": ("getbits(extra_callback_info1, 0, 8)", "SOUND_EVENT_START: return SOUND_CAR_HORN;"),
        "refit_cost": ("getbits(extra_callback_info1, 0, 8)", "MAIL: return CB_RESULT_AUTOREFIT;"),
        "create_effect": (f"[{effect}, direction]", "DIRECTION_EAST: return 1 | CB_RESULT_CREATE_EFFECT_CENTER;"),
        "power": ("cargo_classes", "bitmask(CC_MAIL, CC_BULK): return 1;"),
        "weight": ("hasbit(cargo_classes, CC_LIQUID)", "1: return 2;"),
        "speed": ("current_tramtype", "ELRL: return 3; TRAMTYPE_NO_TRAM: return 4;"),
        "cargo_age_period": ("vehicle_type_id", "bus: return count_veh_id(bus);"),
        "loading_speed": ("curv_info", "vehicle_curv_info(-1, 2): return other_veh_x_offset(-1);"),
        "running_cost_factor": ("grfid", 'str2number("ABCD"): return 5;'),
        "cost_factor": ("STORE_TEMP(7, 0x100)", ""),
        "purchase": ("STORE_TEMP((current_year > 2000) * CB_FLAG_MORE_SPRITES, 0x100)", ""),
        "default": ("STORE_TEMP(PALETTE_CC_RED | CB_FLAG_MORE_SPRITES, 0x100)", ""),
    }
    text = "".join(switch(f"{name}_of", value, f"{cases} s0;") for name, (value, cases) in switches.items())
    graphics = " ".join(f"{name}: {name}_of;" for name in switches)
    text = TABLES + SETS + text + bus(graphics, "misc_flags: bitmask(ROADVEH_FLAG_TRAM);")
    for decompiled in from_both_compilers(project, text):
        wanted = [f", {value}) {{ {cases}".replace("bus", "veh_avenue") for value, cases in switches.values()]
        assert [each for each in wanted if each not in decompiled] == []


def test_each_notation_is_for_a_row_and_has_real_constants():
    for feature in ITEM_FEATURES.values():
        notations = feature.notations
        sharing = [each for each in ITEM_FEATURES.values() if each.notations is notations]  # As all vehicles do.
        callbacks = {GRAPHICS, *(row.name for each in sharing for row in each.callbacks)}
        assert {*notations.results, *notations.registers, *(name for name, _ in notations.information)} <= callbacks
        variables = {row.name for each in sharing for row in each.variables}
        assert {*notations.variables, *notations.item_variables} <= variables
        assert set(notations.properties) <= {row.name for each in sharing for row in each.properties}
        for each in (*notations.properties.values(), *notations.variables.values(), *notations.results.values()):
            assert all(name in CONSTANTS for name in (*each.constants, *each.flags))


def test_an_expression_of_the_parent_is_not_moved_into_another_scope(project):
    text = switch("own", "cargo_count * 2", "return;") + switch(
        "front", "cargo_subtype", "1: own; return cargo_count;", "PARENT"
    )
    for decompiled in from_both_compilers(project, SETS + text + bus("power: front; s0;")):
        assert "SELF, veh_avenue_power_subtype1_by_cargo_count, cargo_count * 2) { return; }" in decompiled
        assert "return cargo_count; }" in decompiled


def test_a_random_switch_with_a_computed_distance(project):
    head = "random_switch (FEAT_ROADVEHS, FORWARD_SELF(position_in_consist), veh_avenue_random)"
    for decompiled in from_both_compilers(project, f"{SETS}{head} {{ 1: s0; 1: s1; }}" + bus("veh_avenue_random;")):
        assert head in decompiled


def test_a_switch_on_the_callback_gives_texts_to_its_cases(project):
    cases = "0x19: return string(STR_B); 0x7777: return 0; s0;"
    flags = "raw {\n-1 * 0 00 01 01 01 58 17 20\n}"
    text = SETS + switch("asked", "current_callback", cases) + flags + bus("asked;", name="bus, 88")
    decompiled = Decompiled(project.compile(text).grf)
    assert not decompiled.has_raw
    assert "25: return string(STR_BYWAY); 30583: return 0;" in decompiled


def test_names_are_short_and_shared_blocks_belong_to_no_user(project):
    titles = ["Mercedes-Benz Actros 2540 Refrigerated", "Mercedes-Benz Actros 2540 Livestock", "Ikarus 280"]
    project.write("lang/english.lng", ENGLISH + "".join(f"STR_{n} :{title}\n" for n, title in enumerate(titles)))
    text = SETS + "spritegroup doors { loaded: [s0, s1]; loading: [s2]; }"
    text += switch("odd", "position_in_consist - 1", "-1: doors; 0x12345678: s0; s1;")
    text += switch("parts", "extra_callback_info1", "1: return 1; return 0x7FFF;")
    text += switch("colours", "cargo_subtype", "1: return 775; return 776;")
    for number, own in enumerate(["articulated_part: parts;", "articulated_part: parts;", "odd;"]):
        text += bus(f"colour_mapping: colours; {own}", name=f"bus{number}", title=f"STR_{number}")
    source = Decompiled(project.compile(text).grf).source
    assert set(re.findall(r"\b(?:veh|shared)_\w+(?![\w.])", source)) == {
        "veh_mercedes_benz_actros_refrigerated",
        "veh_mercedes_benz_actros_livestock",
        "shared_mercedes_benz_actros_articulated_part",
        "shared_colour_mapping",
        "veh_ikarus_280",
        "veh_ikarus_280_by_position",
        "veh_ikarus_280_position_minus1",
        "veh_ikarus_280_position_minus1_loading",
        "veh_ikarus_280_sprites",
        "veh_ikarus_280_sprites_2",
    }


def test_what_a_vehicle_shares_with_its_trailer_is_named_after_the_vehicle(project):
    text = SETS + switch("parts", "extra_callback_info1", "1: return trailer; return 0x7FFF;")
    text += bus("default: s0; purchase: s1;", name="trailer", title="STR_B")
    text += bus("articulated_part: parts; default: s0;") + bus("default: s2; purchase: s1;", name="other")
    source = Decompiled(project.compile(text).grf).source
    assert set(re.findall(r"spriteset\((\w+)", source)) == {
        "veh_avenue_sprites",
        "shared_purchase",
        "veh_avenue_2_sprites",
    }
