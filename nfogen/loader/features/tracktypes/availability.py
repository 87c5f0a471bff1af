"""When companies get each type, and which one towns build."""

from typing import NamedTuple

from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import Game
from nfogen.spec.originals import ORIGINAL_VEHICLES

_UNLIMITED_TO_TOWNS = 50


class Arrival(NamedTuple):
    """When a type becomes available. `by` is the type whose `introduces` list brings it, perhaps itself.

    That type's date does so, unless `with_vehicle`. `vehicle` is None for one of the game's own.
    """

    date: int
    by: TrackType
    with_vehicle: bool = False
    vehicle: Vehicle | None = None


def arrivals(game: Game) -> dict[bytes, Arrival]:
    """When each type arrives, if ever. Vehicles count from their date, without the game's random delay."""
    events = [Arrival(date, each) for each in game.types.values() if (date := each.introduction_date) is not None]
    events += _vehicle_arrivals(game)
    found: dict[bytes, Arrival] = {}
    waiting: list[Arrival] = []
    for event in sorted(events, key=lambda each: each.date):
        waiting.append(event)
        while ready := [
            each for each in waiting if each.with_vehicle or each.by.lists["requires"].keys() <= found.keys()
        ]:
            for each in ready:
                waiting.remove(each)
                for label in each.by.lists["introduces"]:
                    found.setdefault(label, each._replace(date=event.date))
    return found


def _vehicle_arrivals(game: Game) -> list[Arrival]:
    taken = {vehicle.id for vehicle in game.vehicles}
    climate = game.scenario.climate
    originals = (each for n, each in enumerate(ORIGINAL_VEHICLES) if n not in taken and each.climates >> climate & 1)
    events = [Arrival(each.introduction_date, game.types[b"ROAD"], True) for each in originals]
    for vehicle in game.vehicles:
        if vehicle.type and not vehicle.absence:
            events.append(Arrival(vehicle.introduction_date, vehicle.type, True, vehicle))
    return list({event.by: event for event in sorted(events, key=lambda each: -each.date)}.values())


def town_road(game: Game, date: int) -> TrackType | None:
    candidates = (
        each
        for each in game.types.values()
        if each.kind == "road" and "town_build" in each.flags and (each.introduction_date or 0) <= date
    )
    return max(
        candidates, key=lambda each: (each.numbers["speed_limit"] or _UNLIMITED_TO_TOWNS, each.slot), default=None
    )
