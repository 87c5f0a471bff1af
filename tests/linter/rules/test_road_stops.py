"""The rules about road stops and layouts: cases beyond their pages, and what the game draws."""

import pytest
from PIL import Image

import nfogen
from nfogen.api.lint import lint
from nfogen.spec.palettes import COLOURS, DOS

from support.linting import findings, write_set
from support.stops import PLAIN, stop

SETTING = "param { choice { type: int; min_value: 0; max_value: 2; } }"
NAMES = "name: string(STR_STOP); classname: string(STR_CLASS);"
TABLES = "cargotable { PASS, MAIL } roadtypetable { ROAD, ELRD }\n"
SMALL = "xextent: 3; yextent: 3;"
START = "anim_control: return CB_RESULT_START_ANIMATION;"


def flags(*names):
    return f"general_flags: bitmask({', '.join(f'RST_GENERAL_FLAG_{name}' for name in names)});"


def triggers(name="TILELOOP"):
    return f"animation_triggers: bitmask(ANIM_TRIGGER_ROAD_STOP_{name});"


def frames(count):
    return f"animation_info: [ANIMATION_LOOPING, {count}];"


def building(fields=SMALL, index="0", properties="", graphics="", count=4, label="TEST"):
    """A stop with one building, from a set of `count` sprites."""
    sprites = f'spriteset(walls, "roads.png") {{ tiles_{count}() }}\n'
    layout = f"spritelayout shelter {{ building {{ sprite: walls({index}); {fields} }} }}\n"
    return TABLES + sprites + layout + stop(properties, f"{graphics} default: shelter;", label)


def switch(selector, cases, name="pick", scope="SELF"):
    return f"switch(FEAT_ROADSTOPS, {scope}, {name}, {selector}) {{ {cases} }}\n"


def picked(selector, cases, properties="", label="TEST", scope="SELF", graphics=""):
    other = PLAIN.replace("plain", "other").replace("CONCRETE", "CLEARED")
    return TABLES + PLAIN + other + switch(selector, cases, scope=scope) + stop(properties, f"{graphics} pick;", label)


def asked(callback, properties="", label="TEST"):
    return TABLES + PLAIN + stop(properties, f"{callback} plain;", label)


