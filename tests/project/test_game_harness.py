"""The harness that runs the game must see what the other tests rely on it to see."""

import pytest
from PIL import Image

from nfogen.spec.palettes import COLOURS, DOS

from support import peers
from support.ingame.vehicles import DIRECTIONS

MARK = 184
MARK_RGB = tuple(COLOURS[DOS][3 * MARK : 3 * MARK + 3])
HEADER = """
grf { grfid: "TST\\01"; name: string(STR_NAME); desc: string(STR_NAME); version: %d; min_compatible_version: %d; }
template dot() { [0, 0, 1, 1, %d, 15] }
"""
ROAD = """
spriteset(dots, "dot.png") { %s }
item(FEAT_ROADTYPES, dotted) {
    property { label: "DOTS"; speed_limit: %d km/h; }
    graphics { underlay: dots; }
}
"""
CLOSED_ROADS = """
item(FEAT_ROADTYPES, hidden) {
    property { label: "HIDE"; speed_limit: 30 km/h; roadtype_flags: bitmask(ROADTYPE_FLAG_HIDDEN); }
}
item(FEAT_ROADTYPES, future) {
    property { label: "NEXT"; speed_limit: 40 km/h; introduction_date: date(2100, 1, 1); }
    property { alternative_roadtype_list: ["SOON"]; }
}
"""
BUS = """
cargotable { PASS, MAIL }
spriteset(views, "dot.png") { dot() dot() dot() dot() dot() dot() dot() dot() }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return 101; return CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus, 100) {
    property {
        name: string(STR_NAME); climates_available: ALL_CLIMATES; introduction_date: date(1950, 1, 1);
        model_life: VEHICLE_NEVER_EXPIRES; sprite_id: SPRITE_ID_NEW_ROADVEH; speed: %d km/h; power: 200 hp;
        weight: 10 ton; cargo_capacity: 40; default_cargo_type: PASS; cargo_allow_refit: [PASS, MAIL]; refit_cost: 0;
    }
    graphics { articulated_part: parts; default: views; }
}
item(FEAT_ROADVEHS, trailer, 101) {
    property {
        climates_available: NO_CLIMATE; sprite_id: SPRITE_ID_NEW_ROADVEH; length: %d;
        cargo_capacity: 20; default_cargo_type: PASS; cargo_allow_refit: [PASS, MAIL]; refit_cost: 0;
    }
    graphics { default: views; }
}
"""
STOPS = """
spriteset(dots, "dot.png") { dot() }
spritelayout dotted {
    ground { sprite: GROUNDSPRITE_NORMAL; }
    building { sprite: dots(0); xoffset: 0; yoffset: 0; zoffset: 0; xextent: 16; yextent: 16; zextent: 1; }
}
item(FEAT_ROADSTOPS, stop, 0) {
    property { class: "DOTS"; availability_type: RST_AVAILABILITY_TYPE_PASSENGER; }
    graphics { default: dotted; }
}
item(FEAT_ROADSTOPS, waypoint, 3) { property { class: "WAYP"; } graphics { default: dotted; } }
"""


def built(folder, source, offset=0, version=1, oldest=1):
    """Return nmlc's build of a source whose sprites are one dot each, 15 pixels below their origin."""
    dot = Image.new("P", (1, 1), MARK)
    dot.putpalette(COLOURS[DOS])
    dot.save(folder / "dot.png")
    (folder / "lang").mkdir(exist_ok=True)
    (folder / "lang/english.lng").write_text("##grflangid 0x01\nSTR_NAME :Dots\n")
    (folder / "main.nml").write_text(HEADER % (version, oldest, offset) + source)
    return peers.nmlc_build(folder / "main.nml")


def dotted_road(folder, offset=0, speed=50):
    return built(folder, ROAD % ("dot() " * 19, speed), offset)


def dot_of(photo, tile):
    x, y = tile.origin
    return photo.image.getpixel((x, y + 15))


def test_a_photo_knows_where_each_tile_is(game, tmp_path):
    photo = game.photograph(dotted_road(tmp_path), types=["ELRL", "DOTS"])
    roads = [tile for tile in photo.tiles("DOTS") if tile.road_bits and len(tile.pieces) == 1]
    plain = [tile for tile in roads if tile.pieces[0].startswith(("junctions", "slope", "straight"))]
    assert {tile.road_bits for tile in plain} == set(range(1, 16))
    assert {tile.slope for tile in plain} == {0, 3, 6, 9, 12}
    assert {dot_of(photo, tile) for tile in plain} == {MARK_RGB}


