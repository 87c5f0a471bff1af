"""The properties of the game as a whole: tables, base costs, grammar and overrides."""

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import Patched, field_value
from nfogen.decompiler.analysis.tables import entry_labels, table_kind
from nfogen.decompiler.emit.blocks import Statement, block, wrapped
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.expressions.algebra import plus
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.spec.describe import quoted
from nfogen.spec.features.globalvars import BASE_COST, CASES, ENGINE_OVERRIDE, GENDERS, PLURAL
from nfogen.spec.prices import PRICE_STEPS, PRICES, UNCHANGED_PRICE
from nfogen.spec.variables import TABLES

_PRICE_NAMES = list(PRICES)


def emit_globals(context: EmitContext, step: FlowStep) -> list[Statement]:
    action = step.action
    if action.unread:
        raise Inexpressible(f"nfogen does not know global property 0x{action.unread[0]:02X}")
    if kind := table_kind(step):
        return [Statement(step.entry, step.guard, _table(context, step, kind))]
    statements = []
    for row, values, _ in action.properties:
        for number, value in enumerate(values, action.first):
            if row == BASE_COST.number:
                statements.append(Statement(step.entry, step.guard, [_price(context, number, value)], ("basecost",)))
            elif row == ENGINE_OVERRIDE.number and not step.patch:
                statements.append(
                    Statement(step.entry, step.guard, [f"engine_override({', '.join(map(quoted, value))});"])
                )
            elif row in (GENDERS.number, CASES.number, PLURAL.number) and not (step.guard or step.patch):
                context.texts.set_grammar(number, row, value)
            else:
                raise Inexpressible(f"NML cannot set global property 0x{row:02X} in this way")
    return statements


def _table(context: EmitContext, step: FlowStep, kind: str) -> list[str]:
    label = context.names.label if TABLES[kind].bare_labels else quoted
    entries = [
        label(name) + (f": [{', '.join(map(quoted, labels))}]" if len(labels) > 1 else "")
        for name, labels in zip(context.names.tables[kind], entry_labels(step, kind), strict=True)
    ]
    return block(TABLES[kind].row.name, wrapped(entries))


def _price(context: EmitContext, number: int, stored: int | Patched) -> str:
    steps = plus(field_value(stored, 1), -UNCHANGED_PRICE)
    if number >= len(_PRICE_NAMES) or (isinstance(steps, int) and steps not in PRICE_STEPS):
        raise Inexpressible("`basecost` has no such price or factor")
    return f"{_PRICE_NAMES[number]}: {context.printer.text(steps)};"