CROWD = "cargo_amount_waiting(PASS)"
CASES = [
    (
        "sprite-past-set",
        "error",
        "sprite 4 of a set of 4, when `view` is RST_VIEW_DRIVE_THROUGH_X",
        building(index="view"),
    ),
    ("sprite-past-set", None, "", building(index="view - 4", properties=flags("DRIVE_THROUGH_ONLY"), count=2)),
    ("sprite-past-set", "error", "sprite -4", building(index="view - 4")),
    ("sprite-past-set", None, "", building("hide_sprite: view > 3;", "view")),
    ("sprite-past-set", None, "", building(index="random_bits_tile % 4")),
    ("sprite-past-set", "error", "`random_bits_tile` is 4", building(index="random_bits_tile % 5")),
    ("sprite-past-set", None, "", building(index="random_bits_tile", label="WAYP")),
    ("sprite-past-set", None, "", building(index="animation_frame", properties=frames(4) + triggers(), graphics=START)),
    (
        "sprite-past-set",
        "error",
        "`animation_frame` is 4",
        building(index="animation_frame", properties=frames(5) + triggers(), graphics=START),
    ),
    ("sprite-past-set", "error", "when the setting `choice` is 2", building(index="choice * 2")),
    ("sprite-past-set", "error", "when `terrain_type` is 4", building(index="terrain_type")),
    ("sprite-past-set", None, "", building(index="climate == CLIMATE_ARCTIC ? 0 : terrain_type")),
    ("sprite-past-set", "error", "`cargo_amount_waiting` is 40", building(index=f"{CROWD} / 10")),
    ("sprite-past-set", None, "", building(index=f"min({CROWD} / 10, 3)")),
    ("sprite-past-set", None, "", building(index="nearby_tile_is_road_stop(1, 0) ? nearby_tile_view(1, 0) / 2 : 0")),
    ("sprite-past-set", None, "", building(index="has_road || has_tram ? 0 : view")),
    ("sprite-past-set", "note", "may ask", building(index="airport_type")),
    ("blank-sprite", "error", "`[]`", building(index="view % 2").replace("tiles_4()", "tiles_1() []")),
    ("blank-sprite", None, "", building().replace("tiles_4()", "tiles_1() []")),
    ("box-outside-tile", "warning", "from -1 to 2 along y", building(f"{SMALL} yoffset: -1;")),
    ("box-outside-tile", "warning", "from 0 to 17", building("xextent: 17;")),
    (
        "box-outside-tile",
        "warning",
        "from 15 to 18 along x, outside its tile, when `view`",
        building(f"{SMALL} xoffset: view * 3;"),
    ),
    ("box-outside-tile", None, "", building(f"{SMALL} xoffset: view * 2; yoffset: 13;")),
    ("box-across-lane", "note", "from 0 to 16", building("")),
    ("box-across-lane", "warning", "RST_VIEW_DRIVE_THROUGH_X", building(f"{SMALL} yoffset: 7;")),
    ("box-across-lane", None, "", building("xextent: 3; yextent: 3; xoffset: 6; yoffset: 6;")),
    ("box-across-lane", None, "", building("zoffset: 8;")),
    ("box-across-lane", None, "", building("zextent: 1;")),
    ("box-across-lane", None, "", building("hide_sprite: view >= 4;")),
    (
        "not-a-palette",
        None,
        "",
        building("recolour_mode: RECOLOUR_REMAP; palette: PALETTE_CC_FIRST + company_colour2;"),
    ),
    ("not-a-palette", "warning", "sprite 1,", building("recolour_mode: RECOLOUR_REMAP; palette: company_colour2;")),
    ("not-a-palette", "warning", "a picture", building("recolour_mode: RECOLOUR_REMAP; palette: walls(1);")),
    (
        "view-without-layout",
        "warning",
        "for RST_VIEW_BAY_NW, so the game draws",
        picked("view", "0..2: plain; 4..5: other;"),
    ),
    ("view-without-layout", None, "", picked("view", "4: plain; 5: other;", label="WAYP")),
    ("view-without-layout", None, "", picked("view", "4: plain; 5: other;", flags("BUILD_MENU_TRAM_ONLY"))),
    ("view-without-layout", "warning", "`stop_type` is RST_TYPE_TRUCK", picked("stop_type", "RST_TYPE_BUS: plain;")),
    (
        "view-without-layout",
        None,
        "",
        picked("stop_type", "0: plain;", "availability_type: RST_AVAILABILITY_TYPE_PASSENGER;"),
    ),
    ("view-without-layout", None, "", picked("view", "4..5: plain;", graphics="availability: has_tram;")),
    ("view-without-layout", None, "", picked("stop_type", "1: plain;", graphics="availability: stop_type == 1;")),
    ("sprite-past-set", "error", "the year is 1999", building(index="min(current_year - 2000, 3)")),
    (
        "sprite-past-set",
        "note",
        "may ask",
        building(index="min(current_year - 2000, 3)", graphics="availability: current_year >= 2000;"),
    ),
    ("view-without-layout", "warning", "menu shows nothing", picked("drawn_in_gui", "0: plain;")),
    ("view-without-layout", "warning", "`road_type` is 1", picked("has_road ? road_type : 0", "ROAD: plain;")),
    ("stop-lacks-variable", "warning", "`PARENT`", picked("population", "0..99: plain; other;", scope="PARENT")),
    (
        "stop-lacks-variable",
        None,
        "",
        picked("population", "0: plain; other;", scope="PARENT", graphics="purchase: plain;"),
    ),
    ("stop-lacks-variable", "warning", "`availability` has no `is_waypoint`", asked("availability: is_waypoint;")),
    ("stop-lacks-variable", "note", "are 0", building(index=f"{CROWD} > 9")),
    (
        "stop-lacks-variable",
        "warning",
        "the game has no `cargo_accepted_ever`",
        picked("cargo_accepted_ever(PASS)", "1: plain; other;", label="WAYP"),
    ),
    (
        "stop-lacks-variable",
        None,
        "",
        PLAIN
        + switch("cargo_amount_waiting(0)", "0: plain;", "crowd")
        + switch("drawn_in_gui", "0: crowd; plain;")
        + stop("", "pick;"),
    ),
    ("stop-never-offered", "warning", "both", PLAIN + stop(flags("BUILD_MENU_ROAD_ONLY", "BUILD_MENU_TRAM_ONLY"))),
    ("stop-never-offered", "warning", "waypoint", PLAIN + stop("availability_type: 0;", label="WAYP")),
    ("stop-never-offered", "warning", "crashes", PLAIN + stop("availability_type: 3;")),
    ("stop-never-offered", "warning", "only where", asked("availability: stop_type == 1;", "availability_type: 0;")),
    ("stop-never-offered", "warning", "a `view` of 0", asked("availability: view >= 4;")),
    ("stop-never-offered", "note", "always refuses", asked("availability: return 0;")),
    ("stop-never-offered", None, "", asked("availability: choice == 2;")),
    ("stop-never-offered", None, "", asked("availability: current_year > 2500 && road_type == ELRD;")),
    ("stop-never-animates", "warning", "no `anim_control`", asked("", frames(4) + triggers())),
    ("stop-never-animates", "warning", "no frames", asked(START, triggers())),
    ("stop-never-animates", "warning", "at a waypoint", asked(START, frames(4) + triggers("BUILT"), "WAYP")),
    (
        "stop-never-animates",
        "warning",
        "never starts",
        asked("anim_control: return CB_RESULT_DO_NOTHING;", frames(4) + triggers()),
    ),
    ("stop-never-animates", "warning", "above 16", asked(START, frames(4) + triggers() + "animation_speed: 74;")),
    ("stop-never-animates", None, "", asked("anim_control: return 3;", triggers())),
    ("stop-never-animates", None, "", asked(START + "anim_next_frame: current_month;", triggers())),
    ("stop-never-animates", None, "", asked(START, frames(4) + "animation_triggers: choice ? 1 : 0;")),
    ("stop-never-animates", "note", "reads", building(index="animation_frame")),
    ("stop-flag-does-nothing", "warning", "OpenTTD ignores", PLAIN + stop(flags("DRAW_MODE_REGISTER"))),
    ("stop-flag-does-nothing", "warning", "is 0", asked("anim_next_frame: extra_callback_info1 & 3;")),
    (
        "stop-flag-does-nothing",
        None,
        "",
        asked("anim_next_frame: extra_callback_info1 & 3;", flags("RANDOM_ANIMATION")),
    ),
    ("stop-result-rejected", "warning", "gives 256", asked("anim_speed: return 256;")),
    ("stop-without-class", "warning", "before `class`", PLAIN + stop().replace("class:", "draw_mode: 1; class:")),
    (
        "stop-without-class",
        None,
        "",
        PLAIN + f"if (choice) {{ {stop(graphics='')} }} item(FEAT_ROADSTOPS, stop0) {{ graphics {{ plain; }} }}",
    ),
    ("stop-without-graphics", "warning", "no default", PLAIN + stop(graphics="purchase: plain;")),
    ("stop-without-graphics", "warning", "ignores", picked("view", "0: plain; other;") + stop()),
    ("stop-without-graphics", None, "", PLAIN + stop(graphics="") + f"if (choice) {{ {stop()} }}"),
    ("class-without-name", None, "", PLAIN + stop(NAMES) + stop(number=1) + stop(label="WAYP", number=2)),
    ("class-without-name", "warning", "`choice` is 0", PLAIN + f"if (choice) {{ {stop(NAMES)} }}" + stop(number=1)),
    ("class-named-twice", None, "", PLAIN + stop(NAMES) + stop(NAMES, number=1)),
    ("class-named-twice", "note", "game's own", PLAIN + stop(NAMES, label="DFLT")),
    ("flag-without-bitmask", "warning", "bit number", PLAIN + stop("general_flags: RST_GENERAL_FLAG_NO_CATENARY;")),
    (
        "flag-of-other-property",
        "warning",
        "`draw_mode`",
        PLAIN + stop("general_flags: bitmask(RST_DRAW_FLAG_BAY_ROAD);"),
    ),
    ("unreachable-case", "warning", "`view`", picked("view", "6: plain; other;")),
    ("unused-block", "note", "sprite layout `plain`", PLAIN),
    ("not-evaluated", None, "", building(index="view % 4")),
]


