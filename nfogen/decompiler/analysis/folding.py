"""The switches that a compiler adds to an author's blocks, and that are folded back into those."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.layouts import DecodedPart, keeps_order, layout_parts, register_read
from nfogen.decompiler.analysis.selectors import SelectorReader
from nfogen.decompiler.expressions.expr import CALL, READ, TEST, Expr, Value, parts_of, steps_of
from nfogen.grf.actions.control import Assign
from nfogen.grf.actions.groups import RandomSwitch, Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import CONSTANT_AMOUNTS, Production
from nfogen.spec.operations import COUNT_REGISTER, SCRATCH_REGISTERS, SwitchOp, SwitchVariable
from nfogen.spec.variables import GLOBAL_VARIABLES

_IN_EVERY_SCOPE = frozenset((SwitchVariable.REGISTER, *(row.number for row in GLOBAL_VARIABLES)))
DISTANCE_COUNT = 0x0F  # Of a random switch's `distance`. If it is 0, a register has the count.


class _Stores(NamedTuple):
    """A switch that only fills registers, and then goes on to `target`."""

    values: dict[int, Value]
    target: GraphNode


class FoldedLayout(NamedTuple):
    """A `spritelayout`. `parameters` has the registers that its users fill."""

    parts: list[DecodedPart]
    parameters: list[int]


class LayoutCall(NamedTuple):
    """A result such as `layout(1, view)`."""

    layout: GraphNode
    arguments: list[Value]


class FoldedProduction(NamedTuple):
    """A `produce` block, with a value for each of its record's."""

    action: Production
    values: list[Value]


class FoldedRandom(NamedTuple):
    """A `random_switch`, with its distance along the consist if that is computed."""

    node: GraphNode
    distance: Value | None = None


