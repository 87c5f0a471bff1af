"""Lint's findings as SARIF 2.1.0."""

import json
import os
import posixpath
import re
import textwrap
from pathlib import Path
from urllib.parse import quote

from nfogen import __version__
from nfogen.diagnostics import Diagnostic, Location
from nfogen.linter.engine.registry import Rule, all_rules
from nfogen.linter.run import Linted
from nfogen.report.lint.json import totals
from nfogen.report.text import end_of

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MAX_RELATED = 100  # GitHub refuses a result with very many.
_MAX_DESCRIPTION = 1000  # GitHub's limit.
_LINK_START = re.compile(r"(\[[^\[\]]*)(\]\()")


def render(linted: Linted, first_file: str) -> str:
    """GitHub refuses a result without a place, so a finding about no place in particular points at `first_file`."""
    names = sorted({finding.rule for finding in linted.findings})
    run = {
        "tool": {"driver": {"name": "nfogen", "version": __version__, "rules": [_rule(all_rules()[n]) for n in names]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, names.index(finding.rule), first_file) for finding in linted.findings],
        "properties": totals(linted),
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(rule: Rule) -> dict[str, object]:
    reason = rule.page.split("\n\n")[1]
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": textwrap.shorten(f"{rule.summary} {reason}", _MAX_DESCRIPTION)},
        "help": {"text": rule.page, "markdown": rule.page},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: Diagnostic, rule_index: int, first_file: str) -> dict[str, object]:
    at = finding.location or Location(first_file)
    place = f" (sprite {at.sprite})" if at.sprite is not None else ""
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _message(f"{finding.message}{place}. {finding.hint}".strip()),
        "locations": [_location(at)],
        "relatedLocations": [
            {"id": number, **_location(each.location), "message": _message(each.message)}
            for number, each in enumerate(finding.related[:_MAX_RELATED], 1)
        ],
    }


def _message(text: str) -> dict[str, str]:
    """A message that stays text: in SARIF `[text](target)` is a link, even in plain text."""
    return {"text": _LINK_START.sub(r"\\\1\\\2", text)}


def _location(location: Location) -> dict[str, object]:
    file = location.file
    relative = posixpath.normpath(file.replace("\\", "/"))
    uri = Path(file).as_uri() if os.path.isabs(file) else quote(os.fsencode(relative))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": _region(location)}}


def _region(location: Location) -> dict[str, int]:
    """GitHub requires all four ends, even in a file that has no lines."""
    line, column = location.line or 1, location.column or 1
    end_line, end_column = end_of(location)
    region = {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}
    return region if location.offset is None else region | {"byteOffset": location.offset}
