"""The rules about what a set sells, its texts and its sprites: cases beyond their pages, and what the game does."""

import pytest

import nfogen
from nfogen.api.lint import lint

from support.game import Trip
from support.linting import findings, write_set
from support.sets import road
from support.vehicles import WORKING as WITH_OWN_SPRITES

WORKING = {name: value for name, value in WITH_OWN_SPRITES.items() if name != "sprite_id"}
SETTING = "param { choice { type: int; min_value: 0; max_value: 2; } }"
TABLE = "cargotable { PASS, FRUT, BEER, TOYS }\n"
TEMPERATE = "bitmask(CLIMATE_TEMPERATE)"


def bus(number=100, graphics="", **changes):
    """A vehicle that works, but for `changes`. None leaves a property out."""
    properties = " ".join(f"{key}: {value};" for key, value in (WORKING | changes).items() if value is not None)
    graphics = graphics and f"graphics {{ {graphics} }}"
    return f"item(FEAT_ROADVEHS, bus_{number}, {number}) {{ property {{ {properties} }} {graphics} }}\n"


def trailer(number=101, graphics="", **changes):
    return bus(number, graphics, **(dict.fromkeys(("climates_available", "power", "name")) | changes))


def with_trailer(part="101"):
    cases = f"1..2: return {part}; CB_RESULT_NO_MORE_ARTICULATED_PARTS;"
    return f"switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) {{ {cases} }}\n" + bus(
        100, "articulated_part: parts;"
    )


def variants(*heads):
    return "".join(bus(number, variant_group=head) for number, head in enumerate(heads, 100))


