"""What `info` says of road stops and waypoints."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.loader.describe import label_text
from nfogen.loader.features.roadstops import RoadStop, StopClass
from nfogen.loader.game import Game


class StopInfo(NamedTuple):
    """A road stop or waypoint. `absent` says why no build menu offers it; then it allows nothing."""

    id: int
    file: str
    name: str
    views: tuple[str, ...]
    vehicles: tuple[str, ...]
    road_types: tuple[str, ...]
    tram_types: tuple[str, ...]
    badges: tuple[str, ...]
    absent: str | None


class StopClassInfo(NamedTuple):
    """A group of the build menu, with its stops in the menu's order. `kind` is "stop" or "waypoint"."""

    label: str
    name: str
    kind: str
    built_in: bool
    stops: tuple[StopInfo, ...]


def describe_stop_classes(game: Game, files: Sequence[str]) -> tuple[StopClassInfo, ...]:
    """The classes in which some GRF has a stop. `files` has each GRF's path."""
    members: dict[StopClass, dict[RoadStop, None]] = {
        each: dict.fromkeys(each.stops) for each in game.stop_classes.values()
    }
    for grf in game.grfs:
        for stop in grf.road_stops.values():
            members[stop.stop_class].setdefault(stop)
    return tuple(
        StopClassInfo(
            label_text(each.label),
            each.name(game),
            "waypoint" if each.is_for_waypoints else "stop",
            each.place is None,
            tuple(_stop(game, stop, files[stop.grf]) for stop in stops),
        )
        for each, stops in members.items()
        if stops
    )


def _stop(game: Game, stop: RoadStop, file: str) -> StopInfo:
    name, badges = stop.name(game), tuple(map(label_text, stop.badges))
    if stop.absence:
        return StopInfo(stop.id, file, name, (), (), (), (), badges, stop.absence.value)
    views = tuple(each.name.lower() for each in stop.views)
    vehicles = ("bus", "truck") if stop.is_waypoint else tuple(each.name.lower() for each in stop.stop_types)
    return StopInfo(
        stop.id, file, name, views, vehicles, _types(game, stop, "road"), _types(game, stop, "tram"), badges, None
    )


def _types(game: Game, stop: RoadStop, kind: str) -> tuple[str, ...]:
    return tuple(label_text(label) for label, each in game.types.items() if each.kind == kind and kind in stop.menus)
