"""Action 2 chains as the game binds them. Equal nodes of one `Loader` are the same object in every scenario."""

from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from nfogen.chains.arithmetic import Plan, plan
from nfogen.grf.actions.groups import RandomSwitch, Switch, Term
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import CONSTANT_AMOUNTS, Production
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.spec.features import VEHICLE_FEATURES, feature_at
from nfogen.spec.operations import (
    COUNT_REGISTER,
    LAST_REGISTER,
    PARAMETERS,
    SELF_SCOPE,
    STORAGE_OWNER_REGISTER,
    SwitchOp,
    SwitchVariable,
)
from nfogen.spec.rows import Storage

if TYPE_CHECKING:
    from nfogen.chains.formulas import Symbolic

RANDOM_BITS, OTHER_VEHICLE = 0x5F, 0x61
OTHER_DISTANCE, OTHER_ARGUMENT = LAST_REGISTER, LAST_REGISTER - 1  # The registers that `OTHER_VEHICLE` reads.
COMPUTED_ID = 0x7FFE
_REGISTER = int(SwitchVariable.REGISTER)
LAST_RESULT = (int(SwitchVariable.LAST_RESULT), 0)

Read = tuple[int, int]  # A variable and its argument, or 0.
_NOTHING: frozenset[Read] = frozenset()
_KEPT_EXPRESSIONS = 4096


class SpriteSet:
    """One set of an Action 1. Sprite `n` is entry `first + n` of the GRF; `place` is the Action 1."""

    __slots__ = ("first", "number", "palette", "place", "sprites")

    def __init__(self, place: Place, number: int, first: int, sprites: tuple[Content, ...], palette: str) -> None:
        self.place, self.number, self.first, self.sprites, self.palette = place, number, first, sprites, palette


class Result(NamedTuple):
    """A callback result. In `reach`, `value` is None if it is computed."""

    value: int | None


class Loads:
    """A `spritegroup` with several sets, which go by how full a vehicle is."""

    __slots__ = ("loaded", "loading", "place")

    def __init__(self, place: Place, loaded: "tuple[Node, ...]", loading: "tuple[Node, ...]") -> None:
        self.place, self.loaded, self.loading = place, loaded, loading


class Layout:
    """A sprite layout. `sets` has what each of its set numbers stood for, and `inherits` the registers that it reads.

    `chains/layouts.py` says what it draws.
    """

    __slots__ = ("action", "inherits", "place", "sets")

    def __init__(self, place: Place, action: SpriteLayout, sets: "dict[int, Node]") -> None:
        self.place, self.action, self.sets = place, action, sets
        self.inherits = frozenset((_REGISTER, number) for part in action.parts for number in part.registers.values())

    def place_of(self, part: int) -> Place:
        return Place(self.place.grf, self.place.entry, ("sprite", part))


class Produced:
    """What an industry uses up and makes. `inherits` has the registers that hold the amounts."""

    __slots__ = ("action", "inherits", "place")

    def __init__(self, place: Place, action: Production) -> None:
        self.place, self.action = place, action
        self.inherits = frozenset((_REGISTER, number) for number in action.values if action.version != CONSTANT_AMOUNTS)


class Choice:
    """A switch or a random switch. `targets` has a node for each range, then the default; or for each random result.

    `procedures` has the node behind each Action 2 ID that its terms call. `own_reads` is what it and they read, and
    `reads` adds what its targets read. `inherits` holds the reads of what earlier switches left behind.
    """

    def __init__(
        self, place: Place, action: Switch | RandomSwitch, targets: "tuple[Node, ...]", procedures: "dict[int, Node]"
    ) -> None:
        self.place, self.action, self.targets, self.procedures = place, action, targets, procedures
        if procedures or isinstance(action, RandomSwitch):
            reads, self.inherits = _reads(action, procedures)
        else:
            reads, self.inherits = _plain_reads(action.feature, action.kind, action.terms)
        for node in procedures.values():
            reads = reads | node.reads if isinstance(node, Choice) else reads
        self.own_reads: frozenset[Read] = reads
        inherited, height = _NOTHING, 0
        for node in targets:  # Most add nothing, and the nodes then share their sets.
            if isinstance(node, Choice):
                if not node.reads <= reads:
                    reads = node.reads if reads <= node.reads else reads | node.reads
                if node.inherits or node.inherited_below:
                    inherited = inherited.union(node.inherits, node.inherited_below)
                if node.height > height:
                    height = node.height
            elif isinstance(node, (Layout, Produced)):
                inherited |= node.inherits
        self.reads: frozenset[Read] = reads
        self.inherited_below: frozenset[Read] = inherited
        self.height: int = height + 1
        self.computes = isinstance(action, Switch) and not action.ranges

    @cached_property
    def shape(self) -> object:
        """A key that is equal for two choices that pick the same branch number in every state. Quick to hash."""
        action = self.action
        if isinstance(action, RandomSwitch):
            return repr((action.kind, action.distance, action.triggers, action.first_bit, len(action.results)))
        text = repr(
            (action.kind, [tuple(term) for term in action.terms], [(each.low, each.high) for each in action.ranges])
        )
        return (text, *self.procedures.values()) if self.procedures else text

    @cached_property
    def plan(self) -> Plan:
        return _plan(self.action.kind, self.action.terms) if isinstance(self.action, Switch) else []

    def place_of(self, branch: int) -> Place:
        is_default = isinstance(self.action, Switch) and branch == len(self.action.ranges)
        return Place(self.place.grf, self.place.entry, ("default", 0) if is_default else ("range", branch))


