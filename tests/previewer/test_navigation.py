"""Going from view to view, and coming back."""

import pytest

from support.sets import header, road

LAST = "#type-RD11"


@pytest.fixture
def many(page, project):
    dated = """spriteset(s, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }
        switch(FEAT_ROADTYPES, SELF, by_year, current_year) { 0..1949: s; return CB_FAILED; }"""
    types = "".join(road(graphics="gui: by_year;", label=f"RD{n:02}") for n in range(12))
    project.write("main.nml", header() + dated + types)
    return page("main.nml")


def is_in_sight(browser, selector):
    return 0 <= browser.box(selector)["top"] < browser.run("innerHeight") / 2


def test_back_from_a_type_that_the_menu_opened_gives_the_list(browser, many):
    browser.open(many)
    browser.choose("type", "RD03")
    assert "RD03" in browser.text("h2")
    browser.run("history.back()")
    browser.wait("byId('types')")
    assert browser.run("byId('controls').elements.type.value") == ""
    browser.run("history.forward()")
    browser.wait("byId('type')")


def test_back_keeps_the_place_and_the_switches(browser, many):
    browser.resize(1000, 600)
    browser.open(many)
    browser.middle(LAST)
    before = browser.box(LAST)["top"]
    assert browser.run("scrollY") > 600
    browser.click(f"{LAST} canvas")
    browser.choose("terrain", "snow")
    browser.choose("zone", "3")
    browser.run("history.back()")
    browser.wait("byId('types')")
    assert browser.box(LAST)["top"] == pytest.approx(before, abs=1)
    assert browser.run("location.hash") == "#terrain=snow&zone=3"
    assert browser.run("byId('controls').elements.terrain.value") == "snow"


def test_back_from_a_section_gives_the_place_before(browser, many):
    browser.open(many)
    browser.click("nav [href*=timeline]")
    assert browser.run("scrollY") > 0
    browser.run("history.back()")
    browser.wait("scrollY === 0")


def test_a_click_after_typing_a_year_opens_the_type(browser, many):
    browser.open(many)
    browser.type("[name=year]", "1925")
    browser.click(".card a")
    assert browser.run("location.hash") == "#year=1925&type=RD00"
    assert "RD00" in browser.text("h2")


@pytest.mark.parametrize("size", [(390, 800), (1400, 700)])
def test_an_opened_type_shows_its_picture(browser, many, size):
    browser.resize(*size)
    browser.open(many, "type=RD01")
    assert is_in_sight(browser, "canvas")
    browser.run("document.querySelector('#controls details').open = true")
    browser.click("nav [href*=types]")
    browser.click(f"{LAST} canvas")
    assert is_in_sight(browser, "canvas")
    browser.run("scrollTo(0, document.body.scrollHeight)")
    browser.choose("type", "RD02")
    assert is_in_sight(browser, "canvas")


def test_a_reload_keeps_the_focus_and_the_place(browser, many):
    browser.open(many, "type=RD01")
    browser.run("document.querySelector('[aria-label=\"Heading SW\"]').focus()")
    scrolled = browser.run("scrollY")
    browser.reload()
    assert browser.run("[document.activeElement.ariaLabel, scrollY]") == ["Heading SW", scrolled]
    assert scrolled > 0
    browser.press("ArrowRight")
    assert browser.run("document.activeElement.ariaLabel") == "Heading NW"
    browser.run("byId('controls').elements.zone.focus()")
    browser.reload()
    assert browser.run("document.activeElement.name") == "zone"
