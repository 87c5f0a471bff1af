"""The manual's commands run, and its examples compile."""

import shutil
from pathlib import Path

import pytest

import nfogen

from support import manual
from support.sets import ENGLISH, road

ROOT = Path(__file__).parents[2]
# The tutorial and the how-to pages are followed word for word, by tests of their own.
PAGES = [page for page in manual.PAGES if page.name != "tutorial.md" and page.parent.name != "how-to"]
# The names that the manual's commands use for the reader's own files.
SOURCES = ("roads.nml",)
GRFS = ("roads.grf", "released.grf")
OTHER_SETS = ("vehicles.grf", "buses.grf", "my-buses.nfo")


def blocks(page, *languages):
    return [each.text for each in manual.blocks(page.read_text(encoding="utf-8")) if each.language in languages]


def commands(page):
    return manual.commands("".join(blocks(page, "sh", "console")))


@pytest.fixture
def folder(project):
    shutil.copytree(ROOT / "examples" / "roads", project.folder, dirs_exist_ok=True)
    project.write("nfogen.toml", "[build]\n")
    for name in SOURCES:
        shutil.copyfile("main.nml", name)
    for name in GRFS:
        project.write(name, nfogen.compile("main.nml").grf)
    other = shutil.copytree(ROOT / "examples" / "tramway", project.folder / "other")
    for name in OTHER_SETS:
        assert project.run("compile", other / "main.nml", "-l", other / "lang", "-o", name).exit_code == 0
    shutil.make_archive("trams", "tar", base_dir="buses.grf")
    return project.folder


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands_run(project, folder, monkeypatch, page):
    for program, *arguments in commands(page):
        if program == "cd":
            monkeypatch.chdir(*arguments)
        else:
            result = project.run(*arguments)
            assert result.exit_code == 0, (arguments, result.output)


# The architecture page's block is a module of the product, which test_adding_a_feature.py runs.
WITH_PYTHON = [page for page in PAGES if blocks(page, "python") and page.name != "architecture.md"]


@pytest.mark.parametrize("page", WITH_PYTHON, ids=lambda page: page.name)
def test_python_runs(folder, capsys, page):
    for block in blocks(page, "python"):
        exec(block, {})
    assert capsys.readouterr().err == ""


def test_the_language_page_is_one_set(project):
    page = ROOT / "docs" / "language.md"
    project.write("gfx/road.png", nfogen.new("new").files["gfx/road.png"])
    project.write("lang/english.lng", *blocks(page, "lng"))
    project.write("main.nml", "".join(blocks(page, "nml")))
    assert nfogen.compile("main.nml").diagnostics == ()
    found = nfogen.info("main.nml")
    assert [(each.label, each.name) for each in found.types][2:] == [("STRT", "Street with 2 lanes")]
    assert [(each.name, each.type) for each in found.vehicles] == [("City bus", "STRT")]
    assert [stop.name for each in found.stop_classes for stop in each.stops] == ["Halt"]


def test_the_readme_shows_a_real_finding(project):
    project.write("lang/english.lng", ENGLISH)
    project.compile(road("\n    speed_limit: 80;\n", label="ROAD"))
    (shown,) = blocks(ROOT / "README.md", "text")
    assert shown in project.run("lint", "main.nml").stdout


def test_every_public_name_is_what_it_says():
    import nfogen.cli.lint
    import nfogen.cli.preview

    assert [name for name in nfogen.__all__ if getattr(nfogen, name).__name__ != name] == []
