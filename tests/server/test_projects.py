"""Which project a file belongs to."""

import ntpath
import os
from types import SimpleNamespace

import pytest
from pygls import uris

from nfogen.server import documents
from nfogen.server.analysis.projects import ProjectFinder
from nfogen.server.model import paths

from support.sets import ENGLISH, header

GRF = header()


def source_of(project, name):
    found = ProjectFinder(str(project.folder / name), {}).best()
    return None if found.is_fragment else os.path.relpath(found.source, project.folder).replace(os.sep, "/")


@pytest.mark.parametrize(
    ("files", "sources"),
    [
        ({"a.nml": GRF, "b.nml": GRF}, {"a.nml": "a.nml", "b.nml": "b.nml", "lang/english.lng": "a.nml"}),
        (
            {"set.pnml": '#include "src/head.pnml"\n#include "SRC\\Deep/b.pnml"', "src/head.pnml": GRF},
            {"src/head.pnml": "set.pnml", "src/deep/b.pnml": "set.pnml", "src/unused.pnml": None},
        ),
        ({"set.nml": GRF, "set.pnml": GRF}, {"lang/english.lng": "set.pnml", "set.nml": "set.nml"}),
        (
            {"src/set.pnml": f'{GRF}#include "../parts/a.pnml"'},
            {"lang/a.lng": "src/set.pnml", "parts/a.pnml": "src/set.pnml"},
        ),
        ({"set.pnml": f'{GRF}// #include "a.pnml"\n/*\n#include "a.pnml"*/'}, {"a.pnml": None}),
        ({"set.pnml": f'{GRF}#define PART "a.pnml"\n#include PART'}, {"a.pnml": "set.pnml", "b.pnml": None}),
        ({"a.pnml": f'{GRF}#include "b.pnml"', "b.pnml": '#include "a.pnml"'}, {"b.pnml": "b.pnml"}),
        ({}, {"new.nml": "new.nml", "part.pnml": None}),
        ({"all.nml": GRF}, {"src/part.nml": None}),
        (
            {
                "nfogen.toml": '[build]\nsource = "z/z.pnml"\ninclude_dirs = ["inc"]',
                "z/z.pnml": f"{GRF}#include <a.pnml>",
                "other.pnml": f"{GRF}#include <a.pnml>",
            },
            {"inc/a.pnml": "z/z.pnml", "lang/english.lng": "z/z.pnml", "other.pnml": "other.pnml"},
        ),
    ],
)
def test_the_main_source_is_found(project, files, sources):
    for name, text in (dict.fromkeys(sources, "") | files).items():
        project.write(name, text)
    assert {name: source_of(project, name) for name in sources} == sources


def test_the_main_source_may_lie_above_the_folder_with_lang(project, editor):
    project.write("set.pnml", '#include "src/head.pnml"\n#include "src/trams/a.pnml"')
    project.write("src/head.pnml", GRF)
    project.write("src/trams/a.pnml", "a = 1;")
    (project.folder / "lang").rename(project.folder / "src/lang")
    project.write("src/lang/english.lng", ENGLISH + "STR_C :{VERSION}")
    project.write("generated/custom_tags.txt", "VERSION:1")
    for name in ("src/trams/a.pnml", "src/head.pnml", "src/lang/english.lng"):
        assert source_of(project, name) == "set.pnml"
        editor.open(name)
    assert not any(editor.shown.values())


def test_of_several_sets_that_share_a_file_the_open_one_counts(project, editor):
    project.write("a.nml", GRF)
    project.write("b.nml", GRF)
    editor.open("b.nml")
    editor.open("lang/english.lng")
    assert editor.references("lang/english.lng", "STR_¦NAME", with_definitions=False) == ["b.nml:1:STR_NAME"]


def test_the_project_file_gives_the_options(project, editor):
    project.write("nfogen.toml", '[build]\nsource = "a.nml"\ndefines = { SPEED = 80 }\nlang_dir = "texts"')
    (project.folder / "lang").rename(project.folder / "texts")
    project.write("a.nml", GRF + "a = SPEED;")
    editor.open("a.nml")
    assert editor.problems("a.nml") == []
    assert "80" in editor.hover("a.nml", "SP¦EED")


def test_a_mistake_in_the_project_file_is_shown_there(project, editor):
    project.write("nfogen.toml", "[build]\nsorce = 1")
    editor.open("main.nml", GRF)
    assert editor.problems("nfogen.toml") == [("sorce", "`[build]` has no key `sorce`")]
    project.write("nfogen.toml", "[build]")
    editor.type("main.nml", "\n", "\n\n")
    assert editor.problems("nfogen.toml") == [("", "cannot find the source `main.nml`: no such file")]


def test_a_fragment_is_checked_for_syntax_until_a_source_includes_it(project, editor):
    project.write("main.pnml", GRF)
    project.write("part.pnml", "a = nothing;")
    editor.open("part.pnml")
    ((_, note),) = editor.problems("part.pnml")
    assert note.startswith("only the syntax of this file is checked")
    editor.open("main.pnml")
    editor.type("main.pnml", GRF, f'{GRF}#include "part.pnml"')
    assert editor.problems("part.pnml") == [("nothing", "unknown name `nothing`")]
    editor.type("main.pnml", "#include", "// ")
    assert editor.problems("part.pnml") == [("", note)]


def test_on_windows_all_spellings_of_a_uri_are_one_file(monkeypatch):
    windows = SimpleNamespace(path=ntpath, sep="\\")
    for module in (documents, paths):
        monkeypatch.setattr(module, "os", windows)
    monkeypatch.setattr(uris, "IS_WIN", True)
    opened = documents.Documents()
    document = opened.open("file:///c%3A/My%20Sets/B%C3%BCs/Main.nml", "")
    assert document.path == "c:\\My Sets\\Büs\\Main.nml"
    assert opened.get("file:///C:/my sets/BÜS/main.NML") is document
    assert opened.uri_of("C:\\MY SETS\\büs\\gfx\\..\\main.nml") == document.uri
    assert opened.uri_of("C:\\My Sets\\a#1.pnml") == "file:///c%3A/My%20Sets/a%231.pnml"
    assert opened.uri_of("D:\\a.pnml") == "file:///d:/a.pnml"
    assert opened.open("file://host/share/a.nml", "").path == "\\\\host\\share\\a.nml"
    reader = paths.UnsavedReader((), opened.snapshot().unsaved)
    assert reader.read_text("C:/my sets/büs/main.nml") == ""
