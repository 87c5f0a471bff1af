"""The page's own drawing, in Chromium, against screenshots of the real game."""

from pathlib import Path
from random import Random

import pytest
from PIL import Image

import nfogen

from support import yard
from support.sets import road, sheet

EXAMPLES = [Path(__file__).parents[2] / "examples" / name / "main.nml" for name in ("roads", "trams")]
KINDS = {"plain", "crossing", "depot", "bay", "stop", "tunnel", "head", "span"}


@pytest.fixture(scope="module")
def examples(game, page):
    return page(*EXAMPLES, baseset=True, target=game.target), [nfogen.compile(source).grf for source in EXAMPLES]


def assert_same(browser, page, choices, photo):
    for label in photo.labels:
        assert set(photo.refused[label].values()) <= {"ERR_ROADTYPE_DISALLOWS_CROSSING"}
        distance, compared = yard.compare(browser, page, choices, photo, label)
        assert distance.getbbox() is None, label
        assert compared.histogram()[255] > 90_000 * photo.zoom**2


def test_every_kind_of_tile_is_the_same_pixel_for_pixel(game, browser, examples):
    """A wired road, a wired tram with rails of its own, and the game's own tramway."""
    page, grfs = examples
    photo = yard.photograph(game, *grfs, types=["ELRD", "3RDC", "ELRL"])
    assert {tile["kind"] for tile in yard.tiles_of(photo, "ELRD", "road")} >= KINDS
    assert_same(browser, page, "", photo)


@pytest.mark.parametrize(("climate", "terrain", "label"), [("arctic", "snow", "OFFR"), ("tropic", "desert", "ROAD")])
def test_snow_and_desert_are_the_same(game, browser, examples, climate, terrain, label):
    page, grfs = examples
    assert_same(browser, page, f"terrain={terrain}", yard.photograph(game, *grfs, types=[label], climate=climate))


def test_towns_pave_and_light_their_streets_alike(game, browser, examples):
    page, grfs = examples
    photo = game.photograph(*grfs, types=["OFFR"], towns=True)
    streets = [tile for tile in photo.tiles("OFFR") if tile.road_bits]
    tiles = [{"x": tile.x, "y": tile.y, "kind": "plain", "bits": tile.road_bits, "road": "OFFR"} for tile in streets]
    same = {}
    for zone in (0, 1, 4):
        distance, _ = yard.compare(browser, page, f"zone={zone}", photo, "OFFR", tiles)
        same[zone] = {tile for tile in streets if distance.crop(yard.inner_box(photo, tile)).getbbox() is None}
    assert all(same[zone] - set().union(*(same[other] for other in same if other != zone)) for zone in same)
    assert set().union(*same.values()) == set(streets)


def test_zoomed_and_masked_sprites_and_replaced_ground_are_the_same(game, browser, page, project):
    """The game makes the zooms that a sprite lacks, and shades the colours of a mask."""
    random = Random(0)
    colours = Image.frombytes("RGB", (256, 128), random.randbytes(256 * 128 * 3))
    colours.putalpha(Image.frombytes("1", colours.size, random.randbytes(256 * 128 // 8)).convert("L"))
    project.write("gfx/colours.png", colours)
    project.write("gfx/mask.png", sheet((256, 128)))
    grf = project.compile(
        f"""spriteset(noise, "gfx/sheet.png") {{ {"[0, 0, 40, 20, -19, 5] " * 19} }}
        alternative_sprites(noise, ZOOM_LEVEL_IN_4X, BIT_DEPTH_32BPP, "gfx/colours.png", "gfx/mask.png") {{
            {"".join(f"[0, 0, {150 + n}, {70 + n}, {-80 + n}, {20 + n // 2}] " for n in range(19))}
        }}
        replace(2634, "gfx/sheet.png") {{ [0, 0, 50, 25, -25, 3] }}"""
        + road(graphics="underlay: noise; bridge_surfaces: noise; roadstops: noise; direction_markings: noise;")
    ).grf
    written = page("main.nml", baseset=True, target=game.target)
    for options in ({"zoom": 1}, {"zoom": 2}, {"depth": 8}):
        photo = yard.photograph(game, grf, types=["AVNU"], **options)
        assert_same(browser, written, f"depth={options.get('depth', 32)}", photo)
