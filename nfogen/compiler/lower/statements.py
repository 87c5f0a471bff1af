"""Lists of statements, and the ones that hold or steer others: items, branches, loops and assignments."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.compiler.context import Context, Item, Plan
from nfogen.compiler.declare import TABLE_KINDS, report_failed
from nfogen.compiler.expressions.checks import load_time
from nfogen.compiler.expressions.operators import choose, combine, number
from nfogen.compiler.expressions.values import NamedParameter, Number, Operation, Parameter
from nfogen.compiler.lower.commands import prepare_command, stops_loading
from nfogen.compiler.lower.globals import prepare_base_cost, prepare_table
from nfogen.compiler.lower.glyphs import prepare_glyphs
from nfogen.compiler.lower.graphics import prepare_graphics
from nfogen.compiler.lower.header import prepare_grf
from nfogen.compiler.lower.loadtime import LoadCode
from nfogen.compiler.lower.properties import prepare_properties
from nfogen.compiler.lower.replace import prepare_base_graphics, prepare_replace, prepare_replace_new
from nfogen.compiler.lower.spritesets import prepare_sprite_group
from nfogen.compiler.lower.switches import prepare_switch
from nfogen.compiler.output import Mark
from nfogen.diagnostics import SourceError
from nfogen.spec.operations import PARAMETERS
from nfogen.spec.variables import LOAD_VARIABLES, TABLES, WRITABLE_VARIABLES
from nfogen.syntax import ast
from nfogen.syntax.lexer import to_int32

_IN_ITEM_ONLY = (ast.Properties, ast.Graphics)
Plans = list[tuple[Plan, int]]


class _PreparedBranch(NamedTuple):
    condition: Number
    plans: Plans
    at: int


def too_deep(at: int) -> SourceError:
    return SourceError("this is nested too deeply", at, "Split it into several statements.")


def prepare_all(context: Context, statements: Sequence[ast.Statement], item: Item | None, nested: bool) -> Plans:
    plans = []
    for statement in statements:
        try:
            _check_place(statement, item, nested)
            if plan := _prepare(context, statement, item, nested):
                plans.append((plan, statement.at))
        except SourceError as error:
            report_failed(context, statement, error)
        except RecursionError:
            report_failed(context, statement, too_deep(statement.at))
        if context.resolver.needs:
            _check_needs(context, can_be_guarded=not _is_top_level_only(statement))
    return plans


def run_all(context: Context, plans: Plans) -> None:
    for plan, at in plans:
        try:
            plan()
        except SourceError as error:
            context.problems.add(error)
        except RecursionError:
            context.problems.add(too_deep(at))


def _check_needs(context: Context, can_be_guarded: bool = True) -> None:
    """Check the values resolved since the last call, before the code that follows changes what is guarded."""
    if context.resolver.needs:
        context.target.require_all(context.resolver.needs, "the statement" if can_be_guarded else None)


def _is_top_level_only(statement: ast.Statement) -> bool:
    match statement:
        case ast.SpriteBlock():
            return statement.keyword == "spriteset"
        case ast.TableBlock():
            return not TABLES[TABLE_KINDS[statement.keyword]].may_be_guarded
    is_graphics = isinstance(statement, ast.Switch | ast.Template | ast.SpriteGroup | ast.SpriteLayout | ast.Produce)
    return is_graphics or isinstance(statement, ast.GrfBlock | ast.Constant | ast.TownNamesBlock | ast.TileLayout)


def _check_place(statement: ast.Statement, item: Item | None, nested: bool) -> None:
    if (nested or item) and _is_top_level_only(statement):
        hint = "Move it out. It costs nothing where it is not used."
        raise SourceError("this cannot be inside an `if`, a `while` or an `item`", statement.at, hint)
    if isinstance(statement, _IN_ITEM_ONLY) and not item:
        raise SourceError("this must be inside an `item`", statement.at, "Check the braces above it.")
    if item and not isinstance(statement, (*_IN_ITEM_ONLY, ast.Conditional, ast.Loop)):
        raise SourceError("this cannot be inside an `item`", statement.at, "Move it out, or check the braces above it.")


def _prepare(context: Context, statement: ast.Statement, item: Item | None, nested: bool) -> Plan | None:
    match statement:
        case ast.Switch():
            return prepare_switch(context, statement)
        case ast.SpriteBlock(keyword="replace" | "replacenew") if statement.at in context.sprite_lists:
            return (prepare_replace if statement.keyword == "replace" else prepare_replace_new)(context, statement)
        case ast.SpriteBlock(keyword="font_glyph") if statement.at in context.sprite_lists:
            return prepare_glyphs(context, statement)
        case ast.Properties() if item:
            return prepare_properties(context, statement, item)
        case ast.Graphics() if item:
            return prepare_graphics(context, statement, item)
        case ast.Item() if statement.at in context.items:
            return _prepare_item(context, statement, nested)
        case ast.Conditional():
            return _prepare_conditional(context, statement, item)
        case ast.Loop():
            return _prepare_loop(context, statement, item)
        case ast.Assignment():
            return _prepare_assignment(context, statement, nested)
        case ast.SpriteGroup():
            return prepare_sprite_group(context, statement)
        case ast.SpriteLayout():
            from nfogen.compiler.lower.layouts import prepare_layout  # Most sets have no layouts.

            return prepare_layout(context, statement)
        case ast.SpriteBlock(keyword="base_graphics") if statement.at in context.sprite_lists:
            return prepare_base_graphics(context, statement)
        case ast.SnowLine():
            from nfogen.compiler.lower.snowline import prepare_snow_line

            return prepare_snow_line(context, statement)
        case ast.TownNamesBlock():
            return context.town_names(statement)
        case ast.Produce():
            from nfogen.compiler.lower.production import prepare_production  # It loads the rows of industries.

            return prepare_production(context, statement)
        case ast.Command():
            return prepare_command(context, statement)
        case ast.TableBlock():
            return prepare_table(context, statement)
        case ast.BaseCost():
            return prepare_base_cost(context, statement)
        case ast.GrfBlock():
            return prepare_grf(context, statement)
        case ast.Raw():
            from nfogen.compiler.lower.raw import prepare_raw  # Few sets need the NFO parser.

            return prepare_raw(context, statement)
    return None  # `declare` has done all that it needs, or has reported it.


def _prepare_item(context: Context, statement: ast.Item, nested: bool) -> Plan:
    item = context.items[statement.at]
    context.target.require(item.feature.since, f"`{item.feature.name}`", statement.at)
    if 0 < item.feature.older_ids < item.id + item.ids:
        what = f"{item.feature.a_noun}'s ID above {item.feature.older_ids - 1}"
        context.target.require(item.feature.all_ids_since, what, statement.at, "the item")
    plans = prepare_all(context, statement.body, item, nested)
    return lambda: run_all(context, plans)


def _condition(context: Context, expr: ast.Expr | None) -> Number:
    condition: Number = Parameter(0)  # In place of one that has a mistake.
    with context.problems:
        condition = 1 if expr is None else load_time(context.resolver.value(expr), expr.at)
    _check_needs(context)
    return condition


def _run_skippable(context: Context, plans: Plans) -> None:
    known = len(context.out.known_groups)
    run_all(context, plans)
    context.out.forget_groups_after(known)


def _prepare_conditional(context: Context, statement: ast.Conditional, item: Item | None) -> Plan:
    branches: list[_PreparedBranch] = []
    target, was_guarded = context.target, context.target.guarded
    problems, was_dead = context.problems, context.problems.in_dead_code
    is_decided = may_have_run = stops = has_run = False
    for branch in statement.branches:
        target.guarded = was_guarded or is_decided
        condition = _condition(context, branch.condition)
        under_target = target.value_of(condition)
        target.guarded = was_guarded or is_decided or under_target == 0
        problems.in_dead_code = was_dead or has_run or condition == 0
        branches.append(_PreparedBranch(condition, prepare_all(context, branch.body, item, True), branch.at))
        problems.in_dead_code = was_dead
        has_run |= isinstance(condition, int) and condition != 0
        if under_target and not may_have_run:
            stops = target.guarded or any(stops_loading(each) for each in branch.body)
        is_decided |= bool(under_target)
        may_have_run |= under_target != 0
    target.guarded = was_guarded or stops

    def plan() -> None:
        out, end = context.out, Mark(statement.at)
        live = [branch for branch in branches if branch.condition != 0]
        with out.conditional():
            for index, (condition, plans, at) in enumerate(live, 1):
                if isinstance(condition, int):
                    _run_skippable(context, plans)
                    break
                code, otherwise = LoadCode(out, at), Mark(at)
                code.jump_unless(condition, otherwise)
                _run_skippable(context, plans)
                if index < len(live):
                    code.jump(end)
                out.add(otherwise)
            out.add(end)

    return plan


def _prepare_loop(context: Context, statement: ast.Loop, item: Item | None) -> Plan:
    condition, was_guarded = _condition(context, statement.condition), context.target.guarded
    plans = prepare_all(context, statement.body, item, True)
    context.target.guarded = was_guarded

    def plan() -> None:
        out, at = context.out, statement.at
        code, start, end = LoadCode(out, at), Mark(at, loop=True), Mark(at, ends_loop=True)
        with out.conditional():
            out.add(start)
            if not isinstance(condition, int):
                code.jump_unless(condition, end)
            _run_skippable(context, plans)
            code.jump(start)
            out.add(end)

    return plan if condition != 0 else lambda: None


def _prepare_assignment(context: Context, statement: ast.Assignment, nested: bool) -> Plan:
    expr, at = statement.target, statement.at
    value = load_time(context.resolver.value(statement.value), statement.value.at)
    name = expr.name if isinstance(expr, ast.Name) else ""
    target = Parameter(LOAD_VARIABLES[name]) if name in LOAD_VARIABLES else context.symbols.parameters.get(name)
    if target is None:
        match context.resolver.value(expr):
            case Operation(operator="hasbit", left=Parameter() as target, right=int(bit)) if name:
                mask = to_int32(1 << bit)
                with_bit, without = combine("|", target, mask, at), combine("&", target, ~mask, at)
                value = number(choose(value, with_bit, without, at), at)
            case Parameter() as target:
                pass
    if target is None or (isinstance(n := target.number, int) and n >= PARAMETERS and n not in WRITABLE_VARIABLES):
        hint = "Assign to a new name, or to `param[number]`."
        raise SourceError(f"`{name}` cannot be assigned to" if name else "this cannot be assigned to", at, hint)
    if isinstance(target, NamedParameter) and not context.target.guarded:
        target.under_target = None if nested else context.target.value_of(value)
    assigned = target

    def plan() -> None:
        if not isinstance(assigned, NamedParameter) or assigned.is_read:
            LoadCode(context.out, at).assign(assigned.number, value)

    return plan
