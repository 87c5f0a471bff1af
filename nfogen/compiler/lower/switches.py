"""`switch` and `random_switch`."""

from nfogen.compiler.context import Context, Plan
from nfogen.compiler.expressions.checks import constant, expect_count, load_time, name_of, one_of
from nfogen.compiler.expressions.operators import combine, is_pure, sequence
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import (
    FAILED,
    Argument,
    Case,
    Need,
    Number,
    RandomBlock,
    Reference,
    String,
    SwitchBlock,
)
from nfogen.compiler.jgrpp import refuse_other_addition
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.spritesets import define_block
from nfogen.compiler.lower.strays import switch_feature
from nfogen.compiler.lower.terms import WrittenGroup
from nfogen.compiler.output import Field, Group
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.groups import RandomSwitch
from nfogen.grf.fields import new_tuple
from nfogen.grf.places import Part
from nfogen.spec.operations import COUNT_REGISTER
from nfogen.syntax import ast

_IS_PARENT = {"SELF": False, "PARENT": True}
_MAX_RANDOM_RESULTS = 0x80
_NEAR = range(1, 0x10)  # Distances along a consist that fit in the record itself.


def result_of(context: Context, expr: ast.Expr, scope: Scope) -> Number:
    value = context.resolver.value(expr, scope)
    return value if isinstance(value, (int, Reference)) else sequence(value, expr.at)


def prepare_switch(context: Context, statement: ast.Switch) -> Plan:
    block = _random_block(context, statement) if statement.random else _switch_block(context, statement)
    define_block(context, block)
    block.pure = all(map(is_pure, [block.selector, block.default.result, *[case.result for case in block.cases]]))

    def plan() -> None:
        if not block.used:
            return
        key = (block, block.feature.number)
        context.groups[key] = Group()  # So that a mistake in it is reported once.
        writer = GroupWriter(context, block.feature, block.references, block.at, len(block.arguments))
        writer.parent = block.parent
        if isinstance(block, RandomBlock):
            context.groups[key] = writer.finish(_lower_random(context, block, writer))
        else:
            context.groups[key] = writer.finish(writer.switch(block.selector, _cases_to_write(block), block.default))

    return plan


def _cases_to_write(block: SwitchBlock) -> list[Case]:
    """The cases for the record.

    The game takes the first case when a variable is missing. As in nmlc, a switch that only stores then fails.
    """
    if block.cases or block.default.result is None or is_pure(block.selector):
        return block.cases
    return [Case(1, 0, FAILED, block.at)]


def parameters_of(names: list[ast.Expr]) -> dict[str, Argument]:
    parameters: dict[str, Argument] = {}
    for each in names:
        if (name := name_of(each, "the name of a parameter")) in parameters:
            raise SourceError(f"two parameters are named `{name}`", each.at, "Rename one.")
        parameters[name] = Argument(len(parameters))
    return parameters


def _switch_block(context: Context, statement: ast.Switch) -> SwitchBlock:
    arguments = statement.arguments
    expect_count(arguments, 4, 0x80, "switch(feature, SELF, name, parameters..., value)", statement.at)
    feature = switch_feature(context, arguments[0])
    if not (isinstance(arguments[1], ast.Name) and arguments[1].name in _IS_PARENT):
        refuse_other_addition(arguments[1], "scope")
    parent = one_of(arguments[1], _IS_PARENT, "scope")
    if parent and not feature.has_parent:
        raise SourceError(f"{feature.a_noun} has no `PARENT`", arguments[1].at, "Use `SELF`.")
    block = SwitchBlock(name_of(arguments[2], "the switch's name"), statement.at, feature, parent)
    local = parameters_of(arguments[3:-1])
    block.arguments = list(local.values())
    scope = Scope(local, feature, parent)
    block.references, block.needs = scope.references, scope.needs
    scope.unknown_arguments = block.unknown_arguments
    with context.problems:
        block.selector = sequence(context.resolver.value(arguments[-1], scope), arguments[-1].at)
    cases, default = split_default(statement.cases)
    for case in cases:
        with context.problems:
            assert case.low is not None
            low = load_time(context.resolver.value(case.low), case.at)
            high = load_time(context.resolver.value(case.high), case.high.at) if case.high else low
            block.cases.append(new_tuple(Case, (low, high, _result_or_computed(context, case, scope), case.at)))
    if default:
        with context.problems:
            block.default = Case(0, 0, _result_or_computed(context, default, scope), default.at)
    _simplify(block, has_default=default is not None)
    return block