def test_a_changed_value_and_a_moved_pixel_are_both_seen(game, tmp_path):
    found = game.differences(dotted_road(tmp_path), dotted_road(tmp_path, offset=1, speed=60), types=["DOTS"])
    assert found[0] == "types.DOTS.max_speed: 100 != 120"
    assert found[-1].startswith("pixels: DOTS: near ")


def test_hidden_and_future_types_are_reported_in_full(game, tmp_path):
    report = game.report(built(tmp_path, CLOSED_ROADS))
    hidden, future = report["types"]["HIDE"], report["types"]["NEXT"]
    assert (report["grfs"][0]["status"], report["grfs"][0]["name"]) == ("active", "Dots")
    assert (hidden["max_speed"], hidden["flags"], hidden["available"]) == (60, ["hidden"], False)
    assert (future["max_speed"], future["other_labels"], future["available"]) == (80, ["SOON"], False)


def test_a_vehicle_is_bought_and_each_part_is_pictured_facing_each_way(game, tmp_path):
    bought = game.vehicles(built(tmp_path, BUS % (80, 4)), picture=True)
    assert (list(bought.by_id), bought.complaints) == ([100], [])
    bus = bought.by_id[100]["built"]
    assert (bus["parts"], bus["length"], bus["capacity"], bus["drives"]) == ([100, 101], 12, {"PASS": 60}, True)
    assert {cargo: refit["capacity"] for cargo, refit in bus["refits"].items()} == {"PASS": 60, "MAIL": 30}
    for direction in DIRECTIONS:
        for tile in bought.photo.tiles(100, f"facing {direction}"):
            x, y = tile.origin
            near = bought.photo.image.crop((x - 16, y + 15, x + 16, y + 47))
            assert (1, MARK_RGB) in near.getcolors(32 * 32), (direction, tile)


def test_a_changed_vehicle_is_seen(game_13, tmp_path):
    found = game_13.vehicle_differences(built(tmp_path, BUS % (80, 4)), built(tmp_path, BUS % (80, 6), offset=1))
    assert found[0] == "by_id.100.built.length: 12 != 14"
    assert found[-1].startswith("pixels: 100: near ")


def test_stops_are_built_in_each_view_and_pictured_on_their_tiles(game_15, tmp_path):
    stops = game_15.stops(built(tmp_path, STOPS), picture=True)
    summary = {number: (each["class"], len(each["views"]), each["refused"]) for number, each in stops.by_id.items()}
    assert (summary, stops.complaints) == ({0: ("DOTS", 12, {}), 3: ("WAYP", 8, {})}, [])
    photo = stops.photo
    assert len(photo.tiles(0, "bus row X")) == 3
    for number, stop in stops.by_id.items():
        for view in stop["views"]:
            assert {dot_of(photo, tile) for tile in photo.tiles(number, view)} == {MARK_RGB}, (number, view)


def test_a_changed_stop_is_seen(game_15, tmp_path):
    found = game_15.stop_differences(built(tmp_path, STOPS), built(tmp_path, STOPS, offset=1), ids=[3])
    assert found[-1].startswith("pixels: 3: near waypoint X on road")


def test_an_update_tells_harm_from_change(game, tmp_path):
    old = built(tmp_path, ROAD % ("dot() " * 19, 50) + BUS % (80, 4))
    new = built(tmp_path, ROAD % ("dot() " * 19, 60) + BUS % (80, 6), version=2)
    update = game.update(old, new, types=["DOTS"])
    assert (update.outcome, update.changes) == ("loads", ["type DOTS: max_speed: 100 became 120"])
    assert "vehicle 100: length: 12 became 14" in update.harm


def test_an_update_past_the_oldest_compatible_version_is_refused(game, tmp_path):
    old, new = built(tmp_path, CLOSED_ROADS), built(tmp_path, CLOSED_ROADS, version=2, oldest=2)
    assert game.update(old, new, types=["HIDE"]).outcome == "refuses"


def test_a_missing_15_skips_even_in_ci(monkeypatch, tmp_path):
    monkeypatch.setenv("CI", "true")
    monkeypatch.delenv("OPENTTD_15", raising=False)
    monkeypatch.setattr(peers, "_FETCHED_15", tmp_path / "openttd")
    with pytest.raises(pytest.skip.Exception, match="OpenTTD 15 is not here"):
        peers.find_release(15)


def test_a_variable_that_names_another_release_fails(game_13, monkeypatch):
    monkeypatch.setenv("OPENTTD_15", str(game_13.program))
    with pytest.raises(pytest.fail.Exception, match="which is not OpenTTD 15"):
        peers.find_release(15)


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_peer_skips_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome, match="no-such-peer is not installed"):
        peers.require("no-such-peer", "install it")
