"""Sprite sets and groups, each joined to those that its IDs stand for at its place in the GRF."""

from collections.abc import Mapping, Sequence

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.images import sets_of
from nfogen.decompiler.analysis.plan import Plan, RawEntries, no_items
from nfogen.decompiler.analysis.records import patches_in
from nfogen.grf.actions import Action, Opaque
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import Production
from nfogen.grf.actions.uses import group_defined, groups_used
from nfogen.grf.content import Content
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT


class GraphNode:
    """A sprite set, a group or an Action 3. `uses` has the latest definition of each ID that it uses."""

    def __init__(self, step: FlowStep, feature: int, sprites: Sequence[Content] = ()) -> None:
        self.step = step
        self.feature = feature
        self.sprites = sprites
        self.uses: dict[int, GraphNode] = {}
        self.maybe_skipped: list[GraphNode] = []  # Those of `uses` in whose place an earlier one may stand.
        self.earlier: GraphNode | None = None  # What had its ID, if that still has it when this is skipped.
        self.why_raw = "" if feature in ITEM_FEATURES else no_items(feature)  # Empty if NML can say it.
        self.name = ""

    @property
    def reads_parent(self) -> bool:
        """Whether it is a switch of either kind in the scope `PARENT`."""
        action = self.step.record.action
        if isinstance(action, RandomSwitch):
            scope = ITEM_FEATURES[self.feature].random_scopes.get("PARENT")
            return scope is not None and scope.kind == action.kind
        return isinstance(action, Switch) and action.kind % 2 == 0


class Graph:
    """Joins the sprite sets, groups and Actions 3 of a GRF, and finds those that must stay raw.

    It adds such Actions 3 to the plan, and `needed_by_raw` has the entries of all that they need. A record that
    both kinds of Action 3 need is written twice, once as NML and once raw.
    """

    def __init__(self, steps: Sequence[FlowStep], plan: Plan) -> None:
        self._raw_entries = plan.raw
        self._groups: dict[int, GraphNode] = {}
        self._sets: dict[tuple[int, int], GraphNode] = {}
        self.nodes: dict[int, GraphNode] = {}  # Groups and Actions 3, by entry.
        self.sets: list[GraphNode] = []
        for step in steps:
            self._add(step)
        roots = [node for node in self.nodes.values() if isinstance(node.step.record.action, Graphics)]
        self.leaders = _leaders(roots)
        for override, leader in self.leaders.items():
            if len(leader.step.action.ids) > 1:  # NML would part it, and leave the override to its last vehicle.
                leader.why_raw = leader.why_raw or override.why_raw
        for root in roots:
            plan.raw.keep([root.step.entry] if root.why_raw else [], root.why_raw)
        stuck = {
            node: plan.raw.get(node.step.entry) or node.why_raw
            for node in (*self.nodes.values(), *self.sets)
            if node.step.entry in plan.raw or node.feature not in ITEM_FEATURES
        }
        self.needed_by_raw = RawEntries(plan.also_raw | _reached(stuck))
        self.roots = [root for root in roots if not root.why_raw]

    def _add(self, step: FlowStep) -> None:
        action = step.record.action
        if isinstance(action, SpriteSets):
            self._add_sets(step, action)
        elif action is not None and ((number := group_defined(action)) is not None or isinstance(action, Graphics)):
            node = self.nodes[step.entry] = GraphNode(step, step.record.data[1])
            unknown = "a group is of a kind that nfogen does not know" if isinstance(action, Opaque) else ""
            node.why_raw = node.why_raw or self._raw_entries.get(step.entry, unknown)
            for each in self._sets_used(node):
                _join(node, each, self._sets.get((node.feature, each)))
            for each in self._groups_used(step.action):
                _join(node, each, self._groups.get(each))
            if number is not None:
                node.earlier = self._groups.get(number) if step.may_be_skipped else None
                self._groups[number] = node

    def _groups_used(self, action: Action) -> list[int]:
        """For `graphics` without a default, compilers name group 0 and leave it undefined."""
        used = groups_used(action)
        if isinstance(action, Graphics) and action.layers and action.default == 0 and 0 not in self._groups:
            return [each.group for each in action.layers if each.group in used]
        return used

    def _sets_used(self, node: GraphNode) -> Sequence[int]:
        step, action = node.step, node.step.record.action
        if not isinstance(action, SpriteLayout):
            return (*action.loaded, *action.loading) if isinstance(action, SetGroup) else ()
        if step.patch and not patches_in(step.action):  # A raw Action 6 may choose any.
            return [number for feature, number in self._sets if feature == node.feature]
        return sets_of(step.action)

    def _add_sets(self, step: FlowStep, action: SpriteSets) -> None:
        payload = step.record.payload
        if action.feature not in ITEM_FEATURES:
            self._raw_entries.keep([step.entry], no_items(action.feature))
        elif step.patch or len(payload) < action.sets * action.size:
            self._raw_entries.keep([step.entry], "an Action 1 is computed, or lacks some of its sprites")
        for index in range(action.sets if action.size else min(action.sets, 1)):
            node = GraphNode(step, action.feature, payload[index * action.size : (index + 1) * action.size])
            node.why_raw = self._raw_entries.get(step.entry, "")
            key = (action.feature, action.first + index)
            node.earlier = self._sets.get(key) if step.may_be_skipped else None
            self._sets[key] = node
            self.sets.append(node)


