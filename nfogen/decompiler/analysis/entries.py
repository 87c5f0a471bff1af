"""An Action 3 as the entries of a `graphics` block. The switches that a compiler adds for callbacks are taken apart."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.records import Patched
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.grf.actions.groups import Range, SetGroup, Switch, Term
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import Production
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import (
    CALLBACK_RESULT,
    MORE_CALLBACK_INFO,
    PARENT_SCOPE,
    PROPERTY_CALLBACK,
    PURCHASE_LAYER,
    SELF_SCOPE,
    SwitchOp,
    SwitchVariable,
)
from nfogen.spec.rows import Answer, Callback, Feature, Purchase

Result = GraphNode | int | Patched  # A group, or a callback's result with its flag.
DEFAULT = "default"
SEVERAL_TILES = "nfogen does not join the tiles of a large house"
_GRAPHICS = (0, None)
_Question = tuple[int, int | None]  # A callback, and the property that it changes.


class GraphicsEntry(NamedTuple):
    """One line of a `graphics` block: a layer, a cargo or a callback, and what it leads to."""

    key: str | int  # A number is a cargo.
    result: Result
    callback: Callback | None = None
    is_implied: bool = False  # A compiler writes this layer unasked, if the block has a callback that needs it.
    is_unwrapped: bool = False  # Its result is a length already, and not a shortening.

    @property
    def answer(self) -> Answer:
        return self.callback.answer if self.callback else Answer.GRAPHICS


def result_of(node: GraphNode, field: int | Patched) -> Result:
    return node.uses[field] if isinstance(field, int) and field < CALLBACK_RESULT else field


def switch_on(result: Result, variable: int, scopes: Container[int] = (SELF_SCOPE,)) -> Switch | None:
    """The switch, if it does nothing but read this variable."""
    action = result.step.action if isinstance(result, GraphNode) else None
    if not isinstance(action, Switch) or action.kind not in scopes:
        return None
    *before, last = action.terms
    is_plain = last.variable == variable and not (last.shift or last.adjust)
    is_alone = not before or (len(before) == 2 and last.operator == SwitchOp.TAKE and _tile_stored(action) is not None)
    return action if is_plain and is_alone else None


def _tile_stored(action: object) -> int | None:
    """What a switch first stores in the register behind its feature's provided variables, if it does."""
    match action:
        case Switch(terms=(Term(_, SwitchVariable.ALL_ONES, mask=int(value)), Term(SwitchOp.STORE) as store, *_)):
            registers = {row.implied for row in ITEM_FEATURES[action.feature].provided_variables}
            return value if store.variable == SwitchVariable.ALL_ONES and store.mask in registers else None
    return None


def _is_part_of_larger(root: GraphNode) -> bool:
    """Whether an Action 3 tells its chains that its item is a later tile of a larger one."""
    rows = [row for row in ITEM_FEATURES[root.feature].provided_variables if row.number == SwitchVariable.REGISTER]
    place = (1 << max((row.shift for row in rows), default=0)) - 1  # The item's ID is above these bits.
    return any((_tile_stored(node.step.action) or 0) & place for node in root.uses.values())


def is_failure(result: Result) -> bool:
    """Whether a result is `CB_FAILED`.

    `CB_FAILED` is a switch that gives sprites to a callback, and a number to graphics.
    """
    switch = switch_on(result, SwitchVariable.CALLBACK, (SELF_SCOPE, PARENT_SCOPE))
    if not (switch and isinstance(result, GraphNode) and switch.ranges == (Range(CALLBACK_RESULT, low=0, high=0),)):
        return False
    default = result_of(result, switch.default)
    return isinstance(default, GraphNode) and isinstance(default.step.action, SetGroup | SpriteLayout | Production)


def entries_of(root: GraphNode) -> list[GraphicsEntry]:
    """The lines of an Action 3's `graphics` block.

    They are in the order in which their groups were defined, since a compiler loads sprite sets in the order of their
    use.
    """
    action, feature = root.step.action, ITEM_FEATURES[root.feature]
    if _is_part_of_larger(root):
        raise Inexpressible(SEVERAL_TILES)
    layers: dict[str | int, Result] = {_key(feature, layer): result_of(root, group) for layer, group in action.layers}
    if feature.has_default and (action.default or action.default in root.uses):
        layers[DEFAULT] = result_of(root, action.default)
    entries = (
        _with_callbacks(feature, layers) if feature.callbacks else [GraphicsEntry(*each) for each in layers.items()]
    )
    if not entries or not action.ids:
        raise Inexpressible("a `graphics` block needs an item and an entry")
    return sorted(entries, key=lambda entry: entry.result.step.entry if isinstance(entry.result, GraphNode) else 0)


