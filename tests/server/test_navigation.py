"""Definitions, references, renaming and the outline."""

import pytest
from lsprotocol import types

import nfogen
from nfogen.server.requests import Refusal

from support.editing import covered
from support.sets import header

FILES = {
    "main.pnml": f"""#include "src/macros.pnml"
{header()}const size = 8;
template tile(size) {{ [0, 0, size, size, 0, 0] }}
spriteset(plain, "gfx/sheet.png") {{ tile(size) }}
#define ID bus
#include "src/vehicle.pnml"
#undef ID
#define ID coach
#include "src/vehicle.pnml"
BY_AGE(van)
item(FEAT_ROADVEHS, van) {{ graphics {{ van_by_age; }} }}
#ifdef EXTRA
a = size;
#endif
""",
    "src/macros.pnml": "#define BY_AGE(name) \\\r\n"
    "  switch(FEAT_ROADVEHS, SELF, name##_by_age, age_in_days) { plain; }\r\n",
    "src/vehicle.pnml": "/* 🚌 */ item(FEAT_ROADVEHS, ID) { property { name: string(STR_A); length: size; } }\n",
    "lang/german.lng": "\ufeff##grflangid 0x02\r\n##case d\r\nSTR_A :Allee\r\nSTR_A.d :Alleen\r\n",
}


@pytest.fixture(autouse=True)
def _files(project, editor):
    for name, text in FILES.items():
        project.write(name, text)
    editor.open("main.pnml")


def test_definitions_go_through_includes_and_macros(editor):
    editor.open("src/vehicle.pnml")
    assert editor.definitions("src/vehicle.pnml", "si¦ze") == ["main.pnml:3:size"]
    assert editor.definitions("main.pnml", "0, si¦ze") == ["main.pnml:4:size"]
    assert editor.definitions("main.pnml", "van_by¦_age") == ["main.pnml:11:van"]
    assert editor.definitions("main.pnml", "BY_¦AGE") == ["src/macros.pnml:1:BY_AGE"]
    assert {"main.pnml:6:ID", "main.pnml:9:ID"} <= set(editor.definitions("src/vehicle.pnml", "I¦D)"))
    assert editor.definitions("src/vehicle.pnml", "STR¦_A") == ["lang/english.lng:4:STR_A"]
    assert editor.definitions("main.pnml", "src/mac¦ros") == ["src/macros.pnml:1:"]
    assert editor.definitions("main.pnml", "gfx/¦sheet") == ["gfx/sheet.png:1:"]
    assert editor.definitions("main.pnml", "FEAT_¦ROADVEHS") == []


def test_references(editor):
    uses = ["main.pnml:14:size", "main.pnml:5:size", "src/vehicle.pnml:1:size"]
    assert editor.references("main.pnml", "const ¦size", with_definitions=False) == uses
    assert editor.references("main.pnml", "(pla¦in") == [
        "main.pnml:11:BY_AGE",
        "main.pnml:5:plain",
        "src/macros.pnml:2:plain",
    ]
    editor.open("lang/german.lng")
    strings = ["lang/english.lng:4:STR_A", "lang/german.lng:3:STR_A", "lang/german.lng:4:STR_A"]
    assert editor.references("lang/german.lng", "STR¦_A") == [*strings, "src/vehicle.pnml:1:STR_A"]
    assert editor.definitions("lang/german.lng", "STR¦_A") == strings[:1]


@pytest.mark.parametrize(
    "mistake",
    ["switch(FEAT_ROADVEHS, SELF, a, ", "item(FEAT_ROADVEHS) { property { spe", '#include "', 'a = "', "BY_AGE("],
)
def test_half_written_text_loses_no_names(editor, mistake):
    editor.type("main.pnml", "template", f"{mistake}\n\ntemplate")
    assert editor.definitions("main.pnml", "tile(si¦ze) }") == ["main.pnml:3:size"]
    assert editor.definitions("main.pnml", "ti¦le(size) }") == ["main.pnml:6:tile"]
    with pytest.raises(Refusal, match=r"syntax errors|no name here"):
        editor.renamed("main.pnml", "ti¦le(size) }", "other")


