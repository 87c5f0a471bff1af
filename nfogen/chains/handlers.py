"""Which part of a chain handles each callback, and where that part can end.

A vehicle has one chain for all that the game asks. Its first switches only look at which callback is asked. What lies
behind them is shared by many vehicles and scenarios, so work on it is done once.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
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


@dataclass(frozen=True, eq=False)
class Handler:
    """The part of a chain that answers one callback. `via` is the branch or the layer that leads to it.

    `fixed` has those of its variables that are the same all through a game.
    """

    row: Callback
    index: int  # Of the row, in `distinct_callbacks`.
    node: Node
    via: Place
    fixed: Mapping[Read, int]

    @property
    def is_meant(self) -> bool:
        """Whether a case for this callback leads here. Otherwise it only falls through, as a rule to the graphics."""
        return self.via.part is not None and self.via.part[0] == "range"

    @cached_property
    def variables(self) -> frozenset[int]:
        """The other variables that it may read."""
        reads = self.node.reads if isinstance(self.node, Choice) else frozenset()
        return frozenset(variable for variable, _ in reads.difference(self.fixed))

    @cached_property
    def settled(self) -> Settled | None:
        walk = self._walk()
        try:
            return Settled(walk.follow(self.node), walk)
        except (_NotFixed, TooComplex):
            return None

    @cached_property
    def leaves(self) -> list[Leaf]:
        """Where it may end, and perhaps more. A result that depends on the game's state is `COMPUTED`."""
        if self.settled:
            return [self.settled.leaf]
        nodes = (node for targets in self.switches.values() for node in targets)
        return list(dict.fromkeys(node for node in nodes if not isinstance(node, Choice)))

    @cached_property
    def switches(self) -> dict[Choice, tuple[Node, ...]]:
        """The switches that it may run, apart from procedures, and where each may lead."""
        found: dict[Choice, tuple[Node, ...]] = {}
        waiting = [self.node]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Choice) and node not in found:
                found[node] = self._targets(node)
                waiting += found[node]
        return found

    def _targets(self, choice: Choice) -> tuple[Node, ...]:
        if not choice.inherits and choice.own_reads <= self.fixed.keys():
            try:
                return (self._walk().choose(choice)[1],)
            except (_NotFixed, TooComplex):
                pass
        return (COMPUTED,) if choice.computes else choice.targets

    def _walk(self) -> Walk:
        def read(_: int, variable: int, argument: int) -> int:
            if (variable, argument) not in self.fixed:
                raise _NotFixed
            return self.fixed[variable, argument]

        return Walk(read)


Handlers = Mapping[int, Handler]  # By `index`.


class _Entry(NamedTuple):
    callbacks: int
    node: Node
    via: Place


class Dispatcher:
    """Finds the handlers of one feature's chains. Equal handlers are one object."""

    def __init__(self, feature: Feature) -> None:
        self.rows = distinct_callbacks(feature)
        self._given = [given_variables(row) for row in self.rows]
        self._needs_no_result = sum(
            1 << index for index, row in enumerate(self.rows) if row.answer in (Answer.GRAPHICS, Answer.TRIGGER)
        )
        self._routes: dict[object, tuple[tuple[int, ...], int]] = {}
        self._with_results: dict[Choice, int] = {}
        self._entries: dict[Choice, list[_Entry]] = {}
        self._handlers: dict[object, Handler] = {}
        self._of_entry: dict[object, Handlers] = {}

    def handlers(self, chain: Chain, fixed: Mapping[Read, int]) -> Handlers:
        """A handler for graphics and triggers, and for each callback that can end in a result."""
        found: dict[int, Handler] = {}
        for entry in self._split(chain.root, chain.place):
            key = (entry, *map(fixed.get, entry.node.reads)) if isinstance(entry.node, Choice) else entry
            if key not in self._of_entry:
                self._of_entry[key] = dict(self._handlers_at(entry, fixed))
            found |= self._of_entry[key]
        return found

    def _handlers_at(self, entry: _Entry, fixed: Mapping[Read, int]) -> Iterator[tuple[int, Handler]]:
        reads = entry.node.reads if isinstance(entry.node, Choice) else ()
        known = {read: fixed[read] for read in reads if read in fixed}
        callbacks = entry.callbacks & (self._answered(entry.node) | self._needs_no_result)
        while callbacks:
            index = callbacks.bit_length() - 1
            callbacks ^= 1 << index
            key = (index, entry.node, entry.via, *known.values())
            if key not in self._handlers:
                self._handlers[key] = Handler(
                    self.rows[index], index, entry.node, entry.via, known | self._given[index]
                )
            yield index, self._handlers[key]

    def _split(self, node: Node, via: Place) -> list[_Entry]:
        """Where each callback leaves the switches that only look at the question."""
        everything = (1 << len(self.rows)) - 1
        if not isinstance(node, Choice) or not _dispatches(node):
            return [_Entry(everything, node, via)]
        routes, undecided = self._route(node)
        if node not in self._entries:
            self._entries[node] = [
                _Entry(entry.callbacks & callbacks, entry.node, entry.via)
                for branch, callbacks in enumerate(routes)
                for entry in (self._split(node.targets[branch], node.place_of(branch)) if callbacks else ())
                if entry.callbacks & callbacks
            ]
        return [*self._entries[node], _Entry(undecided, node, via)] if undecided else self._entries[node]

    def _route(self, choice: Choice) -> tuple[tuple[int, ...], int]:
        """The callbacks that take each branch of a switch that dispatches, and those that may take any."""
        action = choice.action
        assert isinstance(action, Switch)
        key = (action.kind, action.terms, *[(each.low, each.high) for each in action.ranges])
        if key not in self._routes:
            routes, undecided = [0] * len(choice.targets), 0
            for index, given in enumerate(self._given):
                if choice.own_reads <= given.keys():
                    branch, _ = Walk(lambda _, *read: given[read]).choose(choice)  # noqa: B023
                    routes[branch] |= 1 << index
                else:
                    undecided |= 1 << index
            self._routes[key] = tuple(routes), undecided
        return self._routes[key]

    def _answered(self, node: Node) -> int:
        """The callbacks for which a chain may end in a result."""
        if isinstance(node, Loads):
            return _EVERY_CALLBACK if any(isinstance(each, Result) for each in node.loaded + node.loading) else 0
        if not isinstance(node, Choice):
            return _EVERY_CALLBACK if isinstance(node, Result) else 0
        if node not in self._with_results:
            routes, undecided = self._route(node) if _dispatches(node) else ((0,) * len(node.targets), _EVERY_CALLBACK)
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
    return not choice.computes and not any(
        each is COMPUTED or (isinstance(each, Choice) and LAST_RESULT in each.inherits) for each in choice.targets
    )