class Folding:
    """Says what each node that the `roots` reach is in the source. `masked` is as for `SelectorReader`."""

    def __init__(
        self, roots: Sequence[GraphNode], steps: Sequence[FlowStep], masked: Callable[[Value, int], Value]
    ) -> None:
        self._masked = masked
        self._assignments = [step.entry for step in steps if isinstance(step.action, Assign)]
        self._users: dict[GraphNode, list[GraphNode]] = {}
        self._called: set[GraphNode] = set()
        waiting = list(roots)
        while waiting:
            node = waiting.pop()
            for used in dict.fromkeys(node.uses.values()):
                waiting += [] if used in self._users else [used]
                self._users.setdefault(used, []).append(node)
            terms = node.step.action.terms if isinstance(node.step.action, Switch) else ()
            self._called.update(node.uses[t.argument or 0] for t in terms if t.variable == SwitchVariable.PROCEDURE)
        self.selector = cache(self._selector)
        self.is_expression = cache(self._is_expression)
        self.layout = cache(self._layout)

    def _selector(self, node: GraphNode) -> Value:
        return SelectorReader(node, self._masked).value()

    def _is_expression(self, node: GraphNode) -> bool:
        """Whether it is a switch that only computes a value, which can be written where it is used."""
        return isinstance(node.step.action, Switch) and not node.step.action.ranges and self._fits_users(node)

    def _layout(self, node: GraphNode) -> FoldedLayout | None:
        """The `spritelayout` that stands for a layout record, or for the switch that fills its registers."""
        if isinstance(node.step.action, SpriteLayout):
            parts = layout_parts(node, {})
        elif (stores := self._wrapped(node, SpriteLayout)) and not node.reads_parent:
            if not all(register in SCRATCH_REGISTERS for register in stores.values):
                return None
            parts = layout_parts(stores.target, stores.values)
            if not keeps_order(parts, stores.values) or _repeats_a_store(parts):
                return None
        else:
            return None
        return FoldedLayout(parts, self._parameters(node, parts))

    def layout_call(self, node: GraphNode) -> LayoutCall | None:
        """The call that stands for a switch which only passes arguments to a layout."""
        stores = None if self.layout(node) else self._stores(node)
        block = stores and self.layout(stores.target)
        if not (stores and block and block.parameters):
            return None
        return LayoutCall(stores.target, [stores.values[register] for register in block.parameters])

    def production(self, node: GraphNode) -> FoldedProduction | None:
        """The `produce` block that stands for a record, or for the switch that fills its registers."""
        stores = _Stores({}, node) if isinstance(node.step.action, Production) else self._wrapped(node, Production)
        if not stores or node.reads_parent:
            return None
        action = stores.target.step.action
        if action.version == CONSTANT_AMOUNTS:
            return None if stores.values else FoldedProduction(action, list(action.values))
        filled = [register for register in action.values if register in stores.values]
        is_as_compiled = list(dict.fromkeys(filled)) == list(stores.values) and set(filled) <= set(SCRATCH_REGISTERS)
        if not is_as_compiled or any(filled.count(each) > 1 and _has_effect(stores.values[each]) for each in filled):
            return None
        return FoldedProduction(action, [stores.values.get(each, register_read(each)) for each in action.values])

    def random(self, node: GraphNode) -> FoldedRandom | None:
        """The `random_switch` that stands for a random switch, or for the switch that works out its distance."""
        if isinstance(node.step.action, RandomSwitch):
            return FoldedRandom(node)
        stores = self._wrapped(node, RandomSwitch)
        if not stores or list(stores.values) != [COUNT_REGISTER] or node.reads_parent:
            return None
        distance = stores.target.step.action.distance
        is_computed = distance is not None and not distance & DISTANCE_COUNT
        return FoldedRandom(stores.target, stores.values[COUNT_REGISTER]) if is_computed else None

    def _parameters(self, node: GraphNode, parts: list[DecodedPart]) -> list[int]:
        """The compiler's registers that a layout reads, if every user is a switch that only fills them."""
        reads = (each for value in values_in(parts) for each in parts_of(value) if each.operator == READ)
        registers = {each.arguments[1] for each in reads if each.arguments[0] == SwitchVariable.REGISTER}
        wanted = {each for each in registers if isinstance(each, int) and each in SCRATCH_REGISTERS}
        order: list[int] = []
        for user in self._users[node] if wanted else ():
            stores = self._stores(user)
            if not (stores and wanted <= stores.values.keys() and self._fits_users(user)):
                return []
            unread = {register: value for register, value in stores.values.items() if register not in wanted}
            if any(register not in SCRATCH_REGISTERS or _has_effect(value) for register, value in unread.items()):
                return []
            order = [register for register in stores.values if register in wanted]
        return order

    def _wrapped(self, node: GraphNode, kind: type) -> _Stores | None:
        """The stores of a switch that is the only way to a record of this kind."""
        stores = self._stores(node)
        is_only = stores and isinstance(stores.target.step.action, kind) and self._users[stores.target] == [node]
        return stores if is_only else None

    def _stores(self, node: GraphNode) -> _Stores | None:
        action = node.step.action
        if not isinstance(action, Switch) or not action.ranges or action.default not in node.uses:
            return None
        if node in self._called or any(each.result != action.default for each in action.ranges):
            return None
        values: dict[int, Value] = {}
        for step in steps_of(self.selector(node)):
            match step:
                case Expr("store", (value, int(register))) if register not in values:
                    values[register] = value
                case _:
                    return None
        return _Stores(values, node.uses[action.default])

    def _fits_users(self, node: GraphNode) -> bool:
        """Whether a switch's expression means the same in each of its users: in their scope, and at their place."""
        users, parts = self._users[node], list(parts_of(self.selector(node)))
        if any(user.reads_parent != node.reads_parent for user in users):
            reads = (each.arguments[0] for each in parts if each.operator == READ)
            if not _IN_EVERY_SCOPE.issuperset(reads) or any(each.operator.endswith("permanent") for each in parts):
                return False
        if not node.step.patch:
            return True
        first, last = node.step.entry, max(user.step.entry for user in users)
        is_steady = bisect_left(self._assignments, first) == bisect_left(self._assignments, last)
        return is_steady and all(each.operator != TEST for each in parts)


def values_in(parts: Sequence[DecodedPart]) -> list[Value]:
    return [field.value for part in parts for field in part.fields if field.value is not None]


def _repeats_a_store(parts: Sequence[DecodedPart]) -> bool:
    """Whether a value that stores something would be worked out for several fields."""
    fields = [field for part in parts for field in part.fields if field.register is not None]
    counts = Counter(field.register for field in fields)
    return any(counts[field.register] > 1 and _has_effect(field.value or 0) for field in fields)


def _has_effect(value: Value) -> bool:
    """Whether working a value out changes a register of the author's."""
    waiting = [each.arguments[0] for each in parts_of(value) if each.operator == CALL]
    seen = set(waiting)
    while waiting:
        node = waiting.pop()
        for term in node.step.action.terms if isinstance(node.step.action, Switch) else ():
            is_scratch = term.variable == SwitchVariable.ALL_ONES and term.mask in SCRATCH_REGISTERS
            if term.operator == SwitchOp.STORE_PERMANENT or (term.operator == SwitchOp.STORE and not is_scratch):
                return True
        waiting += set(node.uses.values()) - seen
        seen.update(node.uses.values())
    return any(each.operator.startswith("store") for each in parts_of(value))