@pytest.mark.parametrize(("rule", "severity", "words", "source"), CASES, ids=[each[0] for each in CASES])
def test_case(project, rule, severity, words, source):
    found = findings(project, source, rule=rule, settings=SETTING)
    assert [each.severity for each in found] == ([severity] if severity else []), found
    assert all(words in f"{each.message} {each.hint}" for each in found), found


def test_a_code_in_a_stops_name_has_no_value(project):
    sources = write_set(project, {"main.nml": PLAIN + stop(NAMES), "lang/english.lng": "STR_CLASS :{COMMA} stops\n"})
    (found,) = lint(*sources, select=["string-needs-values"]).findings
    assert found.message.startswith('`classname` of the stop "Stop" has `{COMMA}`')


@pytest.mark.parametrize("as_grf", [False, True])
@pytest.mark.parametrize(
    "source", [PLAIN + stop(label="WAYP"), picked("drawn_in_gui", "1: plain; other;")], ids=["waypoint", "variable"]
)
def test_what_openttd_14_lacks_is_one_warning(project, source, as_grf):
    (path,) = write_set(project, {"main.nml": source})
    path = project.write("main.grf", nfogen.compile(path).grf) if as_grf else path
    found = lint(path, target="openttd-14", select=["needs-newer-game", "stop-lacks-variable"]).findings
    assert [(each.rule, each.severity) for each in found] == [("needs-newer-game", "warning")]


