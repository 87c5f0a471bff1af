"""Road stops and waypoints: their classes, their graphics, and where the player can build each."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from nfogen.chains.nodes import Chain
from nfogen.chains.variables import Situation
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.properties import Properties
from nfogen.grf.places import Place
from nfogen.loader.features.model import Model, table_labels
from nfogen.loader.game import DEFAULT_LAYER, Cause, Disabled, Game, GivenValue, Grf, Stage
from nfogen.loader.strings import plain
from nfogen.spec.features.roadstops import (
    CLASS_LIMITS,
    DEFAULT_CLASS,
    DRIVE_THROUGH_ONLY,
    DRIVE_THROUGH_VIEWS,
    NO_CARGO_LAYER,
    REPLACED_BY_SETTING,
    ROAD_ONLY,
    ROAD_STOPS,
    TRAM_ONLY,
    UNSET_VALUES,
    WAYPOINT_CLASS,
    WAYPOINT_MARK,
    Availability,
    StopProperty,
    StopType,
    StopView,
)
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Bit
from nfogen.spec.versions import V15

_STOP_TYPES: dict[int, tuple[StopType, ...]] = {
    Availability.PASSENGER: (StopType.BUS,),
    Availability.FREIGHT: (StopType.TRUCK,),
    Availability.ALL: (StopType.BUS, StopType.TRUCK),
}


class StopAbsence(StrEnum):
    """Why no build menu offers a stop."""

    NO_GRAPHICS = "it has no default graphics"
    NO_WAYPOINTS = "this version of the game has no road waypoints"
    NO_MENU = "its flags keep it out of both the road menu and the tram menu"
    WAYPOINT_NOT_FOR_ALL = "it is a waypoint, but its availability is not for all vehicles"
    UNKNOWN_AVAILABILITY = "its availability is not one that the game knows"


@dataclass(slots=True, eq=False)
class StopClass:
    """A group in the build menu, which all GRFs share by label. The game's own two have no `place`."""

    label: bytes
    is_for_waypoints: bool
    place: Place | None = None
    named_by: GivenValue | None = None
    stops: list[RoadStop] = field(default_factory=list)  # In the menu's order.

    def name(self, game: Game) -> str:
        return _text(game, self.named_by)


@dataclass(slots=True, eq=False)
class RoadStop:
    """A stop or waypoint. It exists from its first `class` on, and joins its class when it gets default graphics."""

    id: int
    grf: int
    place: Place
    stop_class: StopClass  # The game's default class, if there was no room for the one that it asks for.
    values: dict[int, GivenValue] = field(default_factory=dict)  # The last of each property, by number.
    history: list[GivenValue] = field(default_factory=list)
    # By cargo index, `NO_CARGO_LAYER`, `PURCHASE_LAYER` or `DEFAULT_LAYER`.
    layers: dict[int, Chain] = field(default_factory=dict)
    ignored_defaults: list[Chain] = field(default_factory=list)  # The game keeps the first default.
    badges: tuple[bytes, ...] = ()
    absence: StopAbsence | None = None

    def number(self, property_number: int) -> int:
        value = self.values.get(property_number)
        return value.stored if value and isinstance(value.stored, int) else UNSET_VALUES.get(property_number, 0)

    def has(self, flag: Bit) -> bool:
        return flag.holds_for(self.number(flag.property))

    def name(self, game: Game) -> str:
        """Its name as the scenario's player reads it, without codes. Empty if it has none."""
        return _text(game, self.values.get(StopProperty.NAME))

    @property
    def is_waypoint(self) -> bool:
        return self.stop_class.is_for_waypoints

    @property
    def stop_types(self) -> tuple[StopType, ...]:
        """What it can be built as. Passenger trams count as buses, and freight trams as trucks."""
        availability = self.number(StopProperty.AVAILABILITY)
        if self.is_waypoint:
            return (StopType.WAYPOINT,) if availability == Availability.ALL else ()
        return _STOP_TYPES.get(availability, ())

    @property
    def menus(self) -> tuple[str, ...]:
        """The kinds of type whose toolbars offer it: "road" and "tram". The other kind can be laid through it later."""
        return tuple(
            kind for kind, other_only in (("road", TRAM_ONLY), ("tram", ROAD_ONLY)) if not self.has(other_only)
        )

    @property
    def views(self) -> tuple[StopView, ...]:
        """The views in which it can be built. Trams and waypoints have no bays."""
        has_bays = "road" in self.menus and not self.is_waypoint and not self.has(DRIVE_THROUGH_ONLY)
        return tuple(StopView) if has_bays else DRIVE_THROUGH_VIEWS

    @property
    def menu_chain(self) -> Chain | None:
        """The chain for the build menu's pictures. The game asks `availability` of no other."""
        return self.layers.get(PURCHASE_LAYER) or self.layers.get(DEFAULT_LAYER)

    def tile_chain(self, waiting: int | None = None) -> Chain | None:
        """The chain for a built stop. `waiting` is the index of a cargo that waits at its station."""
        for_cargo = None if waiting is None or self.is_waypoint else self.layers.get(waiting)
        return for_cargo or self.layers.get(NO_CARGO_LAYER) or self.layers.get(DEFAULT_LAYER)


