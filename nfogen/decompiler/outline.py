"""Walks from each item to its switches and sprite sets, and names them after the way there."""

from typing import NamedTuple

from nfogen.decompiler.analysis.graph import Part
from nfogen.decompiler.chains import Chain
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.entries import Entry, Result, entries_of, is_failure, result_of, switch_on
from nfogen.decompiler.expressions.expr import CALL, READ, Expr, Unliftable, Value, leaves
from nfogen.decompiler.expressions.printer import Wording
from nfogen.decompiler.expressions.quantities import length_of
from nfogen.decompiler.names import comment, slug
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import SELF_SCOPE, SwitchVariable

LAST_RESULT = Expr(READ, SwitchVariable.LAST_RESULT, None, 0, 0xFFFFFFFF)
_MAX_TURNS = 3
_CALL_FAILED = 0xFFFF


class Way(NamedTuple):
    """How a part is first reached: from which item, by which layer or callback, and through which cases."""

    item: str
    purpose: str
    turns: tuple[str, ...] = ()

    @property
    def stem(self) -> str:
        return f"{self.item}_{self.purpose}"

    @property
    def name(self) -> str:
        return "_".join((self.stem, *self.turns[-_MAX_TURNS:]))

    def turn(self, word: str) -> "Way":
        return self._replace(turns=(*self.turns[-_MAX_TURNS:], word)) if word and word not in self.turns else self


class Outline:
    """`ways` has the switches, sprite groups and sprite sets that need a definition."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.entries: dict[Part, list[Entry]] = {}
        self.selectors: dict[Part, Value] = {}
        self.ways: dict[Part, Way] = {}
        for root in scene.graph.roots:
            try:
                self._walk(root)
            except Unliftable:
                scene.plan.kept.add(root.step.entry)

    def _walk(self, root: Part) -> None:
        entries = self.entries[root] = [self._unwrapped(entry) for entry in entries_of(root)]
        item = self._scene.names.items[root.feature, root.step.action.ids[0]]
        waiting = [(entry.result, Way(item, self._purpose(entry)), False) for entry in reversed(entries)]
        while waiting:
            result, way, is_called = waiting.pop()
            part = self.target(result)
            if part is None or part in self.ways:
                continue
            waiting += reversed(self._onward(part, way))
            if is_called or not self.is_expression(part):
                self.ways[part] = way
                part.name = self._scene.names.unique(way.name + self._subject(part))
            if is_called and not isinstance(part.step.action, Switch | RandomSwitch):
                raise Unliftable

    def _purpose(self, entry: Entry) -> str:
        if isinstance(entry.key, str):
            return "sprites" if entry.key == "default" else entry.key
        return slug(self._scene.names.table_entry("cargo", entry.key) or "") or f"cargo_{entry.key}"

    def _unwrapped(self, entry: Entry) -> Entry:
        """For `length`, a compiler calls the author's switch and turns its result into a shortening."""
        wrapper = entry.result
        if not (entry.callback and entry.callback.shortening and isinstance(wrapper, Part)) or is_failure(wrapper):
            return entry
        if self.is_expression(wrapper):
            return entry
        switch = switch_on(wrapper, SwitchVariable.PROCEDURE)
        if not switch or [each[1:] for each in switch.ranges] != [(_CALL_FAILED, _CALL_FAILED)]:
            raise Unliftable
        computed = result_of(wrapper, switch.default)
        if not (isinstance(computed, Part) and length_of(self.selector(computed)) == LAST_RESULT):
            raise Unliftable
        return Entry(entry.key, wrapper.uses[switch.terms[0].argument or 0])

    def target(self, result: Result) -> Part | None:
        """What a result names. A group with one sprite set stands for that set."""
        if not isinstance(result, Part) or is_failure(result):
            return None
        action = result.step.action
        if not isinstance(action, SetGroup):
            return result
        sets = [result.uses[number] for number in (*action.loading, *action.loaded)]
        if result.step.patch or not sets or not all(each.sprites for each in sets):
            raise Unliftable
        return sets[0] if len(set(sets)) == 1 or not ITEM_FEATURES[result.feature].views else result

    def is_expression(self, part: Part) -> bool:
        """Whether it is a switch that only computes a value, which can be written where it is used."""
        action = part.step.action
        is_computed = isinstance(action, Switch) and not action.ranges and action.kind == SELF_SCOPE
        return is_computed and not part.step.patch

    def selector(self, part: Part) -> Value:
        if part not in self.selectors:
            if not isinstance(part.step.action, Switch):
                raise Unliftable
            self.selectors[part] = Chain(part, self._scene.vocabulary.masked).value()
        return self.selectors[part]

    def wording(self, part: Part) -> Wording:
        return self._scene.wording.in_switch(part.feature)

    def _subject(self, part: Part) -> str:
        action = part.step.action
        if not isinstance(action, Switch):
            return "_random" if isinstance(action, RandomSwitch) else ""
        names = (self.wording(part).name_of(each) for each in _atoms(self.selector(part)))
        name = next(filter(None, names), "")
        return f"_by_{name.removeprefix('param_')}" if name else "_switch"

    def _onward(self, part: Part, way: Way) -> list[tuple[Result, Way, bool]]:
        action = part.step.action
        if isinstance(action, SetGroup):
            return [(each, way, False) for each in part.uses.values()]
        if isinstance(action, RandomSwitch):
            fields = dict.fromkeys(action.results)
            return [(result_of(part, field), way.turn(f"v{index}"), False) for index, field in enumerate(fields, 1)]
        if not isinstance(action, Switch):
            return []
        selector = self.selector(part)
        called = [(leaf.arguments[0], way.turn("call"), True) for leaf in leaves(selector) if leaf.operator == CALL]
        default = [(result_of(part, action.default), way, False)] if action.ranges else []
        cases = [
            (result_of(part, field), way.turn(self._case_word(part, low, high)), False)
            for field, low, high in action.ranges
            if not (isinstance(low, int) and isinstance(high, int) and low > high)
        ]
        return [*called, *default, *cases]

    def case_remark(self, part: Part, value: object) -> str:
        """The name that a setting gives to this value."""
        setting = self.wording(part).setting_of(self.selector(part))
        return comment(setting.value_names.get(value, {})) if setting and isinstance(value, int) else ""

    def _case_word(self, part: Part, low: object, high: object) -> str:
        if not (isinstance(low, int) and isinstance(high, int)):
            return ""
        selector, wording = self.selector(part), self.wording(part)
        text, name = wording.constant_for(selector, low), wording.name_of(selector) or "case"
        if text.isidentifier():
            return slug(text.partition("_")[2] if text.count("_") and len(text) > 4 else text).removeprefix("side_")
        if low != high and not low:
            return f"to_{high}"
        return slug(self.case_remark(part, low), 2) or (
            f"from_{low}" if low != high else f"{name.rpartition('_')[2]}{low}"
        )


def _atoms(value: Value) -> list[Value]:
    """The expression and its parts, the outer ones first."""
    found, waiting = [], [value]
    while waiting:
        found.append(each := waiting.pop())
        waiting += (
            [part for part in reversed(each.arguments) if isinstance(part, Expr)] if isinstance(each, Expr) else []
        )
    return found
