"""Trains, ships and aircraft in the form of road vehicles, so that one model serves all four kinds."""

from nfogen.loader.features.byrows import RowItem
from nfogen.loader.features.cargoes import cargo_numbering
from nfogen.loader.features.consists.rows import VehicleRows
from nfogen.loader.features.refits import Carried, RefitRules
from nfogen.loader.features.roadvehs import (
    CARGO,
    CLIMATES,
    Vehicle,
    carried_by,
    give_values,
    given_rules,
    introduction_date,
)
from nfogen.loader.game import Game, GivenValue, Grf, ItemValues, Status
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import FeatureId

_IS_REFITTABLE = 0x09  # Of ships.


class OtherVehicles:
    """Finds the vehicles of one kind in the games of one `Loader`."""

    def __init__(self, rows: VehicleRows) -> None:
        self._rows = rows
        self._values: dict[int, GivenValue] = {}  # By the identity of the loader's own, which it makes once and keeps.
        self._last: tuple[Game, list[Vehicle]] | None = None

    def of(self, game: Game) -> list[Vehicle]:
        """Without those of add-ons and of the sets that they change, since the shared model does not join the two."""
        if self._last is None or self._last[0] is not game:
            active = [grf for grf in game.grfs if grf.status is Status.ACTIVE]
            joined = {each for grf in active if (each := game.overrides.get(grf.header.grf_id))} | game.overrides.keys()
            items = (
                (grf, item) for grf in active if grf.header.grf_id not in joined for item in grf.row_items.values()
            )
            feature = self._rows.feature.number
            self._last = game, [self._vehicle(game, grf, item) for grf, item in items if item.feature == feature]
        return self._last[1]

    def _vehicle(self, game: Game, grf: Grf, item: RowItem) -> Vehicle:
        is_original = item.id < self._rows.feature.first_free_id
        vehicle = Vehicle(item.id, grf.index, item.place, is_original, layers=item.layers, overrides=item.overrides)
        vehicle.feature = item.feature
        values = [self._values.get(id(each.given)) or self._road_value(each.given) for each in item.history]
        give_values(game, grf, vehicle, ItemValues(values, {each.row.number: each for each in values}))
        vehicle.named_by = grf.index if (item.feature, item.id) in grf.strings.names else None
        is_unchanged = is_original and CLIMATES not in vehicle.values  # Each of the game's own is sold somewhere.
        vehicle.climates = CONSTANTS["ALL_CLIMATES"] if is_unchanged else vehicle.number(CLIMATES)
        vehicle.introduction_date = introduction_date(vehicle)
        if not any(FeatureId.CARGOS in each.row_features for each in game.grfs):
            vehicle.carried = _carried(game, grf, item, vehicle)
        return vehicle

    def _road_value(self, value: GivenValue) -> GivenValue:
        row = self._rows.road_properties.get(value.row.number, value.row)
        found = self._values[id(value)] = value._replace(row=row)
        return found


def _carried(game: Game, grf: Grf, item: RowItem, vehicle: Vehicle) -> Carried | None:
    """None where it may keep the cargo of one of the game's own. The refits that the game adds unasked are left out."""
    is_aircraft = item.feature == FeatureId.AIRCRAFT
    if vehicle.original and CARGO not in vehicle.values:
        return None
    default = next(iter(vehicle.cargo_labels[CARGO]), None) if CARGO in vehicle.values else b"PASS"
    rules = given_rules(game, vehicle, None if is_aircraft else default) or RefitRules(default)
    is_fixed = item.feature == FeatureId.SHIPS and not item.number(_IS_REFITTABLE)
    numberings = {grf.index: cargo_numbering(game, grf)}
    found = carried_by(game, vehicle, rules._replace(is_refittable=False) if is_fixed else rules, numberings)
    return found._replace(refits=frozenset()) if is_fixed else found
