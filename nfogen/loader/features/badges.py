"""Badges, which all GRFs share by label."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nfogen.chains.nodes import Chain
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.places import Place
from nfogen.loader.features.model import Model
from nfogen.loader.game import Cause, Disabled, Game, GivenValue, Grf, Stage


@dataclass(slots=True, eq=False)
class Badge:
    label: bytes
    place: Place
    flags: int = 0
    name: tuple[int, int] | None = None  # The GRF that named it, and its ID there.
    layers: dict[int, Chain] = field(default_factory=dict)


class Badges(Model):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._by_id: dict[tuple[int, int], Badge] = {}  # By GRF and ID.

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        key = grf.index, value.id
        if isinstance(value.stored, bytes):
            self._by_id[key] = self.game.badges.setdefault(value.stored, Badge(value.stored, value.place))
        elif key not in self._by_id:
            raise Disabled(Cause.NO_LABEL, value)
        elif isinstance(value.stored, int):
            self._by_id[key].flags = value.stored

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        for number in action.ids:
            if badge := self._by_id.get((grf.index, number)):
                badge.layers.update(chains)

    def set_name(self, grf: Grf, place: Place, feature: int, number: int) -> None:
        if badge := self._by_id.get((grf.index, number)):
            badge.name = grf.index, number
