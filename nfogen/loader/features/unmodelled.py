"""Features that have rows but no model: what their items are given is stored, with no word on what the game does."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nfogen.chains.nodes import Chain
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.places import Place
from nfogen.loader.features.model import Model
from nfogen.loader.game import GivenValue, Grf, Stage


@dataclass(slots=True, eq=False)
class RowItem:
    """An item as its records describe it."""

    place: Place
    values: dict[int, GivenValue] = field(default_factory=dict)  # The last of each property, by number.
    layers: dict[int, Chain] = field(default_factory=dict)


class Unmodelled(Model):
    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        _item(grf, value.item, value.place).values[value.row.number] = value

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        for number in () if action.livery_override else action.ids:
            _item(grf, (action.feature, number), place).layers.update(chains)

    def set_name(self, grf: Grf, place: Place, feature: int, number: int) -> None:
        _item(grf, (feature, number), place)


def _item(grf: Grf, key: tuple[int, int], place: Place) -> RowItem:
    return grf.row_items.setdefault(key, RowItem(place))
