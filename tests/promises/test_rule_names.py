"""A release's rule names keep working wherever users wrote them."""

import json
from pathlib import Path

import pytest
from promises.interface import rule_names, run
from promises.records import recorded

import nfogen

ALWAYS_AN_ERROR = "invalid-input"


@pytest.fixture
def rules(release):
    return recorded(release, "rules.json")


@pytest.fixture
def adjustable(rules):
    return [rule for rule in rules if rule != ALWAYS_AN_ERROR]


def lint(*arguments):
    result = run("lint", "--format", "json", *arguments)
    assert result.exit_code in (0, 1), result.output
    return {finding["rule"]: finding["severity"] for finding in json.loads(result.stdout)["findings"]}


def add_comment(comment, to):
    source = Path("findings.nml")
    source.write_text(source.read_text(encoding="utf-8").replace(to, f"{to} {comment}\n"), encoding="utf-8")


def test_each_is_listed_and_explained(rules):
    """An alias would not do: findings carry the listed name, and scripts read it."""
    assert set(rules) - set(rule_names()) == set()
    for rule in rules:
        result = run("explain", rule)
        assert result.exit_code == 0 and rule in result.stdout and rule in nfogen.explain(rule)


def test_flags_take_each(inputs, rules, adjustable):
    found = lint("findings.nml", "--select", ",".join(rules))
    assert found["short-layer"] == "error"
    assert lint("findings.nml", "--ignore", ",".join(adjustable)).keys().isdisjoint(rules)
    notes = ",".join(f"{rule}=note" for rule in adjustable)
    assert lint("findings.nml", "--select", ",".join(rules), "--severity", notes) == dict.fromkeys(found, "note")


def test_nfogen_toml_takes_each(inputs, rules, adjustable):
    ignored = [rule for rule in adjustable if rule != "short-layer"]
    lines = ["[lint]", f"select = {json.dumps(rules)}", f"ignore = {json.dumps(ignored)}", "[lint.severity]"]
    lines += [f'{rule} = "note"' for rule in adjustable]
    Path("nfogen.toml").write_text("\n".join(lines), encoding="utf-8")
    assert lint("findings.nml") == {"short-layer": "note"}


def test_comments_take_each(inputs, adjustable):
    before = lint("findings.nml")
    add_comment(f"// nfogen: ignore[{', '.join(adjustable)}]", to="underlay: short;")
    after = lint("findings.nml")
    assert after.items() <= before.items()
    assert {"short-layer", "missing-layer", "bare-depot"} <= before.keys() - after.keys()


def test_each_form_of_comment_has_its_effect(inputs):
    add_comment("// nfogen: ignore", to="speed_limit: 20;")
    add_comment("/* nfogen: error[year-as-date] */", to="introduction_date: 1920;")
    add_comment("// nfogen: warning[short-layer] note[missing-layer] ignore[bare-depot]", to="underlay: short;")
    strings = Path("lang/english.lng")
    strings.write_bytes(strings.read_bytes().replace(b"\nSTR_", b"\n# nfogen: ignore[unused-string]\nSTR_"))
    selected = "speed-without-unit,year-as-date,short-layer,missing-layer,bare-depot,unused-string"
    expected = {"year-as-date": "error", "short-layer": "warning", "missing-layer": "note"}
    assert lint("findings.nml", "--select", selected) == expected


def test_each_key_of_nfogen_toml_has_its_effect(inputs):
    expected = {"short-layer": "note", "speed-without-unit": "error", "year-as-date": "warning"}
    assert lint("findings.nml", "--config", "every-key.toml") == expected
    Path("every-key.toml").rename("nfogen.toml")
    assert lint("findings.nml") == expected
    assert {"missing-layer", "unused-string"} <= lint("findings.nml", "--no-config").keys()
