"""The page's views of stops and waypoints, and their switches."""

from pathlib import Path

import pytest

import nfogen

from support.stops import PLAIN, numbered_set, stop

EXAMPLE = Path(__file__).parents[2] / "examples/stops/main.nml"
_TITLES = """(group) => [...document.querySelectorAll(`[aria-label^="${group}"] canvas`)].map((canvas) =>
    pictures.get(canvas).pieces.filter((piece) => piece.detail).map((piece) => piece.title.split(": ").at(-1)))"""
_OFFERED = "[...document.querySelectorAll('#controls label:not([hidden]) > [id]')].map((field) => field.name)"


def titles(browser, group):
    """For each picture of the groups whose titles start so, the sprites that layouts draw."""
    return browser.call(_TITLES, group)


def all_texts(browser, selector):
    return browser.call(
        "(selector) => [...document.querySelectorAll(selector)].map((each) => each.innerText)", selector
    )


def picked_by(value, name="picked"):
    return f"spritelayout {name} {{ ground {{ sprite: numbers({value}); }} }}\n"


@pytest.fixture(scope="module")
def example(page):
    return page(EXAMPLE)


def test_stops_are_not_named_as_left_out():
    assert nfogen.preview(EXAMPLE, baseset=False).not_modelled == nfogen.info(EXAMPLE).not_modelled == ()


def test_the_list_has_each_stop_in_each_view_by_class(browser, example):
    browser.open(example)
    browser.click("#some-stops p a")
    assert all_texts(browser, "#stops > h3") == ["Example stops NFXS", "Example waypoints \\FFNFX waypoints"]
    assert browser.run("[...document.querySelectorAll('.views')].map((each) => each.children.length)") == [6, 2, 2]
    browser.click("[id='stop-2'] h3 a")
    assert browser.text("#stop h2").startswith("Timing point waypoint, ID 2")


def test_a_row_sees_its_neighbours_and_the_menu_has_its_own_chain(browser, example):
    browser.open(example, "stop=1&row=2")
    ground = "the game's sprite 1333"
    assert titles(browser, "Alone on Road")[0] == [ground, "sprite 3", "sprite 1"]
    assert sorted(titles(browser, "In a row on Road")[0]) == ["sprite 5"] * 2 + ["sprite 7"] * 2 + [ground] * 2
    assert titles(browser, "In the build menu")[0] == [ground, "sprite 7", "sprite 5"]


def test_pointing_at_a_sprite_gives_its_sheet_its_layout_and_its_box(browser, example):
    browser.open(example, "stop=0&zoom=1")
    left, top = (browser.box("#stop canvas")[side] for side in ("left", "top"))
    x, y = browser.run(
        "(({ box }) => [-20 - box.left, 9 - box.top])(pictures.get(byId('stop').querySelector('canvas')))"
    )
    browser.point(left + x, top + y)
    lines = EXAMPLE.read_text().splitlines()
    sheet, layout = (
        next(n for n, line in enumerate(lines, 1) if text in line) for text in ("(shelters,", "shelters(2)")
    )
    said = browser.text("#tooltip > div")
    assert "Bus stop, building 1: sprite 2" in said
    assert "stops.png 64 \u00d7 64 at 144, 132" in said
    assert f"main.nml:{sheet}" in said
    assert f"Box of 3 \u00d7 16 \u00d7 12 at 13, 0, 0; layout at {EXAMPLE}:{layout - 1}" in said


def test_bounding_boxes_are_drawn_on_request(browser, example):
    def box_pixels():
        browser.wait("!byId('stop').querySelector('canvas[aria-busy]:first-child')")
        shot = browser.screenshot([browser.box("#stop canvas")[key] for key in ("x", "y", "width", "height")])
        return sum(count for count, (red, green, blue) in shot.getcolors(1 << 16) if min(red, blue) > green + 120)

    browser.resize(1400, 2500)
    browser.open(example, "stop=0")
    assert box_pixels() == 0
    browser.choose("boxes", "shown")
    assert box_pixels() > 100


def test_a_switch_is_offered_only_where_it_is_read(browser, example):
    browser.open(example, "stop=0")
    offered = set(browser.run(_OFFERED))
    assert {"onroad", "ontram", "boxes", "row", "colour1"} <= offered
    assert not offered & {"frame", "tilebits", "stationbits", "waiting", "population", "year", "builtas"}
    browser.open(example)
    assert not set(browser.run(_OFFERED)) & {"onroad", "boxes", "row"}


