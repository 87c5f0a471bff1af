"""What the page knows of road vehicles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nfogen.loader.describe import label_text
from nfogen.loader.features.roadvehs import CLIMATES, TYPE
from nfogen.loader.game import Game
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.previewer.dependencies import value_inputs
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import PreviewedGrf, SpriteTable


class _SoldVehicle(NamedTuple):
    name: str
    label: bytes  # Of its type.


class VehicleCollector:
    """Gathers which vehicles are sold, and for which type."""

    def __init__(self, grfs: Sequence[PreviewedGrf], dependence: Dependence) -> None:
        self._dependence = dependence
        self._vehicles: dict[tuple[int, int], Fact] = defaultdict(lambda: Fact(always=True))  # By GRF and ID.

    def note(self, game: Game, load: int) -> None:
        for vehicle in game.vehicles:
            deciding = (value for value in vehicle.history if value.row.number in (TYPE, CLIMATES))
            inputs = value_inputs(self._dependence, deciding) | self._dependence.inputs.get(CLIMATE, 0)
            name = vehicle.name(game) or f"Vehicle {vehicle.id}"
            sold = _SoldVehicle(name, vehicle.type.label) if vehicle.type and not vehicle.absence else None
            self._vehicles[vehicle.place.grf, vehicle.id].note(sold, inputs, load)

    def facts(self) -> Iterable[Fact]:
        return self._vehicles.values()

    def json(self, samples: Samples, sprites: SpriteTable) -> Json:
        sold = [samples.table(each, lambda sold: (sold.name, label_text(sold.label))) for each in self.facts()]
        return {"vehicles": sold}
