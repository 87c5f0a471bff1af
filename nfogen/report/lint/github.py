"""Lint's findings as the workflow commands that GitHub Actions turns into annotations."""

from nfogen.diagnostics import Diagnostic, Severity
from nfogen.linter.run import Linted
from nfogen.report.lint.text import MAX_RELATED, summary
from nfogen.report.text import end_of, printable

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(linted: Linted) -> str:
    return "\n".join([*map(_annotation, linted.findings), summary(linted)])


def _annotation(finding: Diagnostic) -> str:
    at = finding.location
    properties = {"file": at.file.replace("\\", "/"), "line": at.line, "col": at.column} if at else {}
    if at and at.line:
        end_line, end_column = end_of(at)
        # GitHub's end column is the last one marked, and counts only within one line.
        properties |= {"endColumn": end_column - 1} if end_line == at.line else {"endLine": end_line}
    properties["title"] = finding.rule
    head = ",".join(f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items() if value)
    lines = [f"{at}: {finding.message}" if at and at.line is None else finding.message, finding.hint]
    lines += [f"{each.location}: {each.message}" for each in finding.related[:MAX_RELATED]]
    text = "\n".join(printable(line) for line in lines if line)
    return f"::{_COMMANDS[finding.severity]} {head}::{text.translate(_IN_MESSAGE)}"
