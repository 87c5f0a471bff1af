"""The list of vehicles and a vehicle's page, as a reader uses them."""

import re

import pytest

from nfogen.spec.palettes import COMPANY_SHADES, SCREEN_COLOURS

from support import fleet_set
from support.fleet_set import ARCTIC, ARTICULATED, BUS, LORRY, RENAMED, TRAILER, TRAM, VARIANT, switch, vehicle
from support.sets import ENGLISH, Project, header

SPRITES = 'cargotable { PASS } spriteset(s, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }\n'
RED, GREEN = 4, 6


@pytest.fixture(scope="module")
def fleet(page, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("fleet"))
    fleet_set.write(project)
    return page(project.source)


def row(browser, number):
    return " ".join(browser.text(f"#vehicle-{number}").split())


def listed(browser):
    rows = browser.run("[...document.querySelectorAll('.vehicles tbody tr:not([hidden])')].map((row) => row.id)")
    return [int(each.removeprefix("vehicle-")) for each in rows]


def drawn_set(browser, caption="Facing NE"):
    """Which row of the sheet the front's sprite comes from, as its details tell."""
    browser.press("Tab")
    browser.call("(caption) => document.querySelector(`[aria-label='${caption}']`).focus()", caption)
    return int(re.search(r"fleet\.png \d+ . 12 at \d+, (\d+)", browser.text("#tooltip"))[1]) // 12


def test_a_row_has_what_the_purchase_list_has(browser, fleet):
    browser.open(fleet, "vehicles")
    assert row(browser, BUS) == (
        "City bus Road · ID 100 3 doors 80 km/h, 150 hp, 2nd Mar 1961, 12 bags of mail, City bus, £1,234 "
        "1930-02-03 for ever 80 km/h (50 mph) 200 hp 30 passengers £4,101 £360"
    )
    assert "82 passengers" in row(browser, ARTICULATED)
    assert "until 1957\u20131973" in row(browser, fleet_set.DEEP)
    browser.choose("s0.0", "1")
    browser.choose("year", "1929")
    assert "Not yet on sale in 1929. 1 door 80" in row(browser, BUS)
    assert "£8,203" in row(browser, BUS)
    assert browser.run("location.hash") == "#vehicles&s0.0=1&year=1929"


def test_the_list_has_the_order_and_variants_of_the_game(browser, fleet):
    browser.open(fleet)
    browser.click("header [href='#vehicles']")
    assert listed(browser) == [RENAMED, ARTICULATED, TRAM, BUS, 104, 105, LORRY, VARIANT, 109, TRAILER, ARCTIC]
    assert row(browser, VARIANT).startswith("Lorry mark 2")
    assert browser.box(f"#vehicle-{VARIANT} th a")["left"] > browser.box(f"#vehicle-{LORRY} th a")["left"]
    assert "11 vehicles. The set removes 3 of the game's own." in browser.text()


def test_the_list_says_why_a_vehicle_is_not_sold(browser, page, project, fleet):
    browser.open(fleet, "vehicles&only=unsold")
    assert listed(browser) == [TRAILER, ARCTIC]
    assert "Not sold: it has no climate. It is a part of Bendy bus." in row(browser, TRAILER)
    assert "Not sold: it is not sold in this climate." in row(browser, ARCTIC)
    browser.choose("terrain", "snow")
    assert listed(browser) == [TRAILER]

    tables = "cargotable { PASS, BEER } roadtypetable { NONE }"
    beer = {"default_cargo_type": "BEER", "cargo_allow_refit": "[BEER]"}
    sprites = SPRITES.partition("}")[2]
    vehicles = vehicle(100, {"road_type": "NONE"}, "default: s;") + vehicle(101, beer, "default: s;")
    vehicles += vehicle(102, {"introduction_date": "date(4999999, 1, 1)"}, "default: s;")
    project.write("main.nml", header() + tables + sprites + vehicles)
    browser.open(page("main.nml"), "vehicles")
    assert "no GRF defines its type" in row(browser, 100)
    assert "none of its cargoes exists" in row(browser, 101)
    assert "Not sold: it arrives only in the year 4999999" in row(browser, 102)
    for number in (100, 101):
        browser.open(page("main.nml"), f"vehicle={number}")
        assert "Not sold" in browser.text("#vehicle")
        assert "Facing NW" in browser.text("#vehicle")