class Conditional(Choice):
    """One of two nodes, by a condition on how the GRF was loaded. Only a symbolic load makes these."""

    def __init__(self, place: Place, condition: "Symbolic", yes: "Node", no: "Node") -> None:
        super().__init__(place, Switch(0, 0, SELF_SCOPE, (), (), 0), (yes, no), {})
        self.condition, self.computes = condition, False


class UnreadGroup:
    """A group that nfogen has no definition for."""

    __slots__ = ("place",)

    def __init__(self, place: Place) -> None:
        self.place = place


def is_other_vehicle(feature: int, variable: int) -> bool:
    """Whether a variable reads from another vehicle. Other features use its number for something else."""
    return variable == OTHER_VEHICLE and feature in VEHICLE_FEATURES


@cache
def argument_registers(feature: int, of_parent: bool, variable: int) -> tuple[int, ...]:
    """The registers from which the game takes further arguments of a variable."""
    rows = feature_at(feature)
    if rows and of_parent and rows.parent and variable == SwitchVariable.PERMANENT:
        return (STORAGE_OWNER_REGISTER,) if rows.parent.storage is Storage.FOR_EACH_GRF else ()
    return next((row.registers for row in (rows.variables_of(of_parent) if rows else ()) if row.number == variable), ())


@lru_cache(maxsize=_KEPT_EXPRESSIONS)
def _plain_reads(feature: int, kind: int, terms: tuple[Term, ...]) -> tuple[frozenset[Read], frozenset[Read]]:
    """`_reads` of a switch that calls no procedure. A set has few expressions, and binds them very often."""
    return _reads(Switch(feature, 0, kind, terms, (), 0), {})


@lru_cache(maxsize=_KEPT_EXPRESSIONS)
def _plan(kind: int, terms: tuple[Term, ...]) -> Plan:
    return plan(Switch(0, 0, kind, terms, (), 0))


def _reads(action: Switch | RandomSwitch, procedures: "dict[int, Node]") -> tuple[frozenset[Read], frozenset[Read]]:
    if isinstance(action, RandomSwitch):
        counted = action.distance is not None and not action.distance & 0x0F
        return frozenset({(RANDOM_BITS, 0)}), frozenset({(_REGISTER, COUNT_REGISTER)} if counted else ())
    reads: set[Read] = set()
    inherits: set[Read] = set()
    stored: set[Read] = set()
    for term in action.terms:
        argument = term.argument or 0
        read = term.variable, argument
        if term.variable == SwitchVariable.ALL_ONES:
            if term.operator == SwitchOp.STORE and not (term.shift or term.adjust):
                stored.add((_REGISTER, term.mask))
        elif term.variable == SwitchVariable.PROCEDURE:
            called = procedures[argument]
            if isinstance(called, Choice):
                inherits |= (called.inherits | called.inherited_below) - stored
        elif term.variable in (_REGISTER, SwitchVariable.LAST_RESULT):
            inherits |= {read} - stored
        else:
            reads.add(read)
            variable = argument if term.variable == SwitchVariable.INDIRECT else term.variable
            further = argument_registers(action.feature, bool(action.kind & 2), variable)
            inherits |= {(_REGISTER, number) for number in further} - stored
            if is_other_vehicle(action.feature, variable):
                inherits |= {(_REGISTER, OTHER_DISTANCE), (_REGISTER, OTHER_ARGUMENT)} - stored
            if term.variable == SwitchVariable.INDIRECT:  # Its argument is a variable, read with any argument.
                any_argument = {
                    (argument, n) for n in range(LAST_REGISTER + 1 if argument == _REGISTER else PARAMETERS)
                }
                inherits |= any_argument - stored if argument == _REGISTER else set()
                reads |= any_argument if argument == SwitchVariable.PARAMETER else {(argument, 0)}
    return frozenset(reads), frozenset(inherits)


COMPUTED = Result(None)

Leaf = SpriteSet | Result | Loads | Layout | Produced | UnreadGroup | None  # None is a failure.
Node = Leaf | Choice


class Chain(NamedTuple):
    """What one Action 3 entry assigns. `place` has the part ("layer", number) or ("default", 0)."""

    root: Node
    place: Place


def children(choice: Choice) -> list[Choice]:
    """The switches that one leads to or calls."""
    return [node for node in (*choice.targets, *choice.procedures.values()) if isinstance(node, Choice)]


def choices_from(*roots: Node) -> list[Choice]:
    """Every switch of some chains, whatever the state, nearest first."""
    found = list(dict.fromkeys(root for root in roots if isinstance(root, Choice)))
    seen = set(found)
    for choice in found:
        for child in children(choice):
            if child not in seen:
                seen.add(child)
                found.append(child)
    return found


def first_set(leaf: Node) -> Node:
    """What a feature without loads draws of a group with several sets."""
    return (leaf.loaded or leaf.loading)[0] if isinstance(leaf, Loads) else leaf