def fixed_results(step: FlowStep) -> list[int] | None:
    """The numbers that an Action 2 or 3 can give to a callback, or None if it may compute one."""
    match action := step.record.action:
        case Switch() if action.ranges:
            results = [action.default, *(each.result for each in action.ranges)]
        case RandomSwitch():
            results = list(action.results)
        case Graphics():
            results = [action.default, *(each.group for each in action.layers)]
        case SetGroup():
            results = [*action.loaded, *action.loading]
        case SpriteLayout() | Production():
            return []
        case _:
            return None
    return None if step.patch else [each - CALLBACK_RESULT for each in results if each >= CALLBACK_RESULT]


def _leaders(roots: Sequence[GraphNode]) -> dict[GraphNode, GraphNode]:
    """For each livery override, the Action 3 that it follows."""
    leaders, leader = {}, None
    for root in roots:
        if not root.step.action.livery_override:
            leader = root if root.step.action.ids else leader
        elif leader:
            leaders[root] = leader
    return leaders


def _join(node: GraphNode, number: int, used: GraphNode | None) -> None:
    if used is None:
        node.why_raw = node.why_raw or "a chain leads to a group or sprite set that is not defined"
        return
    node.uses[number] = used
    is_certain = all(condition in node.step.guard for condition in used.step.guard)
    node.why_raw = node.why_raw or used.why_raw
    if not node.why_raw and used.feature != node.feature:
        node.why_raw = "a chain leads to a group of another feature"
    if not node.why_raw and not is_certain:
        node.why_raw = "which group or sprite set an ID stands for depends on a condition"
    if not (is_certain and used.step.guard):
        node.maybe_skipped.append(used)


def _reached(stuck: Mapping[GraphNode, str]) -> dict[int, str]:
    """The entries of these nodes and of all that they use, each with the reason of a node that leads to it."""
    seen: dict[tuple[GraphNode, bool], str] = {}
    waiting = [(node, False, why) for node, why in stuck.items()]
    while waiting:
        node, maybe_skipped, why = waiting.pop()
        if (node, maybe_skipped) not in seen:
            seen[node, maybe_skipped] = why
            waiting += [(used, False, why) for used in node.uses.values()]
            waiting += [(used, True, why) for used in node.maybe_skipped]
            waiting += [(node.earlier, True, why)] if maybe_skipped and node.earlier else []
    return {node.step.entry: why for (node, _), why in seen.items()}