def _result_or_computed(context: Context, case: ast.Case, scope: Scope) -> Number | None:
    return None if case.result is None else result_of(context, case.result, scope)


def split_default(cases: list[ast.Case]) -> tuple[list[ast.Case], ast.Case | None]:
    defaults = [c for c in cases if c.low is None or (isinstance(c.low, ast.Name) and c.low.name == "default")]
    if len(defaults) > 1:
        raise SourceError("the block has two defaults", defaults[1].at, "Remove one.").also(defaults[0].at, "the first")
    default = defaults[0] if defaults else None
    return [case for case in cases if case is not default], default


def _is_fixed(result: Number | None) -> bool:
    return isinstance(result, (int, String)) or (isinstance(result, Reference) and result.arguments is None)


def _same(left: Number | None, right: Number | None) -> bool:
    if isinstance(left, Reference) and isinstance(right, Reference):
        return left.block is right.block and left.arguments is right.arguments is None
    if isinstance(left, String) and isinstance(right, String):
        return (left.name, left.arguments) == (right.name, right.arguments)
    return left == right


def _simplify(block: SwitchBlock, has_default: bool) -> None:
    """Let a switch that always gives one thing stand for it, so that it takes no ID."""
    if has_default and all(_same(case.result, block.default.result) for case in block.cases):
        block.cases = []
    chosen = block.default if has_default and not block.cases and is_pure(block.selector) else None
    if isinstance(value := block.selector, int):
        bounds = [(c.low, c.high, c) for c in block.cases if isinstance(c.low, int) and isinstance(c.high, int)]
        if len(bounds) == len(block.cases):
            chosen = next(
                (c for low, high, c in bounds if low <= value <= high), block.default if has_default else None
            )
    result = None if chosen is None else block.selector if chosen.result is None else chosen.result
    if _is_fixed(result):
        block.alias = result


def _random_block(context: Context, statement: ast.Switch) -> RandomBlock:
    arguments, at = statement.arguments, statement.at
    expect_count(arguments, 3, 4, "random_switch(feature, SELF, name, triggers)", at)
    feature = switch_feature(context, arguments[0])
    if not feature.random_scopes:
        raise SourceError(f"{feature.a_noun} has no random bits", at, "Use a `switch`.")
    kind = arguments[1]
    kind_name, distance = (ast.Name(kind.name, kind.at), kind.arguments) if isinstance(kind, ast.Call) else (kind, [])
    random_scope = one_of(kind_name, dict(feature.random_scopes), "scope")
    name, takes_distance = name_of(kind_name, "a scope"), random_scope.direction is not None
    expect_count(distance, takes_distance, takes_distance, f"{name}(distance)" if takes_distance else name, kind.at)
    block = RandomBlock(name_of(arguments[2], "the switch's name"), at, feature, random_scope, name == "PARENT")
    scope = Scope(None, feature, block.parent)
    block.references, block.needs = scope.references, scope.needs
    if distance:
        block.selector = sequence(context.resolver.value(distance[0], scope), kind.at)
    if len(arguments) > 3:
        block.triggers = context.resolver.constant(arguments[3], "the triggers", range(0x100))
        if block.triggers and not random_scope.triggers:
            raise SourceError(f"`{name}` of {feature.a_noun} has no triggers", arguments[3].at, "Remove them.")
    for case in statement.cases:
        with context.problems:
            _add_random_case(context, block, case, scope)
    if not statement.cases or len(block.dependent + block.independent) == len(statement.cases):
        raise SourceError("the random switch has no choices", at, "Write `weight: result;`.")
    if len(block.cases) == 1 and not block.triggers and _is_fixed(block.cases[0].result):
        block.alias = block.cases[0].result
    return block


