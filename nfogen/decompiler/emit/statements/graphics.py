"""Sprite sets, sprite groups, switches and `graphics` blocks."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from nfogen.decompiler.analysis.entries import GraphicsEntry, Result, result_of
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.emit.blocks import Statement, aligned, block, commented
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.outline import LAST_RESULT, NodeRoute, Outline
from nfogen.decompiler.emit.resources.sprites import PLAIN, alternatives, sprite_block
from nfogen.decompiler.emit.statements.graphics_block import GraphicsBlock
from nfogen.decompiler.expressions.expr import Expr, Inexpressible, Value
from nfogen.decompiler.expressions.printer import ExpressionPrinter, Literal, hexadecimal, number_text
from nfogen.decompiler.expressions.quantities import length_of
from nfogen.grf.actions.groups import RandomSwitch, SetGroup
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, CALLBACK_STRINGS
from nfogen.spec.rows import Answer

_NO_MORE_PARTS = "CB_RESULT_NO_MORE_ARTICULATED_PARTS"
_FAILED = "CB_FAILED"


class GraphicsWriter:
    """Writes the blocks for Actions 1, 2 and 3."""

    def __init__(self, context: EmitContext) -> None:
        self._context = context
        self._outline = Outline(context)
        self._written: set[GraphNode] = set()
        self._ahead: list[str] = []
        self._random_bits: dict[
            tuple[int, int, int], list[GraphNode]
        ] = {}  # Switches that together take the lowest bits.
        self._introduced: set[str] = set()
        for node, route in self._outline.routes.items():
            context.sprites.note_purpose(node.sprites, route.purpose)

    def statements(self, node: GraphNode) -> list[Statement]:
        """The block for a node. There is none for a group that is written where it is used, or that no item reaches."""
        step, self._ahead = node.step, []
        if node in self._outline.entries:
            return self._graphics(node)
        if node not in self._outline.routes:
            return []
        if (item := self._outline.routes[node].item) not in self._introduced:
            self._introduced.add(item)
            self._ahead += [f"// ---- {self._context.item_titles[item] or item} ----", ""]
        action = step.action
        write = (
            self._group if isinstance(action, SetGroup) else self._random if isinstance(action, RandomSwitch) else None
        )
        return [Statement(step.entry, (), (write or self._switch)(node), ahead=self._ahead)]

    def unused_sets(self) -> Iterator[str]:
        """The lines of the sprite sets that nothing uses.

        No compiler puts them in the GRF, but their art is not lost.
        """
        graph = self._context.graph
        for node in graph.sets:
            if (
                node.sprites
                and not node.why_raw
                and node not in self._written
                and node.step.entry not in graph.needed_by_raw
            ):
                node.name = self._context.names.unique("unused_sprites")
                try:
                    yield from self._sprite_set(node, NodeRoute("unused", "sprites"))
                except Inexpressible as error:
                    self._context.plan.also_raw.keep([node.step.entry], error.why)

    def _graphics(self, root: GraphNode) -> list[Statement]:
        action, leader = root.step.action, self._context.graph.leaders.get(root)
        if not action.livery_override:
            statements = [each for item in action.ids for each in self._block(root, item, item)]
        elif leader is None or leader.feature != root.feature:
            raise Inexpressible("a livery override follows no vehicle's graphics")
        else:
            # An override is for the vehicles of the Action 3 before it. NML gives each of those its own.
            is_parted = len(leader.step.action.ids) > 1 and leader in self._outline.entries
            statements = []
            for owner in leader.step.action.ids if is_parted else leader.step.action.ids[:1]:
                if is_parted:
                    again = self._block(leader, owner, owner)
                    statements += (each._replace(entry=root.step.entry, guard=root.step.guard) for each in again)
                statements += (each for item in action.ids for each in self._block(root, item, owner))
        return [statements[0]._replace(ahead=self._ahead), *statements[1:]]

    def _block(self, root: GraphNode, item: int, owner: int) -> Iterator[Statement]:
        writer = GraphicsBlock(self._context, root, item, partial(self._entry, root))
        return writer.statements(self._outline.entries[root], owner)

    def _entry(self, root: GraphNode, entry: GraphicsEntry) -> str:
        is_length = entry.callback is not None and entry.callback.shortening
        value = self._value(entry.result)
        if value is not None and is_length:
            return f"return {self._printer(root).text(length_of(value))}"
        return self._result(root, entry.result, NodeRoute("", str(entry.key), entry.answer))

    def _printer(self, node: GraphNode) -> ExpressionPrinter:
        return self._context.printer.in_switch(node.feature, self._stored)

    def _stored(self, value: int) -> str:
        """The text of a constant that goes into a register.

        A register of the text stack holds two words, and either may be a string.
        """
        words = value & 0xFFFF, value >> 16 & 0xFFFF
        texts = [self._context.strings.texts.get(word) for word in words]
        if not any(texts):
            return number_text(value)
        low, high = (self._context.texts.shared(t, "TEXT") if t else str(w) for t, w in zip(texts, words, strict=True))
        return f"({low} | ({high} << 16))" if words[1] else low

    def _value(self, result: Result) -> Value | None:
        """What a result returns, if it needs no block of its own."""
        if isinstance(result, GraphNode):
            is_inline = result not in self._outline.routes and self._outline.is_expression(result)
            return self._outline.selector(result) if is_inline else None
        match field_value(result, 2):
            case int(flagged) if flagged & CALLBACK_RESULT:
                return flagged & CALLBACK_RESULT - 1
            case Expr("|", (Expr() as value, flag)) if flag == CALLBACK_RESULT:
                return value
        raise Inexpressible("a result is computed in a way that NML has no words for")

    def _result(self, user: GraphNode, result: Result, route: NodeRoute) -> str:
        if (value := self._value(result)) is not None:
            is_own = value == LAST_RESULT and user in self._outline.selectors
            return "return" if is_own else f"return {self._printer(user).text(value, self._literal(user, route))}"
        target = self._outline.target(result)
        if target is None:
            return _FAILED
        if target.sprites and target not in self._written:
            self._ahead += self._sprite_set(target, self._outline.routes[target])
        return target.name

    def _literal(self, user: GraphNode, route: NodeRoute) -> Literal:
        context = self._context

        def literal(value: int) -> str:
            if route.answer is Answer.TEXT and (text := context.strings.texts.get(CALLBACK_STRINGS[0].start + value)):
                return (
                    context.texts.shared(text, route.purpose)
                    if value < len(CALLBACK_STRINGS[0])
                    else number_text(value)
                )
            if route.answer is Answer.ITEM:
                name = _NO_MORE_PARTS if value == CONSTANTS[_NO_MORE_PARTS] else context.item_name(user.feature, value)
                return name or number_text(value)
            if route.answer is Answer.SOUND:
                return context.sounds.call(value) or names_for("SOUND_").get(value) or number_text(value)
            return number_text(value)

        return literal

    def _sprite_set(self, node: GraphNode, route: NodeRoute) -> list[str]:
        self._written.add(node)
        first, *others = self._context.sprites.add(node.sprites, route.stem, route.purpose)
        variant = "" if first.variant == PLAIN else f", {first.variant.arguments}"
        return [
            *sprite_block(f"spriteset({node.name}{variant}{first.files})", first.lines),
            *alternatives(node.name, others),
        ]

    def _group(self, node: GraphNode) -> list[str]:
        action, route = node.step.action, self._outline.routes[node]
        if not (action.loaded and action.loading):
            raise Inexpressible("a `spritegroup` needs sets both for loading and for travelling")
        views = [
            (view, f"[{', '.join(self._result(node, node.uses[number], route) for number in numbers)}]")
            for view, numbers in zip(ITEM_FEATURES[node.feature].views, (action.loaded, action.loading), strict=True)
        ]
        return block(f"spritegroup {node.name}", aligned(views))

    def _switch(self, node: GraphNode) -> list[str]:
        action, feature, outline = node.step.action, ITEM_FEATURES[node.feature], self._outline
        is_parent = action.kind % 2 == 0
        if is_parent and not feature.has_parent:
            raise Inexpressible(f"{feature.a_noun} has no `PARENT`")
        selector, printer, route = outline.selector(node), self._printer(node), outline.routes[node]
        lines = []
        is_idle = all(each.result == action.default for each in action.ranges)
        for field, low, high in () if is_idle else action.ranges:
            bounds = [field_value(each, 4) for each in (low, high)]
            if isinstance(low, int) and isinstance(high, int) and low > high:
                continue  # It only keeps the switch from returning its value.
            texts = [printer.text(each, lambda value: printer.constant_for(selector, value)) for each in bounds]
            remark = outline.case_remark(node, low) if low == high else ""
            result = self._result(node, result_of(node, field), route)
            lines.append(commented(f"{'..'.join(dict.fromkeys(texts))}: {result};", remark))
        default = self._result(node, result_of(node, action.default), route) if action.ranges else "return"
        if default != _FAILED or not lines:
            lines.append(f"{default};")
        value = printer.text(selector, number_text if action.ranges else self._literal(node, route))
        return block(f"switch ({feature.name}, {'PARENT' if is_parent else 'SELF'}, {node.name}, {value})", lines)

    def _random(self, node: GraphNode) -> list[str]:
        action, feature = node.step.action, ITEM_FEATURES[node.feature]
        size, route = len(action.results), self._outline.routes[node]
        below = self._random_bits.get((node.feature, action.kind, action.first_bit), None if action.first_bit else [])
        if below is None or size & size - 1 or not size:
            raise Inexpressible("NML cannot choose these random bits")
        end = action.first_bit + size.bit_length() - 1
        self._random_bits.setdefault((node.feature, action.kind, end), [*below, node])
        lines = [f"independent: {other.name};" for other in below]
        for field, run in groupby(action.results):
            lines.append(f"{len(list(run))}: {self._result(node, result_of(node, field), route)};")
        triggers = f", {hexadecimal(action.triggers)}" if action.triggers else ""
        return block(f"random_switch ({feature.name}, {_random_scope(node)}, {node.name}{triggers})", lines)


def _random_scope(node: GraphNode) -> str:
    action = node.step.action
    direction, count = (None, 0) if action.distance is None else (action.distance & 0xC0, action.distance & 0x0F)
    for name, scope in ITEM_FEATURES[node.feature].random_scopes.items():
        if (scope.kind, scope.direction) == (action.kind, direction) and (direction is None or count):
            return name if direction is None else f"{name}({count})"
    raise Inexpressible("NML has no name for the scope of a random switch")
