"""`graphics` and `livery_override`: Action 3, and the switches that send each callback to its block."""

from collections.abc import Mapping
from functools import cache

from nfogen.compiler.context import Context, Item, Plan
from nfogen.compiler.expressions.checks import constant
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.texts import computes_string
from nfogen.compiler.expressions.values import FAILED, Case, LayoutBlock, Number, Read, Reference
from nfogen.compiler.lower.conversion import shortening
from nfogen.compiler.lower.features import DEFAULT, ItemGraphics, item_code
from nfogen.compiler.lower.groups import LAST_RESULT, GroupWriter
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.spritesets import SpriteGroup
from nfogen.compiler.lower.strays import check_features
from nfogen.compiler.lower.switches import result_of, split_default
from nfogen.compiler.lower.terms import WrittenGroup
from nfogen.compiler.output import Group, Record
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.grf.actions.graphics import Graphics, LayerGroup
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.grf.places import Part
from nfogen.spec.features import ITEM_FEATURES, VEHICLE_FEATURES
from nfogen.spec.operations import CALLBACK_STRINGS, PROPERTY_CALLBACK, PURCHASE_LAYER, SwitchVariable
from nfogen.spec.rows import Answer, Callback, Feature, Purchase
from nfogen.spec.variables import CARGO
from nfogen.syntax import ast

_CHANGED_PROPERTY = Read(SwitchVariable.CALLBACK_INFO, mask=0xFF)
_FAILED_CALL = 0xFFFF
_CALL_MASK = 0x7FFF  # A procedure's result has 15 bits.


def mark_used(feature: Feature, references: list[Reference]) -> None:
    waiting = references.copy()
    while waiting:
        block = waiting.pop().block
        if isinstance(block, SpriteGroup):
            block.features.add(feature.number)
        elif isinstance(block, LayoutBlock):
            waiting += block.resolve(feature)
        if block and not block.used:
            block.used = True
            waiting += block.references


def prepare_graphics(context: Context, statement: ast.Graphics, item: Item) -> Plan:
    feature, scope = item.feature, Scope(None, item.feature)
    number, code = item.id, item_code(context, item)
    if statement.wagon:
        if feature.number not in VEHICLE_FEATURES:
            raise SourceError(f"{feature.a_noun} has no `livery_override`", statement.at, "Use `graphics`.")
        number = context.resolver.constant(statement.wagon, "the overridden vehicle", range(feature.ids))
    entries: dict[int | str, Case] = {}
    _, default = split_default(statement.cases)
    for case in statement.cases:
        with context.problems:
            key = _key(context, feature, case, case is default)
            if key in entries:
                error = SourceError("this entry is given twice", case.at, "Remove one of the two.")
                raise error.also(entries[key].at, "first here")
            if case.result is None:
                raise SourceError("there is no computed value to return here", case.at, "Write `return value;`.")
            if isinstance(key, str) and key in feature.own_entries:
                entries[key] = Case(0, 0, None, case.at)
                code.take_entry(key, case.result, scope)
                continue
            entries[key] = Case(0, 0, result_of(context, case.result, scope), case.at)
    check_features(context, feature, scope.references)
    mark_used(feature, scope.references)
    rows = _callbacks_by_name(feature.number)
    texts = (row.name for key in entries for row in rows.get(key, ()) if row.answer is Answer.TEXT)
    computed_texts = {name for name in texts if computes_string(_result(entries[name]), context.resolver.stores)}
    context.target.check_switches(scope.needs, scope.references)

    own_livery = entries.pop(feature.own_livery, None)
    if own_livery and statement.wagon:
        raise SourceError(f"`{feature.own_livery}` cannot be overridden", own_livery.at, "Move it to `graphics`.")

    def plan() -> None:
        writer = GroupWriter(context, feature, scope.references, statement.at)
        layers = {key: case for key, case in entries.items() if isinstance(key, int)}
        for name in sorted(computed_texts):
            entries[name] = entries[name]._replace(result=_as_text(writer, entries[name]))
        callbacks = [(row, case) for key, case in entries.items() for row in rows.get(key, ())]
        for graphics in code.graphics(writer, ItemGraphics(number, layers, callbacks)):
            write(writer, graphics)
        if own_livery:
            _add_own_livery(context, writer, item, own_livery)

    def write(writer: GroupWriter, graphics: ItemGraphics) -> None:
        number, layers, callbacks, selector = graphics
        if callbacks:
            _add_callback_flags(context, Item(feature, number), callbacks, statement.at)
            layers = _with_callbacks(writer, layers, callbacks, selector)
        with PendingRecord(context.out, statement.at) as pending:
            groups = {key: writer.result(pending, _result(case), case.at) for key, case in sorted(layers.items())}
            otherwise = groups.pop(DEFAULT) if DEFAULT in groups else pending.use(Group())
            parts = {("default", 0) if key == DEFAULT else ("layer", key): case.at for key, case in layers.items()}
            pending.add(
                lambda link: Graphics(
                    feature.number,
                    statement.wagon is not None,
                    (number,),
                    tuple(LayerGroup(layer, link(group)) for layer, group in groups.items()),
                    link(otherwise),
                ),
                parts=parts,
            )

    return plan


