"""The model of road stops, and what `info` and the other commands make of it."""

import json

import pytest

import nfogen
from nfogen.loader.features.roadstops import StopAbsence
from nfogen.loader.game import Cause, Status
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import TARGETS

from support.grfs import COUNT, container_2
from support.loading import IDENTITY, compiled, records
from support.sets import road
from support.stops import PLAIN, drawing, numbered_set, stop

OTHER = "spritelayout other { ground { sprite: 7; } } spritelayout third { ground { sprite: 8; } }\n"
BAYS = ("bay_ne", "bay_se", "bay_sw", "bay_nw")
THROUGH = ("drive_through_x", "drive_through_y")


def game_of(*grfs, version=15):
    return Loader(grfs).load(Scenario(target=TARGETS[f"openttd-{version}"]))


def flags(*names):
    return f"general_flags: bitmask({', '.join(f'RST_GENERAL_FLAG_{name}' for name in names)});"


def ground_of(chain):
    return drawing(chain).ground.sprite.number


@pytest.mark.parametrize(
    ("item", "views", "vehicles", "types"),
    [
        (stop(), BAYS + THROUGH, ("bus", "truck"), ("ROAD", "ELRL")),
        (stop("availability_type: 1;" + flags("DRIVE_THROUGH_ONLY")), THROUGH, ("truck",), ("ROAD", "ELRL")),
        (stop("availability_type: 0;" + flags("BUILD_MENU_TRAM_ONLY")), THROUGH, ("bus",), ("ELRL",)),
        (stop(flags("BUILD_MENU_ROAD_ONLY")), BAYS + THROUGH, ("bus", "truck"), ("ROAD",)),
        (stop(label="\\FFWAY"), THROUGH, ("bus", "truck"), ("ROAD", "ELRL")),
    ],
)
def test_what_a_stop_allows(project, item, views, vehicles, types):
    project.compile(PLAIN + item)
    ((found,),) = (each.stops for each in nfogen.info("main.nml").stop_classes)
    assert (found.views, found.vehicles, found.road_types + found.tram_types, found.absent) == (
        views,
        vehicles,
        types,
        None,
    )


@pytest.mark.parametrize(
    ("item", "version", "absence"),
    [
        (stop(graphics=""), 15, StopAbsence.NO_GRAPHICS),
        (stop(graphics="purchase: plain;"), 15, StopAbsence.NO_GRAPHICS),
        (stop(flags("BUILD_MENU_ROAD_ONLY", "BUILD_MENU_TRAM_ONLY")), 15, StopAbsence.NO_MENU),
        (stop("availability_type: 3;"), 15, StopAbsence.UNKNOWN_AVAILABILITY),
        (stop("availability_type: 0;", label="WAYP"), 15, StopAbsence.WAYPOINT_NOT_FOR_ALL),
        (stop(label="WAYP"), 14, StopAbsence.NO_WAYPOINTS),
        (stop("availability_type: 0;", label="\\FFWAY"), 14, None),
    ],
)
def test_why_a_stop_is_not_offered(project, item, version, absence):
    assert game_of(compiled(project, PLAIN + item), version=version).grfs[0].road_stops[0].absence is absence


def test_a_class_lists_stops_as_they_get_graphics_and_keeps_its_last_name(project):
    text = stop("classname: string(STR_A);", "") + stop("classname: string(STR_B);", number=5)
    text += 'item(FEAT_ROADSTOPS, stop0) { graphics { other; } graphics { third; } property { class: "LATE"; } }'
    game = game_of(compiled(project, PLAIN + OTHER + text))
    found = game.stop_classes[b"TEST"]
    assert ([each.id for each in found.stops], found.name(game)) == ([5, 0], "Byway")
    assert (ground_of(found.stops[1].tile_chain()), len(found.stops[1].ignored_defaults)) == (7, 1)
    assert (found.stops[1].stop_class, game.stop_classes[b"LATE"].stops) == (found, [])


def test_all_before_the_class_is_ignored(project):
    early = "item(FEAT_ROADSTOPS, stop0, 0) { property { availability_type: 0; } graphics { other; } }"
    grf = game_of(compiled(project, PLAIN + OTHER + early + stop())).grfs[0]
    assert (len(grf.road_stops[0].stop_types), ground_of(grf.road_stops[0].tile_chain())) == (2, 1420)
    assert ([each.key for each in grf.classless_values], len(grf.classless_graphics)) == (["availability_type"], 1)


