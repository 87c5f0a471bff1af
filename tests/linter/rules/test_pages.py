"""Each rule's page is its fixture: the example fires, and the fix does not."""

import re

import pytest

import nfogen
from nfogen.api.lint import explain, lint
from nfogen.linter.context.kinds import CHECK_KINDS
from nfogen.linter.engine.registry import CHECK_FILE, CHECK_ORDER, CHECK_STOP, all_rules
from nfogen.linter.manual import rules_page

from support.linting import example_and_fix, write_set

RULES = all_rules()
# These look at what only a source has, or say something else of a GRF.
SOURCE_ONLY = {
    "animated-colours",
    "bad-lint-comment",
    "compiler-warning",
    "flag-of-other-property",
    "flag-without-bitmask",
    "invalid-input",
    "mask-in-bitmask",
    "speed-in-raw-units",
    "speed-shown-otherwise",
    "speed-without-unit",
    "trailing-space",
    "translation-mismatch",
    "unused-block",
    "unused-string",
    "vehicle-defined-twice",
}


def of_rule(name, paths, options):
    found = lint(*paths, **options).findings
    assert name == "invalid-input" or "invalid-input" not in {each.rule for each in found}, found
    return [each for each in found if each.rule == name]


def as_grfs(project, sources, options):
    return [project.write(f"{name}.grf", nfogen.compile(name, **options).grf) for name in sources]


@pytest.mark.parametrize("name", RULES)
def test_the_example_fires_and_the_fix_does_not(project, name):
    example, fix, options = example_and_fix(RULES[name])
    sources = write_set(project, example)
    found = of_rule(name, sources, options)
    assert RULES[name].severity in [each.severity for each in found]
    assert all(each.hint and each.location.line > 1 for each in found if name != "grf-disabled")
    assert RULES[name].has_certain_fix or RULES[name].has_guess or not any(each.fixes for each in found)
    if name not in SOURCE_ONLY:
        found = of_rule(name, as_grfs(project, sources, options), options)
        assert found and all(each.location.sprite and each.location.offset for each in found)

    sources = write_set(project, fix)
    assert of_rule(name, sources, options) == []
    assert of_rule(name, as_grfs(project, sources, options), options) == []


@pytest.mark.parametrize("name", RULES)
def test_explain_prints_the_text_of_the_manual(name):
    section = rules_page().split(f"\n## {name}\n")[1].split("\n## ")[0]
    assert explain(name).split()[2:] == re.sub(r"```\w*", "", section).split()


def test_a_rule_about_the_game_cites_its_function():
    about_the_game = [rule for rule in RULES.values() if rule.checks.keys() - {CHECK_FILE}]
    assert [rule.name for rule in about_the_game if not re.search(r"\nIn the game: `[\w:]+`", rule.page)] == []


def test_the_engine_calls_every_check_of_every_rule():
    called = {CHECK_FILE, CHECK_ORDER, CHECK_STOP, *(kind.function for kind in CHECK_KINDS)}
    assert {function for rule in RULES.values() for function in rule.checks} == called