COACH = bus().replace("bus_100", "coach")
BARRED_AGAIN = dict.fromkeys(("cargo_allow_refit", "cargo_disallow_refit"), "[FRUT]") | {"default_cargo_type": "FRUT"}
BY_SPEED = "switch(FEAT_ROADVEHS, SELF, by_speed, current_speed) { 0: return 10; return 90; }"
VARYING = "running_cost_factor: by_speed;"
LISTED = "purchase_running_cost_factor: return 9;"
CASES = [
    ("vehicle-without-climate", None, "", with_trailer() + trailer()),
    ("vehicle-without-climate", None, "", with_trailer("100 + extra_callback_info1") + trailer(102)),
    ("vehicle-without-climate", None, "", f"if (choice) {{ {bus(102)} }}" + trailer(climates_available="NO_CLIMATE")),
    ("vehicle-without-climate", "note", "never sold", with_trailer("100 + current_month") + trailer()),
    ("vehicle-without-climate", "warning", "never sold", with_trailer() + trailer() + trailer(102)),
    ("vehicle-without-climate", "warning", "is no climate", bus(climates_available=16)),
    ("vehicle-without-climate", None, "", bus(climates_available=None) + bus(101, variant_group=100)),
    ("vehicle-without-climate", None, "", bus(3, climates_available=None)),
    ("vehicle-without-climate", None, "", 'engine_override("TST1", "ABCD");' + bus(climates_available=None)),
    (
        "vehicle-without-climate",
        None,
        "",
        trailer() + "if (choice) { item(FEAT_ROADVEHS, bus_101) { property { climates_available: 1; } } }",
    ),
    ("vehicle-without-cargo", None, "", TABLE + bus(default_cargo_type="FRUT")),
    ("vehicle-without-cargo", None, "", TABLE + f"if (choice == 2) {{ {bus(default_cargo_type='TOYS')} }}"),
    ("vehicle-without-cargo", "note", "industry set", TABLE + bus(default_cargo_type="BEER")),
    ("vehicle-without-cargo", "note", "industry set", bus(refittable_cargo_classes="bitmask(CC_HAZARDOUS)")),
    ("vehicle-without-cargo", "warning", "no cargo", bus(default_cargo_type="DEFAULT_CARGO_FIRST_REFITTABLE")),
    (
        "vehicle-without-cargo",
        "warning",
        "no cargo",
        bus(refittable_cargo_classes="bitmask(CC_MAIL)", non_refittable_cargo_classes="bitmask(CC_MAIL)"),
    ),
    ("vehicle-without-name", None, "", with_trailer() + trailer()),
    ("vehicle-without-name", None, "", bus(3, name=None)),
    ("vehicle-without-name", None, "", bus(100, "name: return string(STR_BUS);", name=None)),
    ("vehicle-without-name", "error", "vehicle 101", bus(variant_group=101) + trailer()),
    ("vehicle-cannot-move", "warning", "no `speed`, `power` or `weight`", bus(speed=None, power=None, weight=None)),
    ("vehicle-cannot-move", "warning", "under 1 ton", bus(weight="0.5 ton")),
    ("vehicle-cannot-move", "warning", "tractive", bus(tractive_effort_coefficient=0)),
    ("vehicle-cannot-move", "warning", "`choice` is 0", bus(power="choice * 100")),
    ("vehicle-cannot-move", "warning", "NO_CLIMATE", with_trailer() + bus(101, power=None)),
    ("vehicle-cannot-move", "warning", "`power`", bus(100, "purchase_power: return 20; weight: return 9;", power=0)),
    ("vehicle-cannot-move", "warning", "`power`", bus(3, power=0)),
    ("vehicle-cannot-move", None, "", bus(3, speed=None, power=None, weight=None)),
    ("vehicle-cannot-move", None, "", bus(100, "power: return 20; speed: return 40;", power=None, speed=None)),
    ("vehicle-cannot-move", None, "", with_trailer() + trailer()),
    ("no-loading-speed", "warning", "vehicle 101", with_trailer() + trailer(loading_speed=None)),
    ("no-loading-speed", None, "", with_trailer() + trailer(101, "cargo_capacity: return 0;", loading_speed=None)),
    ("no-loading-speed", None, "", bus(100, "loading_speed: return 5;", loading_speed=None)),
    ("no-loading-speed", None, "", bus(loading_speed=None, cargo_capacity=1) + trailer(loading_speed=None)),
    ("capacity-never-asked", None, "", bus(100, "cargo_capacity: return 0; power: return 20;", cargo_capacity=0)),
    ("variant-loop", "warning", "itself", variants(100)),
    ("variant-loop", "warning", "leads back", variants(101, 102, 103, 101)),
    ("variant-loop", None, "", variants(None, 100, 101, 100)),
    ("variant-without-group", "note", "`choice` is 0", f"if (choice) {{ {bus()} }}" + bus(101, variant_group=100)),
    ("vehicle-retires-at-once", "warning", "at once", bus(model_life=10, retire_early=7)),
    ("vehicle-retires-at-once", None, "", bus(model_life=10, retire_early=6) + bus(101, model_life=9, retire_early=-9)),
    ("vehicle-retires-at-once", None, "", bus(retire_early=100, introduction_date=None)),
    ("part-on-sale", None, "", with_trailer("1") + trailer(1, climates_available="NO_CLIMATE")),
    ("own-vehicle-disabled", None, "", bus(1) + bus(2) + "if (choice) { disable_item(FEAT_ROADVEHS, 1, 2); }"),
    ("own-vehicle-disabled", "warning", "`choice`", bus(1) + "if (choice) { disable_item(FEAT_ROADVEHS); }"),
    ("speed-capped", "warning", "`choice` is 2", bus(speed="(80 + 30 * choice) km/h")),
    ("speed-capped", None, "", bus(speed="(100 + 13 * choice) km/h")),
    ("speed-capped", None, "", bus(speed="200 km/h")),
    ("speed-capped", None, "", bus(100, "speed: return 100;", speed="(130 + choice) km/h")),
    ("vehicle-defined-twice", "warning", "`choice`", bus() + f"if (choice) {{ {COACH} }}"),
    ("vehicle-defined-twice", None, "", f"if (choice) {{ {bus()} }} else {{ {COACH} }}"),
    ("vehicle-defined-twice", None, "", bus() + "item(FEAT_ROADVEHS, cheap, 100) { property { cost_factor: 1; } }"),
    ("capacity-never-asked", "warning", "`purchase_cargo", bus(100, "purchase_cargo_capacity: 9;", cargo_capacity=0)),
    ("vehicle-without-cargo", "warning", "no cargo fits", TABLE + bus(**BARRED_AGAIN)),
    ("missing-vehicle-property", "note", "is free", bus(cost_factor=None)),
    ("missing-vehicle-property", None, "", bus(100, "cost_factor: return 9;", cost_factor=None)),
    ("missing-vehicle-property", None, "", bus(running_cost_base=None, running_cost_factor=None)),
    (
        "listed-running-cost-differs",
        None,
        "",
        BY_SPEED + bus(graphics=VARYING + "purchase_running_cost_factor: return 50;"),
    ),
    (
        "listed-running-cost-differs",
        "warning",
        "of 9, but it is built with 10 to 90",
        BY_SPEED + bus(graphics=VARYING + LISTED),
    ),
    ("listed-running-cost-differs", None, "", bus(graphics=LISTED, running_cost_base="RUNNING_COST_NONE")),
    ("local-basecost", None, "", "basecost { PR_RUNNING_ROADVEH: 2; } disable_item(FEAT_ROADVEHS);" + bus()),
    ("local-basecost", None, "", "basecost { PR_BUILD_ROAD: 2; PR_RUNNING_SHIP: 1; } disable_item(FEAT_ROADVEHS);"),
    ("local-basecost", "note", "only on", "basecost { PR_RUNNING_ROADVEH: 2; }" + bus(3)),
    ("unused-setting", "warning", "`choice`", "twice = choice * 2;"),
    ("unused-setting", None, "", 'if (choice) { error(FATAL, INVALID_PARAMETER, "choice"); }'),
    ("unused-setting", None, "", "basecost { PR_BUILD_ROAD: choice; }"),
    ("unused-setting", None, "", bus(100, "power: return choice + 1;")),
    ("unused-setting", None, "", "if (choice) { exit; }" + road()),
    ("mask-in-bitmask", "warning", "CC_PASSENGERS", bus(non_refittable_cargo_classes="bitmask(NO_CARGO_CLASS)")),
    ("mask-in-bitmask", "warning", "`COLD`", "const COLD = bitmask(1);" + bus(climates_available="bitmask(COLD)")),
    ("mask-in-bitmask", "warning", "one value", TABLE + bus(default_cargo_type="bitmask(PASS)")),
    ("flag-of-other-property", None, "", bus(misc_flags="bitmask(VEHICLE_FLAG_2CC, TRAIN_FLAG_2CC)")),
    ("speed-shown-otherwise", "note", "80 km/h shows as 79", bus(speed="80 + choice km/h")),
    ("speed-shown-otherwise", None, "", bus(speed="50 + 10 * choice mph")),
    ("misplaced-tile", "warning", "15 pixels above", 'replace(1333, "tile.png") { [0, 0, 64, 31, -32, -15] }'),
    ("misplaced-tile", None, "", 'replace(1343, "tile.png") { [0, 0, 64, 31, -31, -8] [0, 0, 20, 20, 0, -20] }'),
    ("misplaced-tile", None, "", 'replace(1408, "tile.png") { [0, 0, 64, 31, 0, 0] }'),
    (
        "misplaced-tile",
        "warning",
        "sprite 0 of `underlay`",
        'spriteset(s, "tile.png") { [0, 0, 64, 31, -31, 31] tiles_18() }' + road(graphics="underlay: s;"),
    ),
]