def test_switches_that_are_too_complex_are_not_called_clean(project):
    calls = "".join(switch(f"p{n}() + view", "return;", f"p{n + 1}") for n in range(120))
    source = switch("view", "return;", "p0") + calls + picked("p120()", "0: plain; other;")
    (found,) = findings(project, source, rule="not-evaluated")
    assert "too complex" in found.message


def test_the_game_draws_what_the_rules_say(project, game_15):
    purple = "[1, 0, 8, 8, 0, 0] "
    once = "animation_info: [ANIMATION_NON_LOOPING, 2];"
    source = f"""
        spriteset(four, "purple.png") {{ {purple * 4} }}
        spriteset(later, "purple.png") {{ [0, 0, 1, 1, 0, 0] {purple} }}
        spritelayout indexed(n) {{ building {{ sprite: four(n); zoffset: 8; }} }}
        spritelayout animated {{ building {{ sprite: later(animation_frame); zoffset: 8; }} }}
        {switch("view", "4..5: indexed(0);")}
        {stop(NAMES, "indexed(view);")} {stop(NAMES, "pick;", number=1)}
        {stop(NAMES + once + triggers(), START + "animated;", number=2)}
        {stop(NAMES + once, START + "animated;", number=3)}
        {stop(NAMES + once + triggers(), "animated;", number=4)}
        {stop(NAMES + triggers(), START + "animated;", number=5)}
    """
    write_set(project, {"main.nml": source})
    sheet = Image.new("P", (9, 8), 0xAD)
    sheet.putpalette(COLOURS[DOS])
    sheet.putpixel((0, 0), 0)
    project.write("purple.png", sheet)
    photo = game_15.stops(nfogen.compile("main.nml").grf, picture=True).photo

    def is_drawn(number, view):
        (tile,) = photo.tiles(number, view)
        colours = photo.image.crop(photo.box(tile, above=16)).getcolors(256 * 256)
        return sheet.convert("RGB").getpixel((1, 0)) in [colour for _, colour in colours]

    drawn = [(is_drawn(number, "bus bay NE"), is_drawn(number, "bus stop X on road")) for number in range(6)]
    assert drawn == [(True, False), (False, True), (True, True), *[(False, False)] * 3]
    found = lint("main.nml", all_places=True).findings
    assert [each.rule for each in found] == ["sprite-past-set", "view-without-layout", *["stop-never-animates"] * 3]


@pytest.mark.parametrize(("stored", "count"), [("STORE_TEMP(3, 0x100)", 0), ("STORE_TEMP(3, 0x101)", 1)])
def test_jgrpp_wants_the_draw_mode_in_its_register(project, stored, count):
    sources = write_set(project, {"main.nml": picked(stored, "plain;", flags("DRAW_MODE_REGISTER"))})
    found = lint(*sources, target="jgrpp", select=["stop-flag-does-nothing"]).findings
    assert ["never stores" in each.message for each in found] == [True] * count