@cache
def _callbacks_by_name(feature: int) -> dict[int | str, list[Callback]]:
    rows: dict[int | str, list[Callback]] = {}
    for row in ITEM_FEATURES[feature].callbacks:
        rows.setdefault(row.name, []).append(row)
    return rows


def _add_own_livery(context: Context, writer: GroupWriter, item: Item, case: Case) -> None:
    with PendingRecord(context.out, case.at) as pending:
        group = writer.result(pending, _result(case), case.at)
        pending.add(lambda link: Graphics(item.feature.number, True, (item.id,), (), link(group)))


def _result(case: Case) -> Number:
    assert case.result is not None
    return case.result


def _key(context: Context, feature: Feature, case: ast.Case, is_default: bool) -> int | str:
    """A layer's or cargo's number, or a callback's name."""
    if is_default:
        if not feature.has_default:
            raise SourceError(f"{feature.a_noun} has no default graphics", case.at, _use_one_of(feature))
        return DEFAULT
    assert case.low is not None
    name = case.low.name if isinstance(case.low, ast.Name) and not case.high else ""
    if name in feature.own_entries:
        return name
    if layer := next((row for row in feature.layers if row.name == name), None):
        if layer.since > feature.since:
            context.target.require(layer.since, f"the layer `{name}`", case.at, "the `graphics` block")
        return layer.number
    if name and name == feature.own_livery:
        return name
    for callback in _callbacks_by_name(feature.number).get(name, ()):
        if callback.since > feature.since:
            context.target.require(callback.since, f"the callback `{name}`", case.at, "the `graphics` block")
        return name
    if feature.by_cargo and not case.high and (not name or context.symbols.find(name) is not None):
        return constant(context.resolver.value(case.low), case.at, "a cargo", range(PURCHASE_LAYER))
    cargoes = context.symbols.tables[CARGO] if feature.by_cargo else ()
    hint = did_you_mean(name, [*entry_names(feature), *cargoes], _use_one_of(feature))
    if owners := [each.a_noun for each in ITEM_FEATURES.values() if any(row.name == name for row in each.layers)]:
        hint = f"Only {' or '.join(owners)} has it."
    what = "callback or cargo" if feature.by_cargo else "layer or callback" if feature.callbacks else "layer"
    raise SourceError(f"{feature.a_noun} has no {what} `{name}`" if name else f"expected a {what}", case.at, hint)


def entry_names(feature: Feature) -> list[str]:
    own = feature.own_livery, *feature.own_entries
    names = [*(row.name for row in feature.layers), *own, *(row.name for row in feature.callbacks)]
    return [name for name in dict.fromkeys(names) if name]


