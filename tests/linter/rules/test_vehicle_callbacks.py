"""The rules that run a vehicle's callbacks and graphics: cases beyond their pages, and what the game does."""

import pytest

import nfogen
from nfogen.api.lint import lint

from support.game import Trip
from support.linting import findings, write_set
from support.sets import sheet
from support.vehicles import LAST, SETS, TABLE, bus, switch, trailer, with_parts

SETTING = "param { choice { type: int; min_value: 0; max_value: 2; } } param { open { type: int; def_value: 1; } }"
STACK = "bitmask(ROADVEH_FLAG_SPRITE_STACK)"
TWO_CARGOES = {"cargo_allow_refit": "[PASS, MAIL]"}
AUTOREFIT = TWO_CARGOES | {"misc_flags": "bitmask(ROADVEH_FLAG_AUTOREFIT)"}
LAYER = "getbits(extra_callback_info1, 8, 8)"
LIVERIES = switch("liveries", "cargo_subtype", "0: string(STR_A); 1: string(STR_B); CB_RESULT_NO_TEXT;")
OTHER = "[STORE_TEMP(1, 0x10F), var[0x61, 0, 0xFFFF, 0xC6]]"
SPARKS = switch("sparks", "tile_has_catenary", "1: 48; 32;")
WITH_TRAILER = with_parts(101) + bus(100, "articulated_part: parts;")
TRIGGERED = "random_switch(FEAT_ROADVEHS, SELF, s, bitmask(TRIGGER_VEHICLE_SERVICE)) { 1: return 20; 1: return 30; }"


def asked(callback, selector, cases, more="", **changes):
    """A bus whose callback, or `default`, is one switch."""
    return switch("s", selector, cases) + bus(100, f"{callback}: s; {more}", **changes)


def drawn(selector, cases, more="", **changes):
    return asked("default", selector, cases, more, **changes)


def parts_by(cases):
    return asked("articulated_part", "extra_callback_info1", cases)


def stacked(palette, cases="eight;", more=f"{LAYER} < 1"):
    stored = f"STORE_TEMP(({more}) * CB_FLAG_MORE_SPRITES | {palette}, 0x100)"
    return drawn(f"[{stored}, {LAYER}]", cases, misc_flags=STACK)


