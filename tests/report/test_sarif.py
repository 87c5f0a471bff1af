"""SARIF has all that GitHub's code scanning requires."""

import json

from nfogen.diagnostics import Diagnostic, Location, Severity
from nfogen.linter.engine.registry import all_rules
from nfogen.linter.run import Linted
from nfogen.report.lint.sarif import render


def run_of(*findings):
    (run,) = json.loads(render(Linted(findings, 1, True), "main.nml"))["runs"]
    return run


def test_every_rule_has_its_descriptions():
    run = run_of(*(Diagnostic(Severity.NOTE, "words", rule=name) for name in all_rules()))
    assert len(run["tool"]["driver"]["rules"]) == len(all_rules())
    for rule in run["tool"]["driver"]["rules"]:
        short, full = rule["shortDescription"]["text"], rule["fullDescription"]["text"]
        assert full.startswith(short) and len(short) < len(full) <= 1000 and "```" not in full


def test_every_result_has_a_file_and_a_whole_region():
    places = [
        Location("./src\\../my set.nml", 3, 5, "    speed_limit: 80;"),
        Location("main.grf", sprite=4, offset=99),
        Location("lang/german.lng"),
        None,
    ]
    run = run_of(*(Diagnostic(Severity.NOTE, "words", place, rule="short-layer") for place in places))
    found = [each["locations"][0]["physicalLocation"] for each in run["results"]]
    start = {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 2}
    assert [(each["artifactLocation"]["uri"], each["region"]) for each in found] == [
        ("my%20set.nml", {"startLine": 3, "startColumn": 5, "endLine": 3, "endColumn": 16}),
        ("main.grf", start | {"byteOffset": 99}),
        ("lang/german.lng", start),
        ("main.nml", start),
    ]
