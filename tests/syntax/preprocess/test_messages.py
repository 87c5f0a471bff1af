import pytest

ERRORS = [
    ("a\n  #error no  trams", "2:3", "#error no trams"),
    ("#inclde <a>", "1:1", "unknown directive `#inclde`"),
    ("# a note", "1:1", "unknown directive `#a`"),
    ("#include a.pnml", "1:10", "needs a file name"),
    ("#define", "1:1", "expected a macro name"),
    ("#ifdef 1\n#endif", "1:8", "expected a macro name"),
    ("#undef __LINE__", "1:8", "built in"),
    ("#define F(a", "1:10", "never closed"),
    ("#define F(a,) a", "1:13", "expected a parameter name"),
    ("#define F(a b) a", "1:13", "expected `,` or `)`"),
    ("#define F(a, a) a", "1:14", "two parameters"),
    ("#define F(a) \\\n  #b", "2:3", "followed by a parameter"),
    ("#define F(a) a ##", "1:16", "each side"),
    ("#define F(...) __VA_OPT__ a", "1:16", "expected `(`"),
    ("#define F(a) a\nF([1, 2])", "2:1", "takes 1 argument, but is given 2"),
    ("#define F(a, b, ...) a\nF(1)", "2:1", "takes at least 2 arguments, but is given 1"),
    ("#define F(a) a\n F(1\n", "2:2", "never closed"),
    ('#define F(a) a\nF(\n#include "a"\n)', "3:1", "among a macro's arguments"),
    ("#if 1\n", "1:1", "no `#endif`"),
    ("#if 0\n#else\n#if 0\n", "3:1", "no `#endif`"),
    ("#endif", "1:1", "has no `#if`"),
    ("#if 1\n#else\n#elif 1\n#endif", "3:1", "after `#else`"),
    ("#if\n#endif", "1:1", "value is expected"),
    ("#if 1.5\n#endif", "1:5", "whole number"),
    ("#if 1 = 1\n#endif", "1:7", "expected an operator"),
    ("#if (1\n#endif", "1:5", "no matching `)`"),
    ("#if 1 ? 2\n#endif", "1:7", "no matching `:`"),
    ("#if 1 / X\n#endif", "1:7", "division by zero"),
    ("#if defined(\n#endif", "1:5", "needs one macro name"),
    ("#if 0x10000000000000000\n#endif", "1:5", "64 bits"),
    ("#line x", "1:1", "line number"),
    ("#define A\na /* b", "2:3", "comment is never closed"),
    ('#define A\n"a"\nx "b;\ny "c";', "3:3", "string is never closed"),
]


@pytest.mark.parametrize(("text", "place", "message"), ERRORS)
def test_errors(project, text, place, message):
    error = project.error(text)
    assert str(error.location) == f"main.pnml:{place}"
    assert error.location.text == text.split("\n")[error.location.line - 1]
    assert message in error.message
    assert error.hint


def test_warnings(project):
    text = "#define A 1 + 2\n#define A  1 /**/ + 2\n#define A 3\n#warning it's old\n#if 1\n#else if 2\n#endif\nA"
    result = project.run(text)
    assert [(warning.location.line, warning.message) for warning in result.warnings] == [
        (3, "macro `A` is defined again, differently"),
        (4, "#warning it's old"),
        (6, "the text after `#else` is ignored"),
    ]
    assert result.source.text.strip() == "3"


def related(places):
    return [(str(place.location), place.message) for place in places]


def trace(source, word):
    offset = source.text.rindex(word)
    location = source.locate(offset)
    return str(location), location.text, related(source.explain(offset))


def test_bad_call_inside_a_macro_names_the_outer_call(project):
    error = project.error("#define F(a) a\n#define G F(1, 2)\n  G")
    assert str(error.location) == "main.pnml:2:11"
    assert related(error.related) == [
        ("main.pnml:1:9", "macro `F` is defined here"),
        ("main.pnml:3:3", "in this call of macro `G`"),
    ]


def test_text_leads_back_to_where_it_was_written(project):
    project.write({"a.pnml": "#define F(x) first-x+ \\\n  body x##_set\nincluded"})
    source = project.run('#include "a.pnml"\nbefore F(\n argument) after\n').source
    call = [("main.pnml:2:8", "in this call of macro `F`"), ("a.pnml:1:9", "macro `F` is defined here")]
    assert trace(source, "included") == ("a.pnml:3:1", "included", [])
    assert trace(source, "before") == ("main.pnml:2:1", "before F(", [])
    assert trace(source, "first") == ("a.pnml:1:14", "#define F(x) first-x+ \\", call)
    assert trace(source, "body") == ("a.pnml:2:3", "  body x##_set", call)
    assert trace(source, "argument_set") == ("main.pnml:3:2", " argument) after", call)
    assert trace(source, "after") == ("main.pnml:3:12", " argument) after", [])
    assert str(source.locate(len(source.text))) == "main.pnml:4:1"


def test_text_from_the_command_line_is_at_its_use(project):
    place, _, notes = trace(project.run("a N", {"N": "five"}).source, "five")
    assert place == "main.pnml:1:3"
    assert notes[-1] == ("<command line>:1:1", "macro `N` is defined here")


def test_file_included_twice_names_the_inclusion(project):
    project.write({"a.pnml": "word"})
    source = project.run('#include "a.pnml"\n#include "a.pnml"').source
    assert trace(source, "word") == ("a.pnml:1:1", "word", [("main.pnml:2:10", "in the file included here")])


def test_line_markers(project):
    source = project.run('# 12 "src\\\\a.pnml" 1\n\none\n#line 7\ntwo\n#line 3 "b"\nthree').source
    places = [trace(source, word)[0] for word in ("one", "two", "three")]
    assert places == ["src\\a.pnml:13:1", "src\\a.pnml:7:1", "b:3:1"]
