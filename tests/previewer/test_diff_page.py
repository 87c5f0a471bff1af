"""The page of `diff --html`, in Chromium."""

from pathlib import Path

import pytest
from PIL import ImageChops

import nfogen

from support.sets import ENGLISH, header, road, sheet
from support.updates import NAMES, bus, setting

ROW = "[0, 0, 64, 31, -31, 0] "
SPRITES = f"""cargotable {{ PASS, MAIL }}
spriteset(plain, "gfx/sheet.png") {{ {ROW * 19} }}
spriteset(painted, "gfx/sheet.png") {{ {ROW * 2} [0, 1, 64, 31, -31, 0] {ROW * 16} }}
spriteset(views, "gfx/sheet.png") {{ {"[0, 0, 8, 8, 0, 0] " * 8} }}
spriteset(moved, "gfx/sheet.png") {{ [0, 0, 8, 8, 1, 0] {"[0, 0, 8, 8, 0, 0] " * 7} }}
"""
SHOWN = """(section) => [...document.querySelectorAll(`${section} figure`)].map((figure) => [
    figure.closest(".tiles").previousSibling.textContent,
    figure.querySelector("figcaption").textContent,
    [...figure.querySelectorAll("small")].map((each) => each.textContent).join(" "),
])"""
ALL_THREE = "Before After Difference"


def typed(layer, label="AVNU", properties=""):
    return road(f"name: string(STR_A); {properties}", f"underlay: {layer};", label)


def painted_if(condition):
    return f"switch(FEAT_ROADTYPES, SELF, pick, {condition}) {{ 1: painted; plain; }}" + typed("pick")


def stop(number, sprite):
    parts = f"ground {{ sprite: 1313; }} building {{ sprite: {sprite}; }}"
    blocks = f'property {{ class: "TEST"; name: string(STR_B); }} graphics {{ default: layout_{number}; }}'
    return f"spritelayout layout_{number} {{ {parts} }} item(FEAT_ROADSTOPS, stop_{number}, {number}) {{ {blocks} }}"


@pytest.fixture
def shown(project, browser):
    """Opens the page for a change, and returns the group, the caption and the panels of each figure."""

    def open_page(old, new, old_settings="", new_settings="", names=ENGLISH):
        project.write("lang/english.lng", names + NAMES)
        project.write("old.grf", project.compile(SPRITES + old, old_settings).grf)
        project.write("main.nml", header(new_settings) + SPRITES + new)
        assert project.run("diff", "old.grf", "main.nml", "--html", "page", "--no-baseset").exit_code == 1
        browser.open("page/index.html")
        browser.wait("!document.querySelector('.pictures[aria-busy]')")
        return [tuple(each) for each in browser.call(SHOWN, "main")]

    return open_page


def test_only_the_changed_tiles_are_shown_side_by_side(shown, browser):
    assert shown(typed("plain"), typed("painted")) == [
        ("Junctions", "Crossroads", ALL_THREE),
        ("Road with tram: Tramway", "Crossroads", ALL_THREE),
    ]
    assert browser.text("h2") == "Road type AVNU (Avenue)"
    browser.wait("!document.querySelector('[aria-busy]')")
    boxes = [browser.box(f"canvas.{name}") for name in ("before", "after", "difference")]
    assert len({box["top"] for box in boxes}) == 1 and boxes[0]["right"] < boxes[1]["left"]
    before, after, marked = (browser.screenshot([box[key] for key in ("x", "y", "width", "height")]) for box in boxes)
    changed, bright = (
        each.point(lambda value: 255 if value else 0).convert("L").getbbox()
        for each in (ImageChops.difference(before, after), marked)
    )
    assert changed and all(abs(first - second) <= 1 for first, second in zip(changed, bright, strict=True))


@pytest.mark.parametrize(
    ("new", "state"),
    [
        (painted_if("terrain_type == TILETYPE_SNOW"), "Terrain: Arctic, snow"),
        (painted_if("current_year == 2031"), "Year: 2031"),
        (f"if (first == 2) {{ {typed('painted')} }} else {{ {typed('plain')} }}", "first: 2"),
        (painted_if("first == 1 && terrain_type == TILETYPE_DESERT"), "Terrain: Tropic, desert, first: 1"),
    ],
)
def test_it_finds_the_switches_under_which_a_change_shows(shown, new, state):
    settings = setting(0, "first", high=2)
    assert shown(typed("plain"), new, settings, settings)[0] == (f"Junctions · {state}", "Crossroads", ALL_THREE)


def test_a_renamed_type_is_paired_and_a_change_without_pictures_says_so(shown, browser):
    assert shown(typed("plain"), typed("plain", "BYWY", 'alternative_roadtype_list: ["AVNU"];')) == []
    assert "No picture differs" in browser.text("main") and "AVNU → BYWY" in browser.text("main")


def test_a_vehicle_that_moved_by_a_pixel(shown):
    assert shown(bus(100), bus(100).replace("views", "moved")) == [("In curves", "Facing N", ALL_THREE)]


def test_a_removed_vehicle_has_only_its_old_pictures(shown, browser):
    assert {(group, panels) for group, _, panels in shown(bus(100), "")} == {("On Road", "Before")}
    assert "Breaks saved games" in browser.text("main")


def test_a_changed_stop(shown):
    found = shown(stop(0, "views(0)"), stop(0, "moved(0)"))
    assert ("Bays on Road", "Bay, entry NE", ALL_THREE) in found


def test_a_new_stop(shown):
    assert {(group, panels) for group, _, panels in shown("", stop(0, "views(0)"))} == {("Bays on Road", "After")}


def test_names_stay_text(shown, browser):
    name = "</script><img src=x> $data"
    shown("", typed("plain"), names=ENGLISH.replace("Avenue", name).replace("Test set", name))
    assert name in browser.text("h1") and name in browser.text("h2")
    assert browser.run("document.images.length") == 0


def test_the_page_replaces_no_input_and_no_other_page(project):
    project.write("old.grf", project.compile("").grf)
    project.write("site/index.html", "mine")
    assert project.run("diff", "old.grf", "main.nml", "--html", "site", "--no-baseset").exit_code == 2
    assert Path("site/index.html").read_text() == "mine"
    for _ in range(2):
        assert project.run("diff", "old.grf", "main.nml", "--html", "page", "--no-baseset").exit_code == 0
    files = nfogen.diff("old.grf", "main.nml", html=True, baseset=False).page
    assert {name: Path("page", name).read_bytes() for name in files} == files
    picture = next(name for name in files if name.endswith(".png"))
    project.write(f"page/{picture}", sheet())
    project.write("main.nml", header() + f'replace(1, "page/{picture}") {{ [0, 0, 8, 8, 0, 0] }}')
    result = project.run("diff", "old.grf", "main.nml", "--html", "page", "--no-baseset")
    assert result.exit_code == 2 and "would replace the input" in result.stderr
