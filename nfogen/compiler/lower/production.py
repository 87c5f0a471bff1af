"""`produce`: what an industry uses up and makes."""

from collections.abc import Sequence

from nfogen.chains.arithmetic import signed
from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import defined_twice, expect_count, name_of, plain
from nfogen.compiler.expressions.functions import within
from nfogen.compiler.expressions.operators import sequence
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import ProductionBlock
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.registers import RecordRegisters
from nfogen.compiler.lower.spritesets import define_block
from nfogen.compiler.output import Field, Group, Link
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.production import BY_CARGO, BY_POSITION, CONSTANT_AMOUNTS, POSITIONS, Amount, Production
from nfogen.spec.features.industries import INDUSTRIES, MAX_CARGOES
from nfogen.spec.variables import CARGO
from nfogen.syntax import ast

_FORM = "produce(name, [CARGO: used; ...], [CARGO: made; ...], again)"
_INPUT, _OUTPUT, _AGAIN = range(-0x8000, 0x10000), range(0x10000), range(0x100)
_Written = list[tuple[int | None, ast.Expr]]  # Each amount, after its cargo.


def prepare_production(context: Context, statement: ast.Produce) -> Plan:
    block = ProductionBlock(statement.name.name, statement.at)
    block.feature = INDUSTRIES
    define_block(context, block)
    scope = Scope(None, INDUSTRIES)
    block.references, block.needs = scope.references, scope.needs
    inputs, outputs, again = _written(context, statement)
    written = [*(expr for _, expr in (*inputs, *outputs)), again]
    values = [sequence(context.resolver.value(expr, scope), expr.at) for expr in written]
    is_fixed = all(isinstance(each, int) or each.at_load for each in values)
    version = BY_CARGO if statement.by_cargo else CONSTANT_AMOUNTS if is_fixed else BY_POSITION
    if version == CONSTANT_AMOUNTS:
        limits = [*[_INPUT] * len(inputs), *[_OUTPUT] * len(outputs), _AGAIN]
        for value, expr, allowed in zip(values, written, limits, strict=True):
            within(value, expr.at, "the amount", allowed)

    def plan() -> None:
        if not block.used:
            return
        key, group = (block, INDUSTRIES.number), Group()
        context.groups[key] = Group()  # So that a mistake in it is reported once.
        registers = RecordRegisters(GroupWriter(context, INDUSTRIES, block.references, block.at))
        with PendingRecord(context.out, block.at) as pending:
            fields: Sequence[Field]
            if version == CONSTANT_AMOUNTS:
                fields = [*(pending.field(each, 2) for each in values[:-1]), pending.field(values[-1], 1)]
            else:
                fields = list(map(registers.of, values))

            def make(link: Link) -> Production:
                *amounts, repeats = map(link, fields)
                used = tuple(Amount(cargo, signed(n, 0xFFFF)) for (cargo, _), n in zip(inputs, amounts, strict=False))
                made = tuple(Amount(cargo, n) for (cargo, _), n in zip(outputs, amounts[len(inputs) :], strict=True))
                return Production(INDUSTRIES.number, link(group), version, used, made, repeats)

            pending.add(make, group)
        context.groups[key] = registers.leading_to(group)

    return plan


def _written(context: Context, statement: ast.Produce) -> tuple[_Written, _Written, ast.Expr]:
    rest, never = statement.arguments, ast.Number(0, statement.at)
    if statement.by_cargo:
        expect_count(rest, 0, 1, _FORM, statement.at)
        used, made = (_by_cargo(context, each, statement.at) for each in statement.by_cargo)
        return used, made, rest[0] if rest else never
    inputs, total = POSITIONS[0], sum(POSITIONS)
    expect_count(rest, total, total + 1, _FORM, statement.at)
    amounts: _Written = [(None, each) for each in rest[:total]]
    return amounts[:inputs], amounts[inputs:], rest[total] if rest[total:] else never


def _by_cargo(context: Context, fields: ast.Fields, at: int) -> _Written:
    """The game disables a GRF whose list is too long, or names a cargo twice."""
    found: dict[int, ast.Field] = {}
    for field in map(plain, fields):
        label = name_of(field.key, "a label from the `cargotable`")
        cargo = context.resolver.table_index(CARGO, label, field.at)
        if found.setdefault(cargo, field) is not field:
            raise defined_twice(f"the amount of `{label}`", field.at, found[cargo].at)
    if len(found) > MAX_CARGOES:
        raise SourceError(f"a list can have at most {MAX_CARGOES} cargoes, not {len(found)}", at, "Remove some.")
    return [(cargo, field.value) for cargo, field in found.items()]
