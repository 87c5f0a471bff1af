"""`compile` warns when the current folder's files stand in for different ones beside the source."""

import shutil

import pytest

from support.decompiling import switch
from support.sets import ENGLISH, sheet


@pytest.fixture
def copy(project):
    """A set in the current folder, and the same in `out/`."""
    project.compile(switch("town_zone"))
    for name in ("lang", "gfx"):
        shutil.copytree(project.folder / name, project.folder / "out" / name)
    shutil.copy(project.source, project.folder / "out/main.nml")
    return project


def warnings(project):
    result = project.run("compile", "out/main.nml")
    return result.stderr.replace("\\", "/") if "takes the current folder's" in result.stderr else ""


def test_equal_files_are_no_matter(copy):
    assert not warnings(copy)


def test_a_language_file_that_differs(copy):
    copy.write("out/lang/english.lng", ENGLISH.replace("Test set", "Another"))
    assert "out/lang/english.lng: warning: the build leaves out this file beside" in warnings(copy)


def test_a_sheet_and_a_translation_that_only_the_source_has(copy):
    copy.write("out/gfx/sheet.png", sheet().transpose(0))
    copy.write("out/lang/german.lng", "##grflangid 0x02\n")
    assert "out/gfx/sheet.png: warning: the build leaves out this file and 1 more" in warnings(copy)


def test_a_build_that_fails_for_it_says_so_too(copy):
    copy.write("lang/english.lng", "##grflangid 0x01\n")
    assert "error:" in warnings(copy)


def test_files_that_only_one_place_has(copy):
    shutil.rmtree(copy.folder / "lang")
    shutil.rmtree(copy.folder / "out/gfx")
    assert not warnings(copy)


@pytest.mark.parametrize("source", [[], ["../main.nml"]])
def test_a_build_from_below_does_not_look_at_a_set_above(copy, monkeypatch, source):
    copy.write("out/nfogen.toml", "[build]\n")
    copy.write("out/lang/english.lng", ENGLISH.replace("Test set", "Another"))
    monkeypatch.chdir("out/gfx")
    assert copy.run("compile", "--strict", *source).output == ""


@pytest.mark.parametrize("folder", [".", "out", "gfx"])
def test_a_project_warns_alike_from_each_of_its_folders(copy, monkeypatch, folder):
    copy.write("nfogen.toml", '[build]\nsource = "out/main.nml"\n')
    monkeypatch.chdir(folder)
    assert copy.run("compile").output == ""
    copy.write("out/lang/english.lng", ENGLISH.replace("Test set", "Another"))
    assert "leaves out this file beside the source, and takes the project folder's" in copy.run("compile").output
