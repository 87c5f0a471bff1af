"""Finds the layers that a game draws, and where their chains can end."""

from collections.abc import Iterator

from nfogen.chains.nodes import Chain, choices_from
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.context.tracktypes.layers import LayerUse, can_be_built, lacking_for
from nfogen.linter.context.tracktypes.loaded_types import name
from nfogen.linter.context.tracktypes.witness import Witnesses
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.features.tracktypes.reach import ALL_TILES, Reacher, tiles_in
from nfogen.loader.features.tracktypes.tiles import TILE_VALUES
from nfogen.loader.game import Game
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.spec.features.tracktypes import TERRAIN, TERRAINS_BY_CLIMATE
from nfogen.spec.rows import Layer


def drawn_layers(game: Game, order: LoadOrder) -> Iterator[LayerUse]:
    """The layers of all types that can be built. One whose chain acts as in an earlier game is the same object."""
    uses = order.memo.of(_LayerUses, order)
    for owner in filter(can_be_built, game.types.values()):
        for layer in owner.feature.layers:
            if layer.number in owner.layers and not lacking_for(owner, layer.name):
                yield uses.of(game, owner, layer)


class _LayerUses:
    def __init__(self, order: LoadOrder) -> None:
        self._order = order
        self._reacher = Reacher()
        self._uses: dict[object, LayerUse] = {}
        self._by_climate: dict[Chain, bool] = {}

    def of(self, game: Game, owner: TrackType, layer: Layer) -> LayerUse:
        chain, climate, memo = owner.layers[layer.number], game.scenario.climate, self._order.memo
        by_climate = self._goes_by_climate(chain)
        reach = self._reacher.reach(game, chain, tiles_in(climate) if by_climate else ALL_TILES)
        key = (owner.label, layer.number, id(reach))
        if key not in self._uses:
            terrains = TERRAINS_BY_CLIMATE[climate] if by_climate else TILE_VALUES[TERRAIN]
            witnesses, file = Witnesses(game, owner, chain, terrains, memo), self._order.files[chain.place.grf]
            self._uses[key] = LayerUse(name(owner), layer, chain, reach, file, witnesses, memo)
        return self._uses[key]

    def _goes_by_climate(self, chain: Chain) -> bool:
        """Whether to try a chain in each climate, with that climate's terrain. Any other meets all terrain at once."""
        if chain not in self._by_climate:
            dependence = self._order.loader.dependence
            bit = dependence.inputs.get(CLIMATE, 0)
            places = (chain.place, *(choice.place for choice in choices_from(chain.root))) if bit else ()
            self._by_climate[chain] = any(dependence.records.get((at.grf, at.entry), 0) & bit for at in places)
        return self._by_climate[chain]
