"""Lint's findings for a console."""

from collections import Counter

from nfogen.diagnostics import Diagnostic, Severity
from nfogen.linter.run import Linted
from nfogen.report.text import counted, render

MAX_RELATED = 4


def findings_text(linted: Linted, colour: bool = False, in_full: bool = False) -> str:
    """Errors and warnings with their lines of source, then a line for each note."""
    if in_full:
        return "\n\n".join([*(render(each, colour) for each in linted.findings), summary(linted)])
    blocks = [_block(each, colour) for each in linted.findings if each.severity is not Severity.NOTE]
    notes = [render(each, colour).partition("\n")[0] for each in linted.findings if each.severity is Severity.NOTE]
    if notes:
        blocks.append("\n".join([*notes, "  (`--all` shows each note's places and hint)"]))
    return "\n\n".join([*blocks, summary(linted)])


def _block(finding: Diagnostic, colour: bool) -> str:
    block = render(finding._replace(related=finding.related[:MAX_RELATED]), colour)
    more = len(finding.related) - MAX_RELATED
    return f"{block}\n  ({counted(more, 'more place')} with `--all`)" if more > 0 else block


def summary(linted: Linted) -> str:
    counts = Counter(finding.severity for finding in linted.findings)
    found = ", ".join(counted(counts[severity], severity) for severity in Severity if counts[severity])
    if not linted.scenarios:
        return f"{found}. The rules did not run."
    extent = "and no others matter" if linted.complete else "as a sample of those that matter"
    return f"{found or 'No findings'}. Tried {counted(linted.scenarios, 'scenario')}, {extent}."
