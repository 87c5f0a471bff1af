"""The page as a reader uses it."""

import json
import re

import pytest
from PIL import Image

from nfogen.spec.palettes import COLOURS, DOS, SCREEN_COLOURS

from support.sets import ENGLISH, header, road

RED, GREEN, BLUE, YELLOW, WHITE, PINK = 184, 83, 148, 51, 15, 165


def tile_box(browser, caption):
    """Scrolls to the tile and returns where it is in the window, and how far the page has scrolled."""
    canvas = f"document.querySelector({json.dumps(f'canvas[aria-label={json.dumps(caption, ensure_ascii=False)}]')})"
    browser.run(f"{canvas}.scrollIntoView({{ block: 'center' }})")
    browser.wait(f"!{canvas}.ariaBusy")
    return browser.run(
        f"(({{ x, y, width, height }}) => [x, y, width, height, scrollY])({canvas}.getBoundingClientRect())"
    )


def middle_of(browser, caption):
    x, y, width, height, scrolled = tile_box(browser, caption)
    return browser.screenshot((x + width // 2, y + height // 2 + scrolled, 1, 1)).getpixel((0, 0))


def colour_set(project, name, index, count=19):
    """Plain squares on the middle of the tile. Returns the block, and the colour on screen."""
    image = Image.new("P", (40, 20), index)
    image.putpalette(COLOURS[DOS])
    project.write(f"gfx/{name}.png", image)
    block = f'spriteset({name}, "gfx/{name}.png") {{ {"[3, 2, 20, 12, -9, 10] " * count} }}\n'
    return block, tuple(SCREEN_COLOURS[3 * index : 3 * index + 3])


def test_each_switch_changes_the_tile(browser, page, project):
    names = {"usual": RED, "snowy": WHITE, "urban": BLUE, "old": YELLOW, "fancy": GREEN, "left": PINK}
    blocks, colours = zip(*(colour_set(project, *each) for each in names.items()), strict=True)
    colour = dict(zip(names, colours, strict=True))
    project.write("gfx/deep.png", Image.new("RGBA", (80, 48), (1, 2, 3, 255)))
    project.write("gfx/near.png", Image.new("RGBA", (80, 48), (4, 5, 6, 255)))
    deep = f"""alternative_sprites(fancy, ZOOM_LEVEL_IN_2X, BIT_DEPTH_32BPP, "gfx/deep.png") {{
        {"[0, 0, 40, 24, -18, 20] " * 19} }}
        alternative_sprites(fancy, ZOOM_LEVEL_IN_4X, BIT_DEPTH_32BPP, "gfx/near.png") {{
        {"[0, 0, 80, 48, -36, 40] " * 19} }}"""
    switches = """
        switch(FEAT_ROADTYPES, SELF, a, traffic_side) { 0: left; usual; }
        switch(FEAT_ROADTYPES, SELF, b, look) { 1: fancy; a; }
        switch(FEAT_ROADTYPES, SELF, c, current_year) { 0..1949: old; b; }
        switch(FEAT_ROADTYPES, SELF, d, town_zone) { TOWNZONE_OUTSKIRT: urban; c; }
        switch(FEAT_ROADTYPES, SELF, e, terrain_type) { TILETYPE_SNOW: snowy; d; }"""
    settings = "param 0 { look { type: bool; name: string(STR_A); } } param 1 { idle { type: bool; } }"
    project.write("main.nml", header(settings) + "".join(blocks) + deep + switches + road(graphics="underlay: e;"))
    browser.open(page("main.nml"))
    browser.choose("type", "AVNU")
    assert not browser.run("document.querySelector('[name=\"s0.1\"]')")
    steps = [
        ("year", "1950", colour["usual"]),
        ("d0.0", "0", colour["left"]),
        ("s0.0", "1", (1, 2, 3)),
        ("zoom", "4", (4, 5, 6)),
        ("depth", "8", colour["fancy"]),
        ("year", "1949", colour["old"]),
        ("zone", "1", colour["urban"]),
        ("terrain", "snow", colour["snowy"]),
    ]
    for name, value, expected in steps:
        browser.choose(name, value)
        assert middle_of(browser, "Crossroads") == expected, name
    browser.reload()
    assert middle_of(browser, "Crossroads") == colour["snowy"]
    browser.choose("hide", "underlay")
    assert middle_of(browser, "Crossroads") != colour["snowy"]


def test_every_type_has_every_kind_of_tile(browser, examples):
    browser.open(examples)
    assert "There is no base set" in browser.text()
    common = """Scene, Straights and curves, Junctions, Dead ends, Slopes, Level crossings, Depots, Drive-through stops,
        Bridge heads and spans, Tunnels, Catenary, Road with tram, Toolbar icons"""
    for label, kind in browser.run("data.types.map((type) => [type.label, type.kind])"):
        browser.choose("type", label)
        assert not any(name in browser.text("#controls") for name in ("Year", "Colour depth", "Random bits"))
        titles = browser.run("[...document.querySelectorAll('h3')].map((each) => each.innerText.split(':')[0])")
        assert {each.strip() for each in common.split(",")} <= set(titles)
        assert ({"Bay stops", "One-way markings"} <= set(titles)) == (kind == "road")
        assert "✕" not in browser.text()
        for captions in browser.run("[...document.querySelectorAll('.tiles')].map((each) => each.innerText)"):
            assert len(set(captions.splitlines())) == len(captions.splitlines())


def test_tables(browser, page, project):
    vehicle = """roadtypetable { AVNU } item(FEAT_ROADVEHS, bus, 200) { property {
        name: string(STR_B); road_type: AVNU; climates_available: ALL_CLIMATES; introduction_date: date(1931, 1, 1);
        refittable_cargo_classes: bitmask(CC_PASSENGERS); } }"""
    avenue = 'name: string(STR_A); speed_limit: 80 km/h; powered_roadtype_list: ["ROAD"];'
    late = road('introduction_date: date(1975, 3, 4); requires_roadtype_list: ["NONE"];', label="LATE")
    project.write("main.nml", header() + road(avenue) + late + vehicle)
    browser.open(page("main.nml"))
    assert "Avenue AVNU\troad\t80 km/h (50 mph)\t8\t16" in browser.text("#properties")
    cells = browser.run("[...document.querySelectorAll('.matrix .yes')].map((cell) => cell.title)")
    assert "A vehicle for AVNU drives on ROAD" in cells
    assert "A vehicle for ROAD drives on AVNU" not in cells
    assert "1931 Byway" in browser.text("#driving")
    timeline = browser.text("#timeline")
    assert timeline.index("1931-01-01\twith Byway") < timeline.index("1975-03-04\tby its date")
    assert "NONE" in browser.text("#findings")


def test_speeds_read_as_in_info(browser, page, project):
    project.write("main.nml", header() + road("speed_limit: 72 km/h;") + road("speed_limit: 97 nfo;", label="ODDS"))
    browser.open(page("main.nml"))
    for speed in ("72 km/h (45 mph)", "48 km/h (30 mph)"):
        assert speed in browser.text("#properties")
        assert speed in project.run("info", "main.nml").output


def test_the_timeline_leaves_out_years_that_mean_always_or_never(browser, page, project):
    years = {"EVER": 1, "OLDE": 1884, "LATE": 1975, "NEVR": 999999}
    types = (road(f"introduction_date: date({year}, 1, 1);", label=label) for label, year in years.items())
    project.write("main.nml", header() + "".join(types))
    browser.open(page("main.nml"))
    assert "1870 to 2010" in browser.text("#timeline")
    assert "EVER\talways" in browser.text("#timeline")


def test_the_headings_of_a_large_matrix_stay(browser, page, project):
    project.write("main.nml", header() + "".join(road(label=f"RD{n:02}") for n in range(36)))
    browser.resize(900, 600)
    browser.open(page("main.nml"))
    corner = ".matrix tbody tr:last-child td:last-child"
    x, y = browser.middle(corner)
    column, row = browser.box(".matrix thead th:last-child"), browser.box(".matrix tbody tr:last-child th")
    assert browser.box("header")["bottom"] <= column["top"] < y
    assert browser.box("#controls")["right"] <= row["left"] < x


def test_links_lead_to_the_sections(browser, examples):
    in_sight = "scrollY > 0 && byId('driving').getBoundingClientRect().top < 200"
    browser.resize(1000, 400)
    browser.open(examples, "at=driving")
    browser.wait(in_sight)
    browser.choose("type", "ELRD")
    browser.run("document.querySelector('nav [href*=driving]').click()")
    browser.wait(in_sight)


def test_short_and_missing_layers_are_marked_where_they_show(browser, page, project):
    block, colour = colour_set(project, "short", GREEN, count=15)
    project.write("main.nml", header() + block + road(graphics="underlay: short;"))
    browser.open(page("main.nml"))
    assert "Missing or short: " in browser.text(".card")
    browser.choose("type", "AVNU")
    marked = browser.run("[...document.querySelectorAll('figcaption .error')].map((each) => each.innerText)")
    assert {"✕ From NE", "✕ From NW", "✕ Bus, SE", "✕ Ramps NE–SW"} <= set(marked)  # noqa: RUF001
    assert not {"✕ Crossroads", "✕ Exit NE", "✕ Heading NE"} & set(marked)
    assert "the set has only 15 of 19" in browser.text()
    assert "AVNU has no depots, so the game's own depot is drawn" in browser.text()
    red, green, _ = middle_of(browser, "From NE")
    assert red > green
    assert middle_of(browser, "Crossroads") == colour


@pytest.mark.parametrize(
    ("file", "origin"),
    [
        ("main.nml", r"gfx/one\.png 20 . 12 at 3, 2.*\nmain\.nml:2"),
        ("main.grf", r"main\.grf: sprite \d+"),
        ("out/main.nfo", r"\.png 20 . 12 at .*\nout.main\.nfo:\d+"),
    ],
)
def test_pointing_tells_where_a_sprite_comes_from(browser, page, project, file, origin):
    project.write("main.grf", project.compile(colour_set(project, "one", RED)[0] + road(graphics="underlay: one;")).grf)
    assert project.run("decode", "main.grf", "--format", "nfo", "-o", "out").exit_code == 0
    browser.open(page(file), "type=AVNU")
    x, y, width, height, _ = tile_box(browser, "Crossroads")
    browser.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    browser.point(x + width / 2, y + height / 2)
    assert re.search(r"AVNU underlay, sprite 2\n.*?" + origin, browser.text("#tooltip"), re.DOTALL)
    browser.point(x + 12, y + height / 2)
    assert browser.text("#tooltip").startswith("the game's grass")
    browser.point(x + 2, y + 2)
    assert browser.run("byId('tooltip').hidden")


def test_pointing_names_the_call_of_a_template(browser, page, project):
    source = """template one(x) { [x, 2, 20, 12, -9, 10] }
        template two() { one(0) one(1) }
        spriteset(tiles, "gfx/one.png") {
            one(0)
            two()
        }"""
    colour_set(project, "one", RED)
    project.write("main.nml", header() + source + road(graphics="underlay: tiles;"))
    browser.open(page("main.nml"), "type=AVNU")
    browser.click("[aria-label=Crossroads]")
    assert "main.nml:4, template called at main.nml:6, rectangle at main.nml:2" in browser.text("#tooltip")


@pytest.mark.parametrize("how", ["click", "tap"])
def test_details_stay_after_a_click_or_a_tap(browser, examples, how):
    browser.open(examples, "type=ELRD")
    getattr(browser, how)("[aria-label=Crossroads]")
    browser.wait("!byId('tooltip').hidden")
    browser.point(5, 5)
    browser.run("scrollBy(0, 20); new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert browser.run("!byId('tooltip').hidden")
    assert "ELRD underlay, sprite 2" in browser.text("#tooltip")
    getattr(browser, how)("h1")
    browser.wait("byId('tooltip').hidden")


def test_the_keyboard_lists_every_sprite_of_a_tile(browser, examples):
    browser.open(examples, "type=ELRD")
    browser.press("Tab")
    browser.run("document.querySelector('[aria-label=Bridge]').focus()")
    drawn = browser.run("pictures.get(document.activeElement).piecesAt(null).length")
    assert browser.run("byId('tooltip').children.length") == drawn > 10
    browser.middle("#tooltip > :last-child")
    browser.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    last = browser.box("#tooltip > :last-child")
    assert 0 < last["top"] < last["bottom"] <= 1001


def test_keyboard(browser, examples):
    def tab_to(condition):
        for _ in range(60):
            browser.press("Tab")
            if browser.run(f"document.activeElement.{condition}"):
                return
        pytest.fail(f"Tab never reaches {condition}")

    browser.open(examples)
    tab_to("closest('.card')?.innerText.includes('ELRD')")
    browser.press("Enter")
    browser.wait("document.activeElement.closest('#type')")
    tab_to("tagName === 'CANVAS'")
    browser.press("ArrowRight")
    assert "ELRD underlay, sprite 1" in browser.text("#tooltip")
    assert re.search(r"main.nml:\d+, rectangle at .*main.nml:\d+", browser.text("#tooltip"))
    browser.press("Escape")
    assert browser.run("byId('tooltip').hidden")
    browser.press("Tab")
    assert browser.run("document.activeElement.ariaLabel") == "Crossroads"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_contrast(browser, examples, scheme):
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)] if len(colour) == 7 else [1, 1, 1]
        linear = [((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    def shade(name):
        return luminance(browser.run(f"getComputedStyle(document.body).getPropertyValue('--{name}')"))

    browser.prefer(scheme)
    browser.open(examples)
    assert (shade("page") < 0.1) == (scheme == "dark")
    for front in map(shade, ("text", "dim", "accent", "error", "warning")):
        assert all(max(front / back, back / front) >= 4.5 for back in map(shade, ("page", "card")))


def test_names_stay_text(browser, page, project):
    name = "</script><!--<img src=x onerror=alert(1)>$data &amp; `x`"
    project.write("lang/english.lng", ENGLISH.replace("Avenue", name).replace("Test set", name))
    settings = "param 0 { cost { type: bool; name: string(STR_A); desc: string(STR_A); } }"
    source = road("name: string(STR_A); construction_cost: cost;").replace('"AVNU"', '"<b>&"')
    project.write("<i>.nml", header(settings) + source)
    browser.open(page("<i>.nml"))
    browser.run("document.querySelector('.card a').click()")
    browser.wait("byId('type')")
    assert browser.text("h2").startswith(f"{name} <b>&")
    assert name in browser.text("h1")
    assert name in browser.text("#controls")
    assert "<i>.nml:2" in browser.text("#type")
    assert browser.run("document.querySelectorAll('img, b, i').length") == 0


def test_a_set_that_stops_says_so(browser, page, project):
    stop = 'if (climate != CLIMATE_ARCTIC) { error(FATAL, USED_WITH, "snow"); }'
    project.write("main.nml", header() + stop + road())
    browser.open(page("main.nml"), "type=nothing&zoom=9&terrain=constructor&year=-4")
    assert "The game will not run Test set" in browser.text()
    browser.choose("terrain", "snow")
    assert "will not run" not in browser.text()
    assert "AVNU" in browser.text("#types")
