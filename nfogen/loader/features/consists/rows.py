"""The callbacks and properties of each kind of vehicle, in the terms of road vehicles."""

from collections.abc import Mapping
from functools import cache

from nfogen.chains.handlers import distinct_callbacks
from nfogen.loader.features.roadvehs import REFIT_MASK, SHORT_DATE
from nfogen.spec.features import FEATURES, FeatureId
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import PROPERTY_CALLBACK
from nfogen.spec.rows import Callback, Feature, Kind, Property

_ROAD_ROWS = distinct_callbacks(ROAD_VEHICLES)
CALLBACKS = {row.name: row for row in reversed(_ROAD_ROWS)}
CHANGES = {row.name: row for row in _ROAD_ROWS if row.number == PROPERTY_CALLBACK}
REFIT_CAPACITY = CALLBACKS["cargo_capacity"]  # Asked for another cargo or subtype than the first.
ARTICULATION = CALLBACKS["articulated_part"]
_ROAD_NAMES = {"passenger_capacity": "cargo_capacity"}
_NOT_OF_ROAD = 0x200  # Added to the number of a property that road vehicles lack.


class VehicleRows:
    """One kind's rows. A handler's `index` counts its `callbacks`.

    `questions` has a road vehicle's row for each of them, or the same row if road vehicles lack it. `named` has
    each property's `road_number`.
    """

    def __init__(self, feature: Feature) -> None:
        self.feature = feature
        self.callbacks = distinct_callbacks(feature)
        road = {_question(row): row for row in _ROAD_ROWS}
        self.questions = [road.get(_question(row), row) for row in self.callbacks]
        self._indices = {_question(row): index for index, row in enumerate(self.callbacks)}
        self.is_road, self.is_train = feature.number == FeatureId.ROADVEHS, feature.number == FeatureId.TRAINS
        self.has_parts = ARTICULATION in self.questions
        self.road_properties = _road_properties(feature)
        self.named = {row.name: self.road_number(row.number) for row in reversed(feature.properties)}
        stem = FeatureId(feature.number).name.removesuffix("S")
        self.new_sprite_id, self.stack_flag = f"SPRITE_ID_NEW_{stem}", f"{stem}_FLAG_SPRITE_STACK"

    def index(self, row: Callback) -> int | None:
        """Of its own row for a callback, which may be given as that of a road vehicle."""
        return self._indices.get(_question(row))

    def road_number(self, own: int) -> int:
        """The number under which a `Vehicle` has one of this kind's properties."""
        return self.road_properties[own].number if own in self.road_properties else _NOT_OF_ROAD + own


@cache
def rows_of(feature: int) -> VehicleRows:
    return VehicleRows(FEATURES[feature])


def _question(row: Callback) -> tuple[int, str]:
    return row.number, "" if row.changes is None else _ROAD_NAMES.get(row.name, row.name)


def _road_properties(feature: Feature) -> Mapping[int, Property]:
    """For each property, the row of a road vehicle with its name, or else its own row under a number apart."""
    road = ROAD_VEHICLES
    if feature is road:
        return {row.number: row for row in reversed(road.properties)}
    by_name = {(row.name, row.value.element): row.number for row in reversed(road.properties) if row.name}
    numbers = {
        row.number: REFIT_MASK
        if row.value.kind is Kind.ZERO
        else by_name.get((_ROAD_NAMES.get(row.name, row.name), row.value.element))
        for row in feature.properties
        if not row.value.shift
    }
    numbers |= dict(zip(feature.callback_flags, road.callback_flags, strict=True))
    numbers |= {SHORT_DATE: SHORT_DATE, feature.sort_property or 0: road.sort_property}
    shared = {own: row for own, each in numbers.items() if each is not None and (row := road.property_at(each))}
    return {row.number: row._replace(number=_NOT_OF_ROAD + row.number) for row in feature.properties} | shared
