"""The page in Firefox, opened as a file. It must look and behave as it does in Chromium."""

from pathlib import Path

import pytest
from PIL import ImageChops

from support.browser import firefox as start_firefox
from support.sets import ENGLISH, sheet
from support.watching import SOURCE, watching

pytestmark = pytest.mark.xdist_group("firefox")


@pytest.fixture(scope="module")
def firefox():
    with start_firefox() as browser:
        yield browser


def first_picture(browser, page, choices):
    browser.open(page, choices)
    browser.run("document.querySelector('canvas').style = 'position: fixed; left: 0; top: 0; background: #000'")
    browser.run("document.querySelector('main').style = 'position: relative; z-index: 9'")
    browser.wait("!document.querySelector('canvas').hasAttribute('aria-busy')")
    box = browser.box("canvas")
    return browser.screenshot().crop((0, 0, box["width"], box["height"]))


@pytest.mark.parametrize("choices", ["type=ELRD", "vehicle=88&colour1=4"])
def test_pictures_are_those_of_chromium(firefox, browser, examples, choices):
    ours, theirs = (first_picture(each, examples, choices) for each in (firefox, browser))
    assert len(ours.getcolors(1 << 16)) > 8
    assert ImageChops.difference(ours, theirs).getbbox() is None


def test_stops_are_those_of_chromium(firefox, browser, page):
    written = page(Path(__file__).parents[2] / "examples/stops/main.nml")
    ours, theirs = (first_picture(each, written, "stop=0&colour1=4") for each in (firefox, browser))
    assert len(ours.getcolors(1 << 16)) > 8
    assert ImageChops.difference(ours, theirs).getbbox() is None


def test_clicks_switches_and_back(firefox, examples):
    firefox.open(examples)
    firefox.click("#type-ELRD canvas")
    firefox.choose("terrain", "snow")
    firefox.click("[aria-label=Crossroads]")
    assert "ELRD underlay, sprite 2" in firefox.text("#tooltip")
    firefox.run("history.back()")
    firefox.wait("document.getElementById('types') && location.hash === '#terrain=snow'")


def test_the_page_follows_a_watch(firefox, project):
    def shows(words):
        firefox.wait(f"document.body.innerText.includes({words!r})")

    project.write("gfx/new.png", sheet())
    project.write("main.nml", SOURCE)
    with watching("preview", "main.nml", "--no-baseset") as next_build:
        next_build()
        firefox.open("preview/index.html", "type=AVNU")
        firefox.run("document.querySelector('[aria-label=Crossroads]').focus()")
        project.write("main.nml", SOURCE + "item(")
        shows("The build failed")
        project.write("lang/english.lng", ENGLISH.replace("Avenue", "Boulevard"))
        project.write("main.nml", SOURCE)
        shows("Boulevard AVNU")
        assert firefox.run("document.activeElement.ariaLabel") == "Crossroads"
    shows("The watch has ended")
