"""Walks from each item to its switches and sprite sets, and names them after the way there."""

from typing import NamedTuple

from nfogen.decompiler.analysis.entries import GraphicsEntry, Result, entries_of, is_failure, result_of, switch_on
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.selectors import SelectorReader
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.expressions.built_ins import feature_test_of
from nfogen.decompiler.expressions.expr import CALL, READ, Expr, Inexpressible, Value, leaves
from nfogen.decompiler.expressions.names import comment, slug
from nfogen.decompiler.expressions.printer import ExpressionPrinter
from nfogen.decompiler.expressions.quantities import length_of
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import SELF_SCOPE, SwitchVariable
from nfogen.spec.rows import Answer
from nfogen.spec.variables import CARGO

LAST_RESULT = Expr(READ, SwitchVariable.LAST_RESULT, None, 0, 0xFFFFFFFF)
_MAX_CASES = 3
_CALL_FAILED = 0xFFFF
_BARE_LENGTH = "a callback gives a length in a way that NML does not"


class NodeRoute(NamedTuple):
    """How a node is first reached: from which item, by which layer or callback, and through which cases."""

    item: str
    purpose: str
    answer: Answer = Answer.GRAPHICS
    cases: tuple[str, ...] = ()

    @property
    def stem(self) -> str:
        return f"{self.item}_{self.purpose}"

    @property
    def name(self) -> str:
        return "_".join((self.stem, *self.cases[-_MAX_CASES:]))

    def through(self, word: str) -> "NodeRoute":
        return self._replace(cases=(*self.cases[-_MAX_CASES:], word)) if word and word not in self.cases else self


