"""Trains, ships and aircraft in the form of road vehicles, for the rules that hold for all four."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.context.roadveh_sales import ALL_CLIMATES, Sales
from nfogen.loader.features.byrows import RowItem
from nfogen.loader.features.roadvehs import CLIMATES, SHORT_DATE, Vehicle
from nfogen.loader.game import Game, Grf
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.rows import Kind, Property


class OtherSales(Sales):
    """The vehicles of one other feature. Each property stands under the number of a road vehicle's with its name."""

    def __init__(self, game: Game, order: LoadOrder, feature: int) -> None:
        super().__init__(game, order)
        self.feature = FEATURES[feature]

    @cached_property
    def vehicles(self) -> list[Vehicle]:
        """Without those of add-ons and of the sets that they change, since the shared model does not join the two."""
        joined = {each for grf in self.active if (each := self.game.overrides.get(grf.header.grf_id))}
        alone = (grf for grf in self.active if grf.header.grf_id not in joined | self.game.overrides.keys())
        items = ((grf, item) for grf in alone for item in grf.row_items.values())
        return [self._vehicle(grf, item) for grf, item in items if item.feature == self.feature.number]

    def is_ever_given(self, number: int, vehicle_id: int) -> bool:
        own = (each for each, row in _road_rows(self.feature.number).items() if row.number == number)
        return any(Sales.is_ever_given(self, each, vehicle_id) for each in own)

    def _vehicle(self, grf: Grf, item: RowItem) -> Vehicle:
        rows, is_original = _road_rows(item.feature), item.id < self.feature.first_free_id
        vehicle = Vehicle(item.id, grf.index, item.place, is_original, layers=item.layers, overrides=item.overrides)
        given = (each.given for each in item.history)
        vehicle.history = [each._replace(row=rows[each.row.number]) for each in given if each.row.number in rows]
        vehicle.values = {each.row.number: each for each in vehicle.history}
        vehicle.feature = item.feature
        vehicle.named_by = grf.index if (item.feature, item.id) in grf.strings.names else None
        # Each of the game's own is sold somewhere.
        vehicle.climates = ALL_CLIMATES if is_original and CLIMATES not in vehicle.values else vehicle.number(CLIMATES)
        return vehicle


def all_sales(game: Game, order: LoadOrder) -> Iterator[Sales]:
    """One for road vehicles, and one for each other kind that the game has."""
    yield Sales(game, order)
    for feature in sorted({feature for grf in game.grfs for feature, _ in grf.row_items} & VEHICLE_FEATURES):
        yield OtherSales(game, order, feature)


@cache
def _road_rows(number: int) -> Mapping[int, Property]:
    """A road vehicle's row for each property of another vehicle that has one."""
    feature, road = FEATURES[number], ROAD_VEHICLES
    by_name = {(row.name, row.value.element): row.number for row in reversed(road.properties) if row.name}
    named = (row for row in feature.properties if row.value.kind is not Kind.ZERO)
    numbers = {row.number: by_name.get((row.name, row.value.element)) for row in named}
    numbers |= dict(zip(feature.callback_flags, road.callback_flags, strict=True))
    numbers |= {SHORT_DATE: SHORT_DATE, feature.sort_property or 0: road.sort_property}
    return {own: row for own, each in numbers.items() if each is not None and (row := road.property_at(each))}
