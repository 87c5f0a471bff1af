"""Each mistake gets its place, its cause and a hint."""

import pytest

import nfogen
from nfogen.report.text import render

from support.loaded import marked_sets
from support.sets import header, road

SET = marked_sets(1).strip()
SHEET = 'replace(1313, "gfx/sheet.png")'


def tram(body):
    return f"item(FEAT_TRAMTYPES, t) {{ {body} }}"


# `@` marks the place that the message must point at.
MISTAKES = [
    (tram('property { label: @"ELROD"; }'), "5 bytes"),
    (tram('property { label: @"ÄBCD"; }'), "ASCII"),
    (tram('property { powered_tramtype_list: ["ELRL", @"RAI"]; }'), "3 bytes"),
    (tram("property { powered_tramtype_list: @[" + '"ELRL",' * 256 + "]; }"), "at most 255"),
    (tram("property { construction_cost: @65536; }"), "65535"),
    (tram("property { construction_cost: @3 - 4; }"), "from 0"),
    (tram("property { speed_limit: @-1 km/h; }"), "from 0"),
    (tram("property { speed_limit: @99999 km/h; }"), "65535"),
    (tram("property { speed_limit: @5 hp; }"), "km/h"),
    (tram("property { @sped_limit: 5; }"), "Did you mean `speed_limit`?"),
    (tram("property { @roadtype_flags: 0; }"), "tramtype_flags"),
    (tram("property { name: @string(STR_NAM); }"), "Did you mean `STR_NAME`?"),
    (tram("property { name: @STR_NAME; }"), "`string(STR_NAME)`"),
    ("item(FEAT_ROADVEHS, v) { property { default_cargo_type: @GOOD; } }", "`cargotable`"),
    (tram('property { name: @"Tram"; }'), "language file"),
    (tram("property { sort_order: @town_zone; }"), "in a switch"),
    (tram("property { introduction_date: @date(1900, 2, 29); }"), "no day 29"),
    (tram("property { tramtype_flags: bitmask(@TRAMTYPE_FLAG_CATENERY); }"), "`TRAMTYPE_FLAG_CATENARY`?"),
    (SET + tram("graphics { @roadstops: s0; }"), "Only a road type"),
    (SET + tram("graphics { @s0; }"), "no default"),
    (SET + tram("graphics { gui: s0; @gui: s0; }"), "twice"),
    ("switch(FEAT_ROADTYPES, SELF, w, town_zone) { 0: 1; }" + tram("graphics { gui: @w; }"), "FEAT_ROADTYPES"),
    (tram("graphics { gui: @w; }") + "switch(FEAT_TRAMTYPES, SELF, w, town_zone) { 0: 1; }", "before it is defined"),
    ("switch(FEAT_TRAMTYPES, @PARENT, w, town_zone) { 0: 1; }" + tram("graphics { gui: w; }"), "PARENT"),
    ("switch(FEAT_TRAMTYPES, SELF, w, town_zone) { @0: 40000; }" + tram("graphics { gui: w; }"), "32767"),
    ("@random_switch(FEAT_TRAMTYPES, SELF, w) { 3: 1; 2: 0; }" + tram("graphics { gui: w; }"), "at most 4"),
    ("switch(FEAT_TRAMTYPES, SELF, w, @STORE_TEMP(1, 200)) { 0: 1; }", "128 to 255"),
    ("item(@FEAT_SIGNALS, r) { property { label: 1; } }", "FEAT_SIGNALS"),
    ("item(FEAT_ROADTYPES, r, @63) { }", "62"),
    ("@property { label: 1; }", "inside an `item`"),
    ("if (1) { @const A = 1; }", "cannot be inside"),
    ("const A = @param[0]; param[1] = A;", "constant"),
    ("@climate = 1;", "cannot be assigned"),
    ("param[0] = @1 / 0;", "zero"),
    ("param[0] = @1.5;", "whole number"),
    ("param[0] = 1 @2;", "unexpected `2`"),
    ("param[0] = @$;", "U+0024"),
    ('param[0] = @"open;', "never ends"),
    ("@/* open", "never ends"),
    ("if (1) { } elseif (1) @{ }", "Did you mean `else if`?"),
    (tram("propety @{ }"), "Did you mean `property`?"),
    (tram("property { speed_limit: 5 @kmh; }"), "Did you mean `km/h`?"),
    (tram("property { speed_limit: @.5; }"), "`0.5`"),
    (tram("property { }@;"), "Remove it"),
    ("if (1) { } @}", "closes nothing"),
    ("if (climate @= 1) { }", "`==`"),
    ("if @climate { }", "Expected `(`"),
    (f"{SHEET} {{ [0, 0]@, [0, 0] }}", "nothing between"),
    ("if (1) @{", "ends in the middle"),
    ("swich(FEAT_TRAMTYPES, SELF, w, 1) @{ 1; }", "Did you mean `switch`?"),
    (f"{SHEET} {{ @[60, 0, 5, 4, 0, 0] }}", "64 by 32"),
    (f"{SHEET} {{ [0, 0, @0, 4, 0, 0] }}", "width"),
    (f'{SHEET} {{ @[0, 0, 4, 4, 0, 0, "gfx/sheet.png", "gfx/sheet.png"] }}', "32bpp"),
    (f"template row() {{ [] }} {SHEET} {{ @rows() }}", "Did you mean `row`?"),
    (f"template row(x) {{ [] }} {SHEET} {{ @row() }}", "row(x)"),
    (f"template a() {{ b() }} template b() {{ @a() }} {SHEET} {{ a() }}", "includes itself"),
    ('@replace(1313, "gfx/shet.png") { [0, 0] }', "Did you mean `sheet.png`?"),
    ('@replacenew(COAST_TILES, "gfx/sheet.png") { [0, 0] }', "needs 16"),
    (
        f"{SET} @alternative_sprites(s0, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP) {{ [] [] }} {tram('graphics { gui: s0; }')}",
        "2",
    ),
]