def stop_situation(game: Game, in_menu: bool) -> Situation:
    return Situation(ROAD_STOPS.number, game.scenario.version, in_menu)


def class_limit(game: Game) -> int:
    """How many classes the game has room for, with its own two."""
    return max((limit for since, limit in CLASS_LIMITS.items() if since <= game.scenario.version), default=0)


def _text(game: Game, value: GivenValue | None) -> str:
    return plain((value and game.text(value)) or {}, game.scenario.language)


class RoadStops(Model):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._class_names: list[tuple[RoadStop, StopClass, GivenValue]] = []
        self._classes_given: dict[RoadStop, StopClass] = {}  # They differ from `stop_class` only after graphics.
        if class_limit(game):
            for label in (DEFAULT_CLASS, WAYPOINT_CLASS):
                game.stop_classes[label] = StopClass(label, label == WAYPOINT_CLASS)

    def check_ids(self, action: Properties, values: Sequence[GivenValue]) -> None:
        if values and action.first + action.ids > ROAD_STOPS.ids:
            raise Disabled(Cause.STOP_ID_TOO_HIGH, values[0])

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        if value.row.number == StopProperty.CLASS:
            self._set_class(grf, value)
        stop = grf.road_stops.get(value.id)
        if stop is None:
            grf.classless_values.append(value)
            return
        if value.row.number in REPLACED_BY_SETTING:
            stop.values.pop(REPLACED_BY_SETTING[value.row.number], None)
        stop.values[value.row.number] = value
        stop.history.append(value)
        if value.row.number == StopProperty.CLASS_NAME:
            self._class_names.append((stop, self._classes_given[stop], value))
        elif value.row.number == StopProperty.BADGES:
            stop.badges = table_labels(grf, value)

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        for number in () if action.livery_override else action.ids:
            stop = grf.road_stops.get(number)
            if stop is None:
                grf.classless_graphics.append((place, number))
                continue
            for layer, chain in chains.items():
                if layer == DEFAULT_LAYER and layer in stop.layers:
                    stop.ignored_defaults.append(chain)
                    continue
                stop.layers[layer] = chain
                if layer == DEFAULT_LAYER:
                    stop.stop_class.stops.append(stop)

    def settle(self, defined_features: frozenset[int]) -> None:
        has_waypoints = self.game.scenario.version >= V15
        for stop, class_then, value in self._class_names:  # 15 looks the class up only after loading.
            (self._classes_given[stop] if has_waypoints else class_then).named_by = value
        for stop in self._classes_given:
            stop.absence = _absence(stop, has_waypoints)

    def _set_class(self, grf: Grf, value: GivenValue) -> None:
        label, classes = value.stored, self.game.stop_classes
        assert isinstance(label, bytes)
        if label not in classes and len(classes) < class_limit(self.game):
            is_for_waypoints = label.startswith(WAYPOINT_MARK) and self.game.scenario.version >= V15
            classes[label] = StopClass(label, is_for_waypoints, value.place)
        given = classes.get(label, classes[DEFAULT_CLASS])
        stop = grf.road_stops.setdefault(value.id, RoadStop(value.id, grf.index, value.place, given))
        self._classes_given[stop] = given
        if DEFAULT_LAYER not in stop.layers:
            stop.stop_class = given


def _absence(stop: RoadStop, has_waypoints: bool) -> StopAbsence | None:
    if DEFAULT_LAYER not in stop.layers:
        return StopAbsence.NO_GRAPHICS
    if stop.is_waypoint and not has_waypoints:
        return StopAbsence.NO_WAYPOINTS
    if stop.number(StopProperty.AVAILABILITY) not in _STOP_TYPES:
        return StopAbsence.UNKNOWN_AVAILABILITY
    if not stop.stop_types:
        return StopAbsence.WAYPOINT_NOT_FOR_ALL
    return None if stop.menus else StopAbsence.NO_MENU