CASES = {
    "rejected-result": [
        (
            "warning",
            "gives 9 (when `cargo_subtype` is 1)",
            LIVERIES + asked("length", "cargo_subtype", "1: 9; 8;", "cargo_subtype_text: liveries;"),
        ),
        (None, "", LIVERIES + asked("length", "cargo_subtype", "0..1: 4; 9;", "cargo_subtype_text: liveries;")),
        (None, "", asked("length", "cargo_subtype", "0: 4; 9;")),
        (None, "", asked("length", "build_year", "0..1949: 0; 8;")),
        (None, "", asked("length", "build_year", "0..1970: 8; 0;", model_life=20)),
        (
            "warning",
            "gives 0 (when `build_year` is 1971)",
            asked("length", "build_year", "0..1970: 8; 0;", model_life=22),
        ),
        (None, "", asked("length", "position_in_consist", "0: 8; 0;")),
        (
            "warning",
            "`position_in_consist` is 2",
            with_parts(100, 100) + asked("length", "position_in_consist", "0..1: 8; 0;", "articulated_part: parts;"),
        ),
        (
            None,
            "",
            with_parts(100)
            + asked(
                "length", "position_in_consist + position_in_consist_from_end", "1: 8; 0;", "articulated_part: parts;"
            ),
        ),
        (
            "warning",
            "`cargo_type_in_veh` is MAIL",
            asked("loading_speed", "cargo_type_in_veh", "MAIL: 300; 5;", cargo_allow_refit="[PASS, MAIL]"),
        ),
        (
            "warning",
            "`cargo_type_in_veh` is BEER",
            asked("loading_speed", "cargo_type_in_veh", "BEER: 300; 5;", cargo_allow_refit="[PASS, BEER]"),
        ),
        (None, "", asked("loading_speed", "cargo_type_in_veh", "PASS: 5; 300;")),
        (None, "", asked("loading_speed", "cargo_count > cargo_capacity", "1: 300; 5;")),
        (None, "", asked("loading_speed", "current_year < build_year", "1: 300; 5;")),
        (None, "", asked("loading_speed", "vehicle_is_in_depot && current_speed > 0", "1: 300; 5;")),
        (None, "", asked("loading_speed", "age_in_days > 800 && current_year == build_year", "1: 300; 5;")),
        (None, "", asked("loading_speed", "reliability * 3", "return;")),
        (
            "warning",
            "gives 10, but the game takes 1 to 8, when the setting `choice` is 2",
            bus(100, "length: return 6 + 2 * choice;"),
        ),
        ("warning", "gives 256", bus(100, "tractive_effort_coefficient: return 256;")),
        ("warning", "gives 4", bus(100, "every_32_days: return 4;")),
        ("warning", "gives 4", bus(100, "create_effect: return 4;")),
        ("warning", "gives 1025", bus(100, "additional_text: return 0x401;")),
        ("warning", "gives 200", bus(100, "sound_effect: return 200;")),
        (None, "", bus(100, "sound_effect: return CB_RESULT_NO_SOUND;")),
        (
            None,
            "",
            bus(100, "length: return 8;", climates_available="NO_CLIMATE") + trailer(101, "every_32_days: return 4;"),
        ),
        (
            None,
            "",
            with_parts(101)
            + bus(100, "articulated_part: parts;")
            + trailer(101, "tractive_effort_coefficient: return 256;"),
        ),
    ],
    "result-overflows": [
        (
            "warning",
            "computes 40000, which the game takes as 7232, when the setting `choice` is 2",
            bus(100, "cost_factor: return 20000 * choice;"),
        ),
        ("warning", "computes -1", bus(100, "cargo_capacity: return 1 - choice;")),
        ("warning", "computes 40000", asked("running_cost_factor", "build_year", "0..1990: 20000 * choice; 5;")),
        (None, "", asked("running_cost_factor", "build_year", "0..1900: 20000 * choice; 5;")),
        ("note", "computes", bus(100, "cost_factor: return 100 * open;")),
        (None, "", asked("running_cost_factor", "cargo_count * 800", "return;")),
        ("warning", "`cargo_count` is 37", asked("running_cost_factor", "cargo_count * 900", "return;")),
        (None, "", asked("cargo_capacity", "40000 / cargo_unit_weight", "return;", default_cargo_type="MAIL")),
    ],
    "property-overflows": [
        (
            "warning",
            "comes to 300, which the game takes as 44, when the setting `choice` is 2",
            bus(cost_factor="150 * choice"),
        ),
        ("warning", "comes to -1", bus(cargo_capacity="1 - choice")),
        (None, "", bus(retire_early="-choice", cargo_age_period="200 * choice", speed="(80 + choice) km/h")),
        ("note", "comes to", bus(cost_factor="open")),
    ],
    "not-a-recolour-sprite": [
        (None, "", bus(100, "colour_mapping: return palette_2cc(company_colour1, COLOUR_RED);")),
        (None, "", bus(100, "colour_mapping: return base_sprite_2cc + CB_RESULT_COLOUR_MAPPING_ADD_CC;")),
        ("warning", "which is not a recolour sprite", bus(100, "colour_mapping: return company_colour1;")),
        (
            None,
            "",
            "own = reserve_sprites(1); replace(own) { recolour_sprite { 1: 2; } }"
            + bus(100, "colour_mapping: return own;"),
        ),
        (
            "warning",
            "not one of the set's",
            "own = reserve_sprites(1); replace(own) { recolour_sprite { 1: 2; } }"
            + bus(100, "colour_mapping: return own + 1;"),
        ),
        ("warning", "register 0x100", stacked("COLOUR_RED")),
        (None, "", stacked("PALETTE_CC_RED")),
    ],
    "missing-callback-text": [
        ("warning", "gives 7", bus(100, "additional_text: return 7;")),
        (None, "", LIVERIES + bus(100, "cargo_subtype_text: liveries;")),
        (
            "warning",
            "no text for that",
            asked("additional_text", "build_year - 1950", "0..9: return; CB_RESULT_NO_TEXT;"),
        ),
    ],
    "callback-text-needs-values": [
        (None, "", bus(100, "additional_text: return string(STR_TWO, 1, 2);")),
        ("warning", "register 0x101", asked("additional_text", "STORE_TEMP(1, 0x100)", "string(STR_TWO);")),
        (None, "", asked("additional_text", "STORE_TEMP(1, 0x100)", "string(STR_WORDS);")),
        (
            "warning",
            "register 0x101",
            asked("additional_text", "STORE_TEMP(string(STR_TWO), 0x100)", "string(STR_INNER);"),
        ),
        (
            "warning",
            "`build_year` is",
            switch("t", "STORE_TEMP(1, 0x100)", "string(STR_WORDS);")
            + asked("additional_text", "build_year", "0..2010: t; string(STR_WORDS);"),
        ),
        ("warning", "gives this callback no values", asked("start_stop", "STORE_TEMP(1, 0x100)", "string(STR_WORDS);")),
    ],
    "unavailable-vehicle-variable": [
        ("warning", "`age_in_days` in the purchase list", asked("cost_factor", "age_in_days", "0: 10; 20;")),
        (
            "warning",
            "`position_in_consist` in the purchase list",
            asked("purchase", "position_in_consist", "0: eight; four;", "default: eight;"),
        ),
        (None, "", drawn("position_in_consist", "0: eight; four;")),
        ("warning", "`position_in_consist` in the purchase list", drawn("position_in_consist", "1: four; eight;")),
        (None, "", drawn("position_in_consist", "1: four; eight;", "purchase: eight;")),
        ("warning", "this switch gives 0", asked("running_cost_factor", "current_speed + 50", "return;")),
        (
            None,
            "",
            asked("running_cost_factor", "current_speed + 50", "return;", "purchase_running_cost_factor: return 50;"),
        ),
        ("warning", "0x61 in the callback `length`", asked("length", OTHER, "0: 4; 8;")),
        (None, "", drawn(OTHER, "0: eight; 5: return 1; four;", "purchase: eight;")),
        ("warning", "variable 0x82 in openttd-15", asked("length", "var[0x82, 0, 0xFF]", "0: 4; 8;")),
        (None, "", asked("cost_factor", "build_year + cargo_subtype + company_colour1", "0..1990: 10; 20;")),
    ],
    "cached-value-changes": [
        ("warning", "follows `cargo_count`", asked("length", "cargo_count", "0: 4; 8;")),
        (None, "", asked("power", "cargo_count", "0: 20; 30;")),
        ("warning", "follows `age_in_days`", asked("power", "age_in_days", "0..365: 30; 20;")),
        ("warning", "follows `current_speed`", asked("visual_effect", "current_speed", "0: 16; 32;")),
        (
            "warning",
            "follows `date_of_last_service`",
            asked("cargo_age_period", "date_of_last_service", "0..720000: 100; 200;"),
        ),
        ("warning", "follows `company_colour1`", asked("speed", "company_colour1", "COLOUR_RED: 50; 40;")),
        (None, "", asked("speed", "tile_has_catenary", "1: 50; 40;")),
        ("warning", "follows `tile_has_catenary`", SPARKS + WITH_TRAILER + trailer(101, "visual_effect: sparks;")),
        (None, "", SPARKS.replace("SELF", "PARENT") + WITH_TRAILER + trailer(101, "visual_effect: sparks;")),
        (None, "", asked("speed", "current_year", "0..1949: 20; 40;")),
        (None, "", asked("speed", "cargo_count", "0: 40; 40;")),
        (None, "", asked("running_cost_factor", "current_speed", "0: 20; 40;")),
        (None, "", TRIGGERED + bus(100, "speed: s;")),
        ("warning", "random bits", TRIGGERED + bus(100, "speed: s; random_trigger: s;")),
    ],
    "callback-never-asked": [
        ("warning", "`cargo_subtype_text`", LIVERIES + bus(100, "cargo_subtype_text: liveries;", cargo_capacity=0)),
        (
            None,
            "",
            LIVERIES
            + with_parts(101)
            + bus(100, "articulated_part: parts; cargo_subtype_text: liveries;", cargo_capacity=0)
            + trailer(101, "cargo_subtype_text: liveries;"),
        ),
    ],
    "callback-gives-no-power": [
        ("warning", "`build_year` is 1959", asked("power", "build_year", "1960..2100: 20; 0;")),
        (None, "", asked("power", "tile_has_catenary", "1: 20; 0;")),
        ("warning", "`weight` of the vehicle", bus(100, "weight: return 3;")),
        (None, "", bus(100, "weight: return 4;")),
        ("warning", "`tractive_effort_coefficient`", bus(100, "tractive_effort_coefficient: return 0;")),
    ],
    "length-changes-on-autorefit": [
        (None, "", asked("length", "cargo_type_in_veh", "MAIL: 6; 8;", **TWO_CARGOES)),
        (None, "", asked("length", "cargo_type_in_veh", "MAIL: 6; 8;", refit_cost=5, **AUTOREFIT)),
        (None, "", asked("length", "cargo_type_in_veh", "COAL: 6; 8;", **AUTOREFIT)),
        (None, "", asked("length", "cargo_type_in_veh", "MAIL: 6; 8;", "refit_cost: return 0;", **AUTOREFIT)),
        (
            "warning",
            "is 6 for MAIL and 8 for PASS",
            asked("length", "cargo_type_in_veh", "MAIL: 6; 8;", "refit_cost: return CB_RESULT_AUTOREFIT;", **AUTOREFIT),
        ),
    ],
    "endless-articulation": [
        (
            "warning",
            "`build_year` is",
            switch("t", "extra_callback_info1", f"1: return 100; {LAST};")
            + asked("articulated_part", "build_year", "0..2020: t; return 100;"),
        ),
        (None, "", asked("articulated_part", "extra_callback_info1", "1..98: return 100;")),
    ],
    "missing-part": [
        (
            "warning",
            "when the setting `choice` is 0",
            f"if (choice) {{ {trailer()} }}" + with_parts(101) + bus(100, "articulated_part: parts;"),
        ),
        (None, "", trailer() + with_parts("101 + CB_RESULT_REVERSED_VEHICLE") + bus(100, "articulated_part: parts;")),
    ],
    "part-never-added": [
        ("warning", "stops at number 2", trailer() + parts_by("1: return 101; 3: return 101;")),
        ("warning", "is number 1", trailer() + parts_by(f"0: return 101; 1: return 101; {LAST};")),
        ("warning", "is number 1", parts_by(f"0: return 100; {LAST};")),
        (None, "", trailer() + parts_by(f"0: return 100; 1: return 101; {LAST};")),
        (None, "", trailer() + parts_by(f"0..2: return 101; 5: {LAST}; {LAST};")),
        (
            "warning",
            "while `cargo_subtype` is 0",
            trailer() + with_parts(101) + asked("articulated_part", "cargo_subtype", f"1: parts; {LAST};"),
        ),
    ],
    "stack-without-flag": [
        (None, "", stacked(0)),
        (None, "", stacked(0, more="0").replace(STACK, "0")),
        ("warning", "only the first is drawn", stacked(0).replace(STACK, "0")),
    ],
    "part-of-other-kind": [
        (
            "warning",
            "is no tram",
            trailer(misc_flags="bitmask(ROADVEH_FLAG_TRAM)") + with_parts(101) + bus(100, "articulated_part: parts;"),
        ),
    ],
    "purchase-list-differs": [
        (
            "warning",
            "example 80 PASS, where it is built with 60 PASS",
            with_parts(100) + asked("cargo_capacity", "position_in_consist", "0: 40; 20;", "articulated_part: parts;"),
        ),
        (
            None,
            "",
            with_parts(100)
            + asked(
                "cargo_capacity",
                "position_in_consist",
                "0: 40; 20;",
                "articulated_part: parts; purchase_cargo_capacity: return 30;",
            ),
        ),
        (
            None,
            "",
            with_parts(100)
            + asked(
                "cargo_capacity",
                "position_in_consist",
                "0: 41; 20;",
                "articulated_part: parts; purchase_cargo_capacity: return 30;",
            ),
        ),
        (
            "warning",
            "no capacity for PASS",
            with_parts(100)
            + asked(
                "cargo_capacity",
                "position_in_consist",
                "0: 0; 1;",
                "articulated_part: parts; purchase_cargo_capacity: return 0;",
            ),
        ),
        (
            "warning",
            "some of its choices of parts (for example 80 PASS, where it is built with 40 PASS)",
            trailer()
            + f"random_switch(FEAT_ROADVEHS, SELF, r) {{ 1: return 101; 1: return {LAST}; }}"
            + parts_by(f"1: r; {LAST};"),
        ),
        (None, "", asked("power", "build_year", "0..1969: 10; 30;", "purchase_power: return 30;")),
        ("warning", "example 100 km/h, where it is built with 80 km/h", bus(100, "purchase_speed: return 50;")),
        (
            "warning",
            "other cargoes",
            trailer()
            + trailer(102, default_cargo_type="MAIL")
            + "random_switch(FEAT_ROADVEHS, SELF, r) { 1: return 101; 1: return 102; }"
            + asked("articulated_part", "extra_callback_info1", f"1: r; {LAST};"),
        ),
        (
            None,
            "",
            trailer()
            + trailer(102)
            + "random_switch(FEAT_ROADVEHS, SELF, r) { 1: return 101; 1: return 102; }"
            + asked("articulated_part", "extra_callback_info1", f"1: r; {LAST};"),
        ),
    ],
    "missing-views": [
        (None, "", bus(100, "default: four; purchase: one;")),
        ("warning", "this set has 1", bus(100, "default: one;")),
        (None, "", drawn("extra_callback_info1 & 0xFF", "0: eight; one;")),
        (None, "", drawn("direction", "DIRECTION_NORTH: one; eight;", "purchase: eight;")),
        (
            "warning",
            "this set has 6",
            "spritegroup g { loaded: [six, six]; loading: [six]; }"
            + bus(100, "default: eight; MAIL: g;", cargo_allow_refit="[PASS, MAIL]"),
        ),
        (None, "", bus(100, "default: eight; MAIL: six;")),
        ("warning", "this set has 6", stacked(0, "0: eight; six;")),
        (None, "", stacked(0, "0..1: eight; six;")),
        (
            "warning",
            "`[]` for `DIRECTION_NORTH`",
            'spriteset(holed, "roads.png") { [] tiles_7() }' + bus(100, "default: holed;"),
        ),
        (None, "", 'spriteset(holed, "roads.png") { [] tiles_7() }' + bus(100, "default: eight; purchase: holed;")),
    ],
    "vehicle-without-sprites": [
        ("warning", "no default graphics", bus(100, None)),
        ("warning", "no default graphics", trailer(101, None) + with_parts(101) + bus(100, "articulated_part: parts;")),
        ("note", "no default graphics", bus(3, None, name=None)),
        ("warning", "has no sprites", 'spriteset(empty, "roads.png") { }' + bus(100, "default: empty;")),
        ("warning", "`cargo_count` is 40", drawn("cargo_count * 100 / cargo_capacity", "0..99: eight;")),
        (None, "", drawn("cargo_count * 100 / cargo_capacity", "0..50: eight; 51..100: four;")),
        (None, "", drawn("extra_callback_info1 & 0x12", "0: eight; 0x10..0x12: four;")),
        (None, "", drawn("current_roadtype", "0: eight;")),
        (None, "", stacked(0, "1: eight;")),
        (
            "warning",
            "has no sprites",
            with_parts(101)
            + trailer()
            + switch("t", "build_year", "0..1960: eight;")
            + bus(100, "articulated_part: parts;")[:-2]
            + "livery_override(101) { default: t; } }\n",
        ),
    ],
    "graphics-without-sprite-id": [
        (
            "note",
            "no `sprite_id",
            bus(sprite_id=None)
            + "if (choice) { item(FEAT_ROADVEHS, bus_100) { property { sprite_id: SPRITE_ID_NEW_ROADVEH; } } }",
        ),
        (None, "", "item(FEAT_ROADVEHS, old, 3) { graphics { speed: return 40; } }"),
    ],
}
TEXTS = "STR_TWO :{COMMA} {COMMA}\nSTR_WORDS :{SIGNED_WORD} {SIGNED_WORD}\nSTR_INNER :{STRING}\n"


