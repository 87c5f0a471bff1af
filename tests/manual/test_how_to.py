"""Follows each how-to page on a new set. The output that a page shows is checked on the way."""

from pathlib import Path

import pytest
from PIL import Image

import nfogen

from support.loaded import follow, load
from support.manual import DOCS, Follower

PAGES = sorted(path.stem for path in (DOCS / "how-to").glob("*.md"))
YEAR, TOWN_ZONE, RANDOM_BITS, UNDERLAY = 0x24, 0x44, 0x5F, 0x02
# For each page: some of what `diff` says about the set afterwards. A page with nothing here leaves the set as it was.
CHANGES = {
    "add-32bpp-sprites": ["the GRF: preferred colour depth: 8 -> 32"],
    "add-a-road-type": ["road type MYGR: : added", "road type MYRD: powered_roadtype_list: gains MYGR"],
    "add-a-trailer": [
        "road vehicle 88 (Tram): callback articulated_part: no result -> 89, where extra_callback_info1 is 1"
    ],
    "add-a-trolleybus": ["road type ELRD: : added", "road type ROAD: powered_roadtype_list: gains ELRD"],
    "carry-other-cargo": [
        "road vehicle 88 (Tram): cargo_allow_refit: gains GOOD",
        "road vehicle 88 (Tram): callback cargo_capacity: no result -> 30, where cargo_type_in_veh is 1",
    ],
    "change-a-label": ["road type ASPH: label: MYRD -> ASPH"],
    "offer-choices": ["road type MYRD: construction_cost: 10 -> 20"],
    "split-the-source": ["road vehicle 90 (Low-floor tram): : added"],
    "support-older-games": ["road type MYRD: badges: [] -> [surface/asphalt]"],
    "vary-the-graphics": [
        "road type MYRD: underlay: sprites 0, 1, 2, 3, 4, 5 and 13 more differ, where current_year is 1949"
    ],
}


def follow_page(name):
    follower = Follower()
    follower.run("new", ".")
    follower.run("compile", "--grf", "before.grf")
    if name == "add-32bpp-sprites":  # The reader does this in an image editor.
        sheet = Image.open("gfx/road.png")
        sheet.info["transparency"] = 0
        sheet.resize((2 * sheet.width, 2 * sheet.height)).convert("RGBA").save("gfx/road_2x.png", compress_level=1)
    follower.follow((DOCS / "how-to" / f"{name}.md").read_text(encoding="utf-8"))
    follower.run("compile", "--strict")
    return follower


@pytest.mark.parametrize("name", PAGES)
def test_a_page_does_what_it_says_and_lint_finds_nothing(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert follow_page(name).run("lint").startswith("No findings.")
    found = nfogen.diff("before.grf", "main.grf")
    changes = [f"{each.subject}: {each.aspect}: {each.change}" for each in found.changes]
    assert [each for each in CHANGES.get(name, ()) if each not in changes] == [], changes
    assert bool(changes) == (name in CHANGES)


def test_only_old_country_roads_are_gravel_and_on_three_tiles_of_four(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow_page("vary-the-graphics")
    chain = load(Path("main.grf").read_bytes()).types[b"MYRD"].layers[UNDERLAY]
    asphalt = follow(chain, {TOWN_ZONE: 4, YEAR: 2000})

    def gravel_tiles(zone, year):
        return sum(follow(chain, {TOWN_ZONE: zone, YEAR: year, RANDOM_BITS: bits << 8}) != asphalt for bits in range(4))

    assert [gravel_tiles(0, 1949), gravel_tiles(0, 1950), gravel_tiles(1, 1949)] == [3, 0, 0]
