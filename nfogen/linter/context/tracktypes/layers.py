"""One layer of one type, as the layer rules see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from nfogen.chains.nodes import Chain, Choice, SpriteSet, first_set
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.memo import Memo
from nfogen.linter.context.tracktypes.witness import Witnesses
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.features.tracktypes.reach import Reach
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import CROSSING, TRACKS
from nfogen.spec.rows import Layer

LAYERS = {layer.name: layer for layer in ROAD_TYPES.layers}
NEED_UNDERLAY = ("track_overlay", "tunnels", "bridge_surfaces", "roadstops")
WIRES = ("catenary_front", "catenary_back")
TUNNEL_WIRES = range(19, 23)  # Only the front layer's are drawn; the bridges' follow.

_PIECES = {"straights": 2, "crossroads": 3, "T-junctions": 7, "curves": 11, "slopes": 15, "dead ends": 19}
# For each layer, its kinds of sprite and where each ends.
_KINDS = {
    "gui": {"icons": 6, "cursors": 12},
    "underlay": _PIECES,
    "track_overlay": _PIECES,
    "catenary_front": _PIECES | {"tunnels": TUNNEL_WIRES.stop, "bridges": 29},
    "catenary_back": _PIECES | {"bridges": 29},
    "bridge_surfaces": {"spans": 2, "ramps": 6},
    "direction_markings": {"flat tiles": 6, "slopes": 18},
}


@dataclass(frozen=True, eq=False)
class LayerUse:
    """What `check_layer` looks at: a layer that the game draws. `owner` is the type's label, quoted."""

    owner: str
    layer: Layer
    chain: Chain
    reach: Reach
    file: LintedFile
    witnesses: Witnesses
    memo: Memo

    def sets(self) -> Iterator[tuple[SpriteSet, Place]]:
        """Each set that it may select, with the branch that leads there."""
        for end in self.reach.ends:
            drawn = first_set(end.leaf)
            if isinstance(drawn, SpriteSet) and drawn.sprites:
                yield drawn, end.via

    def switch_of(self, branch: Place) -> Choice | None:
        return next((choice for choice in self.reach.branches if choice.place.entry == branch.entry), None)

    def sprites_drawn(self, via: Place) -> int:
        """How many the game takes from the set of a branch. A level crossing is always straight."""
        root, choice = self.chain.root, self.switch_of(via)
        sees_crossings = isinstance(root, Choice) and {(CROSSING, 0), (TRACKS, 0)} & root.reads
        if not choice or not sees_crossings or self.witnesses.is_taken(choice, via, off_crossings=True):
            return self.layer.sprites
        return _KINDS.get(self.layer.name, {}).get("straights", 0)

    def deciders(self, variables: frozenset[int]) -> Iterator[Choice]:
        """The switches that read one of these variables, and lead to more than one result."""
        for choice, taken in self.reach.branches.items():
            is_read = any(variable in variables for variable, _ in choice.own_reads)
            if is_read and len({choice.targets[branch] for branch in taken}) > 1:
                yield choice


def pieces_from(layer: Layer, index: int) -> str:
    """What the sprites of a layer show, from this one on."""
    return ", ".join(kind for kind, end in _KINDS.get(layer.name, {}).items() if end > index) or "some directions"


def chain_of(owner: TrackType, layer: str) -> Chain | None:
    return owner.layers.get(LAYERS[layer].number)


def can_be_built(owner: TrackType) -> bool:
    return "hidden" not in owner.flags or "town_build" in owner.flags


def lacking_for(owner: TrackType, layer: str) -> str | None:
    """What the type lacks for the game to draw this layer."""
    if layer in NEED_UNDERLAY and not chain_of(owner, "underlay"):
        return "an `underlay`"
    if layer in WIRES and "catenary" not in owner.flags:
        return f"`{owner.kind.upper()}TYPE_FLAG_CATENARY`"
    return None
