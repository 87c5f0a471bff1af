"""What `info` says of road types and tram types."""

from typing import NamedTuple

from nfogen.loader.describe import label_text
from nfogen.loader.features.tracktypes.availability import Arrival, arrivals, town_road
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import Game
from nfogen.spec.dates import date_text
from nfogen.spec.features.tracktypes import COLLISION_MODES, EXTRA_FLAGS


class _TypeItems(NamedTuple):
    label: str
    kind: str
    name: str
    speed_limit: int
    powered: tuple[str, ...]
    flags: tuple[str, ...]
    slot: int
    built_in: bool
    construction_cost: int
    maintenance_cost: int
    map_colour: int
    sort_order: int
    introduction_date: str | None
    requires: tuple[str, ...]
    introduces: tuple[str, ...]
    alternatives: tuple[str, ...]
    badges: tuple[str, ...]
    layers: tuple[str, ...]
    available: bool
    available_from: str | None
    introduced_by: str | None


class TypeInfo(_TypeItems):
    """A road type or a tram type.

    Numbers are as stored. Dates are "YYYY-MM-DD"; `available_from` is None for a type that never arrives.
    `available` says whether companies can build it on the first day, which they never can if it is hidden.
    `extra_flags` and `collision_mode` are JGRPP's, and keep their defaults under every other target.
    """

    extra_flags: tuple[str, ...] = ()
    collision_mode: str = "normal"


def describe_types(game: Game) -> tuple[TypeInfo, ...]:
    arriving = arrivals(game)
    return tuple(_type(game, each, arriving.get(each.label)) for each in game.types.values())


def town_road_label(game: Game) -> str | None:
    """The type that towns build on the first day."""
    found = town_road(game, game.scenario.date)
    return label_text(found.label) if found else None


def _type(game: Game, each: TrackType, arrival: Arrival | None) -> TypeInfo:
    def in_slot_order(key: str) -> tuple[str, ...]:
        return tuple(label_text(label) for label in game.types if label in each.lists[key])

    found = TypeInfo(
        label_text(each.label),
        each.kind,
        each.name(game),
        each.numbers["speed_limit"],
        in_slot_order("powered"),
        tuple(each.flags),
        each.slot,
        each.built_in,
        each.numbers["construction_cost"],
        each.numbers["maintenance_cost"],
        each.numbers["map_colour"],
        each.numbers["sort_order"],
        None if each.introduction_date is None else date_text(each.introduction_date),
        in_slot_order("requires"),
        in_slot_order("introduces"),
        tuple(map(label_text, each.lists["alternative"])),
        tuple(map(label_text, each.badges)),
        tuple(layer.name for layer in each.feature.layers if layer.number in each.layers),
        arrival is not None and arrival.date <= game.scenario.date and "hidden" not in each.flags,
        date_text(arrival.date) if arrival else None,
        _introduced_by(game, each, arrival) if arrival else None,
    )
    extra_flags = each.numbers.get("extra_flags", 0)
    found.extra_flags = tuple(name.lower() for bit, name in enumerate(EXTRA_FLAGS) if extra_flags >> bit & 1)
    found.collision_mode = COLLISION_MODES[each.numbers.get("collision_mode", 0)].lower()
    return found


def _introduced_by(game: Game, each: TrackType, arrival: Arrival) -> str | None:
    if arrival.vehicle:
        return f"vehicle {arrival.vehicle.name(game) or arrival.vehicle.id}"
    if arrival.with_vehicle:
        return "the game's own vehicles"
    return None if arrival.by is each else label_text(arrival.by.label)
