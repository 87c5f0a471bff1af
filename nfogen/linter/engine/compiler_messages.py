"""The compiler's errors and warnings as findings."""

import re
from collections.abc import Iterator, Sequence

from nfogen.diagnostics import Diagnostic, Severity
from nfogen.linter.engine.present import Occurrence
from nfogen.linter.engine.registry import COMPILER_WARNING, INVALID_INPUT, all_rules

_NAME = re.compile("^`[^`]*`")


def with_rule(diagnostic: Diagnostic) -> Diagnostic:
    """A message of the compiler, under the rule that it belongs to."""
    if diagnostic.severity is Severity.ERROR or diagnostic.message.startswith("stopped after"):
        return diagnostic._replace(rule=INVALID_INPUT)
    rules = (rule for rule in all_rules().values() if rule.compiler_says)
    claimed = (rule.name for rule in rules if re.search(rule.compiler_says or "", diagnostic.message))
    return diagnostic._replace(rule=next(claimed, COMPILER_WARNING))


def not_yet_said(diagnostics: Sequence[Diagnostic], found: Sequence[Occurrence]) -> Iterator[Occurrence]:
    """The compiler's warnings that no rule has given in its own words."""
    said = {(each.diagnostic.rule, each.diagnostic.location) for each in found}
    fired = {rule for rule, _ in said}
    for diagnostic in map(with_rule, diagnostics):
        rule = all_rules()[diagnostic.rule]
        if (rule.name, diagnostic.location) in said or (rule.replaces_compiler and rule.name in fired):
            continue
        if rule.compiler_overstates:
            message = f"{diagnostic.message}, though no scenario that was tried runs into this"
            yield Occurrence(diagnostic._replace(severity=Severity.NOTE, message=message))
        else:
            about, file = _NAME.search(diagnostic.message), diagnostic.location and diagnostic.location.file
            yield Occurrence(diagnostic, about[0] if about else "", (file, _NAME.sub("", diagnostic.message, 1)))
