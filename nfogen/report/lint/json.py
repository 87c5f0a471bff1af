"""Lint's findings as JSON."""

import json

from nfogen.diagnostics import Diagnostic, Location
from nfogen.linter.run import Linted
from nfogen.report.text import end_of


def render(linted: Linted) -> str:
    findings = [_finding(each) for each in linted.findings]
    return json.dumps({"findings": findings, **totals(linted)}, indent=2)


def totals(linted: Linted) -> dict[str, object]:
    return {key: getattr(linted, key) for key in ("scenarios", "complete", "baselined", "fixed")}


def _finding(finding: Diagnostic) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        "hint": finding.hint,
        "fixable": any(fix.is_certain for fix in finding.fixes),
        **_place(finding.location),
        "related": [{**_place(each.location), "message": each.message} for each in finding.related],
    }


def _place(location: Location | None) -> dict[str, object]:
    place = {key: getattr(location, key, None) for key in ("file", "line", "column", "sprite", "offset")}
    end_line, end_column = end_of(location) if location and location.line else (None, None)
    return place | {"end_line": end_line, "end_column": end_column}
