"""The variables of a road stop as unknowns, with only such values as the game can give together.

So a state that the search finds is one that a player can meet. What is not worked out here is marked as not exact.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.chains.formulas import ANY_VALUE, Op, Symbolic, apply, choose, equal, less, lookup, unknown, with_field
from nfogen.chains.nodes import RANDOM_BITS
from nfogen.chains.variables import (
    DATE_VARIABLES,
    DAYS_OF_YEAR,
    LAST_GLOBAL,
    PARENT,
    SELF,
    USUAL_YEAR,
    YEARS,
    Situation,
    date_formulas,
)
from nfogen.linter.context.layouts import UnknownName
from nfogen.linter.context.roadstops.loaded_stops import Frames
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadstops import (
    BADGE,
    BUILD_DATE,
    COMPANY,
    DRIVE_THROUGH_VIEWS,
    NOTHING_THERE,
    ROAD_TYPE,
    STOP_TYPE,
    TRAM_TYPE,
    VIEW,
    StopType,
    StopView,
)

FRAME, NEARBY_FRAME, CARGO_HISTORY = 0x49, 0x66, 0x69
_GROUND, _TOWN, _GUI, _WAITING, _RATING, _ACCEPTED = 0x42, 0x45, 0x50, 0x60, 0x62, 0x65
_NEARBY_LAND, _NEARBY_STOP, _NEARBY_GRF, _NEARBY_ID, _POPULATION = 0x67, 0x68, 0x6A, 0x6B, 0x82
_NOT_LISTED, _NOT_OURS = 0xFF, 0xFFFE
_SLOPES = (0, 7, 11, 13, 14)  # A foundation levels these for every view.
_ONLY_ROAD, _ONLY_TRAM, _BOTH = range(3)
_NO_STOP, _TWIN, _PLAIN_STOP = range(3)
_NEIGHBOURS = ("no stop", "a stop like it", "one of the game's own stops")


class StopStates(NamedTuple):
    """All that decides what one stop's chains can read, in the build menu or on a tile."""

    situation: Situation
    terrains: tuple[int, ...]
    grf_id: int
    id: int
    views: tuple[int, ...]
    stop_types: tuple[int, ...]
    menus: tuple[str, ...]
    frames: Frames
    road_types: int  # The length of the GRF's table.
    tram_types: int
    badges: tuple[bool, ...]  # For each entry of the GRF's table.
    is_there_at_any_date: bool = True  # False if its callback `availability` may rule some dates out.

    @property
    def view(self) -> Symbolic:
        names = tuple(f"RST_VIEW_{each.name}" for each in StopView)
        return _one_of(UnknownName("`view`", names, is_always_said=True), self.views)

    @property
    def stop_type(self) -> Symbolic:
        names = tuple(f"RST_TYPE_{each.name}" for each in StopType)
        return _one_of(UnknownName("`stop_type`", names, is_always_said=True), self.stop_types)

    def has(self, scope: int, variable: int) -> bool:
        is_for_stations = (scope, variable) == (SELF, CARGO_HISTORY) and StopType.WAYPOINT in self.stop_types
        return variable == RANDOM_BITS or (self.situation.has(scope, variable) and not is_for_stations)

    def on_tile(self) -> "StopStates":
        return self._replace(situation=self.situation._replace(in_purchase_list=False))

    def name(self, scope: int, variable: int) -> str:
        rows = self.situation.rows(variable, scope)
        return f"`{rows[0].name}`" if len(rows) == 1 else f"variable 0x{variable:02X}"

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        situation = self.situation
        if variable == RANDOM_BITS:
            return self._random_bits() if scope == SELF and not situation.in_purchase_list else 0
        if not self.has(scope, variable):
            return None
        if variable in DATE_VARIABLES:
            year = unknown(UnknownName("the year", is_exact=self.is_there_at_any_date), YEARS, USUAL_YEAR)
            return date_formulas(year, _one_of(UnknownName("the day of the year"), DAYS_OF_YEAR))[variable]
        is_settled = situation.in_purchase_list and variable in situation.feature.purchase_values
        if variable <= LAST_GLOBAL or is_settled:
            return situation.reading(scope, variable, *arguments)
        if (scope, variable) == (PARENT, _POPULATION):
            return _one_of(UnknownName("`population`"), range(1 << 16))
        found = self._own(variable, *arguments) if scope == SELF else None
        return (
            unknown(UnknownName(self.name(scope, variable), is_exact=False), ANY_VALUE, 0, *arguments)
            if found is None
            else found
        )

    def _own(self, variable: int, *arguments: Symbolic) -> Symbolic | None:
        if arguments:
            (argument,) = arguments
            if variable == BADGE:
                return lookup(argument, dict(enumerate(map(int, self.badges))), NOTHING_THERE)
            is_nearby = variable in (NEARBY_FRAME, _NEARBY_LAND, _NEARBY_STOP, _NEARBY_GRF, _NEARBY_ID)
            return self._nearby(variable, argument) if is_nearby else self._of_cargo(variable, argument)
        if variable in (ROAD_TYPE, TRAM_TYPE):
            return self._track_type(variable)
        if variable == _GROUND:
            return with_field(self._terrain(), 8, 0x1F, _one_of(UnknownName("`tile_slope`"), _SLOPES))
        if variable == _TOWN:
            distance = _one_of(UnknownName("`town_manhattan_dist`"), range(1, 256))
            return with_field(distance, 16, 0xFF, _one_of(UnknownName("`town_zone`"), range(5)))
        if variable == COMPANY:
            value = with_field(
                _one_of(UnknownName("`company_num`"), range(15)),
                16,
                1,
                _one_of(UnknownName("`company_type`"), range(2)),
            )
            value = with_field(value, 24, 0xF, _one_of(UnknownName("`company_colour1`"), range(16)))
            return with_field(value, 28, 0xF, _one_of(UnknownName("`company_colour2`"), range(16)))
        if variable == BUILD_DATE:
            return _one_of(
                UnknownName("`build_date`, in days from 1920,", (), self.is_there_at_any_date), range(1 << 16)
            )
        return {VIEW: self.view, STOP_TYPE: self.stop_type, FRAME: self._frame(), _GUI: 0}.get(variable)

    def _frame(self) -> Symbolic:
        return _one_of(UnknownName("`animation_frame`", is_exact=self.frames.is_exact), self.frames.numbers)

    def _terrain(self) -> Symbolic:
        return _one_of(UnknownName("`terrain_type`"), self.terrains)

    def _random_bits(self) -> Symbolic:
        station = apply(Op.SHIFT_LEFT, _one_of(UnknownName("`random_bits_station`"), range(1 << 16)), 8)
        if StopType.WAYPOINT in self.stop_types:
            return station
        return with_field(station, 24, 0xFF, _one_of(UnknownName("`random_bits_tile`"), range(1 << 8)))

    def _track_type(self, variable: int) -> Symbolic:
        kinds = [kind for kind, menu in ((_ONLY_ROAD, "road"), (_ONLY_TRAM, "tram")) if menu in self.menus]
        kinds += [] if self.situation.in_purchase_list else [_BOTH]
        laid = _one_of(UnknownName("what is laid", ("a road", "a tramway", "a road and a tramway")), kinds)
        if len(self.views) > 1:  # Only roads have bays. A lone view of 0 is that of `availability`, and is no bay.
            laid = choose(less(self.view, DRIVE_THROUGH_VIEWS[0]), _ONLY_ROAD, laid)
        is_road = variable == ROAD_TYPE
        words, count = ("`road_type`", self.road_types) if is_road else ("`tram_type`", self.tram_types)
        # Without a table the game gives its own number for the type.
        index = _one_of(UnknownName(words, is_exact=bool(count)), (*range(min(count, _NOT_LISTED) or 63), _NOT_LISTED))
        return choose(equal(laid, _ONLY_TRAM if is_road else _ONLY_ROAD), NOTHING_THERE, index)

    def _of_cargo(self, variable: int, cargo: Symbolic) -> Symbolic | None:
        if StopType.WAYPOINT in self.stop_types:
            return 0
        if variable == _RATING:
            rating = unknown(UnknownName("a cargo's rating, of 255,"), range(257), 256, cargo)
            return choose(equal(rating, 256), NOTHING_THERE, rating)
        if variable == _ACCEPTED:
            return apply(Op.SHIFT_LEFT, unknown(UnknownName("`cargo_accepted`"), range(2), 0, cargo), 3)
        values = {_WAITING: range(1 << 12), CARGO_HISTORY: (0, 1, 3, 5, 7, 13, 15)}.get(variable)
        return unknown(UnknownName(self.name(SELF, variable)), values, 0, cargo) if values else None

    def _nearby(self, variable: int, offset: Symbolic) -> Symbolic:
        there = choose(
            equal(offset, 0), _TWIN, unknown(UnknownName("a nearby tile", _NEIGHBOURS), range(3), _NO_STOP, offset)
        )
        like_it = with_field(with_field(1 << 20, 12, 0xF, self.view), 16, 0xF, self.stop_type)
        if variable == _NEARBY_LAND:
            classes = tuple(CONSTANTS[f"TILE_CLASS_{name}"] for name in ("GROUND", "ROAD", "HOUSE", "TREES"))
            other = unknown(UnknownName("`nearby_tile_class`"), classes, classes[0], offset)
            land = with_field(
                with_field(0, 10, 7, self._terrain()), 16, 0xFF, _one_of(UnknownName("the height"), range(1, 16))
            )
            return with_field(land, 24, 0xF, choose(equal(there, _NO_STOP), other, CONSTANTS["TILE_CLASS_STATION"]))
        twin, plain = {
            NEARBY_FRAME: (self._frame(), NOTHING_THERE),
            _NEARBY_STOP: (apply(Op.OR, like_it, 0x500 | min(self.id, 0xFF)), like_it),
            _NEARBY_GRF: (self.grf_id, 0),
            _NEARBY_ID: (self.id, _NOT_OURS),
        }[variable]
        return lookup(there, {_TWIN: twin, _PLAIN_STOP: plain}, NOTHING_THERE)


def _one_of(fact: UnknownName, values: Sequence[int]) -> Symbolic:
    return unknown(fact, values if isinstance(values, range) else tuple(map(int, values)), int(values[0]))
