"""Sprite sets and groups, each joined to those that its IDs stand for at its place in the GRF."""

from collections.abc import Iterable, Sequence

from nfogen.decompiler.analysis.flow import Step
from nfogen.grf.actions import Opaque
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.actions.uses import group_defined, groups_used
from nfogen.grf.content import Content
from nfogen.spec.features import ITEM_FEATURES


class Part:
    """A sprite set, a group or an Action 3. `uses` has the latest definition of each ID that it uses."""

    def __init__(self, step: Step, feature: int, sprites: Sequence[Content] = ()) -> None:
        self.step = step
        self.feature = feature
        self.sprites = sprites
        self.uses: dict[int, Part] = {}
        self.maybe_skipped: list[Part] = []  # Those of `uses` in whose place an earlier one may stand.
        self.earlier: Part | None = None  # What had its ID, if that still has it when this is skipped.
        self.can_lift = feature in ITEM_FEATURES
        self.name = ""


class Graph:
    """Adds the Actions 3 that must stay raw to `kept`. `raw` has the entries of all that those need.

    A record that both kinds of Action 3 need is written twice, once as NML and once raw.
    """

    def __init__(self, steps: Sequence[Step], kept: set[int]) -> None:
        self._kept = kept
        self._groups: dict[int, Part] = {}
        self._sets: dict[tuple[int, int], Part] = {}
        self.parts: dict[int, Part] = {}  # Groups and Actions 3, by entry.
        self.sets: list[Part] = []
        for step in steps:
            self._add(step)
        roots = [part for part in self.parts.values() if isinstance(part.step.unit.action, Graphics)]
        kept |= {root.step.entry for root in roots if not root.can_lift}
        others = [part for part in (*self.parts.values(), *self.sets) if part.feature not in ITEM_FEATURES]
        stuck = [part for part in (*self.parts.values(), *self.sets) if part.step.entry in kept]
        self.raw = _reached([*others, *stuck])
        self.roots = [root for root in roots if root.can_lift]

    def _add(self, step: Step) -> None:
        action = step.unit.action
        if isinstance(action, SpriteSets):
            self._add_sets(step, action)
        elif action is not None and ((number := group_defined(action)) is not None or isinstance(action, Graphics)):
            part = self.parts[step.entry] = Part(step, step.unit.data[1])
            part.can_lift &= step.entry not in self._kept and not isinstance(action, Opaque)
            if isinstance(action, SetGroup):
                for each in (*action.loaded, *action.loading):
                    _join(part, each, self._sets.get((part.feature, each)))
            for each in groups_used(step.action):
                _join(part, each, self._groups.get(each))
            if number is not None:
                part.earlier = self._groups.get(number) if step.may_be_skipped else None
                self._groups[number] = part

    def _add_sets(self, step: Step, action: SpriteSets) -> None:
        payload = step.unit.payload
        if action.feature not in ITEM_FEATURES or step.patch or len(payload) < action.sets * action.size:
            self._kept.add(step.entry)
        for index in range(action.sets if action.size else min(action.sets, 1)):
            part = Part(step, action.feature, payload[index * action.size : (index + 1) * action.size])
            part.can_lift &= step.entry not in self._kept
            key = (action.feature, action.first + index)
            part.earlier = self._sets.get(key) if step.may_be_skipped else None
            self._sets[key] = part
            self.sets.append(part)


def _join(part: Part, number: int, used: Part | None) -> None:
    if used is None:
        part.can_lift = False
        return
    part.uses[number] = used
    is_certain = all(condition in part.step.guard for condition in used.step.guard)
    part.can_lift &= used.can_lift and used.feature == part.feature and is_certain
    if not (is_certain and used.step.guard):
        part.maybe_skipped.append(used)


def _reached(roots: Iterable[Part]) -> set[int]:
    seen: set[tuple[Part, bool]] = set()
    waiting = [(part, False) for part in roots]
    while waiting:
        part, maybe_skipped = found = waiting.pop()
        if found not in seen:
            seen.add(found)
            waiting += [(used, False) for used in part.uses.values()] + [(used, True) for used in part.maybe_skipped]
            waiting += [(part.earlier, True)] if maybe_skipped and part.earlier else []
    return {part.step.entry for part, _ in seen}