def _key(feature: Feature, number: int) -> str | int:
    if layer := feature.layer_at(number):
        return layer.name
    if not feature.by_cargo:
        raise Inexpressible(f"{feature.a_noun} has no layer 0x{number:02X}")
    return number


def _with_callbacks(feature: Feature, layers: dict[str | int, Result]) -> list[GraphicsEntry]:
    known = {(row.number, row.changes) for row in feature.callbacks} | ({_GRAPHICS} if feature.sizes else set())
    purchase = layer.name if (layer := feature.layer_at(PURCHASE_LAYER)) else PURCHASE_LAYER
    built, default = _answers(layers[DEFAULT], known) if DEFAULT in layers else ({}, None)
    entries = [] if default is None else [GraphicsEntry(DEFAULT, default, is_implied=is_failure(default))]
    in_purchase: dict[_Question, Result] = {}
    for key, result in layers.items():
        answers, otherwise = _answers(result, {*known, _GRAPHICS})
        graphics = answers.pop(_GRAPHICS, otherwise)
        if key == purchase or (key != DEFAULT and graphics != default):
            entries.append(GraphicsEntry(key, graphics, is_implied=graphics == default))
        in_purchase = answers if key == purchase else in_purchase
    alike = {question for question, result in in_purchase.items() if _same(result, built.get(question))}
    rows: dict[str, GraphicsEntry] = {}
    if _GRAPHICS in built and feature.sizes:
        tile = next(iter(feature.own_entries))  # The first tile is the only one.
        entries += [GraphicsEntry(tile, built[_GRAPHICS])] if built[_GRAPHICS] != default else []
    elif _GRAPHICS in built:
        rows |= {each.callback.name: each for each in _by_reason(feature, built[_GRAPHICS], default) if each.callback}
    for row in _without_aliases([row for row in feature.callbacks if row.number]):
        question = (row.number, row.changes)
        if row.purchase is not Purchase.ONLY and question in built:
            rows.setdefault(row.name, GraphicsEntry(row.name, built[question], row))
        elif row.purchase is Purchase.ONLY and question in in_purchase.keys() - alike:
            rows[row.name] = GraphicsEntry(row.name, in_purchase[question], row)
    return [*entries, *rows.values()]


def _by_reason(feature: Feature, result: Result, default: Result | None) -> list[GraphicsEntry]:
    """The callbacks that all have the number 0. Variable 18 says which of them is asked."""
    rows = [row for row in feature.callbacks if not row.number]
    cases, otherwise = _cases(result, MORE_CALLBACK_INFO)
    if otherwise != default or not cases.keys() <= set(range(len(rows))):
        cases = dict.fromkeys(range(len(rows)), result)
    return [GraphicsEntry(row.name, cases[index], row) for index, row in enumerate(rows) if index in cases]


def _without_aliases(callbacks: Sequence[Callback]) -> Iterable[Callback]:
    """The first of each group of rows that are names for the same callback."""
    first: dict[tuple[int, int | None, Purchase], Callback] = {}
    for row in callbacks:
        first.setdefault((row.number, row.changes, row.purchase), row)
    return first.values()


def _same(one: Result, other: Result | None) -> bool:
    """Whether two results are the same. A compiler writes an expression once for each place that asks for it."""
    if isinstance(one, GraphNode) and isinstance(other, GraphNode) and one.uses == other.uses:
        is_alike = one.step.action._replace(id=0) == other.step.action._replace(id=0)
        return bool(is_alike and one.step.values == other.step.values)
    return one == other


def _answers(result: Result, known: set[_Question]) -> tuple[dict[_Question, Result], Result]:
    """What a compiler's switch on the callback gives for each, and otherwise."""
    cases, default = _cases(result, SwitchVariable.CALLBACK)
    answers: dict[_Question, Result] = {(number, None): each for number, each in cases.items()}
    if PROPERTY_CALLBACK in cases:
        changes, otherwise = _cases(answers.pop((PROPERTY_CALLBACK, None)), SwitchVariable.CALLBACK_INFO)
        if otherwise != default:
            return {}, result
        answers |= {(PROPERTY_CALLBACK, number): each for number, each in changes.items()}
    return (answers, default) if answers.keys() <= known and not is_failure(result) else ({}, result)


def _cases(result: Result, variable: int) -> tuple[dict[int, Result], Result]:
    switch = switch_on(result, variable)
    if not (switch and isinstance(result, GraphNode) and switch.ranges):
        return {}, result
    if not all(isinstance(low, int) and low == high for _, low, high in switch.ranges):
        return {}, result
    cases = {low: result_of(result, field) for field, low, _ in reversed(switch.ranges)}
    return cases, result_of(result, switch.default)