@pytest.mark.parametrize(("text", "words"), MISTAKES, ids=[text[-60:] for text, _ in MISTAKES])
def test_mistake(project, text, words):
    (error,) = project.errors(text.replace("@", ""))
    assert str(error.location) == f"main.nml:2:{text.index('@') + 1}"
    assert error.hint
    assert words in f"{error.message} {error.hint}"


def test_one_run_reports_many_errors_in_order(project):
    text = 'replace(1, "gone.png") { [0, 0] }\n' + road("sort_order: 256;\nmap_color: 1;") + "param[0] = nothing;"
    assert [error.location.line for error in project.errors(text)] == [2, 3, 4, 5]


def test_one_run_reports_many_syntax_errors(project):
    text = "param[0] = 1\nparam[1] = 2;\n" + road("sort_order 1;") + road() + "if (1) { } else { ) }\n"
    assert [error.location.line for error in project.errors(text)] == [2, 4, 6]


def test_line_markers_point_into_the_original_file(project):
    errors = project.errors('# 7 "src/a.pnml" 1\n\nparam[0] = a;\n#line 30\nparam[0] = b;\n')
    assert [str(error.location) for error in errors] == ["src/a.pnml:8:12", "src/a.pnml:30:12"]


def test_a_message_shows_its_line(project):
    (error,) = project.errors("\tparam[0] = climat; // \x1b[2J")
    assert render(error).splitlines() == [
        "main.nml:2:13: error: unknown name `climat`",
        "     2 |  param[0] = climat; // ?[2J",
        "       |             ^^^^^^",
        "  hint: Did you mean `climate`?",
    ]


def test_a_mistake_in_a_template_names_the_call(project):
    (error,) = project.errors(f"template t(w) {{ [0, 0, w, 4, 0, 0] }}\n{SHEET} {{ t(4)\nt(0) }}")
    assert (error.location.line, error.related[0].location.line) == (2, 4)


@pytest.mark.parametrize("content", [b"", b" // nothing\n", b"\x89PNG\r\n\x1a\n\0\0", header().encode("utf-16-le")])
def test_a_file_that_is_no_source(project, content):
    project.write("main.nml", content)
    with pytest.raises(nfogen.InputError, match=r"main\.nml"):
        nfogen.compile("main.nml")


USES = "item(FEAT_ROADVEHS, v) { property { cost_factor: 10 / (n - 1); } }"
SHOWS = "item(FEAT_ROADVEHS, v) { graphics { purchase: n; n; } }"
CALLS = "item(FEAT_ROADVEHS, v) { graphics { power: n(1) + n(2); } }"
ZOOMED = "alternative_sprites(n, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP) { [] }"


