"""JGRPP's feature tests among the expressions, and whether a compiler can write the chunks behind them."""

from collections.abc import Collection, Sequence

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import patches_in
from nfogen.decompiler.expressions.built_ins import feature_test_of
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Value, negate
from nfogen.grf.actions.control import Assign, Patch, Skip
from nfogen.grf.actions.extensions import Extensions
from nfogen.grf.actions.groups import Switch
from nfogen.grf.actions.properties import Properties
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.spec.jgrpp import GAME_BITS


def needs_own_chunks(extensions: Extensions, steps: Sequence[FlowStep], raw: Collection[int]) -> bool:
    """Whether the chunks must stay raw, because something depends on the very numbers that they give out."""
    if not extensions.entries:
        return False
    if extensions.unknown or extensions.is_conditional or any(entry in raw for entry in extensions.entries):
        return True
    results = {place.variable for place in extensions.tests}
    for step in steps:
        action = step.record.action
        values = (*step.guard, *step.values.values(), *(each.value for each in patches_in(step.action)))
        if any(_reads_unnamed(value, results, extensions) for value in values):
            return True
        is_raw = step.entry in raw
        if (is_raw or isinstance(action, Switch)) and not results.isdisjoint(_variables_read(action)):
            return True
        if is_raw and mapped_numbers(action, extensions):
            return True
    return False


def mapped_numbers(action: object, extensions: Extensions) -> list[int]:
    """The properties of an Action 0 that the GRF maps."""
    if not isinstance(action, Properties):
        return []
    return [each.number for each in action.properties if (action.feature, each.number) in extensions.mapped]


def _reads_unnamed(value: Value, results: Collection[int], extensions: Extensions) -> bool:
    if isinstance(value, int) or feature_test_of(value, extensions) or feature_test_of(negate(value), extensions):
        return False
    match value:
        case Expr("&", (Expr(operator), int(mask))) if operator == VARIABLE and not mask & ~GAME_BITS:
            return False
        case Expr(operator, (number, _)) if operator == VARIABLE:
            return number in results
    return any(_reads_unnamed(each, results, extensions) for each in value.arguments if isinstance(each, Expr))


def _variables_read(action: object) -> list[int]:
    match action:
        case Skip():
            return [action.variable]
        case Assign():
            return [action.left, action.right]
        case Patch():
            return [each.parameter for each in action.changes]
        case Switch():
            return [term.variable + GLOBAL for term in action.terms]
    return []
