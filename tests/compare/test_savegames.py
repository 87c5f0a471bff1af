"""Each rule about saved games, as `diff` applies it and as the real game behaves."""

import json
import re
from typing import NamedTuple

import pytest

import nfogen
from nfogen.api.inputs import grf_input
from nfogen.compare.sets import compare

from support.sets import ENGLISH, header, road

BOTH, ONLY_13, NEITHER = (13, 15), (13,), ()
TABLES = """cargotable { PASS, MAIL }
roadtypetable { ROAD, WIDE, THIN, WEAK, GONE, ELSE, ASKS } tramtypetable { ELRL }
spriteset(views, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] [0, 0, 8, 8, 0, 0] [0, 0, 8, 8, 0, 0] [0, 0, 8, 8, 0, 0] }
"""
USUAL = {
    "name": "string(STR_A)",
    "climates_available": "ALL_CLIMATES",
    "introduction_date": "date(1950, 1, 1)",
    "model_life": "VEHICLE_NEVER_EXPIRES",
    "vehicle_life": 30,
    "sprite_id": "SPRITE_ID_NEW_ROADVEH",
    "speed": "100 km/h",
    "power": "300 hp",
    "weight": "5 ton",
    "cargo_capacity": 30,
    "default_cargo_type": "PASS",
    "cargo_allow_refit": "[PASS, MAIL]",
}
TRAM = "bitmask(ROADVEH_FLAG_TRAM)"
NAMES = "".join(f"STR_{name.upper()} :{name}\n" for name in ("seats", "size", "more", "first", "second"))


def bus(number, callbacks="", **properties):
    given = "".join(f"{name}: {value}; " for name, value in (USUAL | properties).items())
    blocks = f"property {{ {given} }} graphics {{ {callbacks} default: views; }}"
    return f"item(FEAT_ROADVEHS, bus_{number}, {number}) {{ {blocks} }}\n"


def trailer(number, **properties):
    return bus(number, climates_available="NO_CLIMATE", **properties)


def pulling(number, *parts):
    cases = "".join(f"{index}: return {part}; " for index, part in enumerate(parts, 1))
    switch = f"switch(FEAT_ROADVEHS, SELF, parts_{number}, extra_callback_info1) {{ {cases} return 0x7FFF; }}\n"
    return switch + bus(number, f"articulated_part: parts_{number};")


def drives_on(label, *others):
    return road(f"powered_roadtype_list: {json.dumps(others)};", label=label)


def alias(label, earlier):
    return road(f'alternative_roadtype_list: ["{earlier}"];', label=label)


def setting(parameter, name, default=0, low=0, high=100):
    fields = f"type: int; name: string(STR_{name.upper()}); min_value: {low}; max_value: {high}; def_value: {default};"
    return f"param {parameter} {{ {name} {{ {fields} }} }}"


class Update(NamedTuple):
    """One change to a set. The game's findings about it match `about`, and in the releases `harms` some are harm."""

    harms: tuple
    about: str
    old: str
    new: str
    old_settings: str = ""
    new_settings: str = ""


TYPES = drives_on("WIDE", "ROAD", "THIN") + drives_on("THIN", "ROAD") + road(label="WEAK")

