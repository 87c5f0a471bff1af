"""Lint's findings for a console."""

from collections import Counter

from nfogen.diagnostics import Diagnostic, Severity
from nfogen.diagnostics.words import counted
from nfogen.linter.run import Linted
from nfogen.report.text import printable, render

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
    nothing = "No new findings" if linted.baselined else "No findings"
    lines = [fixes_text(linted, "made")] if linted.fixed else []
    if linted.files and not linted.fixed:
        lines.append(f"Wrote {counted(linted.baselined, 'finding')} to {printable(', '.join(linted.files))}.")
    elif linted.baselined:
        lines.append(f"Left out {counted(linted.baselined, 'finding')} of the baseline.")
    if certain := {fix for finding in linted.findings for fix in finding.fixes if fix.is_certain}:
        lines.append(f"`--fix` can make {_fixes(len(certain))}.")
    return "\n".join([*lines, f"{found or nothing}. Tried {counted(linted.scenarios, 'scenario')}, {extent}."])


def fixes_text(linted: Linted, verb: str) -> str:
    if not linted.fixed:
        return "No fix is certain, so `--fix` would change nothing."
    return f"`--fix` {verb} {_fixes(linted.fixed)} in {counted(len(linted.files), 'file')}."


def _fixes(count: int) -> str:
    return "1 fix" if count == 1 else f"{count} fixes"