@pytest.mark.parametrize(("rule", "severity", "words", "source"), CASES)
def test_case(project, rule, severity, words, source):
    found = findings(project, source, rule=rule, settings=SETTING)
    assert [each.severity for each in found] == ([severity] if severity else [])
    assert all(words in f"{each.message} {each.hint}" for each in found)


def test_a_vehicle_that_works_has_no_finding(project):
    assert findings(project, with_trailer() + trailer(), select={rule for rule, *_ in CASES}) == []


def test_an_add_on_that_reads_a_setting_uses_it(project):
    sources = write_set(
        project, {"set.nml": "", "add_on.nml": 'basecost { PR_BUILD_ROAD: param["TST1", 0]; }'}, SETTING
    )
    assert [each.location.file for each in lint(*sources, select=["unused-setting"]).findings] == ["add_on.nml"]


def test_exact_units_leave_no_speed_to_note(project):
    source = road("speed_limit: 80 + 45 * choice km/h;")
    assert findings(project, source, rule="speed-shown-otherwise", settings=SETTING)
    assert not findings(project, source, rule="speed-shown-otherwise", settings=SETTING, exact_units=True)


@pytest.mark.parametrize(
    ("text", "call", "words"),
    [
        ("{STRING}: {STRING} {COMMA} {HEX}", 'string(STR_M), "x", 1, 2', None),
        ("{STRING} is old", "string(STR_M)", None),
        ("{STRING} needs {STRING}", "string(STR_M)", "code 2 of this message is `{STRING}`, but the call gives it no"),
        ("{STRING} {STRING} {COMMA}", 'string(STR_M), "x"', "code 3"),
        ("{STRING} {COMMA}", 'string(STR_M), "x", 1', "its value is the call's text"),
        ("{STRING} {STRING} {STRING}", 'string(STR_M), "x", 1', "its value is a number"),
        ("{COMMA}", "REQUIRES_OPENTTD, string(STR_M)", "the text of this message has `{COMMA}`"),
        ("{COMMA}", "REQUIRES_OPENTTD, string(STR_M, 15)", None),
        ("unused", "REQUIRES_OPENTTD", "does not show"),
    ],
)
def test_the_values_of_a_message(project, text, call, words):
    files = {"main.nml": f"error(WARNING, {call});", "lang/english.lng": f"STR_M :{text}\n"}
    found = lint(*write_set(project, files), select=["message-needs-values"]).findings
    assert [words in each.message for each in found] == ([True] if words else [])