class Outline:
    """Decides which nodes get a block of their own, and names them.

    `routes` has the switches, sprite groups and sprite sets that need a definition.
    """

    def __init__(self, context: EmitContext) -> None:
        self._context = context
        self.entries: dict[GraphNode, list[GraphicsEntry]] = {}
        self.selectors: dict[GraphNode, Value] = {}
        self.routes: dict[GraphNode, NodeRoute] = {}
        for root in context.graph.roots:
            try:
                self._walk(root)
            except Inexpressible as error:
                context.plan.raw.keep([root.step.entry], error.why)

    def _walk(self, root: GraphNode) -> None:
        entries = self.entries[root] = [self._unwrapped(entry) for entry in entries_of(root)]
        item = self._context.names.items[root.feature, root.step.action.ids[0]]
        waiting = [
            (entry.result, NodeRoute(item, self._purpose(entry), entry.answer), False) for entry in reversed(entries)
        ]
        while waiting:
            result, route, is_called = waiting.pop()
            node = self.target(result)
            if node is None or node in self.routes:
                continue
            waiting += reversed(self._onward(node, route))
            if is_called or not self.is_expression(node):
                self.routes[node] = route
                node.name = self._context.names.unique(route.name + self._subject(node))
            if is_called and not isinstance(node.step.action, Switch | RandomSwitch):
                raise Inexpressible("a switch calls sprites as a procedure")

    def _purpose(self, entry: GraphicsEntry) -> str:
        if isinstance(entry.key, str):
            return "sprites" if entry.key == "default" else entry.key
        return slug(self._context.names.table_entry(CARGO, entry.key) or "") or f"cargo_{entry.key}"

    def _unwrapped(self, entry: GraphicsEntry) -> GraphicsEntry:
        """The entry without the compiler's wrapper.

        For `length`, a compiler calls the author's switch and turns its result into a shortening.
        """
        wrapper = entry.result
        if not (entry.callback and entry.callback.shortening and isinstance(wrapper, GraphNode)) or is_failure(wrapper):
            return entry
        if self.is_expression(wrapper):
            return entry
        switch = switch_on(wrapper, SwitchVariable.PROCEDURE)
        if not switch or [(each.low, each.high) for each in switch.ranges] != [(_CALL_FAILED, _CALL_FAILED)]:
            raise Inexpressible(_BARE_LENGTH)
        computed = result_of(wrapper, switch.default)
        if not (isinstance(computed, GraphNode) and length_of(self.selector(computed)) == LAST_RESULT):
            raise Inexpressible(_BARE_LENGTH)
        return GraphicsEntry(entry.key, wrapper.uses[switch.terms[0].argument or 0])

    def target(self, result: Result) -> GraphNode | None:
        """What a result names. A group with one sprite set stands for that set."""
        if not isinstance(result, GraphNode) or is_failure(result):
            return None
        action = result.step.action
        if not isinstance(action, SetGroup):
            return result
        sets = [result.uses[number] for number in (*action.loading, *action.loaded)]
        if result.step.patch or not sets or not all(each.sprites for each in sets):
            raise Inexpressible("a sprite group is computed, or has no sprites")
        return sets[0] if len(set(sets)) == 1 or not ITEM_FEATURES[result.feature].views else result

    def is_expression(self, node: GraphNode) -> bool:
        """Whether it is a switch that only computes a value, which can be written where it is used."""
        action = node.step.action
        is_computed = isinstance(action, Switch) and not action.ranges and action.kind == SELF_SCOPE
        return is_computed and not node.step.patch

    def selector(self, node: GraphNode) -> Value:
        if node not in self.selectors:
            if not isinstance(node.step.action, Switch):
                raise Inexpressible(_BARE_LENGTH)
            self.selectors[node] = SelectorReader(node, self._context.limits.masked).value()
        return self.selectors[node]

    def printer(self, node: GraphNode) -> ExpressionPrinter:
        return self._context.printer.in_switch(node.feature)

    def _subject(self, node: GraphNode) -> str:
        action = node.step.action
        if not isinstance(action, Switch):
            return "_random" if isinstance(action, RandomSwitch) else ""
        if test := feature_test_of(self.selector(node), self._context.header.extensions):
            return f"_by_{slug(test.name.decode('latin-1'))}"
        names = (self.printer(node).name_of(each) for each in _atoms(self.selector(node)))
        name = next(filter(None, names), "")
        return f"_by_{name.removeprefix('param_')}" if name else "_switch"

    def _onward(self, node: GraphNode, route: NodeRoute) -> list[tuple[Result, NodeRoute, bool]]:
        action = node.step.action
        if isinstance(action, SetGroup):
            return [(each, route, False) for each in node.uses.values()]
        if isinstance(action, RandomSwitch):
            fields = dict.fromkeys(action.results)
            return [
                (result_of(node, field), route.through(f"v{index}"), False) for index, field in enumerate(fields, 1)
            ]
        if not isinstance(action, Switch):
            return []
        selector = self.selector(node)
        called = [
            (leaf.arguments[0], route.through("call"), True) for leaf in leaves(selector) if leaf.operator == CALL
        ]
        default = [(result_of(node, action.default), route, False)] if action.ranges else []
        cases = [
            (result_of(node, field), route.through(self._case_word(node, low, high)), False)
            for field, low, high in action.ranges
            if not (isinstance(low, int) and isinstance(high, int) and low > high)
        ]
        return [*called, *default, *cases]

    def case_remark(self, node: GraphNode, value: object) -> str:
        """The name that a setting gives to this value."""
        setting = self.printer(node).setting_of(self.selector(node))
        return comment(setting.value_names.get(value, {})) if setting and isinstance(value, int) else ""

    def _case_word(self, node: GraphNode, low: object, high: object) -> str:
        if not (isinstance(low, int) and isinstance(high, int)):
            return ""
        selector, printer = self.selector(node), self.printer(node)
        text, name = printer.constant_for(selector, low), printer.name_of(selector) or "case"
        if text.isidentifier():
            return slug(text.partition("_")[2] if text.count("_") and len(text) > 4 else text).removeprefix("side_")
        if low != high and not low:
            return f"to_{high}"
        return slug(self.case_remark(node, low), 2) or (
            f"from_{low}" if low != high else f"{name.rpartition('_')[2]}{low}"
        )


def _atoms(value: Value) -> list[Value]:
    """The expression and its parts, the outer ones first."""
    found, waiting = [], [value]
    while waiting:
        found.append(each := waiting.pop())
        waiting += (
            [node for node in reversed(each.arguments) if isinstance(node, Expr)] if isinstance(each, Expr) else []
        )
    return found