@pytest.mark.parametrize(
    ("name", "place", "changes"),
    [
        ("main.pnml", "const si¦ze", {"main.pnml": 3, "src/vehicle.pnml": 1}),
        ("main.pnml", "0, si¦ze", {"main.pnml": 3}),
        ("main.pnml", "(pla¦in", {"main.pnml": 1, "src/macros.pnml": 1}),
        ("main.pnml", "ID b¦us", {"main.pnml": 1}),
        ("main.pnml", "define I¦D", {"main.pnml": 3, "src/vehicle.pnml": 1}),
        ("src/macros.pnml", "(na¦me)", {"src/macros.pnml": 2}),
        ("lang/german.lng", "STR¦_A", {"lang/english.lng": 1, "lang/german.lng": 2, "src/vehicle.pnml": 1}),
    ],
)
def test_a_rename_keeps_the_grf(project, editor, name, place, changes):
    before = nfogen.compile("main.pnml").grf
    editor.open(name)
    assert covered(editor.texts[name], editor.ask("prepare_rename", name, place)) in place.replace("¦", "")
    texts = editor.renamed(name, place, "renamed")
    assert {name: text.count("renamed") for name, text in texts.items()} == changes
    for each, text in texts.items():
        project.write(each, text)
    assert nfogen.compile("main.pnml").grf == before


@pytest.mark.parametrize(
    ("place", "new", "reason"),
    [
        ("FEAT_¦ROADVEHS", "a", "belongs to NML"),
        ("const si¦ze", "1a", "letters, digits"),
        ("const si¦ze", "switch", "no keyword"),
        ("const si¦ze", "van", "would change"),
        ("const si¦ze", "CC_MAIL", "would change"),
        ("const si¦ze", "BY_AGE", "would change"),
        ("STR_¦NAME", "STR_B", "would change"),
        ("van_by¦_age", "other", "would change"),
        ("BY_AGE(v¦an)", "other", "pastes"),
        ("#en¦dif", "a", "no name here"),
    ],
)
def test_a_rename_that_would_change_the_set_is_refused(editor, place, new, reason):
    with pytest.raises(Refusal, match=reason):
        editor.renamed("main.pnml", place, new)


def test_a_rename_reaches_the_other_sets_that_share_a_file(project, editor):
    project.write("mini.nml", header())
    assert editor.renamed("main.pnml", "STR_¦NAME", "STR_TITLE").keys() == {"main.pnml", "mini.nml", "lang/english.lng"}


def test_a_rename_names_the_parts_that_it_cannot_reach(project, editor):
    project.write("joined/by/script.pnml", "a = string(STR_NAME);")
    project.write("joined/other.pnml", "a = string(STR_NAME_2);")
    assert "main.pnml" in editor.renamed("main.pnml", "STR_¦NAME", "STR_TITLE")
    (warning,) = editor.warnings
    assert warning.replace("\\", "/").endswith("/joined/by/script.pnml.")


def test_a_string_is_not_renamed_without_its_source(project, editor):
    project.write("texts/english.lng", "##grflangid 0x01\nSTR_A :Avenue\n")
    editor.open("texts/english.lng")
    with pytest.raises(Refusal, match="No source that reads"):
        editor.renamed("texts/english.lng", "STR¦_A", "STR_C")


def test_the_outline(editor):
    def outline(name):
        editor.open(name)
        found = editor.ask("outline", name, types.Position(0, 0))
        return [(each.name, covered(editor.texts[name], each.range), len(each.children or ())) for each in found]

    assert outline("main.pnml") == [
        ("grf", header().strip(), 0),
        ("size", "const size = 8;", 0),
        ("tile", "template tile(size) { [0, 0, size, size, 0, 0] }", 0),
        ("plain", 'spriteset(plain, "gfx/sheet.png") { tile(size) }', 0),
        ("ID", "#define ID bus", 0),
        ("ID", "#define ID coach", 0),
        ("van_by_age", "BY_AGE(van)", 0),
        ("van", "item(FEAT_ROADVEHS, van) { graphics { van_by_age; } }", 1),
    ]
    assert [name for name, _, _ in outline("src/vehicle.pnml")] == ["bus", "coach"]
    assert outline("lang/german.lng") == [("STR_A", "STR_A :Allee", 0), ("STR_A.d", "STR_A.d :Alleen", 0)]
    found = editor.requests.workspace_symbols(types.WorkspaceSymbolParams("coa"))
    assert [(each.name, editor.name_of(each.location.uri)) for each in found] == [("coach", "src/vehicle.pnml")]
