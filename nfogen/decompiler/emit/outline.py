"""Walks from each item to its switches, layouts and sprite sets, and names them after the ways there."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from nfogen.decompiler.analysis.entries import (
    DEFAULT,
    GraphicsEntry,
    Result,
    entries_of,
    is_failure,
    result_of,
    switch_on,
)
from nfogen.decompiler.analysis.folding import FoldedLayout, Folding, values_in
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.routes import SPRITES, NodeRoute, merged, short_name
from nfogen.decompiler.expressions.built_ins import feature_test_of
from nfogen.decompiler.expressions.expr import CALL, READ, Expr, Inexpressible, Value, is_boolean, parts_of, steps_of
from nfogen.decompiler.expressions.names import comment, slug, words_of
from nfogen.decompiler.expressions.quantities import length_of
from nfogen.decompiler.expressions.switch_printer import SwitchPrinter, SwitchScope
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, SCRATCH_REGISTERS, SwitchVariable
from nfogen.spec.rows import Answer, Callback
from nfogen.spec.variables import CARGO
from nfogen.syntax.lexer import to_int32

LAST_RESULT = Expr(READ, SwitchVariable.LAST_RESULT, None, 0, 0xFFFFFFFF)
_CALL_FAILED = 0xFFFF
_BARE_LENGTH = "a callback gives a length in a way that NML does not"
_CASE_WORDS = 3
_LARGEST_IN_NAME = 9999


class _Edge(NamedTuple):
    """A way from one node to another."""

    target: GraphNode
    word: str = ""
    case: tuple[object, object] | None = None  # The bounds of a switch's case, which give the word.
    is_call: bool = False
    only_chooses: bool = False  # The call's result picks a case, and is neither stored nor returned.


class Outline:
    """Decides which nodes get a block of their own, and names them.

    `routes` has the switches, layouts, sprite groups and sprite sets that need a definition. `first_items` has the ID
    of the first item that reaches each node.
    """

    def __init__(self, context: EmitContext) -> None:
        self._context = context
        self.folding = Folding(context.graph.roots, context.flow.steps, context.limits.masked)
        self.entries: dict[GraphNode, list[GraphicsEntry]] = {}
        self.routes: dict[GraphNode, NodeRoute] = {}
        self.first_items: dict[GraphNode, int] = {}
        self._edges: dict[GraphNode, list[_Edge]] = {}
        self._ways: dict[GraphNode, list[NodeRoute]] = {}
        self._called: set[GraphNode] = set()
        size = context.plan.size
        for root in context.graph.roots:
            self._walk(root)
        if context.plan.size > size:  # This round is in vain, and nothing needs to be written.
            self.entries.clear()
            return
        for node in sorted(self._edges, key=lambda each: each.step.entry, reverse=True):  # Users come later.
            self._follow(node)
        leaders = self._leaders()
        for node in (each for each in self._edges if each in self.routes):
            self.routes[node] = self.routes[node].without_parts(leaders)
            name = self.routes[node].name(context.item_words, self._ending(node))
            node.name = context.names.unique(name)

    def _walk(self, root: GraphNode) -> None:
        """Finds the edges of all that an Action 3 reaches. A node that NML cannot say is noted as raw."""
        raw, item = self._context.plan.raw, next(iter(root.step.action.ids), 0)
        self.first_items[root] = item
        try:
            entries = self.entries[root] = [self._unwrapped(entry) for entry in entries_of(root)]
            targets = [(node, entry) for entry in entries if (node := self.target(entry.result))]
        except Inexpressible as error:
            raw.keep([root.step.entry], error.why)
            return
        for node, entry in sorted(targets, key=lambda target: target[1].is_implied):
            if not (entry.is_implied and node in self._ways):
                self._ways.setdefault(node, []).append(self.entry_route(root, entry))
        waiting = [node for node, _ in reversed(targets)]
        while waiting:
            if (node := waiting.pop()) not in self._edges:
                self.first_items[node], self._edges[node] = item, []
                try:
                    self._edges[node] = list(self._edges_of(node))
                except Inexpressible as error:
                    raw.keep([node.step.entry], error.why)
                waiting += (edge.target for edge in reversed(self._edges[node]))

    def entry_route(self, root: GraphNode, entry: GraphicsEntry) -> NodeRoute:
        names = self._context.names
        if isinstance(entry.key, str):
            purpose = SPRITES if entry.key == DEFAULT else entry.key
        else:
            purpose = slug(names.table_entry(CARGO, entry.key) or "") or f"cargo_{entry.key}"
        items = frozenset(names.items[key] for key in root.step.record.items)
        return NodeRoute(items, purpose, entry.answer, entry.callback, is_entry=True)

    def _unwrapped(self, entry: GraphicsEntry) -> GraphicsEntry:
        """The entry without the compiler's wrapper.

        For `length`, a compiler calls the author's switch and turns its result into a shortening.
        """
        wrapper = entry.result
        if not (entry.callback and entry.callback.shortening and isinstance(wrapper, GraphNode)) or is_failure(wrapper):
            return entry
        if self.folding.is_expression(wrapper):
            return entry
        switch = switch_on(wrapper, SwitchVariable.PROCEDURE)
        if not switch or [(each.low, each.high) for each in switch.ranges] != [(_CALL_FAILED, _CALL_FAILED)]:
            raise Inexpressible(_BARE_LENGTH)
        computed = result_of(wrapper, switch.default)
        is_switch = isinstance(computed, GraphNode) and isinstance(computed.step.action, Switch)
        if not (is_switch and length_of(self.folding.selector(computed)) == LAST_RESULT):
            raise Inexpressible(_BARE_LENGTH)
        return entry._replace(result=wrapper.uses[switch.terms[0].argument or 0], is_unwrapped=True)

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

    def _edges_of(self, node: GraphNode) -> Iterator[_Edge]:
        action, folding = node.step.action, self.folding
        if isinstance(action, SetGroup):
            for view, numbers in zip(ITEM_FEATURES[node.feature].views, (action.loaded, action.loading), strict=True):
                words = [f"{view}{place}" for place in range(1, len(numbers) + 1)] if len(numbers) > 1 else [view]
                yield from (_Edge(node.uses[number], word) for number, word in zip(numbers, words, strict=False))
        elif layout := folding.layout(node):
            yield from self._layout_edges(layout)
        elif production := folding.production(node):
            yield from (edge for value in production.values for edge in self._calls(value))
        elif call := folding.layout_call(node):
            yield from (edge for value in call.arguments for edge in self._calls(value))
            yield _Edge(call.layout)
        elif random := folding.random(node):
            yield from self._calls(random.distance or 0)
            for index, field in enumerate(dict.fromkeys(random.node.step.action.results), 1):
                if target := self.target(result_of(random.node, field)):
                    yield _Edge(target, f"v{index}")
        elif isinstance(action, Switch):
            yield from self._switch_edges(node, action)

    def _layout_edges(self, layout: FoldedLayout) -> Iterator[_Edge]:
        yield from (edge for value in values_in(layout.parts) for edge in self._calls(value))
        for part in layout.parts:
            word = part.keyword.removesuffix("sprite")
            fields = (field for field in part.fields if field.sprites)
            yield from (_Edge(f.sprites, "palettes" if f.name == "palette" else word) for f in fields if f.sprites)

    def _switch_edges(self, node: GraphNode, action: Switch) -> Iterator[_Edge]:
        selector = self.folding.selector(node)
        results = [action.default, *(each.result for each in action.ranges)] if action.ranges else []
        targets = [self.target(result_of(node, field)) for field in results]
        is_returned = not results or any(self._returns_selector(each) for each in targets if each)
        kept: list[Value] = [each for each in parts_of(selector) if _may_fill_text_stack(each)]
        kept += steps_of(selector)[-1:] if is_returned else ()
        passed_on = {call for each in kept for call in _calls_passed_on(each)}
        for edge in self._calls(selector):
            yield edge._replace(only_chooses=edge.target not in passed_on)
        for target, case in zip(targets, [None, *((each.low, each.high) for each in action.ranges)], strict=False):
            if target and not (case and is_empty_range(*case)):
                yield _Edge(target, case=case)

    def _returns_selector(self, node: GraphNode) -> bool:
        return isinstance(node.step.action, Switch) and LAST_RESULT in parts_of(self.folding.selector(node))

    def _calls(self, value: Value) -> Iterator[_Edge]:
        for called in (each.arguments[0] for each in parts_of(value) if each.operator == CALL):
            if not isinstance(called.step.action, Switch | RandomSwitch):
                raise Inexpressible("a switch calls sprites as a procedure")
            self._called.add(called)
            yield _Edge(called, "value", is_call=True)

    def _follow(self, node: GraphNode) -> None:
        """Joins the ways to a node, and hands them on. Of several ways from one node, the first counts."""
        route = merged(self._ways[node])
        if node in self._called or not (self.folding.is_expression(node) or self.folding.layout_call(node)):
            self.routes[node] = route
        for edge in {edge.target: edge for edge in reversed(self._edges[node])}.values():
            onward = self.case_route(node, route, *edge.case) if edge.case else route
            onward = onward.through(self._case_word(node, route, *edge.case) if edge.case else edge.word)
            if edge.is_call:
                onward = onward._replace(is_called=True, answer=Answer.NUMBER if edge.only_chooses else onward.answer)
            self._ways.setdefault(edge.target, []).append(onward)

    def _leaders(self) -> dict[str, set[str]]:
        """For each item that a callback adds as a part, the other items that it is a part of."""
        leaders: dict[str, set[str]] = {}
        for node, route in self.routes.items():
            if route.answer is Answer.ITEM and not route.is_called and isinstance(action := node.step.action, Switch):
                fields = action.default, *(each.result for each in action.ranges)
                results = (
                    each - CALLBACK_RESULT for each in fields if isinstance(each, int) and each >= CALLBACK_RESULT
                )
                for part in filter(None, (self._context.names.items.get((node.feature, each)) for each in results)):
                    leaders.setdefault(part, set()).update(route.items - {part})
        return leaders

    def case_route(self, node: GraphNode, route: NodeRoute, low: object, high: object) -> NodeRoute:
        """The route behind a case. In a switch on the callback, that is the callback's."""
        if low != high or not switch_on(node, SwitchVariable.CALLBACK):
            return route
        rows = (row for row in ITEM_FEATURES[node.feature].callbacks if row.number == low != 0 and row.changes is None)
        row = next(rows, None)
        return route._replace(purpose=row.name, answer=row.answer, callback=row, cases=()) if row else route

    def printer(
        self, node: GraphNode, callback: Callback | None, parameters: dict[int, str] | None = None
    ) -> SwitchPrinter:
        constants = _only_values(self.folding.selector(node)) if isinstance(node.step.action, Switch) else {}
        feature = ITEM_FEATURES[node.feature]
        scope = SwitchScope(
            feature, node.reads_parent, callback=callback, parameters=parameters or {}, constants=constants
        )
        return self._context.switch_printer(self.first_items[node], scope)

    def _ending(self, node: GraphNode) -> str:
        """The last words of a block's name, which say what kind of block it is."""
        route = self.routes[node]
        if self.folding.layout(node):
            return "layout"
        if self.folding.random(node):
            return "random"
        if self.folding.production(node):
            return "amounts"
        if not isinstance(node.step.action, Switch) or (route.is_entry and route.callback):
            return ""
        last = steps_of(self.folding.selector(node))[-1]
        if isinstance(last, Expr) and last.operator == "store":
            return "registers"
        subject = self._subject(node, route)
        return f"by_{subject}" if subject else "" if route.is_called else "switch"

    def _subject(self, node: GraphNode, route: NodeRoute) -> str:
        """A short name for what a switch goes by."""
        selector, printer = steps_of(self.folding.selector(node))[-1], self.printer(node, route.callback)
        if test := feature_test_of(selector, self._context.header.extensions):
            return slug(test.name.decode("latin-1"))
        return short_name(next(filter(None, map(printer.subject_of, parts_of(selector))), ""))

    def case_remark(self, node: GraphNode, value: object) -> str:
        """The name that a setting gives to this value."""
        setting = self._context.printer.setting_of(self.folding.selector(node))
        return comment(setting.value_names.get(value, {})) if setting and isinstance(value, int) else ""

    def _case_word(self, node: GraphNode, route: NodeRoute, low: object, high: object) -> str:
        if not (isinstance(low, int) and isinstance(high, int)) or self.case_route(node, route, low, high) != route:
            return ""
        selector, printer = steps_of(self.folding.selector(node))[-1], self.printer(node, route.callback)
        text, row, subject = printer.constant_for(selector, low), printer.row_of(selector), self._subject(node, route)
        if text.isidentifier():
            return "_".join(words_of(text.removeprefix(row.names) if row else text)[-_CASE_WORDS:])
        if remark := slug(self.case_remark(node, low), 2):
            return remark
        if subject and is_boolean(selector) and low == high:
            return f"{'if' if low else 'unless'}_{subject.removeprefix('is_')}"
        word = subject.rpartition("_")[2].rstrip("0123456789") or "case"
        relation, number = ("", low) if low == high else ("_from", low) if low else ("_to", high)
        number = to_int32(number)
        return f"{word}{relation}{number}".replace("-", "_minus") if abs(number) <= _LARGEST_IN_NAME else ""


def _only_values(selector: Value) -> dict[Value, Value]:
    """The value of each register in which a switch stores only one."""
    stores = {each.arguments for each in parts_of(selector) if each.operator == "store"}
    counts = Counter(register for _, register in stores)
    return {register: value for value, register in stores if counts[register] == 1}


def _may_fill_text_stack(part: Expr) -> bool:
    """Whether it stores in the game's registers or in an argument. The author's own registers mostly hold numbers."""
    return part.operator == "store" and part.arguments[1] not in range(SCRATCH_REGISTERS.start)


def _calls_passed_on(value: object) -> Iterator[GraphNode]:
    """The called switches whose results can become part of a value. One that is only tested cannot."""
    if isinstance(value, Expr) and value.operator == CALL:
        yield value.arguments[0]
    elif isinstance(value, Expr) and not value.boolean:
        yield from (call for each in value.arguments for call in _calls_passed_on(each))


def is_empty_range(low: object, high: object) -> bool:
    """Whether a case can never be taken. It only keeps a switch from returning its value."""
    return isinstance(low, int) and isinstance(high, int) and low > high
