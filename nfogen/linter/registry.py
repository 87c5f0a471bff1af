"""The rules, found by their modules."""

import os
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from nfogen.diagnostics import Severity, did_you_mean

if TYPE_CHECKING:
    from nfogen.linter.context.loaded_game import LoadedGame
    from nfogen.linter.finding import Verdict
    from nfogen.linter.layers import LayerUse
    from nfogen.linter.subject import Subject
    from nfogen.loader.game import Stop

INVALID_INPUT, COMPILER_WARNING = "invalid-input", "compiler-warning"


class Rule(NamedTuple):
    name: str
    severity: Severity
    page: str  # Markdown, whose first line is the summary.
    check_file: "Callable[[Subject], Iterable[Verdict]] | None"
    check_game: "Callable[[LoadedGame], Iterable[Verdict]] | None"
    check_layer: "Callable[[LayerUse], Iterable[Verdict]] | None"
    check_stop: "Callable[[LoadedGame, Stop], Iterable[Verdict]] | None"
    compiler_says: str | None

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]


@cache
def all_rules() -> Mapping[str, Rule]:
    folder = os.path.join(os.path.dirname(__file__), "rules")
    rules = (_rule(module.name) for module in pkgutil.iter_modules([folder]))
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.name)}


def _rule(module_name: str) -> Rule:
    found = vars(import_module(f"{__package__}.rules.{module_name}"))
    parts = map(found.get, ("check_file", "check_game", "check_layer", "check_stop", "COMPILER_SAYS"))
    return Rule(module_name.replace("_", "-"), found["SEVERITY"], (found["__doc__"] or "").strip(), *parts)


def no_such_rule(name: str) -> str:
    return f"there is no rule `{name}`. {did_you_mean(name, all_rules(), '`nfogen explain` lists them.')}"
