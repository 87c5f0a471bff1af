"""The generated pages are current and complete, and their examples are true."""

import re
import runpy

import pytest

from nfogen.spec import descriptions
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.languages import LANGUAGE_NAMES

from support.loaded import load
from support.manual import DOCS


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(DOCS / "generate.py")["pages"]()


def test_generated_pages_are_current(pages):
    stale = [name for name, text in pages.items() if (DOCS / name).read_text(encoding="utf-8") != text]
    assert stale == [], "run `make docs`"


def test_every_constant_is_listed_with_its_value(pages):
    rows = re.findall(r"(?m)^\| `(\w+)` \| (\d+)(?: \(0x\w+\))? \|$", pages["reference/constants.md"])
    assert sorted((name, int(value)) for name, value in rows) == sorted(CONSTANTS.items())


def test_every_language_is_listed_with_its_id(pages):
    rows = re.findall(r"(?m)^\| `(\w+)` \| `\w+` \| `(0x\w+)` \|", pages["reference/languages.md"])
    assert {int(number, 16): name for name, number in rows} == LANGUAGE_NAMES


def test_every_family_that_a_row_names_is_a_link(pages):
    rows = [line for name, text in pages.items() if name.startswith("reference/") for line in text.splitlines()]
    named = [line for line in rows if line.startswith("|") and "_*`" in line]
    assert len(named) > 100
    assert [line for line in named if re.search(r"_\*`(?!\]\()", line)] == []


def test_no_description_is_left_over(pages):
    """The other way round, a name without a description stops `make docs`."""
    text = "".join(pages.values())
    names = (*descriptions.FUNCTIONS, *descriptions.LOAD_VALUES, *descriptions.CALLBACKS)
    assert {*names} - {*re.findall(r"(?m)^\| `(\w+)", text)} == set()
    assert [name for name in descriptions.STRING_CODES if f"| `{{{name}}}` |" not in text] == []


def test_the_examples_of_functions_are_true(project, pages):
    examples = re.findall(r"`([^`]+)` is (0x\w+|\d+)\.", pages["reference/functions.md"])
    built = project.compile("".join(f"param[{number}] = {call};" for number, (call, _) in enumerate(examples)))
    parameters = load(built.grf).grfs[0].parameters
    assert len(examples) > 10
    assert [parameters[number] for number in range(len(examples))] == [int(value, 0) for _, value in examples]
