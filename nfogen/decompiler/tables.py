"""The properties of the game as a whole: tables, base costs, grammar and overrides."""

from nfogen.compiler.operators import ALL_BITS
from nfogen.decompiler.analysis.flow import Step
from nfogen.decompiler.analysis.records import Patched, field_value
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.expressions.algebra import plus
from nfogen.decompiler.expressions.expr import TEST, Expr, Unliftable, Value, negate
from nfogen.decompiler.statement import Statement, block
from nfogen.grf.actions.properties import Properties
from nfogen.spec.describe import quoted
from nfogen.spec.features.globalvars import BASE_COST, CASES, ENGINE_OVERRIDE, GENDERS, GLOBALS, PLURAL
from nfogen.spec.prices import PRICE_STEPS, PRICES, UNCHANGED_PRICE
from nfogen.spec.variables import TABLES

_KINDS = {table.row.number: kind for kind, table in TABLES.items()}
_PRICE_NAMES = list(PRICES)
_LINE_LENGTH = 100


def table_kind(step: Step) -> str | None:
    action = step.action
    is_global = isinstance(action, Properties) and action.feature == GLOBALS.number and len(action.properties) == 1
    return _KINDS.get(action.properties[0].number) if is_global else None


def entry_labels(step: Step, kind: str) -> list[list[bytes]]:
    """For each entry, the labels of which it takes the first that exists."""
    action = step.action
    if step.guard or action.first != 0 or action.unread or not action.ids:
        raise Unliftable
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
    raise Unliftable


def wrapped(words: list[str]) -> list[str]:
    """Separated by commas."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _LINE_LENGTH:
            lines[-1] += f" {word},"
        else:
            lines.append(f"{word},")
    return [*lines[:-1], lines[-1][:-1]]


def lift_globals(scene: Scene, step: Step) -> list[Statement]:
    action = step.action
    if action.unread:
        raise Unliftable
    if kind := table_kind(step):
        return [Statement(step.entry, (), _table(scene, step, kind))]
    statements = []
    for row, values, _ in action.properties:
        for number, value in enumerate(values, action.first):
            if row == BASE_COST.number:
                statements.append(Statement(step.entry, step.guard, [_price(scene, number, value)], ("basecost",)))
            elif row == ENGINE_OVERRIDE.number and not step.patch:
                statements.append(
                    Statement(step.entry, step.guard, [f"engine_override({', '.join(map(quoted, value))});"])
                )
            elif row in (GENDERS.number, CASES.number, PLURAL.number) and not (step.guard or step.patch):
                scene.texts.set_grammar(number, row, value)
            else:
                raise Unliftable
    return statements


def _table(scene: Scene, step: Step, kind: str) -> list[str]:
    label = quoted if kind == "badge" else scene.names.label
    entries = [
        label(labels[0]) + (f": [{', '.join(map(quoted, labels))}]" if len(labels) > 1 else "")
        for labels in entry_labels(step, kind)
    ]
    return block(TABLES[kind].row.name, wrapped(entries))


def _price(scene: Scene, number: int, stored: int | Patched) -> str:
    steps = plus(field_value(stored, 1), -UNCHANGED_PRICE)
    if number >= len(_PRICE_NAMES) or (isinstance(steps, int) and steps not in PRICE_STEPS):
        raise Unliftable
    return f"{_PRICE_NAMES[number]}: {scene.wording.text(steps)};"
