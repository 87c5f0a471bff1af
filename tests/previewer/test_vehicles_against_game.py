"""The page's vehicles, in Chromium, against the real game."""

import pytest

import nfogen

from support import fleet_set, parade
from support.sets import Project

pytestmark = pytest.mark.xdist_group("fleet-in-game")


@pytest.fixture(scope="module")
def fleet(game, page, tmp_path_factory):
    """The set's page, and its vehicles as the game builds them."""
    project = Project(tmp_path_factory.mktemp("fleet"))
    fleet_set.write(project)
    source = project.folder / "main.nml"
    return page(source, baseset=True, target=game.target), game.vehicles(nfogen.compile(source).grf, picture=True)


def test_figures_parts_and_refits_are_the_same(game, browser, fleet):
    page, bought = fleet
    assert bought.complaints == []
    ours = parade.figures(browser, page)
    theirs = {number: parade.game_figures(entry) for number, entry in bought.by_id.items()}
    assert len(theirs) == 9
    assert ours == theirs


def test_every_part_faces_every_way_pixel_for_pixel(browser, fleet):
    page, bought = fleet
    browser.open(page, parade.choices_for(bought.photo))
    found = {number: parade.compare(browser, bought.photo, number) for number in bought.by_id}
    assert {number: wrong for number, (_, wrong) in found.items() if wrong} == {}
    assert all(compared > 7000 for compared, _ in found.values())
