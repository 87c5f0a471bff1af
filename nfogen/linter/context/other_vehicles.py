"""Trains, ships and aircraft in the form of road vehicles, for the rules that hold for all four."""

from collections.abc import Iterator
from functools import cached_property

from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.loader.features.consists.others import OtherVehicles
from nfogen.loader.features.consists.rows import rows_of
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.game import Game
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES, FeatureId


class OtherSales(Sales):
    """The vehicles of one other feature. Each property stands under the number of a road vehicle's with its name."""

    def __init__(self, game: Game, order: LoadOrder, feature: int) -> None:
        super().__init__(game, order)
        self.feature = FEATURES[feature]

    @cached_property
    def vehicles(self) -> list[Vehicle]:
        return vehicles_of(self.game, self.order, self.feature.number)

    def is_ever_given(self, number: int, vehicle_id: int) -> bool:
        own = (each for each, row in self.rows.road_properties.items() if row.number == number)
        return any(Sales.is_ever_given(self, each, vehicle_id) for each in own)


def other_kinds(game: Game) -> list[int]:
    """The features of the other vehicles that a game has."""
    return sorted({feature for grf in game.grfs for feature in grf.row_features} & VEHICLE_FEATURES)


def vehicles_of(game: Game, order: LoadOrder, feature: int) -> list[Vehicle]:
    return game.vehicles if feature == FeatureId.ROADVEHS else order.memo.of(OtherVehicles, rows_of(feature)).of(game)


def all_sales(game: Game, order: LoadOrder) -> Iterator[Sales]:
    """One for road vehicles, and one for each other kind that the game has."""
    yield Sales(game, order)
    for feature in other_kinds(game):
        yield OtherSales(game, order, feature)