def _use_one_of(feature: Feature) -> str:
    return f"Write `name: result;`, with a name such as {', '.join(entry_names(feature)[:12])}."


def _add_callback_flags(context: Context, item: Item, callbacks: list[tuple[Callback, Case]], at: int) -> None:
    values: list[PropertyValues] = []
    parts: dict[Part, int] = {}
    for byte, number in enumerate(item.feature.callback_flags):
        flags = {row.flag % 8: case.at for row, case in callbacks if row.flag is not None and row.flag // 8 == byte}
        if flags:
            parts["property", len(values)] = flags[max(flags)]  # The newest, which an older game would stop at.
            values.append(PropertyValues(number, (sum(1 << bit for bit in flags),)))
    if values:
        context.out.add(Record(Properties(item.feature.number, item.id, 1, tuple(values)), at, parts=parts))


def _with_callbacks(
    writer: GroupWriter, layers: dict[int, Case], callbacks: list[tuple[Callback, Case]], selector: Number
) -> dict[int, Case]:
    default = layers.get(DEFAULT, writer.case(FAILED))
    layers = layers | {DEFAULT: default}
    names = {row.name for row, _ in callbacks}
    built: list[tuple[Callback, Case]] = []
    in_purchase: list[tuple[Callback, Case]] = []
    for row, case in callbacks:
        if row.shortening:
            case = case._replace(result=_shortened(writer, case))
        if row.purchase is Purchase.ONLY:
            layers.setdefault(PURCHASE_LAYER, default)
        else:
            built.append((row, case))
        is_separate = row.purchase is Purchase.UNLESS_SEPARATE and f"purchase_{row.name}" in names
        if row.purchase is not Purchase.NEVER and not is_separate:
            in_purchase.append((row, case))
    built_cases = _by_callback(writer, built, default)
    purchase_cases = _by_callback(writer, in_purchase, default) if PURCHASE_LAYER in layers else {}
    for layer, case in layers.items():
        if cases := purchase_cases if layer == PURCHASE_LAYER else built_cases:
            cases = cases if case is default else cases | {0: case}
            layers[layer] = _dispatch(writer, selector, cases, default)._replace(at=case.at)
    return layers


def _by_callback(writer: GroupWriter, callbacks: list[tuple[Callback, Case]], default: Case) -> dict[int, Case]:
    cases = {row.number: case for row, case in callbacks if row.changes is None}
    if changes := {row.changes: case for row, case in callbacks if row.changes is not None}:
        cases[PROPERTY_CALLBACK] = _dispatch(writer, _CHANGED_PROPERTY, changes, default)
    return cases


def _dispatch(writer: GroupWriter, selector: Number, cases: Mapping[int, Case], default: Case) -> Case:
    ranges = [Case(value, value, case.result, case.at) for value, case in sorted(cases.items())]
    return writer.case(WrittenGroup(writer.switch(selector, ranges, default)))


def _shortened(writer: GroupWriter, case: Case) -> Number:
    result = _result(case)
    if not isinstance(result, Reference):
        return shortening(result, case.at)
    if result.block is None:
        return result
    call = Reference(result.block, result.arguments or [])
    length = writer.case(shortening(LAST_RESULT, case.at))
    return WrittenGroup(writer.switch(call, [writer.case(FAILED, _FAILED_CALL)], length))


def _as_text(writer: GroupWriter, case: Case) -> Number:
    """The result of a text callback that computes with strings.

    In an expression a string is its ID, but the game wants its place among the callback strings.
    """
    result, ids = _result(case), CALLBACK_STRINGS[0]
    first = ids.start & _CALL_MASK
    place = writer.case(combine("-", LAST_RESULT, first, case.at))._replace(low=first, high=first + len(ids) - 1)
    call = WrittenGroup(writer.group_for(result))
    return WrittenGroup(writer.switch(call, [writer.case(FAILED, _FAILED_CALL), place], writer.case(None)))
