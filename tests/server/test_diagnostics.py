"""The compiler's errors while typing, and lint's findings on saving."""

import pytest
from lsprotocol import types

from nfogen.server.analysis import remarks
from nfogen.server.analysis.jobs import Jobs
from nfogen.server.model.messages import Failed

from support.sets import ENGLISH, header, road

UNKNOWN = ("nothing", "unknown name `nothing`")
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(99, 0))
WITH_A_YEAR = header() + road("name: string(STR_A);\nintroduction_date: 1950;\n")


def rules(editor, name):
    return {each.code: each.range.start.line for each in editor.shown[name]}


def fixes(editor, name, only=None):
    return editor.findings.actions(editor.document(name), EVERYWHERE, only)


def test_errors_follow_unsaved_text(project, editor):
    project.write("main.nml", header() + "a = 1;")
    editor.open("main.nml")
    assert editor.problems("main.nml") == []
    editor.type("main.nml", "= 1", "= nothing")
    assert editor.problems("main.nml") == [UNKNOWN]
    editor.type("main.nml", "nothing", "(2")
    assert editor.problems("main.nml") == [(";", "unexpected `;`")]
    editor.type("main.nml", "(2", "2")
    assert editor.problems("main.nml") == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("start", ["", "\ufeff", "#define A\n"])
def test_places_are_right_with_any_line_end_and_characters(editor, line_end, start):
    text = f"{start}/* 🚌 \f \u2028 */ b = nothing;\n{header()}/* é🚋🚋 */ a = 1; /* 道 */"
    editor.open("main.nml", text.replace("\n", line_end))
    editor.type("main.nml", "= 1", "= /* 🚎 */ nothing")
    assert editor.problems("main.nml") == [UNKNOWN, UNKNOWN]


def test_an_edit_in_one_file_shows_in_another(project, editor):
    project.write("main.pnml", f'{header()}#include "src/a.pnml"\n#include "src/b.pnml"')
    project.write("src/a.pnml", "const nothing = 1;")
    project.write("src/b.pnml", "\r\n/* 🚌 */ b = nothing;")
    editor.open("src/a.pnml")
    editor.type("src/a.pnml", "nothing", "other")
    assert (editor.problems("src/a.pnml"), editor.problems("src/b.pnml")) == ([], [UNKNOWN])
    editor.close("src/a.pnml")
    assert editor.problems("src/b.pnml") == []


def test_a_file_that_was_never_saved_can_be_included(project, editor):
    editor.open("main.pnml", f'{header()}#include "new.pnml"')
    assert editor.problems("main.pnml") == [('"new.pnml"', "cannot find the included file `new.pnml`")]
    project.write("main.pnml", editor.texts["main.pnml"])
    editor.open("new.pnml", "a = nothing;")
    assert (editor.problems("main.pnml"), editor.problems("new.pnml")) == ([], [UNKNOWN])


def test_a_mistake_in_a_macro_of_another_file_shows_at_the_call_too(project, editor):
    project.write("macros.pnml", "#define SET(x) x = nothing;")
    editor.open("main.pnml", f'#include "macros.pnml"\n{header()}SET(a)')
    assert editor.problems("macros.pnml") == [UNKNOWN]
    assert editor.problems("main.pnml") == [("SET(a)", UNKNOWN[1])]


def test_language_files_are_checked_with_their_source(project, editor):
    project.write("main.nml", header())
    editor.open("lang/english.lng")
    editor.type("lang/english.lng", "Avenue", "🚌 {BLUU}")
    assert editor.problems("lang/english.lng") == [("{BLUU}", "unknown string code `{BLUU}`")]
    editor.type("lang/english.lng", "{BLUU}", "")
    editor.type("lang/english.lng", "STR_DESC", "STR_OTHER")
    assert [message for _, message in editor.problems("main.nml")] == ["unknown string `STR_DESC`"]


def test_a_language_file_without_a_source_is_checked_alone(editor):
    editor.open("lang/english.lng", ENGLISH + "STR_A :again")
    assert [message for _, message in editor.problems("lang/english.lng")] == ["`STR_A` is defined twice"]


def test_images_are_checked(editor):
    editor.open("main.nml", header() + 'replace(1313, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }')
    editor.type("main.nml", "sheet.png", "shet.png")
    assert [message for _, message in editor.problems("main.nml")] == ["there is no file `gfx/shet.png`"]


def test_a_line_marker_that_names_no_file_keeps_its_message(editor):
    editor.open("main.nml", header() + '# 7 "gone.pnml"\na = nothing;')
    assert editor.problems("main.nml") == [("", "gone.pnml:7:5: unknown name `nothing`")]


def test_the_number_of_remarks_is_limited(editor, monkeypatch):
    monkeypatch.setattr(remarks, "MAX_REMARKS", 2)
    editor.open("main.nml", header() + "a = nothing;\n" * 5)
    assert editor.problems("main.nml") == [UNKNOWN, UNKNOWN, ("", "3 more findings are not shown")]


def test_lint_runs_on_saving_and_its_findings_move_with_their_lines(editor):
    editor.open("main.nml", WITH_A_YEAR)
    assert rules(editor, "main.nml") == {}
    editor.save("main.nml")
    (rule,) = (rule for rule, line in rules(editor, "main.nml").items() if line == 2)
    editor.type("main.nml", "item", "\n\nitem")
    assert rules(editor, "main.nml")[rule] == 4
    (fix,) = (each for each in fixes(editor, "main.nml") if each.diagnostics[0].code == rule)
    assert editor.edited(fix.edit) == {"main.nml": editor.texts["main.nml"].replace("1950", "date(1950, 1, 1)")}
    assert fix.is_preferred
    editor.type("main.nml", "1950", "1951")
    assert rule not in rules(editor, "main.nml")


def test_a_fault_of_nfogen_is_shown_and_ends_with_the_next_check(editor, monkeypatch):
    editor.open("main.nml", header())
    with monkeypatch.context() as patch:
        patch.setattr(Jobs, "replies", lambda *_: [Failed("KeyError: 1")])
        editor.type("main.nml", "\n", "\n\n")
    assert editor.problems("main.nml") == [("", "nfogen could not check this set: KeyError: 1")]
    editor.type("main.nml", "\n", "\n\n")
    assert editor.problems("main.nml") == []


def test_lint_obeys_the_project_file(project, editor):
    project.write("nfogen.toml", '[lint]\nselect = ["unused-string"]')
    editor.open("main.nml", WITH_A_YEAR, lint=True)
    assert (rules(editor, "main.nml"), rules(editor, "lang/english.lng")) == ({}, {"unused-string": 4})


def test_all_certain_fixes_are_one_action(editor):
    editor.open("main.nml", WITH_A_YEAR + road("introduction_date: 1960;", label="BYWY"), lint=True)
    (action,) = fixes(editor, "main.nml", ["source.fixAll"])
    assert editor.edited(action.edit)["main.nml"].count(", 1, 1)") == 2


def test_a_guess_of_the_compiler_is_offered_too(editor):
    editor.open("main.nml", header() + road("/* 🚌 */ sped_limit: 5;"))
    (fix,) = fixes(editor, "main.nml", ["quickfix"])
    assert editor.edited(fix.edit) == {"main.nml": header() + road("/* 🚌 */ speed_limit: 5;")}
    assert not fix.is_preferred
