"""What a watch writes after a change is what a fresh preview gives, though it keeps most of its work."""

import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from PIL import Image

import nfogen
from nfogen.api import preview as api
from nfogen.cli.preview import PageFolder
from nfogen.cli.watch import FileQueries
from nfogen.compiler.options import Options
from nfogen.diagnostics import InputError
from nfogen.previewer.sprites import atlas

from support import fleet_set
from support.sets import road

SOURCE = fleet_set.SOURCE + road("construction_cost: 5 + dear;", "gui: four;")


def written():
    """The folder's files, with the page as it is when no watch writes it."""
    files = {each.relative_to("page").as_posix(): each.read_bytes() for each in Path("page").rglob("*.*")}
    del files["status.js"]
    return files | {"index.html": re.sub(rb'"watch":"\w+"', b'"watch":null', files["index.html"])}


def paint(project, name, box, colour):
    with Image.open(name) as image:
        image.paste(colour, box)
        project.write(name, image)


@pytest.fixture
def work(project, monkeypatch):
    """Saves the source with some more text replaced, and compares the watch's page with a fresh one.

    Returns whether the pictures needed the GRF to be loaded, and how many atlas files were painted.
    """

    def after(old="", new=""):
        source = Path("main.nml").read_text()
        assert old in source
        project.write("main.nml", source.replace(old, new, 1))
        loading.reset_mock()
        painting.reset_mock()
        folder.refresh(lambda adapt: previewer.draw(["main.nml"], Options(), adapt), FileQueries())
        done = loading.called, painting.call_count
        assert written() == nfogen.preview("main.nml", baseset=False).files
        return done

    loading, painting = Mock(wraps=api.LoadedFacts), Mock(wraps=atlas._png)
    monkeypatch.setattr(api, "LoadedFacts", loading)
    monkeypatch.setattr(atlas, "_png", painting)
    monkeypatch.setattr(atlas, "_FEWEST_CELLS", 32)
    monkeypatch.setattr(atlas, "_LAST_DIGEST", "")
    fleet_set.write(project)
    project.write("main.nml", SOURCE)
    previewer, folder = api.Previewer(None), PageFolder("page", [], open_browser=False, watching=True)
    is_loaded, files = after()
    assert is_loaded and files > 4
    return after


def test_each_kind_of_change(project, work):
    paint(project, "gfx/fleet.png", (0, 12, 5, 24), 0)  # One sprite gets narrower.
    assert work() == (False, 1)
    paint(project, "gfx/mask.png", (0, 0, 20, 20), 0xC6)
    assert work() == (False, 2)  # One file for each zoom.
    assert work("9, 9, 0, -9]", "9, 9, 1, -9]\n\n") == (False, 0)  # Other offsets, and other lines.
    assert work("views(24)", "views(36)") == (False, 1)  # Two sets become alike.
    project.write("nfogen.toml", '[lint]\nignore = ["short-layer"]')
    assert work() == (False, 0)

    assert work("20: 184", "20: 185") == (True, 0)  # A recolour table is a record.
    project.write("lang/english.lng", Path("lang/english.lng").read_text().replace("City bus", "Town bus"))
    assert work() == (True, 0)
    is_loaded, _ = work("[9, 0, 9, 9, 0, -9]", "")  # All later sprites get other numbers.
    assert is_loaded

    with pytest.raises(InputError):
        work("cargotable", "item( cargotable")
    for picture in Path("page/sprites").iterdir():
        picture.unlink()
    assert work("item( cargotable", "cargotable") == (False, 0)
    assert work("5 + dear", "6 + 2 * dear") == (True, 0)
