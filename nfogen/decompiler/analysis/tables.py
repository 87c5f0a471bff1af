"""The translation tables of a GRF, with the labels that their entries fall back on."""

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import Patched, field_value
from nfogen.decompiler.expressions.expr import TEST, Expr, Inexpressible, Value, negate
from nfogen.grf.actions.properties import Properties
from nfogen.spec.features.globalvars import GLOBALS
from nfogen.spec.variables import TABLES

_KINDS = {table.row.number: kind for kind, table in TABLES.items()}


def table_kind(step: FlowStep) -> str | None:
    action = step.action
    is_global = isinstance(action, Properties) and action.feature == GLOBALS.number and len(action.properties) == 1
    return _KINDS.get(action.properties[0].number) if is_global else None


def entry_labels(step: FlowStep, kind: str) -> list[list[bytes]]:
    """For each entry, the labels of which it takes the first that exists."""
    action = step.action
    if (step.guard and not TABLES[kind].may_be_guarded) or action.first != 0 or action.unread or not action.ids:
        raise Inexpressible("NML cannot give a part of a table, or this one under a condition")
    values = action.properties[0].values
    return [_fallbacks(field_value(each, 4), kind) if isinstance(each, Patched) else [each] for each in values]


def _fallbacks(value: Value, kind: str) -> list[bytes]:
    match value:
        case int():
            return [value.to_bytes(4, "little", signed=True)]
        case Expr("?", (condition, yes, no)) if TABLES[kind].fallbacks:
            for absent, label, rest in ((condition, no, yes), (negate(condition), yes, no)):
                test = absent.arguments if isinstance(absent, Expr) and absent.operator == TEST else ()
                if test[1:3] == (TABLES[kind].absent, label & ALL_BITS if isinstance(label, int) else None):
                    return [*_fallbacks(label, kind), *_fallbacks(rest, kind)]
    raise Inexpressible("a table's entry is computed in a way that NML has no words for")
