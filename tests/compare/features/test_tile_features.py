"""What rows alone do not show of objects, stations, houses and airports: diff must find each change with an effect."""

import pytest

from nfogen.compare.sets import compare

from support import mutants
from support.loading import compiled
from support.mutants import BOTH, Mutant

FOUR = (
    'spriteset(four, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] [0, 0, 8, 8, @, 0] [8, 0, 8, 8, 0, 0] [8, 0, 8, 8, 1, 1] }'
)


def item(feature, first, graphics="", properties="", name="it"):
    blocks = f"property {{ {first} {properties} }}" + (f" graphics {{ {graphics} }}" if graphics else "")
    return f"item(FEAT_{feature}, {name}) {{ {blocks} }}\n"


def station(graphics="default: a;", properties="", name="it"):
    return item("STATIONS", 'class: "TEST";', graphics, properties, name)


def house(graphics="", properties=""):
    return item("HOUSES", "substitute: 1;", graphics, properties)


def producing(cases, on="extra_callback_info2 & 0xFF"):
    chain = f"switch(FEAT_INDUSTRIES, SELF, top, {on}) {{ {cases} }}"
    return chain + item("INDUSTRIES", "substitute: 0;", "produce_cargo_arrival: top; produce_256_ticks: top;")


def an_object(graphics="", properties=""):
    return item("OBJECTS", 'class: "TEST";', graphics, properties)


def layout(fields, keyword="building"):
    return f"{BOTH} spritelayout top {{ {keyword} {{ {fields} }} }}"


def choice(feature, on, cases="1: tile_a; tile_b;"):
    return f"switch(FEAT_{feature}, SELF, top, {on}) {{ {cases} }}"


LISTED = "sprite_layouts: [tile_a, top]; default: both;"
TILE = item("AIRPORTTILES", "substitute: 0;", name="tile")
AIRPORT = "tilelayout plan { rotation: 0; 0, 0: tile; }" + item("AIRPORTS", "override: 0;", "", "layouts: [plan];")
FIRST, SECOND = station(name="first, 0"), station(name="second, 1")
COST, REMOVAL = "build_cost_multiplier: 2;", "remove_cost_multiplier: 3;"
PYLONS, TEN = "draw_pylon_tiles: 3;", f"tile_flags: {[0] * 10};"

