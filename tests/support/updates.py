"""Kinds of update, harmless and harmful, and the sets that have them."""

import json
import re
from typing import NamedTuple

import nfogen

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


def harmed_in(project, game, old, new):
    """The names of the updates that do harm when the game takes `new` for `old`."""
    played = game.update(old, new, also=[other_set(project)])
    assert played.outcome == "loads"
    return {
        name
        for name, update in UPDATES.items()
        if any(re.match(rf"(type|vehicle|model) ({update.about}):", line) for line in played.harm)
    }