# The game loads all of these in one save. Those that add or free a slot come last.
UPDATES = {
    "a shorter vehicle": Update(BOTH, "100", bus(100), bus(100, length=6)),
    "another length from the callback": Update(BOTH, "101", bus(101, "length: 7;"), bus(101, "length: 5;")),
    "the same length, now from the callback": Update(NEITHER, "102", bus(102, length=6), bus(102, "length: 6;")),
    "a longer trailer": Update(
        BOTH, "103", trailer(104, length=4) + pulling(103, 104), trailer(104, length=6) + pulling(103, 104)
    ),
    "a first trailer": Update(NEITHER, "105", bus(105), trailer(106) + pulling(105, 106)),
    "a further trailer": Update(
        NEITHER, "107", trailer(108) + pulling(107, 108), trailer(108) + pulling(107, 108, 108)
    ),
    "no more articulation": Update(NEITHER, "109", trailer(110) + pulling(109, 110), trailer(110) + bus(109)),
    "a removed trailer": Update(BOTH, "111", trailer(112) + pulling(111, 112), bus(111)),
    "a trailer that becomes a tram": Update(
        NEITHER, "130", trailer(131) + pulling(130, 131), trailer(131, misc_flags=TRAM) + pulling(130, 131)
    ),
    "less capacity": Update(NEITHER, "113", bus(113), bus(113, cargo_capacity=10)),
    "less capacity from the callback": Update(NEITHER, "114", bus(114), bus(114, "cargo_capacity: 10;")),
    "another cargo": Update(NEITHER, "115", bus(115), bus(115, default_cargo_type="MAIL", cargo_allow_refit="[MAIL]")),
    "other speed, power and cost": Update(
        NEITHER, "116", bus(116), bus(116, speed="60 km/h", power="200 hp", cost_factor=9)
    ),
    "taken off sale": Update(NEITHER, "117", bus(117), trailer(117)),
    "a later introduction": Update(NEITHER, "118", bus(118), bus(118, introduction_date="date(2040, 1, 1)")),
    "a removed vehicle": Update(BOTH, "119", bus(119), ""),
    "one of the game's own, given back": Update(BOTH, "3", bus(3), ""),
    "the ID of a disabled vehicle, for a short tram": Update(
        NEITHER, "5", "disable_item(FEAT_ROADVEHS, 5);", bus(5, "length: 5;", length=6, misc_flags=TRAM)
    ),
    "a new vehicle": Update(NEITHER, "120", "", bus(120)),
    "a type that drives on more": Update(NEITHER, "121", bus(121, road_type="THIN"), bus(121, road_type="WIDE")),
    "a type that drives on less": Update(BOTH, "122", bus(122, road_type="THIN"), bus(122, road_type="WEAK")),
    "a type that no GRF defines": Update(BOTH, "123", bus(123, road_type="WEAK"), bus(123, road_type="GONE")),
    "a type from another GRF, given up": Update(BOTH, "128", bus(128, road_type="ELSE"), bus(128, road_type="WEAK")),
    "a dropped alternative": Update(
        BOTH, "129", alias("HOST", "ASKS") + bus(129, road_type="ASKS"), road(label="HOST") + bus(129, road_type="ASKS")
    ),
    "a new setting with a default": Update(
        BOTH, "124", bus(124), bus(124, cargo_capacity="seats"), "", setting(10, "seats", 40)
    ),
    "a new setting that starts at 0": Update(
        NEITHER, "125", bus(125), "if (more == 0) {" + bus(125) + "}", "", setting(11, "more")
    ),
    "another default": Update(
        NEITHER, "126", *[bus(126, length="size")] * 2, setting(12, "size", 8, 1, 8), setting(12, "size", 6, 1, 8)
    ),
    "a setting in another parameter": Update(
        BOTH, "127", *[bus(127, cargo_capacity="first")] * 2, setting(13, "first", 40), setting(14, "first", 40)
    ),
    "a shorter powered list": Update(BOTH, "LESS", drives_on("LESS", "ROAD"), drives_on("LESS")),
    "another GRF's type out of a powered list": Update(BOTH, "AWAY", drives_on("AWAY", "ELSE"), drives_on("AWAY")),
    "a longer powered list": Update(NEITHER, "MORE", drives_on("MORE"), drives_on("MORE", "ROAD")),
    "a hidden, slower type": Update(
        NEITHER,
        "SLOW",
        road(label="SLOW"),
        road("speed_limit: 20 km/h; roadtype_flags: bitmask(ROADTYPE_FLAG_HIDDEN);", label="SLOW"),
    ),
    "a label renamed in place": Update(NEITHER, "OLD1|NEW1", road(label="OLD1"), alias("NEW1", "OLD1")),
    "a label renamed without an alternative": Update(BOTH, "OLD2", road(label="OLD2"), road(label="NEW2")),
    "a renamed label in a powered list": Update(
        BOTH, "USER", road(label="OLD3") + drives_on("USER", "OLD3"), alias("NEW3", "OLD3") + drives_on("USER", "OLD3")
    ),
    "two types in each other's slots": Update(
        ONLY_13, "ONE_", road(label="ONE_") + road(label="TWO_"), road(label="TWO_") + road(label="ONE_")
    ),
    "a type merged into another": Update(
        ONLY_13, "PART", road(label="BOTH") + road(label="PART"), alias("BOTH", "PART") + road(label="FILL")
    ),
    "a removed type": Update(BOTH, "LAST", road(label="LAST"), road(label="NEXT")),
}


