"""Which part of a chain handles each callback, and where that part can end.

A vehicle has one chain for all that the game asks. Its first switches only look at which callback is asked. What lies
behind them is shared by many vehicles and scenarios, so work on it is done once.
"""

from collections.abc import Mapping
from operator import attrgetter
from typing import NamedTuple

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import COMPUTED, LAST_RESULT, Chain, Choice, Leaf, Loads, Node, Read, Result
from nfogen.grf.actions.groups import Switch
from nfogen.grf.places import Place
from nfogen.spec.features import PRODUCTION_FEATURES
from nfogen.spec.operations import PROPERTY_CALLBACK, SwitchVariable
from nfogen.spec.rows import Answer, Callback, Feature

GRAPHICS = Callback("", 0, Answer.GRAPHICS)
_CALLBACK, _CALLBACK_INFO = (int(SwitchVariable.CALLBACK), 0), (int(SwitchVariable.CALLBACK_INFO), 0)
_OF_QUESTION = frozenset((_CALLBACK, _CALLBACK_INFO))
_BOUNDS = attrgetter("low", "high")
_EVERY_CALLBACK = -1  # A set of callbacks is an integer with a bit for each.


def distinct_callbacks(feature: Feature) -> list[Callback]:
    """Graphics, and then one row for each question of the game, though NML may have several names for it."""
    rows = [row for row in (*feature.callbacks, *feature.older_callbacks) if row.number]
    first = GRAPHICS._replace(name="production") if feature.number in PRODUCTION_FEATURES else GRAPHICS
    return [first, *reversed({(row.number, row.changes): row for row in reversed(rows)}.values())]


def given_variables(row: Callback) -> dict[Read, int]:
    """The variables that say which question is asked."""
    info = {_CALLBACK_INFO: row.changes or 0} if row.number == PROPERTY_CALLBACK else {}
    return {_CALLBACK: row.number} | info


class Settled(NamedTuple):
    """What a handler gives that reads nothing but fixed variables."""

    leaf: Leaf
    walk: Walk


class _NotFixed(Exception):
    pass


class Course:
    """Where a node leads while some variables are fixed. Callbacks that it cannot tell apart share one."""

    __slots__ = ("_fixed", "_leaves", "_node", "_switches", "settled", "variables")

    def __init__(self, node: Node, fixed: Mapping[Read, int]) -> None:
        self._node, self._fixed = node, fixed
        self._leaves: list[Leaf] | None = None
        self._switches: dict[Choice, tuple[Node, ...]] | None = None
        reads = node.reads if isinstance(node, Choice) else ()
        self.variables = frozenset([read[0] for read in reads if read not in fixed])  # The others that it may read.
        self.settled = _settled(node, fixed)

    @property
    def leaves(self) -> list[Leaf]:
        """Where it may end, and perhaps more. A result that depends on the game's state is `COMPUTED`."""
        if self.settled:
            return [self.settled.leaf]
        if self._leaves is None:
            nodes = (node for targets in self.switches.values() for node in targets)
            self._leaves = list(dict.fromkeys(node for node in nodes if not isinstance(node, Choice)))
        return self._leaves

    @property
    def switches(self) -> dict[Choice, tuple[Node, ...]]:
        """The switches that it may run, apart from procedures, and where each may lead."""
        if self._switches is None:
            self._switches = possible_targets(self._node, self._fixed)
        return self._switches


class Handler:
    """The part of a chain that answers one callback. `via` is the branch or the layer that leads to it.

    `fixed` has those of its variables that are the same all through a game. `index` is that of the row, in
    `distinct_callbacks`. The other names are those of its `course`.
    """

    __slots__ = ("course", "fixed", "index", "node", "row", "settled", "variables", "via")

    def __init__(
        self, row: Callback, index: int, node: Node, via: Place, fixed: Mapping[Read, int], course: Course
    ) -> None:
        self.row, self.index, self.node, self.via, self.fixed, self.course = row, index, node, via, fixed, course
        self.variables, self.settled = course.variables, course.settled

    @property
    def is_meant(self) -> bool:
        """Whether a case for this callback leads here. Otherwise it only falls through, as a rule to the graphics."""
        return self.via.part is not None and self.via.part[0] == "range"

    @property
    def leaves(self) -> list[Leaf]:
        return self.course.leaves

    @property
    def switches(self) -> dict[Choice, tuple[Node, ...]]:
        return self.course.switches


def _settled(node: Node, fixed: Mapping[Read, int]) -> Settled | None:
    if isinstance(node, Choice) and not node.procedures and not node.own_reads <= fixed.keys():
        return None
    walk = _walk(fixed)
    try:
        return Settled(walk.follow(node), walk)
    except (_NotFixed, TooComplex):
        return None


def possible_targets(root: Node, fixed: Mapping[Read, int]) -> dict[Choice, tuple[Node, ...]]:
    """The switches that a chain may run when only some variables are known, and where each may lead."""
    found: dict[Choice, tuple[Node, ...]] = {}
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Choice) and node not in found:
            found[node] = _targets(node, fixed)
            waiting += found[node]
    return found


def _targets(choice: Choice, fixed: Mapping[Read, int]) -> tuple[Node, ...]:
    if not choice.inherits and choice.own_reads <= fixed.keys():
        try:
            _, target = _walk(fixed).choose(choice)
        except (_NotFixed, TooComplex):
            pass
        else:
            return (target,)
    return (COMPUTED,) if choice.computes else choice.targets


def _walk(fixed: Mapping[Read, int]) -> Walk:
    def read(_: int, variable: int, argument: int) -> int:
        if (variable, argument) not in fixed:
            raise _NotFixed
        return fixed[variable, argument]

    return Walk(read)


