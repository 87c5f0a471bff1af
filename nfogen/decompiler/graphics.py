"""Sprite sets, sprite groups, switches and `graphics` blocks."""

from collections.abc import Iterator
from itertools import groupby

from nfogen.decompiler.analysis.graph import Part
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.emit.sprites import PLAIN, alternatives, sprite_block
from nfogen.decompiler.entries import Entry, Result, result_of
from nfogen.decompiler.expressions.expr import Expr, Unliftable, Value
from nfogen.decompiler.expressions.printer import Literal, Wording, hexadecimal, number_text
from nfogen.decompiler.expressions.quantities import length_of
from nfogen.decompiler.outline import LAST_RESULT, Outline, Way
from nfogen.decompiler.properties import item_head
from nfogen.decompiler.statement import Statement, aligned, block
from nfogen.grf.actions.groups import RandomSwitch, SetGroup
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, CALLBACK_STRINGS

_GIVE_STRINGS = ("additional_text", "cargo_subtype_text", "name", "start_stop", "refit")
_NO_MORE_PARTS = "CB_RESULT_NO_MORE_ARTICULATED_PARTS"
_FAILED = "CB_FAILED"


class GraphicsWriter:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._outline = Outline(scene)
        self._written: set[Part] = set()
        self._ahead: list[str] = []
        self._random_bits: dict[tuple[int, int, int], list[Part]] = {}  # Switches that together take the lowest bits.
        self._introduced: set[str] = set()
        for part, way in self._outline.ways.items():
            scene.gallery.note_purpose(part.sprites, way.purpose)

    def statements(self, part: Part) -> list[Statement]:
        """Nothing for a group that is written where it is used, or that no item reaches."""
        step, self._ahead = part.step, []
        if part in self._outline.entries:
            return self._graphics(part)
        if part not in self._outline.ways:
            return []
        if (item := self._outline.ways[part].item) not in self._introduced:
            self._introduced.add(item)
            self._ahead += [f"// ---- {self._scene.item_titles[item] or item} ----", ""]
        action = step.action
        write = (
            self._group if isinstance(action, SetGroup) else self._random if isinstance(action, RandomSwitch) else None
        )
        return [Statement(step.entry, (), (write or self._switch)(part), ahead=self._ahead)]

    def unused_sets(self) -> Iterator[str]:
        """No compiler puts them in the GRF, but their art is not lost."""
        graph = self._scene.graph
        for part in graph.sets:
            if part.sprites and part.can_lift and part not in self._written and part.step.entry not in graph.raw:
                part.name = self._scene.names.unique("unused_sprites")
                try:
                    yield from self._sprite_set(part, Way("unused", "sprites"))
                except Unliftable:
                    self._scene.plan.kept.add(part.step.entry)

    def _graphics(self, root: Part) -> list[Statement]:
        action, scene = root.step.action, self._scene
        if action.livery_override:
            raise Unliftable
        fields = [(self._key(entry), self._entry(root, entry)) for entry in self._outline.entries[root]]
        lines = block("graphics", aligned(fields))
        heads = [item_head(scene, root.feature, item) for item in action.ids]
        first, *others = (Statement(root.step.entry, root.step.guard, lines, (head,)) for head in heads)
        return [first._replace(ahead=self._ahead), *others]

    def _key(self, entry: Entry) -> str:
        return (
            entry.key
            if isinstance(entry.key, str)
            else self._scene.names.table_entry("cargo", entry.key) or str(entry.key)
        )

    def _entry(self, root: Part, entry: Entry) -> str:
        is_length = entry.callback is not None and entry.callback.shortening
        value = self._value(entry.result)
        if value is not None and is_length:
            return f"return {self._wording(root).text(length_of(value))}"
        return self._result(root, entry.result, str(entry.key))

    def _wording(self, part: Part) -> Wording:
        return self._scene.wording.in_switch(part.feature, self._stored)

    def _stored(self, value: int) -> str:
        """A register of the text stack holds two words, and either may be a string."""
        words = value & 0xFFFF, value >> 16 & 0xFFFF
        texts = [self._scene.strings.texts.get(word) for word in words]
        if not any(texts):
            return number_text(value)
        low, high = (self._scene.texts.shared(t, "TEXT") if t else str(w) for t, w in zip(texts, words, strict=True))
        return f"({low} | ({high} << 16))" if words[1] else low

    def _value(self, result: Result) -> Value | None:
        """What a result returns, if it needs no block of its own."""
        if isinstance(result, Part):
            is_inline = result not in self._outline.ways and self._outline.is_expression(result)
            return self._outline.selector(result) if is_inline else None
        match field_value(result, 2):
            case int(flagged) if flagged & CALLBACK_RESULT:
                return flagged & CALLBACK_RESULT - 1
            case Expr("|", (Expr() as value, flag)) if flag == CALLBACK_RESULT:
                return value
        raise Unliftable

    def _result(self, user: Part, result: Result, purpose: str) -> str:
        if (value := self._value(result)) is not None:
            is_own = value == LAST_RESULT and user in self._outline.selectors
            return "return" if is_own else f"return {self._wording(user).text(value, self._literal(user, purpose))}"
        target = self._outline.target(result)
        if target is None:
            return _FAILED
        if target.sprites and target not in self._written:
            self._ahead += self._sprite_set(target, self._outline.ways[target])
        return target.name

    def _literal(self, user: Part, purpose: str) -> Literal:
        scene = self._scene

        def literal(value: int) -> str:
            if purpose in _GIVE_STRINGS and (text := scene.strings.texts.get(CALLBACK_STRINGS[0].start + value)):
                return scene.texts.shared(text, purpose) if value < len(CALLBACK_STRINGS[0]) else number_text(value)
            if purpose == "articulated_part":
                name = (
                    _NO_MORE_PARTS
                    if value == CONSTANTS[_NO_MORE_PARTS]
                    else scene.names.items.get((user.feature, value))
                )
                return name or number_text(value)
            if purpose == "sound_effect":
                return scene.sounds.call(value) or names_for("SOUND_").get(value) or number_text(value)
            return number_text(value)

        return literal

    def _sprite_set(self, part: Part, way: Way) -> list[str]:
        self._written.add(part)
        first, *others = self._scene.gallery.add(part.sprites, way.stem, way.purpose)
        variant = "" if first.variant == PLAIN else f", {first.variant.arguments}"
        return [
            *sprite_block(f"spriteset({part.name}{variant}{first.files})", first.lines),
            *alternatives(part.name, others),
        ]

    def _group(self, part: Part) -> list[str]:
        action = part.step.action
        if not (action.loaded and action.loading):
            raise Unliftable
        views = [
            (view, f"[{', '.join(self._result(part, part.uses[number], '') for number in numbers)}]")
            for view, numbers in (("loaded", action.loaded), ("loading", action.loading))
        ]
        return block(f"spritegroup {part.name}", aligned(views))

    def _switch(self, part: Part) -> list[str]:
        action, feature, outline = part.step.action, ITEM_FEATURES[part.feature], self._outline
        is_parent = action.kind % 2 == 0
        if is_parent and not feature.has_parent:
            raise Unliftable
        selector, wording, purpose = outline.selector(part), self._wording(part), outline.ways[part].purpose
        lines = []
        is_idle = all(each.result == action.default for each in action.ranges)
        for field, low, high in () if is_idle else action.ranges:
            bounds = [field_value(each, 4) for each in (low, high)]
            if isinstance(low, int) and isinstance(high, int) and low > high:
                continue  # It only keeps the switch from returning its value.
            texts = [wording.text(each, lambda value: wording.constant_for(selector, value)) for each in bounds]
            remark = outline.case_remark(part, low) if low == high else ""
            result = self._result(part, result_of(part, field), purpose)
            lines.append(f"{'..'.join(dict.fromkeys(texts))}: {result};" + f"  // {remark}" * bool(remark))
        default = self._result(part, result_of(part, action.default), purpose) if action.ranges else "return"
        lines += [f"{default};"] * (default != _FAILED or not lines)
        value = wording.text(selector, number_text if action.ranges else self._literal(part, purpose))
        return block(f"switch ({feature.name}, {'PARENT' if is_parent else 'SELF'}, {part.name}, {value})", lines)

    def _random(self, part: Part) -> list[str]:
        action, feature = part.step.action, ITEM_FEATURES[part.feature]
        size, purpose = len(action.results), self._outline.ways[part].purpose
        below = self._random_bits.get((part.feature, action.kind, action.first_bit), None if action.first_bit else [])
        if below is None or size & size - 1 or not size:
            raise Unliftable
        end = action.first_bit + size.bit_length() - 1
        self._random_bits.setdefault((part.feature, action.kind, end), [*below, part])
        lines = [f"independent: {other.name};" for other in below]
        for field, run in groupby(action.results):
            lines.append(f"{len(list(run))}: {self._result(part, result_of(part, field), purpose)};")
        triggers = f", {hexadecimal(action.triggers)}" if action.triggers else ""
        return block(f"random_switch ({feature.name}, {_random_scope(part)}, {part.name}{triggers})", lines)


def _random_scope(part: Part) -> str:
    action = part.step.action
    direction, count = (None, 0) if action.distance is None else (action.distance & 0xC0, action.distance & 0x0F)
    for name, scope in ITEM_FEATURES[part.feature].random_scopes.items():
        if (scope.kind, scope.direction) == (action.kind, direction) and (direction is None or count):
            return name if direction is None else f"{name}({count})"
    raise Unliftable
