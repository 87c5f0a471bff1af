"""The folder that `decode` writes builds what was verified, whatever was there before."""

import os

import pytest

from support.decompiling import built_in, switch
from support.sets import road

GERMAN = "##grflangid 0x02\nSTR_GRF_NAME :Alter Name\n"
FORCE = pytest.mark.parametrize("flags", [(), ("--force",), ("--force", "--no-verify")], ids=" ".join)


@pytest.fixture
def grf(project, monkeypatch):
    """The bytes of `set.grf`, which is alone in the current folder."""
    project.write("lang/french.lng", "##grflangid 0x03\nSTR_A :Rue\n")
    data = project.compile(switch("town_zone") + road("name: string(STR_A);")).grf
    project.write("here/set.grf", data)
    monkeypatch.chdir(project.folder / "here")
    return data


@FORCE
@pytest.mark.parametrize("name", ["lang/german.lng", "lang/German.LNG", "custom_tags.txt", "Custom_Tags.TXT"])
def test_a_file_that_the_compiler_would_read_is_refused_and_left(project, grf, name, flags):
    project.write(f"here/out/{name}", GERMAN)
    result = project.run("decode", "set.grf", "-o", "out", *flags)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{os.path.normpath('out/' + name)}: error: the compiler would read this file" in result.stderr
    out = project.folder / "here/out"
    assert [path.read_text() for path in out.rglob("*") if path.is_file()] == [GERMAN]


def test_a_language_file_in_other_letter_case_is_replaced_or_refused(project, grf, monkeypatch):
    project.write("here/out/lang/French.lng", GERMAN)
    is_replaced = os.path.exists("out/lang/french.lng")
    assert project.run("decode", "set.grf", "-o", "out", "--force").exit_code == (0 if is_replaced else 1)
    assert not is_replaced or built_in(project.folder / "here/out/main.nml", monkeypatch) == grf


def test_force_replaces_the_projects_files_and_leaves_harmless_ones(project, grf, monkeypatch):
    replaced = ["main.nml", "lang/english.lng", "lang/french.lng", "gfx/road_avnu_roadstops.png"]
    others = ["gfx/old.png", "gfx/Road_Avnu_Roadstops.PNG", "lang/.german.lng", "lang/notes.txt", "main.kept"]
    for name in (*replaced, *others):
        project.write(f"here/out/{name}", GERMAN)
    result = project.run("decode", "set.grf", "-o", "out", "--force")
    assert (result.exit_code, result.stderr) == (0, "")
    assert built_in(project.folder / "here/out/main.nml", monkeypatch) == grf
    assert all(os.path.exists(f"out/{name}") for name in others)


@pytest.mark.parametrize(
    "name", ["lang/english.lng", "Lang/English.lng", "custom_tags.txt", "gfx/road_avnu_roadstops.png"]
)
def test_a_file_in_the_current_folder_that_would_be_taken_first_is_named(project, grf, monkeypatch, name):
    project.write(f"here/{name}", GERMAN)
    result = project.run("decode", "set.grf", "-o", "out")
    assert result.exit_code == 0
    assert f"{name}: warning: a build from the current folder".lower() in result.stderr.lower().replace("\\", "/")
    assert "Go into `out`" in result.stderr
    assert built_in(project.folder / "here/out/main.nml", monkeypatch) == grf


def test_decoding_into_the_current_folder_again_needs_no_warning(project, grf):
    for _ in range(2):
        result = project.run("decode", "set.grf", "-o", ".", "--force")
        assert (result.exit_code, result.stderr) == (0, "")