Handlers = Mapping[int, Handler]  # By `index`.


class FixedValues(dict[frozenset[Read], tuple[tuple[Read, int], ...]]):
    """What is fixed in one game, among the `reads` of each switch. Most switches share those."""

    def __init__(self, fixed: Mapping[Read, int]) -> None:
        self._fixed = fixed

    def __missing__(self, reads: frozenset[Read]) -> tuple[tuple[Read, int], ...]:
        found = self[reads] = tuple(sorted((read, self._fixed[read]) for read in reads if read in self._fixed))
        return found


class _Route(NamedTuple):
    """The callbacks that take each branch of a switch that dispatches, and those that may take any."""

    branches: tuple[int, ...]
    undecided: int


class Dispatcher:
    """Finds the handlers of one feature's chains. Equal handlers are one object."""

    def __init__(self, feature: Feature) -> None:
        self.rows = distinct_callbacks(feature)
        self._given = [given_variables(row) for row in self.rows]
        self._needs_no_result = sum(
            1 << index for index, row in enumerate(self.rows) if row.answer in (Answer.GRAPHICS, Answer.TRIGGER)
        )
        self._routes: dict[object, _Route] = {}
        self._route_of: dict[Choice, _Route | None] = {}
        self._places: dict[Place, list[Place]] = {}
        self._with_results: dict[Choice, int] = {}
        self._handlers: dict[object, Handler] = {}
        self._courses: dict[object, Course] = {}
        self._behind: dict[object, Handlers] = {}

    def handlers(self, chain: Chain, fixed: FixedValues) -> Handlers:
        """A handler for graphics and triggers, and for each callback that can end in a result."""
        return self._handlers_behind(chain.root, chain.place, (1 << len(self.rows)) - 1, fixed)

    def _handlers_behind(self, node: Node, via: Place, callbacks: int, fixed: FixedValues) -> Handlers:
        """Follows some callbacks to where they leave the switches that only look at the question."""
        values = fixed[node.reads] if isinstance(node, Choice) else ()
        key = node, via, callbacks, values
        if (known := self._behind.get(key)) is not None:
            return known
        found: dict[int, Handler] = {}
        if isinstance(node, Choice) and (route := self._route(node)):
            for target, place, routed in zip(node.targets, self._branch_places(node), route.branches, strict=True):
                if routed & callbacks:
                    found.update(self._handlers_behind(target, place, routed & callbacks, fixed))
            callbacks &= route.undecided
        if callbacks:
            callbacks &= self._answered(node) | self._needs_no_result
        while callbacks:
            index = callbacks.bit_length() - 1
            callbacks ^= 1 << index
            found[index] = self._handler(index, node, via, values)
        self._behind[key] = found
        return found

    def _handler(self, index: int, node: Node, via: Place, values: tuple[tuple[Read, int], ...]) -> Handler:
        if (found := self._handlers.get(key := (index, node, via, values))) is None:
            fixed = dict(values) | self._given[index]
            is_alike = not isinstance(node, Choice) or node.reads.isdisjoint(_OF_QUESTION)
            shared = node, values, None if is_alike else index
            course = self._courses.get(shared) or self._courses.setdefault(shared, Course(node, fixed))
            found = self._handlers[key] = Handler(self.rows[index], index, node, via, fixed, course)
        return found

    def _branch_places(self, choice: Choice) -> list[Place]:
        places = self._places.get(choice.place, [])
        if len(places) != len(choice.targets):
            places = self._places[choice.place] = [*map(choice.place_of, range(len(choice.targets)))]
        return places

    def _route(self, choice: Choice) -> _Route | None:
        """None for a switch that does not dispatch."""
        if choice not in self._route_of:
            self._route_of[choice] = self._route_by_shape(choice) if _dispatches(choice) else None
        return self._route_of[choice]

    def _route_by_shape(self, choice: Choice) -> _Route:
        action = choice.action
        assert isinstance(action, Switch)
        key = (action.kind, action.terms, *map(_BOUNDS, action.ranges))
        if (route := self._routes.get(key)) is None:
            branches, undecided = [0] * len(choice.targets), 0
            for index, given in enumerate(self._given):
                if choice.own_reads <= given.keys():
                    branch, _ = Walk(lambda _, *read: given[read]).choose(choice)  # noqa: B023
                    branches[branch] |= 1 << index
                else:
                    undecided |= 1 << index
            route = self._routes[key] = _Route(tuple(branches), undecided)
        return route

    def _answered(self, node: Node) -> int:
        """The callbacks for which a chain may end in a result."""
        if isinstance(node, Loads):
            return _EVERY_CALLBACK if any(isinstance(each, Result) for each in node.loaded + node.loading) else 0
        if not isinstance(node, Choice):
            return _EVERY_CALLBACK if isinstance(node, Result) else 0
        if node not in self._with_results:
            routes, undecided = self._route(node) or _Route((0,) * len(node.targets), _EVERY_CALLBACK)
            found = _EVERY_CALLBACK if node.computes else 0
            for callbacks, target in zip(routes, node.targets, strict=True):
                found |= (callbacks | undecided) & self._answered(target)
            self._with_results[node] = found
        return self._with_results[node]


def _dispatches(choice: Choice) -> bool:
    """Whether a switch only looks at the question, and leaves nothing behind that later ones read."""
    action = choice.action
    if not (isinstance(action, Switch) and len(action.terms) == 1 and (action.terms[0].variable, 0) in _OF_QUESTION):
        return False
    for each in choice.targets:
        if each is COMPUTED or (isinstance(each, Choice) and LAST_RESULT in each.inherits):
            return False
    return not choice.computes