@pytest.mark.parametrize(
    "text",
    [
        "const n = @oops; const m = n + 1; param[0] = m;" + USES,
        "const file = @oops; spriteset(n, file) { [0, 0] }" + SHOWS,
        "item(@FEAT_ROADVEH, n) { }" + USES,
        "item(FEAT_ROADVEHS, n, @70000) { }" + USES,
        "item(FEAT_ROADVEHS, n) { } item(FEAT_ROADTYPES, @n) { }",
        "item(@FEAT_SIGNALS, n) { } item(FEAT_SIGNALS, m) { } disable_item(FEAT_SIGNALS);" + USES,
        "@spriteset(n, 1, 2, 3, 4, 5) { [] }" + ZOOMED + SHOWS,
        "template t(@1) { [] } spriteset(n) { t(1) }" + SHOWS,
        "switch(FEAT_ROADVEHS, @SELFF, n, x, x) { return; }" + CALLS,
        "@switch(FEAT_ROADVEHS, n, 1) { return; }" + CALLS,
        "if (param[0]) { @switch(FEAT_ROADVEHS, SELF, n, 1) { 1; } }" + SHOWS,
        "random_switch(FEAT_ROADVEHS, @ME, n) { 1: 1; } random_switch(FEAT_ROADVEHS, SELF, m) { dependent: n; 1: 1; }",
    ],
)
def test_the_uses_of_a_faulty_definition_are_not_errors_too(project, text):
    assert [error.location.column for error in project.errors(text.replace("@", ""))] == [text.index("@") + 1]


@pytest.mark.parametrize("form", ["if (0) { %s }", "const ON = 1; if (ON) { } else { if (param[0]) { %s } }"])
def test_a_mistake_in_code_that_never_runs_is_a_warning(project, form):
    (warning,) = project.warnings(form % road("sort_order: 256;"))
    assert "255" in warning.message
    assert len(project.errors(form % "" + road("sort_order: 256;"))) == 1


def test_a_faulty_definition_in_code_that_never_runs_cannot_be_used(project):
    (error,) = project.errors("if (0) { switch(FEAT_ROADVEHS, SELF, n, 1) { 1; } }" + SHOWS)
    assert "`n` has a mistake" in error.message


def test_a_missing_brace_names_the_block_that_is_open(project):
    (error,) = project.errors(road() + "item(FEAT_ROADVEHS, v) { property { }\n" + road() * 3)
    assert (error.location.line, error.related[0].location[1:3]) == (6, (3, 24))


@pytest.mark.parametrize(
    ("included", "line"),
    [
        ("item(FEAT_ROADTYPES, a) {\n  property {\n    sort_order: 1;\n", 2),
        ("item(FEAT_ROADTYPES, a) {\n  property { sort_order: 1; }\n// }\n", 1),
        ("\nspriteset(a) { []\n", 2),
        ("if (1) { }\nswitch(FEAT_ROADTYPES, SELF, a, 0) { 1: 2;\n", 2),
    ],
)
def test_a_block_left_open_in_an_included_file_is_pointed_at(project, included, line):
    project.write("first.pnml", included)
    project.write("second.pnml", "template tile(x) { [x, 0] }\n")
    (error,) = project.errors('#include "first.pnml"\n#include "second.pnml"\n')
    (related,) = error.related
    assert (related.location.file, related.location.line, "open" in related.message) == ("first.pnml", line, True)


def test_a_block_that_is_closed_is_not_blamed(project):
    first, second = project.errors(road("sort_order 1;") + "if (1) {")
    assert (first.related, second.location.line) == ((), 3)


@pytest.mark.parametrize(
    "value",
    [
        "4294967297",
        "0x100000000",
        "-3000000000",
        "65536 * 65536",
        "4000000000 + 1000000000",
        "-2000000000 - 2000000000",
        "1 << 32",
        "int(5000000000.0)",
    ],
)
def test_a_number_over_32_bits_is_reported(project, value):
    (warning,) = project.warnings(f"param[0] = {value};")
    assert ("does not fit in 32 bits" in warning.message, warning.location.column) == (True, 12)


def test_numbers_of_32_bits_are_not_reported(project):
    values = ["4294967295", "0xFFFFFFFF << 8", "-2147483648", "0xFF << 24", "0x80000000 + 1", "~0xFFFFFFFF", "-1 << 31"]
    assert project.warnings("".join(f"param[0] = {value};" for value in values)) == []
