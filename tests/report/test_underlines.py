"""A message marks exactly the text that it is about."""

import json
import pickle
from pathlib import Path

import pytest

import nfogen
from nfogen import Diagnostic, Location, Severity
from nfogen.diagnostics import Fix
from nfogen.report.text import render

from support.linting import findings, write_set
from support.sets import road


def marked(location):
    lines = Path(location.file).read_text(encoding="utf-8").split("\n")[location.line - 1 : location.end_line]
    lines[-1] = lines[-1][: location.end_column - 1]
    return "\n".join(lines)[location.column - 1 :]


def errors(project, text):
    with pytest.raises(nfogen.InputError) as raised:
        nfogen.compile(*write_set(project, {"main.nml": text}))
    return raised.value.diagnostics


@pytest.mark.parametrize("preprocessed", ["", "#define UNUSED\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a = nothing + 1;", "nothing"),
        ("a = 1 + 6 / 0 + 2;", "6 / 0"),
        ("a = 6 / (3 - 3) + 2;", "6 / (3 - 3)"),
        ("a = ((1 + 2) * 2) / 0 + 2;", "((1 + 2) * 2) / 0"),
        ("a = 6 / /* none */\n  min(0, 1) * 2;", "6 / /* none */\n  min(0, 1)"),
        ("a = date(2000, 2, 31) + 5;", "date(2000, 2, 31)"),
        ("a = 1 ? 6 / 0 : 2;", "6 / 0"),
        ("a = 1 b = 2;", "b"),
        ("a = 10\nb = 2;", "0"),
        (road("colour: 1;"), "colour"),
        (
            road("construction_cost: 60000 + -(2) * param[0 * 1] * 0 + 9000 hp;"),
            "60000 + -(2) * param[0 * 1] * 0 + 9000 hp",
        ),
        (road("sort_order: 200 + 100;"), "200 + 100"),
        (road('powered_roadtype_list: ["ROAD", "ÄÖ;ÜLONG"];'), '"ÄÖ;ÜLONG"'),
        ("property { label: 1; }", "property"),
        ('replace(1, "roads.png") { [0 + 8] [0, 0, 8, 8, 0, 0] }', "[0 + 8]"),
        ("item(FEAT_ROADTYPES) { template a(b) {} }", "template a(b)"),
    ],
)
def test_the_compilers_messages(project, preprocessed, text, expected):
    assert marked(errors(project, preprocessed + text)[0].location) == expected


@pytest.mark.parametrize(
    ("text", "expected", "related"),
    [
        ("#define ZERO(x) 0\na = 6 / ZERO(1 + 2) + 1;", "6 / ZERO(1 + 2)", []),
        ("#define HALF(x) 1 + 6 / x + 2\na = HALF(0);", "6 / x + 2", ["HALF(0)", "HALF"]),
        ("#define BAD 6 / \\\n  0\na = BAD + 1;", "6 / \\\n  0", ["BAD", "BAD"]),
        ("#define SAME(x) x\na = SAME(6 / 0 + 1);", "6 / 0", ["SAME(6 / 0 + 1)", "SAME"]),
        ('#include "absent.nml"\n', '"absent.nml"', []),
        ("#ifdef A\n", "#ifdef", []),
    ],
)
def test_macros_are_marked_as_they_were_written(project, text, expected, related):
    (error,) = errors(project, text)
    assert (marked(error.location), [marked(each.location) for each in error.related]) == (expected, related)


@pytest.mark.parametrize(
    ("line", "expected"), [("STR_A :a {COMA} b", "{COMA}"), ("STR A :text", "STR A :text"), ("##plurl 1", "##plurl")]
)
def test_language_files(project, line, expected):
    (found, *_) = nfogen.lint(*write_set(project, {"main.nml": "", "lang/english.lng": line + "\n"})).findings
    assert marked(found.location) == expected


def test_findings_mark_a_line_of_a_block_or_the_head_of_a_statement(project):
    text = 'spriteset(few, "roads.png") { tiles_4() }' + road("speed_limit: 10 + 40;", "depots: few;")
    found = {each.rule: each for each in findings(project, text)}
    assert marked(found["speed-without-unit"].location) == "speed_limit: 10 + 40"
    assert marked(found["short-layer"].location) == "depots: few"
    assert marked(found["short-layer"].related[0].location) == 'spriteset(few, "roads.png")'


@pytest.mark.parametrize(
    ("value", "end", "annotated"), [("50", (3, 16), "endColumn=15"), ("5 +\n 45", (4, 4), "endLine=4")]
)
def test_each_format_has_the_end(project, value, end, annotated):
    write_set(project, {"main.nml": road(f"\nspeed_limit: {value};")})

    def output(form):
        return project.run("lint", "main.nml", "--select", "speed-without-unit", "--format", form).stdout

    (found,) = json.loads(output("json"))["findings"]
    assert (found["end_line"], found["end_column"]) == end
    region = json.loads(output("sarif"))["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]
    assert (region["endLine"], region["endColumn"]) == end
    assert f",line=3,col=1,{annotated}," in output("github")
    assert f"| {'^' * len('speed_limit: ' + value.splitlines()[0])}\n" in output("text")


def test_a_place_without_an_end_marks_a_word():
    assert render(Diagnostic(Severity.NOTE, "hello", Location("a", 1, 3, "a bcd e"))).endswith("|   ^^^")


def test_ends_and_fixes_are_no_items_but_survive_copies():
    place = Location("a", 1, 2).ending(3, 4)
    found = Diagnostic(Severity.NOTE, "hello", place._replace(file="b")).with_fixes([Fix("Do", ())])
    copy = pickle.loads(pickle.dumps(found._replace(hint="hint")))
    assert (copy.location.end_line, copy.location.end_column, copy.fixes) == (3, 4, found.fixes)
    assert place == ("a", 1, 2, "", None, None) and len(copy) == 6


def test_a_misspelt_name_brings_a_guess(project):
    (error,) = errors(project, "a = CLIMATE_ARTIC;")
    ((title, (edit,), is_certain),) = error.fixes
    assert (title, edit.old, edit.new, is_certain) == (
        "Write `CLIMATE_ARCTIC`",
        "CLIMATE_ARTIC",
        "CLIMATE_ARCTIC",
        False,
    )
    assert (edit.file, edit.line, edit.column, edit.end_line, edit.end_column) == ("main.nml", 2, 5, 2, 18)
    assert errors(project, "#define COLD CLIMATE_ARTIC\na = COLD;")[0].fixes == ()
