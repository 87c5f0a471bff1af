"""The road vehicles of one loaded game."""

from functools import cached_property
from typing import NamedTuple

from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.loader.features.roadvehs import TYPE, UNSET, Absence, Vehicle
from nfogen.loader.game import Game, GivenValue
from nfogen.spec.features import FEATURES, FeatureId
from nfogen.syntax import ast


class TypedVehicle(NamedTuple):
    """A vehicle that names its type. `written_kind` is the kind that its author named, as far as that can be told."""

    vehicle: Vehicle
    value: GivenValue
    written_kind: str
    name: str


class LoadedVehicles(LoadedGame):
    """What `check_vehicles` looks at."""

    @cached_property
    def mistyped(self) -> list[TypedVehicle]:
        """The vehicles that miss the type that they name. Those sold in no climate, such as trailers, need none."""
        found = []
        for vehicle in self.game.vehicles:
            value = vehicle.values.get(TYPE)
            if value and value.stored != UNSET and vehicle.climates:
                kind = self._written_kind(vehicle, value)
                if kind != vehicle.kind or vehicle.type is None:
                    found.append(TypedVehicle(vehicle, value, kind, self.name(vehicle)))
        return found

    def name(self, vehicle: Vehicle) -> str:
        return vehicle_name(vehicle, self.game)

    def _written_kind(self, vehicle: Vehicle, value: GivenValue) -> str:
        written = self.file_of(value.place).written_as(value)
        if written and isinstance(written.key, ast.Name):
            return written.key.name.removesuffix("_type")
        other = "road" if vehicle.kind == "tram" else "tram"
        has_other_table = bool(self.game.grfs[vehicle.grf].table(f"{other}typetable"))
        return other if vehicle.absence is Absence.NO_TABLE and has_other_table else vehicle.kind


def vehicle_name(vehicle: Vehicle, game: Game) -> str:
    """The vehicle as a message calls it."""
    text = vehicle.name(game).strip()
    noun = "vehicle" if vehicle.feature == FeatureId.ROADVEHS else FEATURES[vehicle.feature].noun
    return f'the vehicle "{text}"' if text else f"{noun} {vehicle.id}"
