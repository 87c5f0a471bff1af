"""All that nmlc knows of road stops gives the same in both compilers, by the model and in the game."""

import random
from importlib import import_module

import pytest
from PIL import Image

import nfogen
from nfogen.chains.nodes import Result
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadstops import ROAD_STOPS, StopProperty, StopView
from nfogen.spec.palettes import COLOURS, DOS
from nfogen.spec.rows import Kind

from support.loaded import load
from support.peers import find_nmlc, nmlc_build
from support.sets import header
from support.stops import PLAIN, drawing, noise, numbered_set, shown, stop, walked

TABLES = 'cargotable { PASS, MAIL } badgetable { "a/a", "a/b" }\n'
SETTING = "param { level { type: int; min_value: 0; max_value: 3; def_value: 2; } }"
CALLBACK = 0x0C
VALUES = {
    "class": '"AB\\01D"',
    "availability_type": "level",
    "name": "string(STR_A)",
    "classname": "string(STR_B)",
    "draw_mode": "bitmask(RST_DRAW_FLAG_WAYPOINT_GROUND)",
    "cargo_random_triggers": "bitmask(MAIL)",
    "animation_info": "[ANIMATION_LOOPING, 253]",
    "animation_speed": "5",
    "animation_triggers": "bitmask(ANIM_TRIGGER_ROAD_STOP_TILELOOP, ANIM_TRIGGER_ROAD_STOP_BUILT)",
    "general_flags": "bitmask(RST_GENERAL_FLAG_DRAW_MODE_REGISTER, RST_GENERAL_FLAG_NO_CATENARY)",
    "heights": "[1, 2, 3, 4, 5, 255]",
    "blocked_pillars": "[bitmask(BRIDGE_PILLAR_EDGE_NW), 0]",
    "cost_multipliers": "[3, 200]",
    "badges": '["a/b"]',
}
STOP_CONSTANTS = (
    *(
        "RST_",
        "TRIGGER_ROAD_STOP_",
        "ANIM_TRIGGER_ROAD_STOP_",
        "ANIMATION_",
        "BRIDGE_PILLAR_",
        "FACILITY_",
        "RECOLOUR_",
    ),
    *("HAD_VEHICLE_OF_TYPE_", "AIRPORTTYPE_", "GROUNDSPRITE_", "PALETTE_", "SLOPE_", "TILE_CLASS_", "WATER_CLASS_"),
    *("CB_RESULT_STOP_ANIMATION", "CB_RESULT_START_ANIMATION", "CB_RESULT_NEXT_FRAME", "CB_RESULT_DO_NOTHING"),
)


def nmlc_module(name):
    find_nmlc()
    import_module("nml.main")  # Its modules import each other in a circle.
    return import_module(f"nml.{name}")


def both(project, text):
    """The game with nmlc's build, and with ours."""
    ours = project.compile(text, SETTING).grf
    theirs = nmlc_build(project.source)
    assert len(ours) <= len(theirs)
    return load(theirs), load(ours)


def chains(games, number=0):
    return [game.grfs[0].road_stops[number].tile_chain() for game in games]


def test_every_property(project):
    assert VALUES.keys() == nmlc_module("actions.action0properties").properties[ROAD_STOPS.number].keys()
    fields = "".join(f"{name}: {value};" for name, value in VALUES.items())
    found = []
    for game in both(project, f"{TABLES} item(FEAT_ROADSTOPS, s, 300) {{ property {{ {fields} }} }}"):
        values = game.grfs[0].road_stops[300].values.values()
        found.append({v.row.name: game.text(v) if v.row.value.kind is Kind.STRING else v.stored for v in values})
    assert found[0] == found[1] and found[1].keys() == VALUES.keys()


def test_every_constant():
    theirs = nmlc_module("global_constants").constant_numbers
    wanted = {name: value for name, value in theirs.items() if name.startswith(STOP_CONSTANTS)}
    assert len(wanted) > 150 and {name: CONSTANTS.get(name) for name in wanted} == wanted


def test_every_callback(project):
    names = [row.name for row in ROAD_STOPS.callbacks]
    assert {*names, "default", "purchase"} == nmlc_module("actions.action3_callbacks").callbacks[0x14].keys()
    stops = [stop(graphics=f"{name}: {n + 1}; plain;", number=n) for n, name in enumerate(names)]
    games = both(project, PLAIN + "".join(stops))
    for number, row in enumerate(ROAD_STOPS.callbacks):
        theirs, ours = (game.grfs[0].road_stops[number] for game in games)
        assert theirs.number(StopProperty.CALLBACK_FLAGS) == ours.number(StopProperty.CALLBACK_FLAGS)
        for each in (theirs, ours):
            assert walked(each.tile_chain(), {CALLBACK: row.number})[0] == Result(number + 1)
            assert drawing(each.menu_chain).ground.sprite.number == CONSTANTS["GROUNDSPRITE_CONCRETE"]


