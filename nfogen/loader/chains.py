"""Action 2 chains as the game binds them. Equal nodes of one `Loader` are the same object in every scenario."""

from typing import NamedTuple

from nfogen.grf.actions.groups import RandomSwitch, Switch
from nfogen.grf.content import Content
from nfogen.loader.places import Place
from nfogen.spec.operations import SwitchVariable

RANDOM_BITS = 0x5F
FAILED_ID, COMPUTED_ID = 0x7FFF, 0x7FFE

Read = tuple[int, int]  # A variable and its argument, or 0.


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


class Choice:
    """A switch or a random switch. `targets` has a node for each range, then the default; or for each random result.

    `procedures` has the node behind each Action 2 ID that its terms call. `reads` holds what it and all below it read.
    """

    __slots__ = ("action", "place", "procedures", "reads", "targets")

    def __init__(
        self, place: Place, action: Switch | RandomSwitch, targets: "tuple[Node, ...]", procedures: "dict[int, Node]"
    ) -> None:
        self.place, self.action, self.targets, self.procedures = place, action, targets, procedures
        reads = {(RANDOM_BITS, 0)}
        if isinstance(action, Switch):
            reads = {(t.variable, t.argument or 0) for t in action.terms if t.variable not in _NOT_READS}
        below = (node.reads for node in (*targets, *procedures.values()) if isinstance(node, Choice))
        self.reads: frozenset[Read] = frozenset(reads.union(*below))

    def place_of(self, branch: int) -> Place:
        is_default = isinstance(self.action, Switch) and branch == len(self.action.ranges)
        return Place(self.place.grf, self.place.entry, ("default", 0) if is_default else ("range", branch))


class Foreign:
    """A group of a feature that nfogen does not know, such as a tile layout."""

    __slots__ = ("place",)

    def __init__(self, place: Place) -> None:
        self.place = place


_NOT_READS = (SwitchVariable.ALL_ONES, SwitchVariable.PROCEDURE)
COMPUTED = Result(None)

Leaf = SpriteSet | Result | Loads | Foreign | None  # None is a failure.
Node = Leaf | Choice


class Chain(NamedTuple):
    """What one Action 3 entry assigns. `place` has the part ("layer", number) or ("default", 0)."""

    root: Node
    place: Place
