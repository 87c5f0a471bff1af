"""Lint's findings for a console."""

from collections import Counter

from nfogen.diagnostics import Severity
from nfogen.linter.run import Linted
from nfogen.report.text import counted, render

MAX_RELATED = 4


def findings_text(linted: Linted, colour: bool = False) -> str:
    blocks = []
    for finding in linted.findings:
        block = render(finding._replace(related=finding.related[:MAX_RELATED]), colour)
        more = len(finding.related) - MAX_RELATED
        blocks.append(block + f"\n  ({counted(more, 'more place')} in `--format json`)" if more > 0 else block)
    return "\n\n".join([*blocks, summary(linted)])


def summary(linted: Linted) -> str:
    counts = Counter(finding.severity for finding in linted.findings)
    found = ", ".join(counted(counts[severity], severity) for severity in Severity if counts[severity])
    if not linted.scenarios:
        return f"{found}. The rules did not run."
    extent = "and no others matter" if linted.complete else "as a sample of those that matter"
    return f"{found or 'No findings'}. Tried {counted(linted.scenarios, 'scenario')}, {extent}."
