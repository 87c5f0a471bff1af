"""What `info` says of road vehicles."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.loader.describe import label_text
from nfogen.loader.features.roadvehs import Vehicle, top_speed
from nfogen.loader.game import Game
from nfogen.spec.dates import date_text


class VehicleInfo(NamedTuple):
    """A road vehicle. `absent` says why the game does not sell it. `speed` has the unit of a type's speed limit."""

    id: int
    file: str
    name: str
    kind: str
    type: str | None
    drives_on: tuple[str, ...]
    speed: int | None
    introduction_date: str
    original: bool
    absent: str | None


def describe_vehicles(game: Game, files: Sequence[str]) -> tuple[VehicleInfo, ...]:
    """The vehicles that some GRF touches. `files` has each GRF's path."""
    vehicles = sorted(game.vehicles, key=lambda each: (each.grf, each.id))
    return tuple(_vehicle(game, each, files[each.grf]) for each in vehicles)


def _vehicle(game: Game, vehicle: Vehicle, file: str) -> VehicleInfo:
    powered = vehicle.type.lists["powered"] if vehicle.type else {}
    label = vehicle.type.label if vehicle.type else vehicle.label
    return VehicleInfo(
        vehicle.id,
        file,
        vehicle.name(game),
        vehicle.kind,
        None if label is None else label_text(label),
        tuple(label_text(each) for each, other in game.types.items() if each in powered and other.kind == vehicle.kind),
        top_speed(vehicle),
        date_text(vehicle.introduction_date),
        vehicle.original,
        vehicle.absence.value if vehicle.absence else None,
    )
