"""The layout that the formatter gives, and what it must not change."""

from pathlib import Path

import pytest

import nfogen
from nfogen.diagnostics import InputError
from nfogen.formatter import text as text_module
from nfogen.formatter.macros import macros_in
from nfogen.formatter.style import Style
from nfogen.formatter.text import format_text

from support.sets import road

MESSY, TIDY = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("messy.nml", "tidy.nml"))
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_each_kind_of_statement():
    assert format_text(MESSY) == TIDY
    assert format_text(TIDY) == TIDY


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (Style(2, 40), "if (a) {\n  b = bitmask(FIRST_FLAG, SECOND_FLAG);\n}\n"),
        (Style("tab", 40), "if (a) {\n\tb = bitmask(\n\t\tFIRST_FLAG, SECOND_FLAG\n\t);\n}\n"),
    ],
)
def test_the_two_options(style, expected):
    assert format_text("if (a) { b = bitmask(FIRST_FLAG, SECOND_FLAG); }", style) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        (" \n\n", ""),
        ("// Only a comment. ", "// Only a comment.\n"),
        ("\ufeffa=1;\r\nb=2;\r\n/*\r\n*/\n", "\ufeffa = 1;\r\nb = 2;\r\n/*\r\n*/\r\n"),
        ("a=1;\rb=2;", "a = 1;\rb = 2;\r"),
        ("a = 0x1f + 007 + 1.50;", "a = 0x1f + 007 + 1.50;\n"),
        ("a = 1 / /* b */ 2;", "a = 1 / /* b */ 2;\n"),
        ("a = b(1\n);", "a = b(1);\n"),
        ("if (a) {\n// C:\\\n\n}", "if (a) {\n    // C:\\\n\n}\n"),
        ("if (a) {\nb=1;c=2; // nfogen: ignore\n}", "if (a) {\n    b = 1; c = 2;  // nfogen: ignore\n}\n"),
        ("if (a)\n{ // nfogen: ignore\n}", "if (a)\n{  // nfogen: ignore\n}\n"),
    ],
)
def test_small_cases(before, after):
    assert format_text(before) == after
    assert format_text(after) == after


def test_a_sprite_is_never_broken():
    sprites = 'template a() {\n    [0, 0, 8, 8, 0, 0, "a/long/path/to/a/sheet.png"]\n    [100, 0, 8, 8, 0, 0]\n}\n'
    assert format_text(sprites, Style(4, 40)) == sprites


@pytest.mark.parametrize(
    ("defines", "before", "after"),
    [
        ("", "a=png(b/c,d  -\te);", "a = png(b/c, d - e);"),
        ("", "a=png(min(b,c));", "a = png(min(b,c));"),
        ("", "a=min(b/c,d);", "a = min(b / c, d);"),
        ("#define min(x, y) #x", "a=min(b/c,d);", "a = min(b/c, d);"),
        ("#define TEXT(x) #x\n#define ALL(...) TEXT((__VA_ARGS__))", "a=ALL( b,c , d );", "a = ALL(b,c , d);"),
        ("#define HERE __LINE__", "a=HERE;", "a = HERE;"),
    ],
)
def test_what_a_macro_may_quote_keeps_its_spaces(defines, before, after):
    assert format_text(before, macros=macros_in(defines.split("\n"))) == after + "\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a = 1;\nb = ;", "x.nml:2:5: unexpected `;`"),
        ("a = 1; b = __LINE__;", "x.nml:1:12: this depends on `__LINE__`"),
        ("#define HERE __LINE__\n#define ID(x) x + HERE\n\n\n\n\nb = ID(1);", "x.nml:7:5: this depends on `__LINE__`"),
        ("a = 1; b = 2;\n#if __LINE__ > 2\n#endif", "x.nml:2:1: this depends on `__LINE__`"),
        ("// C:\\\na = 1; b = 2;", "x.nml:1:1: to the preprocessor, this comment goes on"),
    ],
)
def test_text_is_refused_if_it_does_not_parse_or_would_change_its_meaning(text, words):
    with pytest.raises(InputError) as raised:
        format_text(text, name="x.nml")
    assert str(raised.value).startswith(words)


@pytest.mark.parametrize("damaged", ["a = 1;\n", "a = 2; // b\n", "a = 1 // b\n", "a = 1; // b\nc = 1;\n"])
def test_a_fault_of_the_formatter_is_caught(monkeypatch, damaged):
    monkeypatch.setattr(text_module, "_printed", lambda *_: [damaged])
    with pytest.raises(InputError, match="more than the layout"):
        format_text("a=1; // b")


def test_what_decode_writes_is_formatted(project):
    project.write("set.grf", project.compile(road("sort_order: 1; speed_limit: 80 km/h;")).grf)
    source = nfogen.decode("set.grf", verify=False).files["main.nml"].decode()
    assert "        sort_order: 1;\n" in source and format_text(source) == source


def test_the_examples_and_a_new_set_are_formatted():
    formatted = nfogen.fmt(EXAMPLES)
    assert formatted.unchanged and not formatted.files and not formatted.diagnostics
    started = nfogen.new("started", extras=["stop"]).files["main.nml"].decode()
    assert format_text(started) == started
