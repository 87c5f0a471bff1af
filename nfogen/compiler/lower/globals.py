"""Translation tables and base costs: the properties of the game as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.declare import TABLE_KINDS
from nfogen.compiler.expressions.checks import dword, four_bytes, load_time, one_of, plain, zero_ended
from nfogen.compiler.expressions.functions import within
from nfogen.compiler.expressions.operators import choose, combine, number
from nfogen.compiler.expressions.values import Number, Test
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.properties import add_properties, stored
from nfogen.compiler.output import Link
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.spec.features.globalvars import BASE_COST, GLOBALS
from nfogen.spec.prices import PRICE_GROUPS, PRICE_STEPS, PRICES, UNCHANGED_PRICE
from nfogen.spec.rows import WIRE_SIZES, Property, Wire
from nfogen.spec.variables import TABLES, Table
from nfogen.syntax import ast

_MAX_IDS = 0xFF
_MAX_TEXTS = 0xFFFF
_PRICE_NAMES = {name: (number,) for name, number in PRICES.items()} | PRICE_GROUPS


class _PriceRun(NamedTuple):
    """Prices with consecutive numbers, which share a record. Each value has its place in the source."""

    first: Number
    values: list[tuple[Number, int]]


def _label_text(label: ast.Expr) -> str:
    if not isinstance(label, ast.Name | ast.Text):
        raise SourceError("expected a label", label.at, 'Write `ROAD` or `"ROAD"`.')
    return label.name if isinstance(label, ast.Name) else label.text


def prepare_table(context: Context, statement: ast.TableBlock) -> Plan:
    table, entries, at = TABLES[TABLE_KINDS[statement.keyword]], statement.entries, statement.at
    context.target.require(table.row.since, f"`{statement.keyword}`", at)
    most = _MAX_TEXTS if table.row.wire is Wire.TEXT else _MAX_IDS
    if len(entries) > most:
        raise SourceError(f"the table can have at most {most} entries, not {len(entries)}", at, "Remove some.")
    texts: list[bytes] = []
    labels: list[tuple[Number, int]] = []
    for label, fallbacks in entries:
        with context.problems:
            if fallbacks and not (table.fallbacks and fallbacks.items):
                raise SourceError("this entry cannot have this list", fallbacks.at, "Give the label alone.")
            if table.row.wire is Wire.TEXT:
                texts.append(zero_ended(_label_text(label), label.at, "the label"))
            else:
                labels.append((_first_defined(table, fallbacks.items if fallbacks else [label]), label.at))

    def plan() -> None:
        for first in range(0, len(texts), _MAX_IDS):
            add_properties(context, GLOBALS, first, {table.row.number: texts[first : first + _MAX_IDS]}, at)
        if labels:
            _add_run(context, table.row, 0, labels, at)

    return plan


def _first_defined(table: Table, candidates: Sequence[ast.Expr]) -> Number:
    *earlier, last = (dword(four_bytes(_label_text(each), each.at)) for each in candidates)
    value: Number = last
    for label in reversed(earlier):
        assert table.absent is not None
        at = candidates[0].at
        value = number(choose(Test(0, table.absent, label, wanted=False), label, value, at), at)
    return value


def _add_run(context: Context, row: Property, first: Number, values: list[tuple[Number, int]], at: int) -> None:
    with PendingRecord(context.out, at) as pending:
        first_field = pending.field(first, 2)
        fields = [pending.field(value, WIRE_SIZES[row.wire]) for value, _ in values]

        def make(link: Link) -> Properties:
            run = PropertyValues(row.number, tuple(stored(row, field, link) for field in fields))
            wide = not isinstance(first_field, int)
            return Properties(GLOBALS.number, link(first_field), len(fields), (run,), wide_first=wide)

        pending.add(make, parts={("value", index): value_at for index, (_, value_at) in enumerate(values)})


def prepare_base_cost(context: Context, statement: ast.BaseCost) -> Plan:
    runs: list[_PriceRun] = []
    for field in statement.fields:
        with context.problems:
            key, expr, at = field.key, plain(field).value, field.at
            steps = within(load_time(context.resolver.value(expr), expr.at), expr.at, "a base cost", PRICE_STEPS)
            value = combine("+", steps, UNCHANGED_PRICE, at)
            prices: Sequence[Number]
            if isinstance(key, ast.Name) and context.symbols.find(key.name) is None:
                prices = one_of(key, _PRICE_NAMES, "price")
            else:
                prices = [within(load_time(context.resolver.value(key), at), at, "a price", range(len(PRICES)))]
            for price in prices:
                if not (runs and isinstance(first := runs[-1].first, int) and price == first + len(runs[-1].values)):
                    runs.append(_PriceRun(price, []))
                runs[-1].values.append((value, at))

    def plan() -> None:
        for first, values in runs:
            _add_run(context, BASE_COST, first, values, statement.at)

    return plan