@pytest.mark.parametrize(
    ("rule", "severity", "words", "source"),
    [pytest.param(rule, *case, id=f"{rule}-{n}") for rule, cases in CASES.items() for n, case in enumerate(cases)],
)
def test_a_case(project, rule, severity, words, source):
    sources = write_set(project, {"main.nml": TABLE + SETS + source, "lang/english.lng": TEXTS}, SETTING)
    found = lint(*sources, select=[rule]).findings
    assert [each.severity for each in found][:1] == ([severity] if severity else []), found
    assert not found or (found[0].rule == rule and words in found[0].message), found[0].message


def test_each_wrong_branch_is_named_at_its_own_line(project):
    source = switch("s", "build_year", "\n0..1960: return 0;\n1961..1970: return 8;\nreturn build_year - 1960;\n")
    found = findings(project, source + SETS + bus(100, "length: s;"), rule="rejected-result")
    assert [each.location.line for each in found] == [3, 5]


def test_the_game_does_what_the_findings_say(project, game):
    source = (
        TABLE
        + SETS
        + trailer(110)
        + switch("by_position", "position_in_consist", f"0: return 110; {LAST};")
        + switch("by_other", OTHER, "7: return 2; return 8;")
        + switch("seats", "position_in_consist", "0: 40; 20;")
        + with_parts(104, 120, 104)
        + bus(100, "articulated_part: by_position;")
        + bus(101, "length: return 7 + climate + 2;")
        + bus(102, "length: by_other;")
        + bus(103, "cargo_capacity: return 32773 + climate;")
        + bus(104, "articulated_part: parts; cargo_capacity: seats;")
        + bus(105, "start_stop: return 1;")
        + bus(106, cargo_capacity="300 + climate")
        + bus(107, "running_cost_factor: return 300;", running_cost_base="RUNNING_COST_NONE")
        + switch("with_gap", "extra_callback_info1", f"0..1: return 110; 3: return 110; {LAST};")
        + bus(108, "articulated_part: with_gap;")
        + bus(109, speed="(160 + climate) km/h")
        + bus(111, cargo_capacity=11)
        + bus(111, cargo_capacity=12).replace("bus_111", "coach")
    )
    (name,) = write_set(project, {"main.nml": source})
    rules = {each.rule for each in lint(name, target=game.target).findings}
    bought = game.vehicles(nfogen.compile(name).grf)
    built = {number: each["built"] for number, each in bought.by_id.items()}
    seen = {
        "endless-articulation": len(built[100]["parts"]) == 100,
        "rejected-result": built[101]["length"] == 1 and any("allback" in each for each in bought.complaints),
        "unavailable-vehicle-variable": built[102]["length"] == 2,
        "result-overflows": built[103]["capacity"] == {"PASS": 5},
        "missing-part": built[104]["parts"] == [104, 104],
        "purchase-list-differs": (bought.by_id[104]["capacity"], built[104]["capacity"]) == (80, {"PASS": 60}),
        "missing-callback-text": not built[105]["drives"] and built[106]["drives"],
        "property-overflows": built[106]["capacity"] == {"PASS": 44},
        "callback-never-asked": built[107]["running_cost"] == 0,
        "part-never-added": built[108]["parts"] == [108, 110],
        "speed-capped": bought.by_id[109]["max_speed"] == 127,
        "vehicle-defined-twice": built[111]["capacity"] == {"PASS": 12},
    }
    assert [rule for rule, is_seen in seen.items() if not (is_seen and rule in rules)] == []