def release(project, text, settings="", version=1, oldest=1):
    project.write("lang/english.lng", ENGLISH + NAMES)
    versions = f"version: {version}; min_compatible_version: {oldest};"
    start = header(settings).replace("version: 1; min_compatible_version: 1;", versions)
    return nfogen.compile(project.write("main.nml", start + TABLES + TYPES + text)).grf


def releases(project, *updates):
    old = release(project, "".join(each.old for each in updates), " ".join(each.old_settings for each in updates))
    new = release(project, "".join(each.new for each in updates), " ".join(each.new_settings for each in updates), 2)
    return old, new


def other_set(project):
    return nfogen.compile(project.write("other.nml", header().replace('"TS', '"OT') + road(label="ELSE"))).grf


def differences(old, new):
    found = compare(grf_input("old.grf", old).contents, grf_input("new.grf", new).contents).differences
    return [each for each in found if each.aspect != "version" or each.breaks_saves]


def reasons(old, new):
    return [each.breaks_saves for each in differences(old, new) if each.breaks_saves]


@pytest.mark.parametrize("name", UPDATES)
def test_diff_knows_which_updates_do_harm(project, name):
    update = UPDATES[name]
    found = differences(*releases(project, update))
    breaks = [each.breaks_saves for each in found if each.breaks_saves]
    assert found
    assert len(breaks) == (1 if update.harms else 0), found
    assert any("before OpenTTD 15" in each for each in breaks) == (update.harms == ONLY_13)


def test_the_game_agrees(project, game):
    played = game.update(*releases(project, *UPDATES.values()), also=[other_set(project)])
    assert played.outcome == "loads"
    harmed = {
        name
        for name, update in UPDATES.items()
        if any(re.match(rf"(type|vehicle|model) ({update.about}):", line) for line in played.harm)
    }
    assert harmed == {name for name, update in UPDATES.items() if game.version in update.harms}


AS_TRAM = bus(100, misc_flags=TRAM)
FATAL = {
    "a bus that becomes a tram": (bus(100), AS_TRAM, 2, "now a tram vehicle"),
    "a tram that becomes a bus": (AS_TRAM, bus(100), 2, "now a road vehicle"),
    "a lower version": (bus(100), bus(100), 1, "no lower version"),
}


@pytest.mark.parametrize("name", FATAL)
def test_updates_after_which_a_game_does_not_load(project, game, name):
    before, after, version, words = FATAL[name]
    old, new = release(project, before, version=2), release(project, after, version=version)
    (reason,) = reasons(old, new)
    assert words in reason
    assert game.update(old, new, types=[]).outcome in ("aborts", "refuses")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("", "error(FATAL, string(STR_A));", "lose all that it defines"),
        ("", 'deactivate("OT\\01\\01");', "with that GRF lose all"),
        (bus(100), 'engine_override("OT\\01\\01");' + bus(100), "stay under the GRF"),
        (road(label="KIND"), 'item(FEAT_TRAMTYPES, t) { property { label: "KIND"; } }', "become another type"),
        ("", bus(3, misc_flags=TRAM), "now a tram vehicle"),
        ("", bus(3, "length: 4;"), "change length"),
        ("", bus(3, road_type="WEAK"), "no longer drive on ROAD"),
        (bus(100, "length: build_year & 7 | 1;"), bus(100, "length: build_year & 3 | 1;"), "change length"),
    ],
)
def test_further_breaks(project, old, new, words):
    (reason,) = set(reasons(release(project, old), release(project, new, version=2)))
    assert words in reason


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", bus(3)),
        ("", "disable_item(FEAT_ROADVEHS, 0, 9);"),
        ("disable_item(FEAT_ROADVEHS, 0, 9);", ""),
        ('deactivate("OT\\01\\01");', ""),
        (bus(100, "length: 6;"), bus(100, "length: 6;", length=3)),
    ],
)
def test_further_harmless_changes(project, old, new):
    found = differences(release(project, old), release(project, new, version=2))
    assert found and not any(each.breaks_saves for each in found)


