"""Follows the tutorial word for word, and checks what each step does to the set."""

import re
import tarfile
from contextlib import chdir
from pathlib import Path

import pytest
from PIL import Image

import nfogen

from support.loaded import follow, load
from support.manual import DOCS, Follower, tutorial_steps

STEPS = tutorial_steps()
TERRAIN_TYPE, UNDERLAY = 0x40, 0x02


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    """By each step's title: the GRF as it is after that step. All stand in the set's folder."""
    follower, grfs = Follower(), {}
    with chdir(tmp_path_factory.mktemp("tutorial")):
        for number, (title, text) in enumerate(STEPS.items(), 1):
            follower.follow(text)
            follower.run("lint", "--strict")
            follower.run("compile", "--strict", "--grf", f"step-{number}.grf")
            grfs[title] = Path(f"step-{number}.grf").resolve()
    return grfs


def road(grf, **options):
    return next(each for each in nfogen.info(grf, **options).types if each.label == "MYRD")


def test_the_new_set_has_a_road_a_tramway_and_a_preview(after):
    grf = after["Start a set"]
    assert [each.name for each in nfogen.info(grf).types if not each.built_in] == ["Asphalt road", "Ballasted tramway"]
    assert (grf.parent / "main.grf").read_bytes() == grf.read_bytes()
    assert (grf.parent / "preview/index.html").is_file()


def test_the_picture_for_painting_shows_the_sheet_that_the_reader_has(after):
    shown = Image.open(DOCS / "pictures/paint.png").convert("RGB")
    sheet = Image.open(after["Paint"].parent / "gfx/road.png").convert("RGB")
    first_sprite = 3, 31, 69, 97
    assert shown.crop(first_sprite).tobytes() == sheet.crop(first_sprite).tobytes()


def test_the_setting_chooses_the_speed_limit(after):
    grf = after["Add a setting"]
    assert [road(grf, parameters=given).speed_limit for given in ({}, {0: 30}, {0: 120})] == [160, 60, 240]


def test_only_snow_changes_the_surface(after):
    def surface(step, terrain):
        chain = load(after[step].read_bytes()).types[b"MYRD"].layers[UNDERLAY]
        return [sprite.images for sprite in follow(chain, {TERRAIN_TYPE: terrain}).sprites]

    usual = surface("Add a setting", 0)
    assert [surface("Add snow", terrain) == usual for terrain in (0, 1, 2, 4)] == [True, True, True, False]
    assert len(surface("Add snow", 4)) == len(usual)


def test_only_german_players_get_the_translation(after):
    names = [road(after["Add a translation"], language=each).name for each in ("german", "english", "french")]
    assert names == ["Asphaltstraße", "Asphalt road", "Asphalt road"]


def test_the_bus_is_sold_and_drives_on_both_roads(after):
    vehicles = nfogen.info(after["Add a bus"]).vehicles
    assert [(each.id, each.name, each.drives_on, each.absent) for each in vehicles] == [
        (88, "Tram", ("ELRL", "MYTR"), None),
        (89, "City bus", ("ROAD", "MYRD"), None),
    ]


def test_the_stop_is_in_the_build_menu(after):
    (group,) = nfogen.info(after["Add a bus stop"]).stop_classes
    (stop,) = group.stops
    assert (group.name, stop.name, stop.absent) == ("my-roads", "Stop with a shelter", None)
    assert (stop.views, stop.vehicles) == (("drive_through_x", "drive_through_y"), ("bus",))


def test_the_release_holds_the_set_and_its_texts(after):
    grf = after["Release the set"]
    with tarfile.open(grf.parent / "release/my-roads-v1.tar") as archive:
        files = {Path(each.name).name: archive.extractfile(each).read() for each in archive if each.isfile()}
    assert (files["main.grf"], files["readme.txt"][:8]) == (grf.read_bytes(), b"My roads")


def test_the_update_adds_wires_and_spares_saved_games(after):
    old, new = after["Release the set"], after["Release an update"]
    found = nfogen.diff(old, new)
    assert {each.aspect for each in found.changes} == {"version", "roadtype_flags", "catenary_front", "catenary_back"}
    assert found.saved_games == "safe"
    assert (new.parent / "changes/index.html").is_file()


def test_the_game_plays_the_finished_set(game, after):
    report = game.report(after["Release an update"], params={0: 50}, language="german")
    assert report["grfs"][0]["status"] == "active"
    assert (report["types"]["MYRD"]["name"], report["types"]["MYRD"]["max_speed"]) == ("Asphaltstraße", 100)
    assert {"Tram", "City bus"} <= {each["name"] for each in report["vehicles"]}


def test_each_step_has_its_own_picture():
    shown = [re.findall(r"!\[.+\]\(pictures/(.+)\)", text) for text in STEPS.values()]
    assert sorted(shown) == sorted([path.name] for path in (DOCS / "pictures").glob("*.png"))