def test_graphics_by_cargo_and_for_the_menu(project):
    text = "cargotable { PASS, MAIL }" + PLAIN + OTHER + stop(graphics="MAIL: other; purchase: third; plain;")
    first, second = (
        game_of(compiled(project, text + stop(graphics="0xFE: other; plain;", number=1))).grfs[0].road_stops.values()
    )
    chains = (first.tile_chain(), first.tile_chain(0), first.tile_chain(1), first.menu_chain)
    assert list(map(ground_of, chains)) == [1420, 1420, 7, 8]
    assert (ground_of(second.tile_chain(0)), ground_of(second.menu_chain)) == (7, 1420)


@pytest.mark.parametrize(("version", "classes", "last"), [(14, 255, b"DFLT"), (15, 256, b"\xfd\1\1\1")])
def test_classes_past_the_limit_become_the_default(version, classes, last):
    labels = " ".join(f"{n:02X}010101" for n in range(254))
    game = game_of(records(IDENTITY, f"00 14 01 FE 00 08 {labels}"), version=version)
    assert (len(game.stop_classes), game.grfs[0].road_stops[253].stop_class.label) == (classes, last)


LAYOUT = "02 14 00 41 00000000 {} 01000000 {} 00 00 80 {}"
FAULTS = {
    "00 14 01 01 FFFDFF 08 54455354": (None, None),
    "00 14 01 01 FFFEFF 08 54455354": (Cause.STOP_ID_TOO_HIGH,) * 2,
    "00 14 01 01 00 13 01 05": (Cause.UNKNOWN_PROPERTY, None),
    "00 14 01 01 00 17 00": (Cause.UNKNOWN_PROPERTY,) * 2,
    "00 14 01 01 00 08 5445": (Cause.MALFORMED,) * 2,
    "02 14 00 01 00000000": (Cause.MALFORMED,) * 2,
    LAYOUT.format("0000", "3000", "01 02"): (None, None),
    LAYOUT.format("1000 01", "0000", ""): (Cause.BAD_LAYOUT,) * 2,
    LAYOUT.format("0000", "4000", "01"): (Cause.BAD_LAYOUT,) * 2,
    LAYOUT.format("0000", "0001", ""): (Cause.BAD_LAYOUT, None),
}


@pytest.mark.parametrize("record", FAULTS)
def test_what_disables_the_grf(record):
    stops = [game_of(records(IDENTITY, record), version=version).grfs[0].stop for version in (13, 14, 15)]
    assert [each and each.cause for each in stops] == [None, *FAULTS[record]]


def test_the_game_disables_the_same_grfs(game):
    grfs = [[COUNT, b"\x08\x08TS\x01" + bytes([n]) + b"T\0\0", bytes.fromhex(each)] for n, each in enumerate(FAULTS)]
    model = game_of(*grfs, version=game.version)
    assert [each["status"] for each in game.report(*map(container_2, grfs))["grfs"]] == [
        each.status.value for each in model.grfs
    ]


def test_13_skips_a_stop_and_its_strings():
    road_type = "00 12 02 01 00 08 41564E55 1B 00DC"
    grf = records(IDENTITY, "04 14 FF 01 00DC 4100", "00 14 01 01 00 08 54455354", road_type)
    old, new = (game_of(grf, version=version).grfs[0] for version in (13, 14))
    assert (old.status, old.road_stops, old.strings.by_id) == (Status.ACTIVE, {}, {})
    assert (list(new.road_stops), list(new.strings.by_id)) == ([0], [0xDC00])


def test_info_lists_stops_by_class(project):
    named = "name: string(STR_A); classname: string(STR_B); availability_type: 0;"
    project.compile(
        PLAIN + stop(named) + stop(graphics="", number=1) + stop(flags("BUILD_MENU_TRAM_ONLY"), label="WAYP", number=2)
    )
    assert """
Road stops

  TEST  Byway
     0  Avenue
        views: 4 bays and 2 drive-through
        vehicles: buses, passenger trams
        built on: any road type, any tram type
     1  (no name)
        not offered: it has no default graphics

Road waypoints

  WAYP  (built in)
     2  (no name)
        views: 2 drive-through
        vehicles: passenger trams, freight trams
        built on: any tram type
""" in project.run("info", "main.nml").stdout  # fmt: skip
    facts = json.loads(project.run("info", "--json", "main.nml").stdout)
    assert facts["not_modelled"] == []
    assert [(each["label"], each["kind"], [s["id"] for s in each["stops"]]) for each in facts["stop_classes"]] == [
        ("WAYP", "waypoint", [2]),
        ("TEST", "stop", [0, 1]),
    ]


WHOLE = (
    numbered_set("s", 3)
    + "spritelayout l(n) { ground { sprite: param[0]; } building { sprite: s(n); xoffset: 2; } }"
    + "switch(FEAT_ROADSTOPS, SELF, w, view) { 0: l(1); l(2); }"
    + stop("name: string(STR_A); draw_mode: 1;", "anim_speed: 3; w;")
    + road("name: string(STR_B);")
)
