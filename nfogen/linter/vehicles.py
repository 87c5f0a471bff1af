"""Vehicles that name their type."""

from collections.abc import Iterator
from typing import NamedTuple

from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.loader.features.roadvehs import TYPE, UNSET, Absence, Vehicle
from nfogen.loader.game import GivenValue
from nfogen.syntax import ast


class TypedVehicle(NamedTuple):
    """`written_kind` is the kind of type that its author named, as far as that can be told."""

    vehicle: Vehicle
    value: GivenValue
    written_kind: str
    name: str


def typed_vehicles(trial: LoadedGame) -> Iterator[TypedVehicle]:
    """Those that are sold in no climate, such as trailers, need no type of their own."""
    for vehicle in trial.game.vehicles:
        value = vehicle.values.get(TYPE)
        if value and value.stored != UNSET and vehicle.climates:
            kind = _written_kind(trial, vehicle, value)
            if kind != vehicle.kind or vehicle.type is None:
                shown = vehicle.name(trial.game).strip()
                yield TypedVehicle(vehicle, value, kind, f'the vehicle "{shown}"' if shown else f"vehicle {vehicle.id}")


def _written_kind(trial: LoadedGame, vehicle: Vehicle, value: GivenValue) -> str:
    subject = trial.subject(value.place)
    written = subject.written_as(value)
    if written and isinstance(written.key, ast.Name):
        return written.key.name.removesuffix("_type")
    other = "road" if vehicle.kind == "tram" else "tram"
    has_other_table = bool(trial.game.grfs[vehicle.grf].table(f"{other}typetable"))
    return other if vehicle.absence is Absence.NO_TABLE and has_other_table else vehicle.kind