def readings(scope):
    """Each of nmlc's variables of a scope, with constant and with computed arguments."""
    yield from scope.vars_normal
    for name in scope.vars_60x:
        if name.startswith("nearby"):
            yield from (f"{name}(-8, 7)", f"{name}(1, -1)", f"{name}(view - 3, level)")
        else:
            yield from [f'{name}("a/b")'] if name == "has_badge" else [f"{name}(MAIL)", f"{name}(view & 1)"]


def test_every_variable(project):
    theirs = nmlc_module("actions.action2var_variables").varact2features[ROAD_STOPS.number]
    for scope, rows in ((theirs.self_scope, ROAD_STOPS.variables), (theirs.parent_scope, ROAD_STOPS.parent.variables)):
        assert {*scope.vars_normal, *scope.vars_60x} == {row.name for row in rows}
    storage = [
        "LOAD_PERM(3)",
        'LOAD_PERM(255, "AB\\01\\02")',
        "is_city ? LOAD_PERM(1) : 2",
        "STORE_PERM(num_houses, 9)",
    ]
    cases = [("SELF", each) for each in (*readings(theirs.self_scope), "slope_to_sprite_offset(tile_slope)")]
    cases += [("PARENT", each) for each in (*readings(theirs.parent_scope), *storage)]
    text = TABLES + PLAIN
    for number, (scope, reading) in enumerate(cases):
        text += f"switch(FEAT_ROADSTOPS, {scope}, w{number}, STORE_TEMP({reading}, 0)) {{ plain; }}"
        text += stop(graphics=f"w{number};", number=number)
    games = both(project, text)
    for number, (_, reading) in enumerate(cases):
        for seed in range(24):
            walks = (walked(chain, noise(seed))[1] for chain in chains(games, number))
            theirs, ours = ((walk.registers[0], walk.registers.get(0x100)) for walk in walks)
            assert theirs == ours, reading


def random_layout(rng, name):
    def value(*constants):
        computed = ["a", "b + 1", "view & 3", "LOAD_TEMP(1)", "level", "cargo_amount_waiting(PASS) & 3"]
        return rng.choice([*constants, *constants, *rng.sample(computed, 2)])

    def sprite(own, base):
        return rng.choice([own, f"{own}({value(0, 1, 'third')})", str(base), f"{base} + ({value(0, 1)})"])

    def part(keyword):
        fields = [f"hide_sprite: {value(0, 1)} ;"] if rng.random() < 0.3 else []
        fields.append(f"sprite: {sprite(rng.choice('st'), 1420)};")
        if rng.random() < 0.4:
            fields.append(f"recolour_mode: {rng.choice((1, 2))}; palette: {sprite('tints', 775)};")
        names = {"ground": [], "childsprite": ["xoffset", "yoffset"], "building": ["xoffset", "yoffset", "zoffset"]}
        low = -5 if keyword == "building" else 200
        fields += [f"{each}: {value(3, low)};" for each in names[keyword] if rng.random() < 0.5]
        fields += ["always_draw: 1;"] if keyword != "ground" and rng.random() < 0.2 else []
        fields += [
            f"{axis}extent: {rng.randrange(256)};" for axis in "xyz" if keyword == "building" and rng.random() < 0.5
        ]
        rng.shuffle(fields)
        return f"{keyword} {{ {' '.join(fields)} }}"

    keywords = rng.choices(["building", "childsprite"], k=rng.randrange(4))
    keywords += ["ground"] if rng.random() < 0.8 or not keywords else []
    rng.shuffle(keywords)
    return f"spritelayout {name}(a, b) {{ {' '.join(map(part, keywords))} }}\n"


def test_random_layouts(project):
    rng, count = random.Random(1), 80
    text = TABLES + "template two(n) { [0, 0, 4, 4, n, 0] [0, 0, 4, 4, n + 1, 0] } template rest(n) { third: two(n) }"
    text += (
        'spriteset(s, "gfx/sheet.png") { two(0) rest(2) } spriteset(t, "gfx/sheet.png") { two(10) rest(12) two(14) }'
    )
    text += "spriteset(tints) { recolour_sprite { 1: 2; } recolour_sprite { 1: 3; } third: recolour_sprite { 1: 4; } }"
    text += "switch(FEAT_ROADSTOPS, SELF, twice, n, (n * 2 + stop_type) & (view + 1) & 3) { return; }"
    for number in range(count):
        second = ("1", "cargo_accepted(MAIL)", "twice(view)")[number % 3]
        text += random_layout(rng, f"l{number}")
        text += f"switch(FEAT_ROADSTOPS, SELF, w{number}, STORE_TEMP(animation_frame & 3, 1)) {{"
        text += f"0: l{number}(0, 0); l{number}(stop_type & 3, {second}); }}" + stop("", f"w{number};", number=number)
    games = both(project, text)
    for number in range(count):
        for seed in range(12):
            # As in the build menu. After a call, the registers that stay unset hold what each compiler left there.
            missing = {"x60": None, "x65": None} if seed % 3 == 0 and number % 3 < 2 else {}
            theirs, ours = (shown(chain, noise(seed, **missing)) for chain in chains(games, number))
            assert theirs == ours, (number, seed)


