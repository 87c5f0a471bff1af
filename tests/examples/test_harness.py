"""The harness that runs the game must see what the other tests rely on it to see."""

import pytest
from PIL import Image

from nfogen.spec.palettes import COLOURS, DOS

from support import game, peers

MARK = 184
SOURCE = """
grf { grfid: "TST\\01"; name: string(STR_NAME); desc: string(STR_NAME); version: 1; min_compatible_version: 1; }
template dot() { [0, 0, 1, 1, %d, 15] }
spriteset(dots, "dot.png") { %s }
item(FEAT_ROADTYPES, dotted) {
    property { label: "DOTS"; speed_limit: %d km/h; }
    graphics { underlay: dots; }
}
"""


def dotted_road(folder, offset=0, speed=50):
    dot = Image.new("P", (1, 1), MARK)
    dot.putpalette(COLOURS[DOS])
    dot.save(folder / "dot.png")
    (folder / "lang").mkdir(exist_ok=True)
    (folder / "lang/english.lng").write_text("##grflangid 0x01\nSTR_NAME :Dots\n")
    (folder / "main.nml").write_text(SOURCE % (offset, "dot() " * 19, speed))
    return peers.nmlc_build(folder / "main.nml")


def test_a_photo_knows_where_each_tile_is(tmp_path):
    photo = game.photograph(dotted_road(tmp_path), types=["ELRL", "DOTS"])
    roads = [tile for tile in photo.tiles("DOTS") if tile.road_bits and len(tile.pieces) == 1]
    plain = [tile for tile in roads if tile.pieces[0].startswith(("junctions", "slope", "straight"))]
    assert {tile.road_bits for tile in plain} == set(range(1, 16))
    assert {tile.slope for tile in plain} == {0, 3, 6, 9, 12}
    assert {photo.image.getpixel((x, y + 15)) for x, y in (tile.origin for tile in plain)} == {
        tuple(COLOURS[DOS][3 * MARK : 3 * MARK + 3])
    }


def test_a_changed_value_and_a_moved_pixel_are_both_seen(tmp_path):
    found = game.differences(dotted_road(tmp_path), dotted_road(tmp_path, offset=1, speed=60), types=["DOTS"])
    assert found[0] == "types.DOTS.max_speed: 100 != 120"
    assert found[-1].startswith("pixels: DOTS: near ")


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_peer_skips_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome, match="no-such-peer is not installed"):
        peers.require("no-such-peer", "install it")
