"""Comments that ignore and re-grade findings: where they count, and what is said of a bad one."""

from pathlib import Path

import pytest

from nfogen.api.lint import lint

from support.linting import ALL_STRINGS, findings, write_set
from support.sets import road

WARNING = road(f"{ALL_STRINGS} introduction_date: date(1900, 1, 1); speed_limit: 50;").rstrip()
BARE = ("speed-without-unit", "warning")
IGNORE = "/* nfogen: ignore[pure-white, blank-sprite, speed-without-unit] */"


def with_comment(text, line):
    """The text with the comment at the end of one of its lines, counted as in the file."""
    lines = text.split("\n")
    code, continuation, _ = lines[line - 2].partition("\\")
    lines[line - 2] = f"{code} {IGNORE} {continuation}"
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("// nfogen: ignore", []),
        ("/* nfogen: ignore[short-layer, speed-without-unit] */", []),
        ("// In m/s on purpose. nfogen: note[speed-without-unit]", [("speed-without-unit", "note")]),
        ("// nfogen: ignore[short-layer] error[speed-without-unit]", [("speed-without-unit", "error")]),
        ("// nfogen: ignore[short-layer]", [BARE]),
        ("// nfogen: ignore this one day", [BARE]),
        ("\n// nfogen: ignore", [BARE]),
    ],
)
def test_comments(project, comment, expected):
    assert [(each.rule, each.severity) for each in findings(project, f"{WARNING} {comment}\n")] == expected


def test_a_comment_takes_one_place_out_of_a_folded_finding(project):
    lines = "# nfogen: ignore[unused-string]\nSTR_KEPT :Kept\nSTR_LOST :Lost\n"
    (found,) = lint(*write_set(project, {"main.nml": "", "lang/english.lng": lines})).findings
    assert found.message == "the string `STR_LOST` is never used"


TEMPLATES = r"""template white(y) { [0, y, 8, 8, 0, 0] }
template pair() { [8, 8, 4, 4, 0, 0]
    white(0) }
#define PAIR pair()
replace(1332, "white_edge.png") {
    [8, 8, 4, 4, 0, 0]
    PAIR
    [8, 8, 4, 4, 0, 0]
}"""


@pytest.mark.parametrize("line", range(2, 11))
def test_a_comment_counts_on_the_way_from_a_block_to_its_sprite(project, line):
    found = findings(project, with_comment(TEMPLATES, line), rule="pure-white")
    assert len(found) == (line not in (2, 4, 5, 6, 8))


def test_a_finding_in_a_template_names_the_calls(project):
    (found,) = findings(project, TEMPLATES, rule="pure-white")
    assert [each.location.line for each in found.related if each.message.startswith("in this call")] == [4, 5, 8]


@pytest.mark.parametrize(("line", "other"), [(4, 5), (5, 4)])
def test_a_comment_at_one_call_leaves_the_other(project, line, other):
    text = 'template white() { [0, 0, 8, 8, 0, 0] }\nreplace(1332, "white_edge.png") {\nwhite()\nwhite()\n}'
    (found,) = findings(project, with_comment(text, line), rule="pure-white")
    assert [each.location.line for each in found.related] == [3, other]


def test_a_comment_counts_at_a_call_among_alternative_sprites(project):
    text = 'template white() { [0, 0, 8, 8, 0, 0] }\nreplace one(1332, "roads.png") { white() }\n'
    text += 'alternative_sprites(one, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "white_edge.png") {\nwhite()\n}'
    assert [len(findings(project, with_comment(text, line), rule="pure-white")) for line in (3, 5)] == [1, 0]


def test_a_comment_counts_at_the_call_that_gives_a_blank(project):
    text = 'template gap() { [] }\nspriteset(sheds, "roads.png") {\ntiles_5()\ngap()\n}\n' + road("", "depots: sheds;")
    assert [len(findings(project, with_comment(text, line), rule="blank-sprite")) for line in (4, 5)] == [1, 0]


MACROS = r"""#define SLOW speed_limit: 50;
#define TYPE(id) item(FEAT_ROADTYPES, id) { property { label: #id; \
    SLOW } }
#define BOTH \
    TYPE(ONE_) \
    item(FEAT_ROADTYPES, TWO_) { property { label: "TWO_"; } }
BOTH"""


@pytest.mark.parametrize("line", range(2, 9))
def test_a_comment_counts_at_each_call_of_nested_macros(project, line):
    found = findings(project, with_comment(MACROS, line), rule="speed-without-unit")
    assert len(found) == (line not in (2, 4, 6, 8))


def test_a_comment_at_one_inner_call_of_a_macro_leaves_the_other(project):
    text = MACROS.replace('item(FEAT_ROADTYPES, TWO_) { property { label: "TWO_"; } }', "TYPE(TWO_)")
    assert [len(findings(project, with_comment(text, line), rule="speed-without-unit")) for line in (6, 7)] == [1, 1]


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        ("ignore[pure-wihte]", "`pure-wihte`, but there is no such rule Did you mean `pure-white`?"),
        ("ignore[pure-white] note[short-layer, blank]", "`blank`"),
        ("ignroe[pure-white]", "cannot read"),
        ("Ignore", "cannot read"),
        ("ignore[pure-white", "cannot read"),
        ("ignore(pure-white)", "cannot read"),
        ("ignore pure-white", "cannot read"),
        ("ignore[pure-white] since the sign is white", None),
        ("ignore this one day", None),
        ("a compiler", None),
    ],
)
def test_a_bad_comment_is_reported_where_there_is_no_finding_too(project, comment, words):
    found = findings(project, f"// nfogen: {comment}\n")
    assert [(each.rule, each.location.line) for each in found] == ([("bad-lint-comment", 2)] if words else [])
    assert all(words in f"{each.message} {each.hint}" for each in found)


def test_a_bad_comment_is_found_once_in_included_files_and_language_files(project):
    project.write("part.pnml", "\n// nfogen: ignore[one]\n")
    files = {"main.nml": '#include "part.pnml"\n#include "part.pnml"\n', "lang/english.lng": "# nfogen: ignore[two]\n"}
    found = lint(*write_set(project, files)).findings
    assert [(Path(each.location.file).name, each.location.line, each.location.column) for each in found] == [
        ("english.lng", 2, 18),
        ("part.pnml", 2, 19),
    ]
