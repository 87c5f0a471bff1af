"""Builds the road and tram types, photographs them and drives on them."""

from typing import NamedTuple

from support.ingame import findings, layout
from support.ingame.photo import take_photo


class Trip(NamedTuple):
    """A journey with orders from a depot to two stops, along a straight of the type `on`."""

    on: str
    vehicle: str = ""  # A vehicle's name, or a label for a 510 km/h bus of that type; by default that of `on`.
    then: str = ""  # Another type for the far half of the straight.


class Outcome(NamedTuple):
    bought: bool
    arrived: bool
    top_speed: int  # In km/h, as a vehicle's `max_speed` is.
    refused: dict  # The game's reason for each piece that it did not build.


def photograph(survey, labels, towns):
    folder, slots = survey.folder, survey.slots
    labels = list(labels or slots)
    site = (layout.towns if towns else layout.yards)([slots[label] for label in labels], folder.options.climate)
    built = folder.play("build", survey.probe(), site, save=True)
    return take_photo(folder, folder.saved(), site, labels, built)


def drive(survey, trips):
    slots = survey.slots
    site = layout.straights([(slots[trip.on], slots[trip.then or trip.on]) for trip in trips])
    vehicles = [slots.get(trip.vehicle or trip.on, trip.vehicle) for trip in trips]
    run = survey.folder.play("drive", survey.probe(), site, vehicles=vehicles)
    return [
        Outcome(bought == "true", arrived == "true", int(speed), refused)
        for (bought, arrived, speed), refused in zip(run.said("trip", 3), findings.refusals(run, site), strict=True)
    ]
