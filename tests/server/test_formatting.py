"""The editor gets what `nfogen fmt` would write."""

from pathlib import Path

import pytest
from lsprotocol import types

from support.editing import covered
from support.sets import header

MESSY, TIDY = (Path(__file__).parents[1].joinpath("formatter", name) for name in ("messy.nml", "tidy.nml"))


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")], ids=["plain", "BOM and CRLF"])
def test_unsaved_text_gets_the_layout(editor, mark, line_end):
    messy, tidy = (f"{mark}{each.read_text('utf-8')}/* 🚌 */ a=1;\n".replace("\n", line_end) for each in (MESSY, TIDY))
    editor.open("main.nml", messy)
    assert editor.formatted("main.nml") == tidy.replace("*/ a=1;", "*/ a = 1;")


def test_only_the_untidy_places_change(editor):
    text = "a =1;\nb = 2;\n\nif (a)\n{\n    c = 3;\n}"
    editor.open("main.nml", text)
    edits = editor.ask("formatting", "main.nml", types.Position(0, 0))
    assert [(each.range.start.line, covered(text, each.range), each.new_text) for each in edits] == [
        (0, "", " "),
        (3, "\n", " "),
        (6, "", "\n"),
    ]


def test_the_style_is_the_projects(project, editor):
    project.write("nfogen.toml", '[fmt]\nindent = "tab"')
    editor.open("main.nml", "if (a) {\nb = 1;\n}\n")
    assert editor.formatted("main.nml") == "if (a) {\n\tb = 1;\n}\n"
    project.write("nfogen.toml", "[fmt]\nindent = 0")
    assert editor.formatted("main.nml") is None
    assert "nfogen.toml:2:1: `indent` must be" in editor.warnings[0]


def test_the_unsaved_macros_of_the_including_source_count(project, editor):
    project.write("main.pnml", header() + '#include "part.pnml"\n')
    project.write("part.pnml", "if (a)\n{\nb = HERE;\n}\n")
    editor.open("part.pnml")
    assert editor.formatted("part.pnml") == "if (a) {\n    b = HERE;\n}\n"
    editor.open("main.pnml", "#define HERE __LINE__\n" + editor.text_of("main.pnml"))
    assert editor.formatted("part.pnml") is None
    assert "depends on `__LINE__`" in editor.warnings[0]


def test_what_cannot_be_formatted_is_left_alone(editor):
    editor.open("lang/english.lng")
    editor.open("main.nml", "a = 1;\nb = ;\n")
    assert (editor.formatted("lang/english.lng"), editor.formatted("main.nml")) == (None, None)
    (warning,) = editor.warnings
    assert warning.startswith("The file was left alone. ") and "main.nml:2:5: " in warning