def test_searching_and_sorting_outlast_a_visit_to_a_vehicle(browser, fleet):
    browser.open(fleet, "vehicles")
    browser.click("button[value=speed]")
    browser.click("button[value='-speed']")
    assert listed(browser)[:2] == [ARTICULATED, TRAM]
    browser.type("[name=find]", "BUS passen")
    assert listed(browser) == [ARTICULATED, BUS, TRAILER]
    assert browser.text("#vehicle-count") == "3 of 11 vehicles."
    browser.click(f"#vehicle-{BUS} th a")
    assert browser.text("h2").startswith("City bus")
    browser.run("history.back()")
    browser.wait("byId('vehicle-list')")
    assert listed(browser) == [ARTICULATED, BUS, TRAILER]


def test_each_switch_changes_the_vehicle(browser, fleet):
    browser.open(fleet, f"vehicle={BUS}")
    assert drawn_set(browser, "Purchase list") == 3
    assert re.search(r"main\.nml:\d+, rectangle at", browser.text("#tooltip"))
    options = "(name) => [...byId('controls').elements[name].options].map((each) => each.text)"
    assert browser.call(options, "cargo") == ["Passengers", "Coal", "Mail", "BEER, from another set"]
    assert browser.call(options, "subtype") == ["(plain)", "(striped)"]
    steps = [
        *(("load", "0", 0), ("load", "50", 1), ("load", "100", 2), ("doing", "loading", 4), ("load", "25", 3)),
        *(("year", "1949", 5), ("subtype", "1", 6), ("cargo", "MAIL", 4)),
    ]
    for name, value, expected in steps:
        browser.choose(name, value)
        assert drawn_set(browser) == expected, (name, value)
    assert "15 bags of mail" in browser.text(".parts")


def test_both_company_colours_are_painted(browser, fleet):
    def has_shades_of(colour):
        browser.middle("[aria-label=Depot]")
        browser.wait("!document.querySelector('[aria-label=Depot]').ariaBusy")
        box = browser.box("[aria-label=Depot]")
        seen = browser.screenshot().crop([box[side] for side in ("left", "top", "right", "bottom")]).getcolors(1 << 16)
        shades = {tuple(SCREEN_COLOURS[3 * index : 3 * index + 3]) for index in COMPANY_SHADES[colour]}
        return shades <= {shade for _, shade in seen}

    browser.open(fleet, f"vehicle={TRAM}")
    assert (has_shades_of(0), has_shades_of(RED), has_shades_of(GREEN)) == (True, False, False)
    browser.choose("colour1", RED)
    assert (has_shades_of(0), has_shades_of(RED), has_shades_of(GREEN)) == (True, True, False)
    browser.choose("colour2", GREEN)
    assert (has_shades_of(0), has_shades_of(RED), has_shades_of(GREEN)) == (False, True, True)
    assert browser.run("byId('controls').elements.colour2.selectedOptions[0].text") == "Green"


def test_a_consist_faces_eight_ways_with_its_parts_in_line(browser, fleet):
    browser.open(fleet, f"vehicle={ARTICULATED}")
    assert re.findall(r"\t(\d+)\t", browser.text(".parts")) == ["5", "3", "6", "6", "20"]
    places = """(caption) => pictures.get(document.querySelector(`[aria-label='Facing ${caption}']`)).pieces
        .filter((piece) => piece.layer === "vehicles").sort((a, b) => a.title.localeCompare(b.title))
        .map((piece) => [piece.x, piece.y])"""
    steps = {"NE": (2, -1), "SE": (2, 1), "SW": (-2, 1), "NW": (-2, -1), "E": (4, 0), "W": (-4, 0)}
    for name, (x, y) in (steps | {"N": (0, -2), "S": (0, 2)}).items():
        *_, third, fourth = browser.call(places, name)
        assert [third[0] - fourth[0], third[1] - fourth[1]] == [6 * x, 6 * y], name


def test_the_overview_has_every_vehicle_with_its_date(browser, fleet):
    browser.open(fleet)
    assert "City bus" in browser.text("#some-vehicles")
    assert "Tram\t1933-02-03\tfor ELRL, sold for ever" in browser.text("#timeline")
    names = browser.run("[...document.querySelectorAll('#driving li')].map((each) => each.innerText)")
    assert len(names) == 9
    assert {"1930 City bus", "1933 Tram", "1937 Lorry mark 2"} <= set(names)