def _add_random_case(context: Context, block: RandomBlock, case: ast.Case, scope: Scope) -> None:
    if case.low is None or case.high or case.result is None:
        raise SourceError("a choice needs a weight and a result", case.at, "Write `weight: result;`.")
    if isinstance(case.low, ast.Name) and case.low.name in ("dependent", "independent"):
        if name_of(case.result, "the name of a random switch") in context.symbols.failed:
            context.resolver.value(case.result)  # Fails without a further message.
        other = one_of(case.result, context.symbols.blocks, "random switch")
        if not isinstance(other, RandomBlock):
            raise SourceError(f"`{other.name}` is not a random switch", case.result.at, "Name one defined above.")
        other.named = True
        (block.dependent if case.low.name == "dependent" else block.independent).append(other)
    else:
        weight = context.resolver.constant(case.low, "a weight", range(1, 1 << 31))
        block.cases.append(Case(weight, weight, result_of(context, case.result, scope), case.at))


def _random_bits(block: RandomBlock, total: int) -> tuple[int, int]:
    """The first bit to use, and the number of results."""
    most = min(1 << block.scope.bits, _MAX_RANDOM_RESULTS)
    if total > most:
        hint = f"{block.feature.a_noun.capitalize()} has {block.scope.bits} random bits."
        raise SourceError(f"the weights add up to {total}, but can be at most {most}", block.at, hint)
    own_bits = range(block.scope.first_bit, block.scope.first_bit + block.scope.bits)
    size, firsts = 1 << (total - 1).bit_length(), own_bits
    if shared := {other.bits for other in block.dependent if other.bits}:
        first, shared_size = shared.pop()
        if shared or shared_size < size or first not in own_bits:
            hint = "They must all use the same random bits, and at least as many as this one."
            raise SourceError("this cannot depend on those random switches", block.at, hint)
        size, firsts = shared_size, range(first, first + 1)
    taken = -1 << own_bits.stop
    for first, other_size in (other.bits for other in block.independent if other.bits):
        taken |= other_size - 1 << first
    for first in firsts:
        if not size - 1 << first & taken:
            return first, size
    raise SourceError("no random bits are left for this to be independent", block.at, "Use smaller weights.")


def _lower_random(context: Context, block: RandomBlock, writer: GroupWriter) -> Group:
    weights = [constant(case.low, case.at, "a weight") for case in block.cases]
    first_bit, size = block.bits = _random_bits(block, sum(weights))
    if first_bit + (size - 1).bit_length() > block.scope.older_bits:
        what = f"a random switch that reads past the first {block.scope.older_bits} random bits"
        context.target.require_for_switch(block, Need(block.scope.all_bits_since, what, block.at))
    counts = weights.copy()
    for _ in range(size - sum(weights)):  # The spare results go to the choices furthest below their share.
        counts[max(range(len(counts)), key=lambda index: weights[index] / (counts[index] + 1))] += 1
    near = block.selector if isinstance(block.selector, int) and block.selector in _NEAR else 0
    distance = None if block.scope.direction is None else block.scope.direction | near
    group = Group()
    with PendingRecord(context.out, block.at) as pending:
        results: list[Field] = []
        parts: dict[Part, int] = {}
        for case, count in zip(block.cases, counts, strict=True):
            assert case.result is not None
            parts |= {("range", len(results) + index): case.at for index in range(count)}
            result = writer.result(pending, case.result, case.at)
            results += [result, *(pending.again(result) for _ in range(count - 1))]
        head = (block.scope.kind, distance, block.triggers, first_bit)
        pending.add(
            lambda link: RandomSwitch(block.feature.number, link(group), *head, tuple(map(link, results))), group, parts
        )
    if distance is None or near:
        return group
    return writer.switch(
        combine("store", block.selector, COUNT_REGISTER, block.at), [], writer.case(WrittenGroup(group))
    )
