"""Actions 1 and 2: sprite sets, and the binding of IDs to the nodes that they stand for at that moment."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from nfogen.chains.nodes import (
    COMPUTED,
    COMPUTED_ID,
    Choice,
    Layout,
    Loads,
    Node,
    Produced,
    Result,
    SpriteSet,
    UnreadGroup,
)
from nfogen.grf.actions import Action
from nfogen.grf.actions.graphics import SpriteSets
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import Production
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.spec.operations import CALLBACK_RESULT, SwitchVariable

_OLD_RESULT = 0xFF00  # Before format 8, such a result has only 8 bits.


class Binder:
    """Turns one GRF's groups into nodes. It makes each once, so that work on a chain outlasts a scenario."""

    def __init__(self, contents: Sequence[Content], index: int, palette: str) -> None:
        self._contents, self._index, self._palette = contents, index, palette
        self._sets: dict[tuple[int, SpriteSets], dict[int, Node]] = {}
        self._references: dict[int, tuple[int, ...]] = {}
        self._nodes: dict[tuple[object, ...], Node] = {}

    def sprite_sets(self, entry: int, action: SpriteSets) -> dict[int, Node]:
        if not action.size:  # A few bytes can ask for thousands of empty sets.
            empty = self._sets.setdefault((entry, action), {})
            empty.setdefault(0, SpriteSet(Place(self._index, entry), action.first, entry + 1, (), self._palette))
            return dict.fromkeys(range(action.first, action.first + action.sets), empty[0])
        if (entry, action) not in self._sets:
            sets = self._sets[entry, action] = {}
            for index in range(action.sets):
                first = entry + 1 + index * action.size
                sprites = tuple(self._contents[first : first + action.size])
                number = action.first + index
                sets[number] = SpriteSet(Place(self._index, entry), number, first, sprites, self._palette)
        return self._sets[entry, action]

    def bind(self, entry: int, action: Action, known: Mapping[int, Node], dialect: tuple[int, bool]) -> Node:
        """The node for one Action 2, which must outlive the binder.

        `known` has the sprite sets for a basic group or a layout, else the groups.
        `dialect` is the GRF's format version, and whether the game knows `COMPUTED_ID`.
        """
        references = self._references.get(id(action))
        if references is None:
            references = self._references[id(action)] = references_of(action)
        key = (entry, id(action), dialect, *map(known.get, references))
        if key in self._nodes:
            return self._nodes[key]
        nodes = [_special(each, dialect) or known.get(each) for each in references]
        node = self._nodes[key] = _node(Place(self._index, entry), action, references, nodes)
        return node


def refers_to_sets(action: Action) -> bool:
    """Whether the references of an Action 2 are sprite sets, and not other groups."""
    return isinstance(action, (SetGroup, SpriteLayout))


def references_of(action: Action) -> tuple[int, ...]:
    match action:
        case SetGroup():
            return action.loaded + action.loading
        case SpriteLayout():
            return action.sets
        case RandomSwitch():
            return action.results
        case Switch():
            calls = (term.argument or 0 for term in action.terms if term.variable == SwitchVariable.PROCEDURE)
            return (*(each.result for each in action.ranges), action.default, *calls)
    return ()


@lru_cache(maxsize=1 << 16)
def _special(reference: int, dialect: tuple[int, bool]) -> Result | None:
    format_version, computes = dialect
    if not isinstance(reference, int):  # A patched result, in a symbolic load.
        return None
    if reference >= _OLD_RESULT and format_version < 8:
        return Result(reference - _OLD_RESULT)
    if reference >= CALLBACK_RESULT:
        return Result(reference - CALLBACK_RESULT)
    return COMPUTED if reference == COMPUTED_ID and computes else None


def _node(place: Place, action: Action, references: tuple[int, ...], nodes: list[Node]) -> Node:
    if isinstance(action, Switch):
        count = len(action.ranges) + 1
        procedures = dict(zip(references[count:], nodes[count:], strict=True)) if len(nodes) > count else {}
        return Choice(place, action, tuple(nodes[:count]), procedures)
    if isinstance(action, SpriteLayout):
        return Layout(place, action, dict(zip(references, nodes, strict=True)))
    if isinstance(action, Production):
        return Produced(place, action)
    nodes = [None if node == COMPUTED else node for node in nodes]
    if isinstance(action, RandomSwitch):
        return Choice(place, action, tuple(nodes), {}) if nodes else None
    if not isinstance(action, SetGroup):
        return UnreadGroup(place)
    if len(nodes) <= 1 or (action.loaded and action.loading and len(set(references)) == 1):
        return nodes[0] if nodes else None
    return Loads(place, tuple(nodes[: len(action.loaded)]), tuple(nodes[len(action.loaded) :]))