def test_broken_chains_are_named_and_do_not_hang_the_page(browser, page, project):
    project.write("lang/english.lng", ENGLISH + "STR_LOOP :{STRING}\n")
    source = (
        SPRITES
        + switch("looped", "[STORE_TEMP(string(STR_LOOP) * 0x10001, 0x100)]", "return string(STR_LOOP);")
        + switch("nothing", "cargo_subtype", "1: s; return CB_FAILED;")
        + vehicle(100, {"variant_group": 101}, "default: s; articulated_part: return 100; additional_text: looped;")
        + vehicle(101, {"variant_group": 100}, "default: nothing; articulated_part: return 999; colour_mapping: 9;")
    )
    project.write("main.nml", header() + source)
    browser.open(page("main.nml"), "vehicles")
    assert listed(browser) == [100, 101]
    assert not browser.run("document.querySelector('.said')")  # Its text runs out of values, and is then empty.
    browser.click("#vehicle-100 th a")
    assert "the game stops at 100 parts" in browser.text()
    browser.click("nav [href$='101']")
    for words in ("No GRF defines the part with ID 999", "give no sprite here", "sprite 9 is not a recolour table"):
        assert words in browser.text()
    browser.open(page("main.nml"), "vehicle=7&sort=constructor")
    assert "no GRF defines this vehicle" in browser.text()


def test_texts_take_each_kind_of_value_from_the_stack(browser, page, project):
    codes = "{SIGNED_WORD}|{SKIP}{HEX}|{WEIGHT}|{VOLUME}|{DATE1920_SHORT}|{CARGO_NAME}"
    project.write("lang/english.lng", f"{ENGLISH}STR_ALL :{codes}\n")
    values = ("0xFFFE | 7 << 16", "0xBEEF", "1 | 3 << 16", "366 | PASS << 16")
    stack = ", ".join(f"STORE_TEMP({value}, {0x100 + n})" for n, value in enumerate(values))
    chain = switch("all", f"[{stack}]", "return string(STR_ALL);")
    project.write("main.nml", header() + SPRITES + chain + vehicle(100, {}, "default: s; additional_text: all;"))
    browser.open(page("main.nml"), "vehicles")
    assert browser.text(".said") == "-2|BEEF|1 tonne|3,000 litres|Jan 1921|Passengers"


def test_two_sets_keep_their_own_vehicles(browser, page, project):
    project.write("a.nml", header() + SPRITES + vehicle(100, {}, "default: s;"))
    other = header().replace("TS", "TT") + SPRITES + vehicle(100, {"name": "string(STR_B)"}, "default: s;")
    project.write("b.nml", other)
    browser.open(page("a.nml", "b.nml"), "vehicle=2.100")
    assert browser.text("h2") == "Byway ID 100"
    assert browser.text("#vehicle nav") == "← Avenue"


def test_a_vehicle_has_the_line_of_its_item_though_its_id_was_disabled_first(browser, page, project):
    project.write("main.nml", f"{header()}{SPRITES}disable_item(FEAT_ROADVEHS);\n{vehicle(1, {}, 'default: s;')}")
    browser.open(page("main.nml"), "vehicle=1")
    assert browser.text("#vehicle p") == "main.nml:4"


def test_names_and_texts_stay_text(browser, page, project):
    name = "</script><img src=x onerror=alert(1)><b>`x`"
    project.write("lang/english.lng", ENGLISH.replace("Avenue", name))
    texts = "default: s; additional_text: string(STR_A); cargo_subtype_text: string(STR_A);"
    project.write("main.nml", header() + SPRITES + vehicle(100, {}, texts))
    written = page("main.nml")
    for choices, times in (("", 3), ("vehicles", 2), ("vehicle=100", 3)):
        browser.open(written, choices)
        assert browser.text("main").count(name) >= times
        assert browser.run("document.querySelectorAll('img, b').length") == 0


def test_of_600_vehicles_only_those_in_sight_are_painted(browser, page, project):
    many = (
        vehicle(n, {"introduction_date": "date(1950, 1, 1)", "cost_factor": 9}, "default: s;") for n in range(100, 700)
    )
    project.write("main.nml", header() + SPRITES + "".join(many))
    browser.resize(390, 800)
    browser.open(page("main.nml"), "vehicles")
    browser.wait("!document.querySelector('canvas').ariaBusy")
    assert len(listed(browser)) == 600
    assert browser.run("document.querySelectorAll('canvas[aria-busy]').length") > 550
    assert browser.run("document.documentElement.scrollWidth") == 390
    browser.type("[name=find]", "699")
    assert listed(browser) == [699]
    browser.wait("!document.querySelector('#vehicle-699 canvas').ariaBusy")