def test_wrong_graphics_look_wrong_in_the_game(project, game):
    source = (
        TABLE
        + 'spriteset(six, "views.png") { VIEWS_6 } spriteset(eight, "views.png") { VIEWS_8 }'
        + switch("partly", "build_year", "0..1949: eight;")
        + bus(100)
        + bus(101, "default: six;")
        + bus(102, "default: partly;")
        + bus(103, sprite_id=None)
        + bus(104, "colour_mapping: return COLOUR_RED;")
        + switch("layers", f"[STORE_TEMP(({LAYER} < 1) * CB_FLAG_MORE_SPRITES, 0x100), {LAYER}]", "0: eight; six;")
        + bus(105, "default: layers;")
        + bus(106, "default: layers;", misc_flags=STACK)
    )
    for count in (6, 8):
        source = source.replace(f"VIEWS_{count}", " ".join(f"[{8 * n}, 0, 8, 8, -4, -4]" for n in range(count)))
    (name,) = write_set(project, {"main.nml": source})
    project.write("views.png", sheet())
    rules = {each.rule for each in lint(name, target=game.target).findings}
    assert {"missing-views", "vehicle-without-sprites", "graphics-without-sprite-id", "not-a-recolour-sprite"} <= rules
    assert "stack-without-flag" in rules
    bought = game.vehicles(nfogen.compile(name).grf, picture=True)

    def looks(number, direction):
        (tile,) = bought.photo.tiles(number, f"facing {direction}")
        x, y = tile.origin
        return bought.photo.image.crop((x - 6, y + 6, x + 6, y + 20)).tobytes()

    assert looks(101, "SW") == looks(100, "SW") and looks(101, "W") != looks(100, "W")
    assert looks(102, "W") == looks(103, "W") != looks(100, "W")
    assert looks(105, "W") == looks(100, "W") != looks(106, "W")
    assert any("sprite #4 as a recolour" in each for each in bought.complaints)


def test_a_vehicle_whose_callback_gives_no_power_creeps(project, game_15):
    answers = {"Weak": "power: return 0;", "Light": "weight: return 3;", "Slick": "tractive_effort_coefficient: 0;"}
    buses = (bus(n, answers[each], name=f"string(STR_{each.upper()})") for n, each in enumerate(answers, 100))
    (name,) = write_set(project, {"main.nml": SETS + "".join(buses)})
    trips = [Trip("ROAD", vehicle=each) for each in answers]
    outcomes = game_15.drive(nfogen.compile(name).grf, trips=trips)
    assert [each.bought and each.top_speed <= 2 for each in outcomes] == [True] * 3


def test_a_climate_in_which_a_vehicle_is_not_sold_is_no_condition(project):
    source = SETS + bus(100, "every_32_days: return 4;", climates_available="bitmask(CLIMATE_ARCTIC)")
    (found,) = findings(project, source, rule="rejected-result")
    assert found.message.endswith("gives 4, but the game takes 0 to 3")
