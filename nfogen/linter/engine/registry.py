"""The rules, found by their modules."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from nfogen.diagnostics import Severity, did_you_mean
from nfogen.linter import rules
from nfogen.linter.finding import Verdict

INVALID_INPUT, COMPILER_WARNING = "invalid-input", "compiler-warning"
NOT_EVALUATED, BAD_COMMENT = "not-evaluated", "bad-lint-comment"
CHECK_FILE, CHECK_ORDER, CHECK_STOP = "check_file", "check_order", "check_stop"


class Rule(NamedTuple):
    """What a rule's module holds. The docstring of `rules` explains the parts."""

    name: str
    severity: Severity
    page: str  # Markdown, whose first line is the summary.
    checks: Mapping[str, Callable[..., Iterable[Verdict]]]  # By the function's name.
    compiler_says: str | None
    replaces_compiler: bool
    compiler_overstates: bool
    concerns: Callable[[Any], bool] | None

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]

    @property
    def has_certain_fix(self) -> bool:
        return "\n\n`--fix` " in self.page

    @property
    def has_guess(self) -> bool:
        return "An editor offers " in " ".join(self.page.split())


@cache
def all_rules() -> Mapping[str, Rule]:
    modules = pkgutil.walk_packages(rules.__path__, f"{rules.__name__}.")
    found = (_rule(module.name) for module in modules if not module.ispkg)
    return {rule.name: rule for rule in sorted(found, key=lambda rule: rule.name)}


def _rule(module_name: str) -> Rule:
    found = vars(import_module(module_name))
    return Rule(
        module_name.rpartition(".")[-1].replace("_", "-"),
        found["SEVERITY"],
        (found["__doc__"] or "").strip(),
        {name: function for name, function in found.items() if name.startswith("check_")},
        found.get("COMPILER_SAYS"),
        found.get("REPLACES_COMPILER", False),
        found.get("COMPILER_OVERSTATES", False),
        found.get("concerns"),
    )


def no_such_rule(name: str) -> str:
    return f"there is no rule `{name}`. {did_you_mean(name, all_rules(), '`nfogen explain` lists them.')}"
