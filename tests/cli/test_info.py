import json
import tarfile

import pytest

from nfogen.grf.content import write_contents

from support.loading import IDENTITY, records, setting, sprite_set
from support.sets import road

BUS = """
roadtypetable { AVNU, GONE }
item(FEAT_ROADVEHS, bus) { property {
    name: string(STR_B); road_type: AVNU; climates_available: ALL_CLIMATES; speed: 160 km/h;
    introduction_date: date(1960, 1, 1);
} }
item(FEAT_ROADVEHS, lost) { property { road_type: GONE; climates_available: ALL_CLIMATES; } }
"""
AVENUE = road(
    'name: string(STR_A); speed_limit: (top * 10 + climate) nfo; powered_roadtype_list: ["ROAD"];'
    "roadtype_flags: bitmask(ROADTYPE_FLAG_CATENARY, ROADTYPE_FLAG_NO_HOUSES);",
    "underlay: surface;",
)


@pytest.fixture
def grf(project):
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_A :{BLUE}Allee\n")
    project.write("main.grf", project.compile(sprite_set("surface") + AVENUE + BUS, setting("top", 20, 16)).grf)


def facts(project, *arguments):
    done = project.run("info", "--json", *arguments)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_json_lists_built_in_and_new_types(project, grf):
    keys = ("label", "kind", "name", "speed_limit", "powered", "flags")
    assert [tuple(each[key] for key in keys) for each in facts(project, "main.grf")["types"]] == [
        ("ROAD", "road", "Road", 0, ["ROAD"], ["town_build"]),
        ("ELRL", "tram", "Tramway", 0, ["ELRL"], ["catenary", "no_houses"]),
        ("AVNU", "road", "Avenue", 160, ["ROAD", "AVNU"], ["catenary", "no_houses"]),
    ]


@pytest.mark.parametrize("language", ["german", "de", "de-DE", "0x02", "2"])
def test_options_choose_the_game(project, grf, language):
    options = ("--param", "0=3", "--climate", "tropic", "--year", 1950, "--language", language)
    avenue = facts(project, "main.nml", *options)["types"][2]
    assert (avenue["name"], avenue["speed_limit"]) == ("Allee", 32)
    assert (avenue["available"], avenue["available_from"]) == (False, "1960-01-01")


def test_every_kind_of_file_gives_the_same(project, grf):
    with tarfile.open("set.tar", "w") as archive:
        archive.add("main.grf", "set/main.grf")
    assert project.run("decode", "main.grf", "--format", "nfo", "-o", "nfo").exit_code == 0
    (nfo,) = project.folder.glob("nfo/*.nfo")
    first, *others = (facts(project, name)["types"] for name in ("main.nml", "main.grf", "set.tar", nfo))
    assert others == [first] * 3


def test_text_tells_what_the_player_gets(project, grf):
    lines = [line.strip() for line in project.run("info", "main.grf").stdout.splitlines()]
    assert set(lines) >= {
        "Test set (main.grf)",
        "GRF ID 54530101, version 1, active",
        "80 km/h (50 mph), construction cost 8, maintenance cost 16",
        "available from 1960-01-01, with vehicle Byway",
        "layers: underlay",
        "88  Byway: road type AVNU, 160 km/h (100 mph), from 1960-01-01",
        "drives on: ROAD, AVNU",
        "not sold: no GRF defines its type",
        "3 of 63 slots are used.",
    }


def test_a_disabled_grf_is_traced_to_its_line(project):
    project.compile("\nerror(FATAL, string(STR_A));")
    assert "main.nml:3:1: it stops with a fatal error\n  fatal: Avenue" in project.run("info", "main.nml").stdout


def test_unknowns_are_named(project):
    project.compile(f"if (map_seed == 7) {{ {road()} }}")
    assert facts(project, "main.nml")["unknown"] == ["`map_seed`"]


def test_a_grfs_text_cannot_move_the_cursor(project):
    project.write("odd.grf", write_contents(records("08 08 54530101 41 1B5B324A 0A 42 00 00")))
    assert project.run("info", "odd.grf").stdout.startswith("A[2JB (odd.grf)\n")


@pytest.mark.parametrize("option", ["--param=x", "--param=128=1", "--param=0=1=2", "--language=klingon", "--year=-1"])
def test_bad_usage_exits_with_2(project, option):
    assert project.run("info", option, "main.grf").exit_code == 2


def test_a_cut_file_is_an_error_with_its_place(project):
    project.write("cut.grf", write_contents(records(IDENTITY))[:-12])
    done = project.run("info", "cut.grf")
    assert (done.exit_code, done.stderr.split(",")[0]) == (1, "cut.grf: sprite 1")


def test_features_without_a_model_are_named(project):
    entries = records(IDENTITY, "00 02 01 01 05 0A 10", "00 40 01 01 00 08 00", "04 00 7F 01 05 4100")
    project.write("other.grf", write_contents(entries))
    names = ["FEAT_TRAINS", "FEAT_SHIPS", "feature 0x40"]
    assert json.loads(project.run("info", "other.grf", "--json").stdout)["not_modelled"] == names
    assert project.run("info", "other.grf").stdout.endswith(
        "here: FEAT_TRAINS (1 item), FEAT_SHIPS (1 item), feature 0x40.\n"
    )


def test_a_set_of_modelled_features_leaves_nothing_out(project, grf):
    assert json.loads(project.run("info", "main.grf", "--json").stdout)["not_modelled"] == []
