"""The rules' pages: for the manual, and for a console."""

import re

from nfogen.linter.engine.registry import Rule, all_rules

_INTRODUCTION = """# Lint rules

<!-- `make docs` writes this page from the rules' docstrings. Do not edit it. -->

Each rule has a section with its reason, an example and the fix. `nfogen explain RULE` prints the same.
[Lint](lint.md) says how to switch a rule off, and [Words](glossary.md) explains the terms.

A rule has the severity below, unless its section names a milder case. The examples leave out the `grf` block, the
language file and properties that play no part. `tiles_19()` stands for a template of 19 sprites.

Some sections name a function of the game, for those who want to read its source. Those are as in OpenTTD 15, under
`src/`.

The column *Fix* says whether [`lint --fix`](lint.md#fixes) can correct a finding, or only an editor offers a guess.
"""
_FENCED = re.compile(r"(?ms)^```\w*\n(.*?)^```$")


def rules_page() -> str:
    rules = all_rules().values()
    rows = "".join(
        f"| [{rule.name}](#{rule.name}) | {rule.severity} | {_fixes(rule)} | {rule.summary} |\n" for rule in rules
    )
    sections = "".join(f"\n## {rule.name}\n\n{rule.page}\n" for rule in rules)
    return f"{_INTRODUCTION}\n| Rule | Severity | Fix | Finds |\n|---|---|---|---|\n{rows}{sections}"


def _fixes(rule: Rule) -> str:
    return "`--fix`" if rule.has_certain_fix else "editor" if rule.has_guess else ""


def console_page(rule: Rule) -> str:
    page = _FENCED.sub(lambda block: re.sub(r"(?m)^(?=.)", "    ", block[1].rstrip()), rule.page)
    return f"{rule.name} ({rule.severity})\n\n{page}"


def console_index() -> str:
    width = max(map(len, all_rules()))
    return "\n".join(f"{rule.name:{width}}  {rule.severity:7}  {rule.summary}" for rule in all_rules().values())