def test_codes_in_the_names_of_vehicles_and_settings(project):
    files = {"main.nml": bus() + trailer(name="string(STR_BUS)"), "lang/english.lng": "STR_BUS :Bus of {STRING}\n"}
    sources = write_set(project, files, "param { size { type: bool; name: string(STR_BUS); } }")
    (found,) = lint(*sources, select=["string-needs-values"]).findings
    assert found.message.startswith("a text of the setting `size` has `{STRING}`")
    assert found.message.endswith('likewise `name` of the vehicle "Bus of"')


FORCE = "switch(FEAT_ROADVEHS, SELF, text, STORE_TEMP(9, 0x100)) { return string(STR_PULL); }\n"


@pytest.mark.parametrize(
    ("target", "before", "use", "words"),
    [
        ("openttd-13", FORCE, bus(100, "additional_text: text;"), "`{FORCE}` needs OpenTTD 14"),
        ("openttd-13", "", 'error(NOTICE, string(STR_PULL), "x");', "`{FORCE}` needs OpenTTD 14"),
        ("openttd-12", "", "basecost { PR_BUILD_ROAD: map_seed & 1; }", "`map_seed` needs OpenTTD 13"),
        ("openttd-14", "", 'replacenew(ROAD_WAYPOINTS, "roads.png") { tiles_4() }', "`ROAD_WAYPOINTS` needs"),
        ("openttd-14", "", bus(100, "power: return var[0x7A, 0, 1, 0] + 1;"), "`has_badge` needs OpenTTD 15"),
        ("openttd-13", "", 'item(FEAT_ROADSTOPS) { property { class: "STOP"; } }', "`FEAT_ROADSTOPS` needs"),
    ],
)
def test_a_grf_needs_a_newer_game_unless_it_tests_for_it(project, target, before, use, words):
    for source, wanted in ((use, 1), (f"if (openttd_version >= version_openttd(15, 0)) {{ {use} }}", 0)):
        write_set(project, {"main.nml": before + source, "lang/english.lng": "STR_PULL :Pulls {FORCE}\n"})
        grf = project.write("main.grf", nfogen.compile("main.nml").grf)
        found = lint(grf, target=target, select=["needs-newer-game"]).findings
        assert [words in each.message for each in found] == [True] * wanted


def test_the_game_does_not_sell_them_or_runs_them_cheaply(project, game):
    unsold = bus(110, climates_available=None) + bus(111, default_cargo_type="FRUT", climates_available=TEMPERATE)
    write_set(project, {"main.nml": TABLE + bus() + bus(120, running_cost_base=None) + bus(121, LISTED) + unsold})
    bought = game.vehicles(nfogen.compile("main.nml").grf).by_id
    assert bought.keys() == {100, 120, 121}
    assert bought[121]["running_cost"] < bought[121]["built"]["running_cost"] == bought[100]["running_cost"]
    assert bought[100]["built"]["running_cost"] > 10 * bought[120]["built"]["running_cost"] > 0


def test_in_the_game_they_creep(project, game_15):
    changes = ({}, {"speed": None}, {"power": None}, {"weight": "0.75 ton"}, {"tractive_effort_coefficient": 0})
    source = "".join(bus(n, name=f"string(STR_V{n})", **each) for n, each in enumerate(changes, 100))
    write_set(project, {"main.nml": source})
    trips = [Trip("ROAD", vehicle=f"V{n}") for n, _ in enumerate(changes, 100)]
    usual, *others = (each.top_speed for each in game_15.drive(nfogen.compile("main.nml").grf, trips=trips))
    assert usual > 70 and set(others) == {2}


def test_a_vehicle_without_a_name_crashes_the_game(project, game_15):
    write_set(project, {"main.nml": bus(name=None)})
    with pytest.raises(Exception, match="String 0xFFFF is invalid"):
        game_15.report(nfogen.compile("main.nml").grf)