DOT_COLOURS = (0x52, 0x98, 0xB6, 0x44, 0xAD, 0x0F)
IN_GAME = """
template dot(n) { [n, 0, 1, 1, 0, 0] }
spriteset(dots, "dots.png") { dot(0) dot(1) dot(2) dot(3) dot(4) dot(5) }
spriteset(tints) { recolour_sprite { 0x52: 0x98; } recolour_sprite { 0x52: 0xB6; } }
switch(FEAT_ROADSTOPS, PARENT, kept, [STORE_PERM(town_index + 3, 7), LOAD_PERM(7) - town_index]) { return; }
spritelayout marks(n) {
    ground { sprite: GROUNDSPRITE_NORMAL + slope_to_sprite_offset(tile_slope); }
    childsprite { sprite: dots(n); xoffset: 2; yoffset: 4; }
    building { sprite: dots(view); xoffset: view; yoffset: 9; zoffset: 2 + stop_type; xextent: 1; yextent: 1; }
    childsprite { sprite: dots; xoffset: view * 2 + 3; yoffset: 1;
        recolour_mode: RECOLOUR_REMAP; palette: tints(view & 1); }
    building { sprite: dots(kept()); hide_sprite: view == RST_VIEW_BAY_SE;
        xoffset: 12; yoffset: 2; zoffset: 9; xextent: 1; }
    childsprite { sprite: dots(4); xoffset: 5; }
}
spritelayout odd {
    building { sprite: dots(view + 3); }
    building { sprite: 2601; zoffset: level; recolour_mode: RECOLOUR_TRANSPARENT; palette: PALETTE_TRANSPARENT; }
    building { sprite: 2602; recolour_mode: RECOLOUR_REMAP; palette: palette_1cc(nearby_tile_is_road_stop(1, 0)); }
}
"""
BY_CHANCE = "random_switch(FEAT_ROADSTOPS, TILE, pick) { 1: marks(0); 1: marks(1); 2: marks(2); }"
BY_BITS = "switch(FEAT_ROADSTOPS, SELF, pick, random_bits_tile & 3) { 0: marks(0); 1: marks(1); marks(2); }"
BUS_ONLY = "availability_type: RST_AVAILABILITY_TYPE_PASSENGER;"
ITEMS = (
    stop(BUS_ONLY, "anim_speed: kept; pick;")
    + stop("", "odd;", number=1)
    + stop("", "marks(5);", label="\\FFWAY", number=300)
)


@pytest.fixture
def builds(project):
    dots = Image.new("P", (len(DOT_COLOURS), 1))
    dots.putpalette(COLOURS[DOS])
    dots.putdata(DOT_COLOURS)
    project.write("dots.png", dots)
    project.write("main.nml", header(SETTING) + IN_GAME + BY_BITS + ITEMS)  # nmlc fails on a stop's `random_switch`.
    return nmlc_build(project.source), project.compile(IN_GAME + BY_CHANCE + ITEMS, SETTING).grf


def test_the_game_draws_both_builds_alike_and_as_the_model_says(game_15, builds):
    theirs, ours = (game_15.stops(grf, picture=True) for grf in builds)
    assert (ours.by_id, ours.complaints) == (theirs.by_id, []) and list(ours.by_id) == [0, 1, 300]
    assert list(ours.photo.differences(theirs.photo)) == []

    chain = load(builds[1]).grfs[0].road_stops[0].tile_chain()
    pieces = [f"bus bay {side}" for side in ("NE", "SE", "SW", "NW")] + [f"bus stop {axis} on road" for axis in "XY"]
    for view, piece in zip(StopView, pieces, strict=True):
        (tile,) = ours.photo.tiles(0, piece)
        sprites = drawing(chain, {0x40: view, 0x7C: 3}).sprites[1:]  # The game shows that the town kept the 3.
        assert len(sprites) == (2 if view is StopView.BAY_SE else 4)
        for each in sprites:
            if each.extent:
                corner = tile.origin[0] + 2 * (each.y - each.x), tile.origin[1] + each.x + each.y - each.z
            place = corner if each.extent else (corner[0] + each.x, corner[1] + each.y)
            index = DOT_COLOURS[each.sprite.number]
            index = each.palette.sprites.sprites[each.palette.number][1 + index] if each.palette.sprites else index
            assert ours.photo.image.getpixel(place) == tuple(COLOURS[DOS][3 * index : 3 * index + 3]), (piece, each)


def test_a_game_without_stops_keeps_the_strings_that_they_share(game_13, project):
    road = 'item(FEAT_ROADTYPES, r) { property { label: "AVNU"; name: string(STR_A); } }'
    grf = project.compile(numbered_set("s", 1) + PLAIN + stop("name: string(STR_A); heights: [1, 1];") + road).grf
    report = game_13.report(grf)
    assert (report["grfs"][0]["status"], report["types"]["AVNU"]["name"]) == ("active", "Avenue")
    found = nfogen.info(project.write("main.grf", grf), target="openttd-13")
    assert (found.grfs[0].status, found.types[-1].name, found.stop_classes) == ("active", "Avenue", ())
