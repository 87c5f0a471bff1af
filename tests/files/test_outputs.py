"""Two names of one file are told apart from two files."""

import os

import pytest

from nfogen.diagnostics import InputError
from nfogen.files import outputs
from nfogen.files.outputs import check_outputs


def link(make, target, name):
    try:
        make(target, name)
    except OSError as error:
        pytest.skip(f"links cannot be made here: {error}")
    if not os.path.lexists(name):
        pytest.skip("links cannot be made here, though no error says so")  # As under Wine.


@pytest.mark.parametrize("name", ["gfx/sheet.png", "./gfx//sheet.png", "lang/../gfx/sheet.png", "no/../gfx/sheet.png"])
def test_other_paths_to_an_input(project, name):
    with pytest.raises(InputError, match=r"would replace the input `gfx/sheet\.png`"):
        check_outputs(["fine.grf", name], ["gfx/sheet.png"])


@pytest.mark.parametrize(
    ("make", "target", "name"),
    [(os.symlink, "gfx/sheet.png", "link"), (os.link, "gfx/sheet.png", "link"), (os.symlink, "gfx", "link/sheet.png")],
)
def test_links_in_either_direction(project, make, target, name):
    link(make, target, "link")
    for output, source in ((name, "gfx/sheet.png"), ("gfx/sheet.png", name)):
        with pytest.raises(InputError, match="would replace the input"):
            check_outputs([output], [source])


def test_two_outputs_that_do_not_exist_yet(project):
    link(os.symlink, "new.grf", "link")
    with pytest.raises(InputError, match=r"another output, `new\.grf`"):
        check_outputs(["new.grf", "link"], [])


def test_letter_case_counts_as_the_file_system_has_it(project, monkeypatch):
    assert outputs._ignores_case(str(project.folder / "gfx/not/yet")) == os.path.exists("GFX")
    monkeypatch.setattr(outputs, "_ignores_case", lambda folder: False)
    check_outputs(["new.grf", "NEW.grf"], [])
    monkeypatch.setattr(outputs, "_ignores_case", lambda folder: True)
    with pytest.raises(InputError, match="another output"):
        check_outputs(["new.grf", "NEW.grf"], [])


def test_a_device_may_take_several_outputs(project):
    check_outputs([os.devnull, os.devnull], [os.devnull])