def switches(*bits):
    """Settings of one parameter, each as its name, its bit and its default."""
    fields = "{0} {{ type: bool; name: string(STR_{3}); bit: {1}; def_value: {2}; }}"
    return f"param 0 {{ {' '.join(fields.format(*each, each[0].upper()) for each in bits)} }}"


FIRST, SECOND = setting("", "first"), setting("", "second")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (FIRST, FIRST + SECOND, []),
        (FIRST, SECOND, []),
        (FIRST + SECOND, FIRST, []),
        (setting(0, "first"), setting(1, "second") + setting(0, "first"), []),
        (FIRST, SECOND + FIRST, ["another setting's value in its place", "its value in the old place"]),
        (FIRST, FIRST + setting("", "second", 5, 5), ["get 0 for it, not the default 5"]),
        (switches(("first", 0, 1)), switches(("first", 0, 1), ("second", 1, 0)), []),
        (switches(("first", 0, 1)), switches(("first", 0, 1), ("second", 1, 1)), ["not the default 1"]),
        (switches(("first", 0, 0)), switches(("first", 1, 0)), ["its value in the old place"]),
        (setting(0, "first", high=1), switches(("first", 0, 0), ("second", 1, 0)), []),
        (switches(("first", 0, 0)), setting(0, "first"), []),
        (switches(("first", 0, 0), ("second", 1, 0)), setting(0, "first"), ["another setting's value in its new bits"]),
        (setting(0, "first", high=3), switches(("first", 0, 0)), ["its value in the old place"]),
    ],
)
def test_settings_break_by_their_parameter_and_bits(project, old, new, expected):
    found = reasons(release(project, "", old), release(project, "", new, 2))
    assert len(found) == len(expected), found
    assert all(words in reason for words, reason in zip(expected, found, strict=True))


def test_a_harmless_change_does_not_hide_a_break_under_another_setting(project):
    old = release(project, bus(100, road_type="THIN"), FIRST)
    text = f"if (first == 7) {{ {bus(100, road_type='WEAK')} }} else {{ {bus(100, road_type='WIDE')} }}"
    found = differences(old, release(project, text, FIRST, 2))
    assert [(each.change, bool(each.breaks_saves)) for each in found] == [
        ("THIN -> WIDE", False),
        ("THIN -> WEAK", True),
    ]


def test_a_renamed_type_is_compared_with_its_heir(project):
    new = road('alternative_roadtype_list: ["OLD1"]; construction_cost: 9;', label="NEW1")
    found = differences(release(project, road(label="OLD1")), release(project, new, version=2))
    assert {each.aspect for each in found} == {"label", "alternative_roadtype_list", "construction_cost"}


@pytest.mark.parametrize(
    ("new", "summary"), [("", "3 differences, of which 1 breaks saved games."), (bus(100), "2 differences.")]
)
def test_raising_the_oldest_version_is_no_further_break(project, new, summary):
    project.write("old.grf", release(project, bus(100)))
    project.write("new.grf", release(project, new, version=2, oldest=2))
    lines = project.run("diff", "old.grf", "new.grf").stdout.splitlines()
    assert lines[lines.index(summary) + 1].startswith("Saved games stay on the old release")
