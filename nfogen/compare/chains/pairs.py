"""Comparing two chains by what they select.

First the chains are walked in step, one pair of switches at a time, which takes time in proportion to their size. Where
that finds a mismatch which no whole state confirms, the chains are built differently, and whole states are searched.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from nfogen.chains.evaluate import Walk
from nfogen.chains.nodes import COMPUTED, LAST_RESULT, Choice, Node, Read, Result
from nfogen.chains.variables import State
from nfogen.compare.chains.ends import Mismatch, leaf_change, outputs, outputs_change
from nfogen.compare.chains.probes import Probes, numbers_of, run
from nfogen.compare.chains.views import View
from nfogen.compare.pixels import Pixels
from nfogen.grf.actions.groups import RandomSwitch
from nfogen.spec.operations import COUNT_REGISTER, SwitchOp, SwitchVariable
from nfogen.spec.rows import Answer

MAX_SEARCHED = 200_000  # Switches run, for one pair of chains that are built differently.
MAX_SEARCHED_IN_ALL = 1_000_000  # Past that, each further pair gets only a short search.
_SHORT_SEARCH = 2_000
_MAX_WITNESSES = 8
_MAX_CONTEXT = 12  # Switches before one that inherits values, whose variables are varied with its own.

Views = tuple[View, View]


class Counterexample(NamedTuple):
    state: State
    change: Mismatch


class _Way(NamedTuple):
    """Two branches that are taken together. A `Result` stands for a computed one."""

    old: int | Result
    new: int | Result
    state: State | None  # None if it was not needed to tell.
    agree: bool  # On what they leave behind.


class ChainComparison:
    """Finds states of the game in which two chains give different results. Raises `TooComplex`.

    `exact` turns false once a variable had too many values to try them all.
    """

    def __init__(self, pixels: Pixels) -> None:
        self.exact = True
        self._pixels = pixels
        self._findings: dict[object, list[Counterexample]] = {}
        self._witnesses: dict[object, list[State]] = {}
        self._ways: dict[object, list[_Way]] = {}
        self._settled: dict[object, Node] = {}
        self._answers: dict[Choice, bool] = {}
        self._tokens: dict[object, int] = {}
        self._effort = 0

    def token(self, value: object) -> int:
        """A number that stands for a value and is quicker to hash."""
        return self._tokens.setdefault(value, len(self._tokens))

    def compare(self, views: Views, old: Node, new: Node, context: object) -> list[Counterexample]:
        """`context` must differ whenever the views do in anything but their fixed variables."""
        context = self.token((context, views[0].question))
        key = _key(views, old, new, context)
        if key not in self._findings:
            witnesses = self._in_step(views, old, new, context)
            confirmed = (each for state in witnesses if (each := self._try(views, old, new, state)[0]))
            by_place = views[0].question.answer is Answer.GRAPHICS
            findings = {each.change if by_place else each.change.text: each for each in reversed(list(confirmed))}
            self._findings[key] = list(findings.values() or (self._search(views, old, new) if witnesses else ()))
        return self._findings[key]

    def _try(self, views: Views, old: Node, new: Node, state: State) -> tuple[Counterexample | None, Walk, Walk]:
        before, after = run(views[0], state), run(views[1], state)
        leaves = before.follow(old), after.follow(new)
        change = leaf_change(self._pixels, views, *leaves)
        if not change and (not views[0].question.wants_result or isinstance(leaves[0], Result)):
            change = outputs_change(views, before, after)
        if change and not change.new:
            places = (
                walk.steps[-1].choice.place_of(walk.steps[-1].branch) if walk.steps else None
                for walk in (before, after)
            )
            change = Mismatch(change.text, *places)
        return change and Counterexample(state, change), before, after

    def _in_step(self, views: Views, old: Node, new: Node, context: object) -> list[State]:
        """States in which the chains may differ; none if they are the same."""
        old, new = self._settle(views[0], old), self._settle(views[1], new)
        if not isinstance(old, Choice) and not isinstance(new, Choice):
            return [{}] if leaf_change(self._pixels, views, old, new) else []
        key = _key(views, old, new, context)
        if key not in self._witnesses:
            found: list[State] = []
            # A callback that one side never answers reads nothing that the other leaves behind.
            unanswered = None in (old, new) and views[0].question.wants_result
            for way in self._ways_of(views, old, new, context, False):
                below = self._in_step(views, _take(old, way.old), _take(new, way.new), context)
                if below or not (way.agree or unanswered):
                    ways = [way] if way.state is not None else self._ways_of(views, old, new, context, True)
                    states = [each.state or {} for each in ways if (each.old, each.new) == (way.old, way.new)]
                    found += [{**state, **deeper} for state in states for deeper in below or [{}]]
                if len(found) >= _MAX_WITNESSES:
                    break
            self._witnesses[key] = found[:_MAX_WITNESSES]
        return self._witnesses[key]

    def _settle(self, view: View, node: Node) -> Node:
        """Steps over switches that read nothing which varies here."""
        while isinstance(node, Choice):
            if view.question.wants_result and not self._may_answer(node):
                return None
            if _is_idle(node):
                node = node.targets[0]
                continue
            if node.inherits or not all(read in view.fixed for read in node.own_reads):
                break
            key = (node, view.situation.feature_number, *map(view.fixed.get, node.own_reads))
            if key not in self._settled:
                walk = run(view, {})
                target = walk.choose(node)[1]
                matters = _left_behind(view, walk, _inherited(target)) or isinstance(node.action, RandomSwitch)
                self._settled[key] = node if matters else target
            if self._settled[key] is node:
                break
            node = self._settled[key]
        return node

    def _may_answer(self, root: Choice) -> bool:
        """Whether any end of the chain is a callback result."""
        waiting = [root]
        while root not in self._answers:
            choice = waiting[-1]
            below = [each for each in choice.targets if isinstance(each, Choice)]
            if unknown := [each for each in below if each not in self._answers]:
                waiting += unknown
                continue
            answers = choice.computes or any(isinstance(each, Result) for each in choice.targets)
            self._answers[waiting.pop()] = answers or any(self._answers[each] for each in below)
        return self._answers[root]

    def _ways_of(self, views: Views, old: Node, new: Node, context: object, with_states: bool) -> list[_Way]:
        sides = [(view, node) for view, node in zip(views, (old, new), strict=True) if isinstance(node, Choice)]
        shapes = [_shape(view, node) for view, node in zip(views, (old, new), strict=True)]
        if shapes[0] == shapes[1] and not with_states and _needs_no_run(views[0], sides[0][1]):
            targets = () if sides[0][1].computes else sides[0][1].targets
            return [_Way(branch, branch, None, True) for branch in range(len(targets))]
        needed = frozenset[Read]().union(*(node.inherited_below for _, node in sides))
        key = (context, *shapes, needed)
        if key not in self._ways:
            probes = Probes({})
            for view, node in sides:
                probes.add(view, node)
            inherited = needed.union(*(node.inherits for _, node in sides))
            ways: dict[object, _Way] = {}
            for state in probes.states():
                walks = run(views[0], state, inherited), run(views[1], state, inherited)
                branches = _branch(walks[0], old), _branch(walks[1], new)
                agree = _left_behind(views[0], walks[0], needed) == _left_behind(views[1], walks[1], needed)
                ways.setdefault((branches, agree), _Way(*branches, state, agree))
            self.exact &= probes.exact
            self._ways[key] = list(ways.values())
        return self._ways[key]

    def _search(self, views: Views, old: Node, new: Node) -> Iterator[Counterexample]:
        """Varies each switch on each new pair of paths. Paths with a branch not seen before go first."""
        waiting: deque[Iterator[State]] = deque([iter([{}])])
        paths: set[object] = set()
        branches: set[object] = set()
        tried: set[object] = set()
        allowed = self._effort + (MAX_SEARCHED if self._effort < MAX_SEARCHED_IN_ALL else _SHORT_SEARCH)
        while waiting:
            for state in waiting.popleft():
                self._effort += 1
                if self._effort > allowed:
                    self.exact = False
                    return
                key = frozenset(state.items())
                if key in tried:
                    continue
                tried.add(key)
                finding, *walks = self._try(views, old, new, state)
                if finding:
                    yield finding
                    return
                path = tuple(walks[0].steps), tuple(walks[1].steps)
                self._effort += len(path[0]) + len(path[1])
                if path not in paths:
                    paths.add(path)
                    is_new = not branches.issuperset((*path[0], *path[1]))
                    branches.update(*path)
                    (waiting.appendleft if is_new else waiting.append)(self._variations(views, walks, state))

    def _variations(self, views: Views, walks: list[Walk], state: State) -> Iterator[State]:
        for view, walk in zip(views, walks, strict=True):
            choices = [step.choice for step in walk.steps]
            for index, choice in enumerate(choices):
                probes = Probes(state, inherits=False)
                probes.add(view, choice)
                for earlier in choices[max(index - _MAX_CONTEXT, 0) : index] if choice.inherits else ():
                    probes.add(view, earlier, numbers_of(choice))
                yield from probes.states()
                self.exact &= probes.exact


def _key(views: Views, old: Node, new: Node, context: object) -> object:
    values = (
        view.fixed.get(read)
        for view, node in zip(views, (old, new), strict=True)
        if isinstance(node, Choice)
        for read in node.reads
    )
    return (old, new, context, *values)


def _shape(view: View, node: Node) -> object:
    if not isinstance(node, Choice):
        return None
    computed = tuple(target is COMPUTED for target in node.targets) if COMPUTED in node.targets else ()
    return node.shape, computed, frozenset((read, view.fixed.get(read)) for read in node.own_reads)


def _needs_no_run(view: View, choice: Choice) -> bool:
    """Whether a twin of this switch surely takes the same branch and means the same by it."""
    answer = view.question.answer
    if view.numberings or COMPUTED in choice.targets:
        return False
    if answer is Answer.TEXT:
        return _stores_only_scratch(choice) and not (choice.computes or choice.procedures)
    return not (answer is Answer.SOUND and choice.computes)


def _stores_only_scratch(choice: Choice) -> bool:
    terms = () if isinstance(choice.action, RandomSwitch) else choice.action.terms
    stores = (term for term in terms if term.operator == SwitchOp.STORE)
    return all(term.variable == SwitchVariable.ALL_ONES and term.mask < COUNT_REGISTER for term in stores)


def _is_idle(choice: Choice) -> bool:
    """Whether all its branches are the same, and it leaves nothing behind that is read."""
    action, first = choice.action, choice.targets[0]
    if choice.computes or first is COMPUTED or any(target != first for target in choice.targets):
        return False
    if isinstance(action, RandomSwitch):
        return not action.triggers
    return _stores_only_scratch(choice) and not choice.procedures and not choice.inherited_below


def _inherited(node: Node) -> frozenset[Read]:
    return node.inherits | node.inherited_below if isinstance(node, Choice) else frozenset()


def _left_behind(view: View, walk: Walk, needed: frozenset[Read]) -> dict[object, object]:
    values = {read: walk.last if read == LAST_RESULT else walk.registers.get(read[1], 0) for read in needed}
    return {**outputs(view, walk), **values}  # type: ignore[dict-item]  # Its keys are objects too.


def _branch(walk: Walk, node: Node) -> int | Result:
    if not isinstance(node, Choice):
        return 0
    branch, target = walk.step(node)
    return target if isinstance(target, Result) and target is not node.targets[branch] else branch


def _take(node: Node, branch: int | Result) -> Node:
    if isinstance(branch, Result):
        return branch
    target = node.targets[branch] if isinstance(node, Choice) else node
    return None if target is COMPUTED else target
