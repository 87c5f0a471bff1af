"""Files as people really save them give the same GRF."""

import pytest

import nfogen

from support.sets import ENGLISH, header, road

SOURCE = header() + 'const tonnage = 4;\nspriteset(s, "gfx/sheet.png") {\n    [0, 0, tonnage, 4, 0, 0] // Tile\n}\n'
SOURCE += road("name: string(STR_A);", "underlay: s;")
SAVINGS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace("    ", "\t").replace(" :", "\t:").replace(" 0x", "\t0x").encode(),
    "blank lines with spaces": lambda text: text.replace("\n", "\n \t\n").replace("0x01", "0x01  ").encode(),
}


@pytest.fixture
def clean(project):
    project.write("main.nml", SOURCE)
    return nfogen.compile("main.nml").grf


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("name", "text"), [("main.nml", SOURCE), ("lang/english.lng", ENGLISH)], ids=["nml", "lng"])
def test_text_files(project, clean, name, text, saving):
    project.write(name, SAVINGS[saving](text))
    assert nfogen.compile("main.nml", strict=True).grf == clean


def test_stray_bytes_in_comments(project, clean):
    project.write("main.nml", SOURCE.replace("Tile", "Straße").encode("cp1252"))
    project.write("lang/english.lng", b"# Stra\xdfe\n" + ENGLISH.encode())
    assert nfogen.compile("main.nml").grf == clean


@pytest.mark.parametrize("path", ["gfx\\sheet.png", "gfx\\\\sheet.png", "GFX/Sheet.PNG", "./lang/../Gfx/sheet.png"])
def test_paths(project, clean, path):
    project.write("main.nml", SOURCE.replace("gfx/sheet.png", path))
    assert nfogen.compile("main.nml", lang_dir="LANG", default_lang="English.lng").grf == clean


def test_a_path_that_fits_two_files_names_both(project):
    project.write("gfx/SHEET.png", b"")
    if len(list((project.folder / "gfx").iterdir())) == 1:
        pytest.skip("this file system ignores letter case")
    assert "SHEET.png and sheet.png" in project.errors('replace(1, "gfx/Sheet.png") { [0, 0] }')[0].message


def test_from_another_folder(project, clean, monkeypatch):
    monkeypatch.chdir(project.folder.parent)
    assert nfogen.compile(project.source).grf == clean