def test_each_switch_reaches_the_chain(browser, page, project):
    cases = {
        "frame": ("animation_frame", 3, 3),
        "tilebits": ("random_bits_tile", 4, 4),
        "stationbits": ("random_bits_station >> 8", 0x500, 5),
        "waiting": ("cargo_amount_waiting(PASS) / 100", 600, 6),
        "builtas": ("stop_type", 1, 1),
        "terrain": ("terrain_type", "snow", 4),
        "zone": ("town_zone", 2, 2),
        "year": ("build_date >= date(2050, 1, 1)", 2050, 1),
        "colour1": ("company_colour1", 7, 7),
    }
    source = "cargotable { MAIL, PASS }\n" + numbered_set("numbers", 8)
    for number, (value, _, _) in enumerate(cases.values()):
        source += picked_by(value, f"layout{number}") + stop(graphics=f"layout{number};", number=number)
    source += picked_by("n", "given(n)")
    source += "switch(FEAT_ROADSTOPS, PARENT, by_town, population) { 0..4999: given(0); given(7); }\n"
    source += stop(graphics="by_town;", number=len(cases)) + stop(graphics="MAIL: given(2); given(0);", number=20)
    project.compile(source)
    written = page("main.nml")
    for number, (name, (_, choice, sprite)) in enumerate((cases | {"population": ("", 5000, 7)}).items()):
        browser.open(written, f"stop={number}")
        assert name in browser.run(_OFFERED)
        assert titles(browser, "Alone on")[0] == ["sprite 0"], name
        browser.choose(name, choice)
        assert titles(browser, "Alone on")[0] == [f"sprite {sprite}"], name
    for choices, sprite in (("", 0), ("waiting=1", 2), ("waiting=1&goods=PASS", 0)):
        browser.open(written, f"stop=20&{choices}")
        assert titles(browser, "Alone on")[0] == [f"sprite {sprite}"]


def test_a_setting_changes_a_layout_and_removes_a_stop(browser, page, project):
    project.compile(
        numbered_set("numbers", 2)
        + picked_by("param[0] != 0")
        + stop(graphics="picked;")
        + f"if (param[0] == 0) {{ {stop(graphics='picked;', number=1)} }}",
        settings="param 0 { second { type: int; name: string(STR_A); min_value: 0; max_value: 1; } }",
    )
    browser.open(page("main.nml"), "stop=0")
    assert (titles(browser, "Alone on")[0], all_texts(browser, "#stop nav a")) == (["sprite 0"], ["Stop 1 →"])
    browser.choose(browser.run("data.inputs.find((input) => input.used).key"), 1)
    assert (titles(browser, "Alone on")[0], all_texts(browser, "#stop nav a")) == (["sprite 1"], [])


def test_what_goes_wrong_is_said(browser, page, project):
    by_register = "general_flags: bitmask(RST_GENERAL_FLAG_DRAW_MODE_REGISTER);"
    project.compile(
        PLAIN
        + numbered_set("numbers", 2)
        + picked_by("view")
        + "switch(FEAT_ROADSTOPS, SELF, failing, view) { 9: plain; return 0; }\n"
        + stop(graphics="picked;")
        + stop(graphics="failing;", number=1)
        + stop(graphics="", number=2)
        + stop(graphics="availability: return has_road; plain;", number=3)
        + stop(by_register, number=4)
    )
    written = page("main.nml")
    said = [
        "asks for sprite 2 of a set of 2, so the game draws a question mark",
        "the game draws its own stop or waypoint",
        "No build menu offers it: it has no default graphics.",
        "greys it out in the tram menu",
        "OpenTTD ignores RST_GENERAL_FLAG_DRAW_MODE_REGISTER",
    ]
    for number, words in enumerate(said):
        browser.open(written, f"stop={number}")
        assert words in browser.text("#stop")
        assert "in the road menu" not in browser.text("#stop")


@pytest.mark.parametrize(("target", "has_rails"), [("openttd-15", True), ("jgrpp", False)])
def test_only_jgrpp_reads_the_draw_mode_from_a_register(browser, page, project, target, has_rails):
    project.compile(
        PLAIN
        + "switch(FEAT_ROADSTOPS, SELF, bare, STORE_TEMP(0, 0x100)) { plain; }\n"
        + stop("general_flags: bitmask(RST_GENERAL_FLAG_DRAW_MODE_REGISTER);", "bare;")
    )
    browser.open(page("main.nml", target=target), "stop=0")
    picture = "pictures.get(document.querySelector('[aria-label=\"Alone on Tramway\"] canvas'))"
    assert browser.run(f"{picture}.pieces.some((piece) => piece.layer === 'underlay')") == has_rails


def test_names_stay_text(browser, page, project):
    name = "<img src=x onerror=alert(1)></script>`a`"
    project.write("lang/english.lng", Path("lang/english.lng").read_text() + f"STR_ODD :{name}\n")
    project.compile(PLAIN + stop("name: string(STR_ODD); classname: string(STR_ODD);", label="<b>x"))
    written = page("main.nml")
    for view in ("", "stops", "stop=0"):
        browser.open(written, view)
        assert name in browser.run("byId('main').textContent")
        assert browser.run("document.querySelectorAll('main img, main b').length") == 0
