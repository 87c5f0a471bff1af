"""Lint's findings as SARIF 2.1.0."""

import json
import os
import re
from pathlib import Path
from urllib.parse import quote

from nfogen import __version__
from nfogen.diagnostics import Diagnostic, Location
from nfogen.linter.engine.registry import Rule, all_rules
from nfogen.linter.run import Linted

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MAX_RELATED = 100  # GitHub refuses a result with very many.
_LINK_START = re.compile(r"(\[[^\[\]]*)(\]\()")


def render(linted: Linted) -> str:
    names = sorted({finding.rule for finding in linted.findings})
    run = {
        "tool": {"driver": {"name": "nfogen", "version": __version__, "rules": [_rule(all_rules()[n]) for n in names]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, names.index(finding.rule)) for finding in linted.findings],
        "properties": {"scenarios": linted.scenarios, "complete": linted.complete},
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "help": {"text": rule.page, "markdown": rule.page},
        "defaultConfiguration": {"level": rule.severity},
    }


def _result(finding: Diagnostic, rule_index: int) -> dict[str, object]:
    at = finding.location
    place = f" (sprite {at.sprite})" if at and at.sprite is not None else ""
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity,
        "message": _message(f"{finding.message}{place}. {finding.hint}".strip()),
        "locations": [_location(at)] if at else [],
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
    uri = Path(file).as_uri() if os.path.isabs(file) else quote(os.fsencode(file.replace("\\", "/")))
    physical: dict[str, object] = {"artifactLocation": {"uri": uri}}
    if location.line:
        physical["region"] = {"startLine": location.line, "startColumn": location.column or 1}
    elif location.offset is not None:
        physical["region"] = {"byteOffset": location.offset}
    return {"physicalLocation": physical}
