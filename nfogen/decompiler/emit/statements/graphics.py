"""Sprite sets, sprite groups, layouts, switches and `graphics` blocks."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from nfogen.chains.evaluate import RESULT_BITS
from nfogen.decompiler.analysis.entries import GraphicsEntry, Result, result_of
from nfogen.decompiler.analysis.folding import DISTANCE_COUNT, FoldedLayout, FoldedRandom
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.emit.blocks import Statement, aligned, block, commented
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.outline import LAST_RESULT, Outline, is_empty_range
from nfogen.decompiler.emit.resources.sprites import PLAIN, alternatives, sprite_block
from nfogen.decompiler.emit.routes import SPRITES, NodeRoute
from nfogen.decompiler.emit.statements.graphics_block import GraphicsBlock
from nfogen.decompiler.emit.statements.layouts import argument_notations, layout_lines, parameter_names
from nfogen.decompiler.emit.statements.production import production_lines
from nfogen.decompiler.expressions.constants import name_for, with_choices, with_constants
from nfogen.decompiler.expressions.expr import Expr, Inexpressible, Value, is_boolean
from nfogen.decompiler.expressions.printer import hexadecimal, number_text
from nfogen.decompiler.expressions.quantities import length_of
from nfogen.grf.actions.groups import SetGroup, Switch
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.notations import NUMBERS
from nfogen.spec.operations import CALLBACK_RESULT, CALLBACK_STRINGS
from nfogen.spec.rows import Answer

_DIRECTION = 0xC0  # Of a random switch's `distance`.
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
        item = self._context.names.items[node.feature, self._outline.first_items[node]]
        if item not in self._introduced:
            self._introduced.add(item)
            self._ahead += [f"// ---- {self._context.item_titles[item] or item} ----", ""]
        folding = self._outline.folding
        if isinstance(step.action, SetGroup):
            lines = self._group(node)
        elif layout := folding.layout(node):
            lines = self._layout(node, layout)
        elif production := folding.production(node):
            lines = production_lines(node.name, production, self._outline.printer(node, None), self._context.names)
        elif random := folding.random(node):
            lines = self._random(node, random)
        else:
            lines = self._switch(node)
        return [Statement(step.entry, (), lines, ahead=self._ahead)]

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
                    yield from self._sprite_set(node, NodeRoute(frozenset(["unused"]), SPRITES))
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
        is_shortening = entry.callback is not None and entry.callback.shortening and not entry.is_unwrapped
        if is_shortening and (value := self._value(entry.result)) is not None:
            return f"return {self._outline.printer(root, entry.callback).text(length_of(value))}"
        return self._result(root, entry.result, self._outline.entry_route(root, entry))

    def _value(self, result: Result) -> Value | None:
        """What a result returns, if it needs no block of its own."""
        if isinstance(result, GraphNode):
            folding = self._outline.folding
            is_inline = result not in self._outline.routes and folding.is_expression(result)
            return folding.selector(result) if is_inline else None
        match field_value(result, 2):
            case int(flagged) if flagged & CALLBACK_RESULT:
                return flagged & CALLBACK_RESULT - 1
            case Expr("|", (Expr() as value, flag)) if flag == CALLBACK_RESULT:
                return value
        raise Inexpressible("a result is computed in a way that NML has no words for")

    def _result(self, user: GraphNode, result: Result, route: NodeRoute) -> str:
        outline = self._outline
        if (value := self._value(result)) is not None:
            is_own = value == LAST_RESULT and isinstance(user.step.action, Switch) and not outline.folding.random(user)
            return "return" if is_own else f"return {self._returned(user, value, route)}"
        target = outline.target(result)
        if target is None:
            return _FAILED
        if (call := outline.folding.layout_call(target)) and (layout := outline.folding.layout(call.layout)):
            arguments = map(with_constants, call.arguments, argument_notations(layout))
            return f"{call.layout.name}({', '.join(map(outline.printer(user, route.callback).text, arguments))})"
        return self._defined(target)

    def _defined(self, node: GraphNode) -> str:
        """A node's name. A sprite set is written ahead of its first user."""
        if node.sprites and node not in self._written:
            self._ahead += self._sprite_set(node, self._outline.routes[node])
        return node.name

    def _returned(self, user: GraphNode, value: Value, route: NodeRoute) -> str:
        """A value that the game gets, or a calling switch."""
        context, results = self._context, ITEM_FEATURES[user.feature].notations.results
        notation = results.get(route.callback.name, NUMBERS) if route.callback and not route.is_called else NUMBERS
        is_computed = not isinstance(value, int)

        def own_name(number: int) -> str | None:
            name = None
            if route.answer is Answer.TEXT:
                name = self._result_text(number, route, is_computed)
            elif route.answer is Answer.ITEM:
                name = context.item_name(user.feature, number)
            elif route.answer is Answer.SOUND:
                name = context.sounds.call(number)
            return name

        printer = self._outline.printer(user, route.callback)
        if isinstance(value, int) and abs(value) > RESULT_BITS // 2:  # The game keeps only these bits.
            value &= RESULT_BITS
        if not (route.is_called and is_boolean(value)):  # The caller may compute with it.
            value = with_choices(value, own_name)
        return printer.text(with_constants(value, notation, own_name), lambda each: own_name(each) or number_text(each))

    def _result_text(self, result: int, route: NodeRoute, is_computed: bool) -> str | None:
        """The string that a result names. In anything that is computed, nmlc takes a string for its whole ID."""
        ids = CALLBACK_STRINGS[0]
        for first in route.callback.first_texts if route.callback else (0,):
            index = (result & RESULT_BITS if first else result) - first
            if index in range(len(ids)) and (text := self._context.strings.texts.get(ids[index])):
                name = self._context.texts.shared(text, route.purpose)
                if first:
                    return f"({hexadecimal(first - ids.start & RESULT_BITS)} + {name})"
                return f"({name} - {hexadecimal(ids.start)})" if is_computed else name
        return None

    def _sprite_set(self, node: GraphNode, route: NodeRoute) -> list[str]:
        self._written.add(node)
        first, *others = self._context.sprites.add(node.sprites, route.stem(self._context.item_words), route.purpose)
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

    def _layout(self, node: GraphNode, layout: FoldedLayout) -> list[str]:
        names = parameter_names(layout)
        head = f"{node.name}({', '.join(names.values())})" if names else node.name
        return layout_lines(head, layout, self._outline.printer(node, None, names), self._defined)

    def _switch(self, node: GraphNode) -> list[str]:
        action, feature, outline = node.step.action, ITEM_FEATURES[node.feature], self._outline
        if node.reads_parent and not feature.has_parent:
            raise Inexpressible(f"{feature.a_noun} has no `PARENT`")
        selector, route = outline.folding.selector(node), outline.routes[node]
        printer = outline.printer(node, route.callback)
        lines = []
        is_idle = all(each.result == action.default for each in action.ranges)
        for field, low, high in () if is_idle else action.ranges:
            if is_empty_range(low, high):
                continue
            bounds = dict.fromkeys(field_value(each, 4) for each in (low, high))
            texts = [printer.text(each, partial(printer.constant_for, selector)) for each in bounds]
            if len(texts) > 1 and any(text.startswith("bitmask") for text in texts):
                texts = [printer.text(each) for each in bounds]
            remark = outline.case_remark(node, low) if low == high else ""
            result = self._result(node, result_of(node, field), outline.case_route(node, route, low, high))
            lines.append(commented(f"{'..'.join(texts)}: {result};", remark))
        default = self._result(node, result_of(node, action.default), route) if action.ranges else "return"
        if default != _FAILED or not lines:
            lines.append(f"{default};")
        value = printer.text(selector) if action.ranges else self._returned(node, selector, route)
        return block(
            f"switch ({feature.name}, {'PARENT' if node.reads_parent else 'SELF'}, {node.name}, {value})", lines
        )

    def _random(self, node: GraphNode, random: FoldedRandom) -> list[str]:
        action, feature, route = random.node.step.action, ITEM_FEATURES[node.feature], self._outline.routes[node]
        direction = None if action.distance is None else action.distance & _DIRECTION
        if not (scope := feature.random_scope_name(action.kind, direction, action.first_bit)):
            raise Inexpressible("NML has no name for the scope of a random switch")
        size, is_lowest = len(action.results), action.first_bit == feature.random_scopes[scope].first_bit
        below = [] if is_lowest else self._random_bits.get((node.feature, action.kind, action.first_bit))
        if below is None or size & size - 1 or not size:
            raise Inexpressible("NML cannot choose these random bits")
        end = action.first_bit + size.bit_length() - 1
        self._random_bits.setdefault((node.feature, action.kind, end), [*below, node])
        lines = [f"independent: {other.name};" for other in below]
        runs = [(field, len(list(run))) for field, run in groupby(action.results)]
        lines += (f"{count}: {self._result(node, result_of(random.node, field), route)};" for field, count in runs)
        if direction is not None:
            count = action.distance & DISTANCE_COUNT if random.distance is None else random.distance
            if random.distance is None and not count:
                raise Inexpressible("a random switch takes its distance from a register that is set elsewhere")
            scope += f"({self._outline.printer(node, route.callback).text(count)})"
        triggers = name_for(action.triggers, feature.notations.triggers) or hexadecimal(action.triggers)
        arguments = (feature.name, scope, node.name, *([triggers] if action.triggers else []))
        return block(f"random_switch ({', '.join(arguments)})", lines)