CASES = {
    "graphics: building 1: ": [
        Mutant("a stage of construction", FOUR + layout("sprite: four;") + house("top;"), 0, 1),
    ],
    None: [
        Mutant("a register that production does not read", producing("make_a;", "STORE_TEMP(@, 0x101)"), 1, 2),
        Mutant("production for a reason that the game lacks", producing("2..255: make_@; make_a;"), "a", "b"),
        Mutant("a stage that an index hides", FOUR + layout("sprite: four(0);") + house("top;"), 0, 1),
        Mutant("an object has no stages", FOUR + layout("sprite: four;") + an_object("top;"), 0, 1),
        Mutant(
            "a stage that a switch rules out",
            FOUR
            + "spritelayout late { ground { sprite: four; } }"
            + choice("HOUSES", "construction_state", "3: late; tile_a;")
            + house("top;"),
            0,
            1,
        ),
        Mutant("a cost that is set again", an_object("", f"remove_cost_multiplier: @; {COST}"), 3, 4),
        Mutant(
            "the order of two tile flags",
            station(properties="@"),
            f"{PYLONS} hide_wire_tiles: 1;",
            f"hide_wire_tiles: 1; {PYLONS}",
        ),
        Mutant(
            "shared layouts, or the same again",
            layout("sprite: both(animation_frame & 1);")
            + station(LISTED)
            + station("sprite_layouts: @; default: both;", name="other"),
            "it",
            "[tile_a, top]",
        ),
        Mutant(
            "a site's variable in the menu",
            choice("OBJECTS", "tile_slope == @") + an_object("purchase: top; tile_a;"),
            1,
            2,
        ),
    ],
    "graphics": [
        Mutant(
            "the GRF of a count",
            choice("OBJECTS", '[STORE_TEMP(object_count(1, "ABC@"), 1), STORE_TEMP(0, 0x100), LOAD_TEMP(1)]')
            + an_object("top;"),
            "D",
            "E",
        ),
        Mutant(
            "the tile of a delivery",
            choice(
                "HOUSES", "[STORE_TEMP(cargo_accepted_nearby_ever(MAIL, @, 0), 1), STORE_TEMP(0, 0x100), LOAD_TEMP(1)]"
            )
            + house("top;"),
            1,
            2,
        ),
        Mutant("a set of a station's layout", layout("sprite: @(0);") + station(LISTED), "a", "b"),
        Mutant(
            "a custom set", layout("sprite: CUSTOM(0, 0);") + station(f"custom_spritesets: [@]; {LISTED}"), "a", "b"
        ),
        Mutant("foundations", station("foundations: @; default: a;"), "a", "b"),
        Mutant("lots of cargo", "spritegroup top { little: [a]; lots: [a, @]; }" + station("top;"), "a", "b"),
        Mutant(
            "one tile of four",
            "item(FEAT_HOUSES, it, 0, HOUSE_SIZE_2X2) { property { substitute: 20; }"
            "graphics { graphics_@: tile_b; tile_a; } }",
            "east",
            "west",
        ),
    ],
    "sprite_layouts: layout 1: ": [
        Mutant("a station's base sprite", layout("sprite: 1000 + @;") + station(LISTED), 0, 1),
        Mutant("a station's box", layout("sprite: DEFAULT(0); xextent: @;") + station(LISTED), 5, 6),
        Mutant("a station's sprite by a setting", layout("sprite: 1000 + (n == @);") + station(LISTED), 40, 41),
    ],
    "computed values of sprite layout 1": [
        Mutant("a station's index", layout("sprite: DEFAULT(@);") + station(LISTED), 0, 1),
        Mutant("an index by a setting", layout("sprite: both(n == @);") + station(LISTED), 40, 41),
        Mutant(
            "hiding", layout("sprite: 1000; hide_sprite: animation_frame == @;", "childsprite") + station(LISTED), 7, 8
        ),
        Mutant("an offset", layout("sprite: both(0); zoffset: tile_type + @;") + station(LISTED), 7, 8),
        Mutant(
            "a palette",
            layout("sprite: a(0); recolour_mode: RECOLOUR_REMAP; palette: both(tile_type == @);") + station(LISTED),
            2,
            4,
        ),
        Mutant(
            "what is prepared",
            layout("sprite: both(LOAD_TEMP(3));") + station(f"prepare_layout: STORE_TEMP(n == @, 3); {LISTED}"),
            40,
            41,
        ),
        Mutant(
            "what the menu prepares",
            layout("sprite: both(LOAD_TEMP(3));") + station(f"purchase_prepare_layout: STORE_TEMP(@, 3); {LISTED}"),
            0,
            1,
        ),
        Mutant(
            "what another station prepares for shared layouts",
            layout("sprite: both(LOAD_TEMP(3));")
            + station(LISTED)
            + station("prepare_layout: STORE_TEMP(n == @, 3); sprite_layouts: it; both;", name="other"),
            40,
            41,
        ),
    ],
    "name": [
        Mutant(
            "a station's name by a setting",
            FIRST + f"if (n == @) {{ {station('', 'name: string(STR_A);', 'first')} }}",
            40,
            41,
        ),
        Mutant("a high ID's name", station(properties="name: string(STR_@);", name="it, 300"), "A", "B"),
    ],
    "callback tile_check": [
        Mutant("a site's variable", an_object("tile_check: tile_slope == @; tile_a;"), 1, 2),
    ],
    "graphics of `purchase`": [
        Mutant("a house that is not built yet", house("purchase: tile_@; tile_a;"), "a", "b"),
        Mutant("an airport's picture", item("AIRPORTS", "override: 0;", "purchase: @; a;"), "a", "b"),
    ],
    "remove_cost_multiplier": [Mutant("the order of the costs", an_object("", "@"), COST + REMOVAL, REMOVAL + COST)],
    "draw_pylon_tiles": [Mutant("the order of old and new flags", station(properties="@"), PYLONS + TEN, TEN + PYLONS)],
    "order in the build menu": [
        Mutant(
            "the order of graphics",
            station("", name="first, 0") + station("", name="second, 1") + "@",
            FIRST + SECOND,
            SECOND + FIRST,
        )
    ],
    "layouts": [Mutant("a tile that comes too late", "@", TILE + AIRPORT, AIRPORT + TILE)],
    "production": [Mutant("production after 256 ticks", producing("1: make_@; make_a;"), "a", "b")],
    "original house 4": [Mutant("a disabled house", "disable_item(FEAT_HOUSES, 0, @);", 3, 4)],
}


@pytest.mark.parametrize(
    ("named", "case"), [pytest.param(named, case, id=case.name) for named, cases in CASES.items() for case in cases]
)
def test_a_change_is_named_if_it_has_an_effect(project, named, case):
    found = compare(*(compiled(project, text, mutants.SETTINGS) for text in case.sources()))
    summaries = [": ".join(each.summary) for each in found.differences]
    assert found.judged
    if named:
        assert any(named in summary for summary in summaries), summaries
    else:
        assert (summaries, found.uncovered) == ([], ())
