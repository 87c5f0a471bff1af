"""What a watch writes after a change is what a fresh preview gives, though it keeps most of its work."""

import re
from pathlib import Path
from unittest.mock import Mock

import pytest
from PIL import Image

import nfogen
from nfogen.api import preview as api
from nfogen.cli.preview import PageFolder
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


def erase(project, box):
    with Image.open("gfx/fleet.png") as image:
        image.paste(0, box)
        project.write("gfx/fleet.png", image)


def test_each_kind_of_change(project, monkeypatch):
    def work_for(source):
        """Whether the pictures needed the GRF to be loaded, and how many atlas files were painted."""
        project.write("main.nml", source)
        loading.reset_mock()
        painting.reset_mock()
        folder.refresh(lambda adapt: previewer.draw(["main.nml"], Options(), adapt), lambda reader: reader)
        work = loading.called, painting.call_count
        assert written() == nfogen.preview("main.nml", baseset=False).files
        return work

    loading, painting = Mock(wraps=api.LoadedFacts), Mock(wraps=atlas._png)
    monkeypatch.setattr(api, "LoadedFacts", loading)
    monkeypatch.setattr(atlas, "_png", painting)
    monkeypatch.setattr(atlas, "_FEWEST_CELLS", 32)
    monkeypatch.setattr(atlas, "_LAST_DIGEST", "")
    fleet_set.write(project)
    previewer, folder = api.Previewer(None), PageFolder("page", [], open_browser=False, watching=True)
    is_loaded, files = work_for(SOURCE)
    assert is_loaded and files > 4

    erase(project, (0, 12, 5, 24))  # One sprite gets narrower.
    assert work_for(SOURCE) == (False, 1)
    moved = "\n\n" + SOURCE.replace("9, 9, 0, -9]", "9, 9, 1, -9]")  # Other lines, and other offsets.
    assert work_for(moved) == (False, 0)
    with pytest.raises(InputError):
        work_for(moved + "item(")
    for picture in Path("page/sprites").iterdir():
        picture.unlink()
    assert work_for(moved.replace("5 + dear", "6 + dear").replace("power: 200 hp", "power: 0 hp")) == (True, 0)
