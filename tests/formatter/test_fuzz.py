"""Any layout and any damage gives a stable result or a message. `NFOGEN_FUZZ=100` runs 100 times as many cases."""

import random
from pathlib import Path

import pytest

from nfogen.diagnostics import InputError
from nfogen.formatter import text as text_module
from nfogen.formatter.pieces import MAX_DEPTH
from nfogen.formatter.style import Style
from nfogen.formatter.text import format_text
from nfogen.syntax.concrete import parse_concrete

from support.grfs import rounds

MESSY = Path(__file__).with_name("messy.nml").read_text(encoding="utf-8")
GAPS = (
    *("\n", "\n\n\n\n", "\t", " // c\n", " /* c */", "\n/* a\n  b */ ", " /* a\n\tb */", "\n// d\n\n"),
    *("\n#define A \\\n 1\n", " // nfogen: ignore\n", " // x \\\n\n"),
)
DAMAGE = (
    "",
    "(",
    "}",
    "[",
    '"',
    "/*",
    "\\\n",
    "#",
    "raw {",
    "\0",
    "\udc80",
    "\ufeff",
    "\r",
    "\f",
    "else",
    "..",
    "__LINE__",
)


def test_any_layout_is_formatted_and_a_second_run_changes_nothing():
    statements = [[token.text for token in each.tokens()] for each in parse_concrete(MESSY).root.children[:-1]]
    for seed in rounds(150):
        rng = random.Random(seed)
        share, gaps = rng.choice((0, 0.02, 0.05, 0.3)), rng.sample(GAPS, rng.randint(1, 4))
        tokens = [token for statement in rng.sample(statements, 2) for token in statement]
        text = "".join(token + (rng.choice(gaps) if rng.random() < share else " ") for token in tokens)
        style = Style(rng.choice((2, 4, 8, "tab")), rng.choice((40, 60, 120)))
        formatted = format_text(text, style)
        assert "".join(formatted.split()) == "".join(text.split()), seed
        assert format_text(formatted, style) == formatted, seed


def test_damaged_text_is_formatted_or_refused_with_its_place():
    statements = [MESSY[each.start : each.end] for each in parse_concrete(MESSY).root.children[:-1]]
    outcomes = set()
    for seed in rounds(150):
        rng = random.Random(seed)
        text = rng.choice(statements)
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(DAMAGE) + text[at + rng.choice((0, 1, 5)) :]
        try:
            formatted = format_text(text)
        except InputError as error:
            assert error.diagnostics[0].location.line and "more than the layout" not in str(error), seed
            outcomes.add("refused")
        else:
            assert format_text(formatted) == formatted, seed
            outcomes.add("formatted")
    assert outcomes == {"refused", "formatted"}


@pytest.mark.parametrize(
    ("head", "opener", "middle", "closer", "tail"), [("a=", "(1+", "1", ")", ";"), ("", "if(a){", "", "}", "")]
)
def test_nesting_up_to_the_limit(head, opener, middle, closer, tail):
    formatted = format_text(head + opener * MAX_DEPTH + middle + closer * MAX_DEPTH + tail)
    assert format_text(formatted) == formatted
    with pytest.raises(InputError, match="nested deeper than the limit of 100"):
        format_text(head + opener * 2000 + middle + closer * 2000 + tail)


@pytest.mark.parametrize(
    ("head", "part", "tail"), [("a=[", "1,", "];"), ("a=", "b?1:", "2;"), ("if(a){}", "else if(a){b=1;}", "")]
)
def test_a_huge_line_is_broken(head, part, tail):
    assert max(map(len, format_text(head + part * 600 + tail).splitlines())) <= 120


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(InputError, match="over the limit of 16 MiB"):
        format_text("a=1;\n" + " " * text_module.MAX_CHARACTERS)
