"""Sprite sets and groups, each joined to those that its IDs stand for at its place in the GRF."""

from collections.abc import Iterable, Sequence

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.grf.actions import Opaque
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.uses import group_defined, groups_used
from nfogen.grf.content import Content
from nfogen.spec.features import ITEM_FEATURES


class GraphNode:
    """A sprite set, a group or an Action 3. `uses` has the latest definition of each ID that it uses."""

    def __init__(self, step: FlowStep, feature: int, sprites: Sequence[Content] = ()) -> None:
        self.step = step
        self.feature = feature
        self.sprites = sprites
        self.uses: dict[int, GraphNode] = {}
        self.maybe_skipped: list[GraphNode] = []  # Those of `uses` in whose place an earlier one may stand.
        self.earlier: GraphNode | None = None  # What had its ID, if that still has it when this is skipped.
        self.is_expressible = feature in ITEM_FEATURES
        self.name = ""


class Graph:
    """Joins the sprite sets, groups and Actions 3 of a GRF, and finds those that must stay raw.

    It adds such Actions 3 to `raw_entries`, and `needed_by_raw` has the entries of all that they need. A record that
    both kinds of Action 3 need is written twice, once as NML and once raw.
    """

    def __init__(self, steps: Sequence[FlowStep], raw_entries: set[int]) -> None:
        self._raw_entries = raw_entries
        self._groups: dict[int, GraphNode] = {}
        self._sets: dict[tuple[int, int], GraphNode] = {}
        self.nodes: dict[int, GraphNode] = {}  # Groups and Actions 3, by entry.
        self.sets: list[GraphNode] = []
        for step in steps:
            self._add(step)
        roots = [node for node in self.nodes.values() if isinstance(node.step.record.action, Graphics)]
        raw_entries |= {root.step.entry for root in roots if not root.is_expressible}
        others = [node for node in (*self.nodes.values(), *self.sets) if node.feature not in ITEM_FEATURES]
        stuck = [node for node in (*self.nodes.values(), *self.sets) if node.step.entry in raw_entries]
        self.needed_by_raw = _reached([*others, *stuck])
        self.roots = [root for root in roots if root.is_expressible]

    def _add(self, step: FlowStep) -> None:
        action = step.record.action
        if isinstance(action, SpriteSets):
            self._add_sets(step, action)
        elif action is not None and ((number := group_defined(action)) is not None or isinstance(action, Graphics)):
            node = self.nodes[step.entry] = GraphNode(step, step.record.data[1])
            node.is_expressible &= step.entry not in self._raw_entries and not isinstance(action, Opaque | SpriteLayout)
            if isinstance(action, SetGroup | SpriteLayout):
                for each in action.sets if isinstance(action, SpriteLayout) else (*action.loaded, *action.loading):
                    _join(node, each, self._sets.get((node.feature, each)))
            for each in groups_used(step.action):
                _join(node, each, self._groups.get(each))
            if number is not None:
                node.earlier = self._groups.get(number) if step.may_be_skipped else None
                self._groups[number] = node

    def _add_sets(self, step: FlowStep, action: SpriteSets) -> None:
        payload = step.record.payload
        if action.feature not in ITEM_FEATURES or step.patch or len(payload) < action.sets * action.size:
            self._raw_entries.add(step.entry)
        for index in range(action.sets if action.size else min(action.sets, 1)):
            node = GraphNode(step, action.feature, payload[index * action.size : (index + 1) * action.size])
            node.is_expressible &= step.entry not in self._raw_entries
            key = (action.feature, action.first + index)
            node.earlier = self._sets.get(key) if step.may_be_skipped else None
            self._sets[key] = node
            self.sets.append(node)


def _join(node: GraphNode, number: int, used: GraphNode | None) -> None:
    if used is None:
        node.is_expressible = False
        return
    node.uses[number] = used
    is_certain = all(condition in node.step.guard for condition in used.step.guard)
    node.is_expressible &= used.is_expressible and used.feature == node.feature and is_certain
    if not (is_certain and used.step.guard):
        node.maybe_skipped.append(used)


def _reached(roots: Iterable[GraphNode]) -> set[int]:
    seen: set[tuple[GraphNode, bool]] = set()
    waiting = [(node, False) for node in roots]
    while waiting:
        node, maybe_skipped = found = waiting.pop()
        if found not in seen:
            seen.add(found)
            waiting += [(used, False) for used in node.uses.values()] + [(used, True) for used in node.maybe_skipped]
            waiting += [(node.earlier, True)] if maybe_skipped and node.earlier else []
    return {node.step.entry for node, _ in seen}
