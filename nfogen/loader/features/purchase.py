"""What the purchase list knows of road vehicles before it asks any callback: their figures and prices."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.game import Game, GivenValue, Grf, Stage
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BASE_COST
from nfogen.spec.original_vehicles import (
    BASE_PRICES,
    FIRST_PRICE_ADDRESS,
    ORIGINAL_PROPERTIES,
    PRICE_SIZE,
    UNSET_RUNNING_PRICE,
)
from nfogen.spec.originals import NEW_VEHICLE

RUNNING_COST_BASE = 0x0A
_PRICES = 71
_NO_CHANGE, _MOST_DOUBLINGS = 8, 16  # Of a `basecost`.


class VehicleKey(NamedTuple):
    """The GRF that a vehicle belongs to, and its ID there."""

    grf_id: bytes
    id: int


class Price(NamedTuple):
    """A vehicle's cost is `pounds` times its factor, doubled `shift` times and divided by 256."""

    pounds: int
    shift: int
    given: tuple[GivenValue, ...]  # The `basecost` entries that it comes from.


def unset_properties(vehicle: Vehicle) -> Mapping[int, int]:
    """The values that it has until a GRF sets them, by property number. The rest are 0."""
    return NEW_VEHICLE | ORIGINAL_PROPERTIES[vehicle.id] if vehicle.original else NEW_VEHICLE


def scope_of(game: Game, grf: int) -> bytes:
    """The GRF ID whose vehicles a GRF means by its IDs."""
    grf_id = game.grfs[grf].header.grf_id
    return game.overrides.get(grf_id, grf_id)


def key_of(game: Game, vehicle: Vehicle) -> VehicleKey:
    return VehicleKey(scope_of(game, vehicle.place.grf), vehicle.id)


def running_price(vehicle: Vehicle) -> int | None:
    """Which base price its running cost goes by. None if it costs nothing. The game ignores a bad address."""
    given = (value.stored for value in vehicle.history if value.row.number == RUNNING_COST_BASE)
    price: int | None = UNSET_RUNNING_PRICE
    for address in (unset_properties(vehicle).get(RUNNING_COST_BASE), *given):
        if isinstance(address, int):
            index, rest = divmod(address - FIRST_PRICE_ADDRESS, PRICE_SIZE)
            price = None if address == 0 else index if not rest and 0 <= index < _PRICES else price
    return price


def price_for(game: Game, grf: Grf, index: int) -> Price:
    """One of `BASE_PRICES` for the vehicles of a GRF, as in `FinalisePriceBaseMultipliers`."""
    base, key = BASE_PRICES[index], (FeatureId.GLOBALVARS, BASE_COST.number, index)
    shared = own = 0
    given = []
    for other in game.grfs:
        if (value := other.globals.get(key)) and isinstance(value.stored, int):
            given.append(value)
            doublings = min(value.stored - _NO_CHANGE, _MOST_DOUBLINGS)
            scope = scope_of(game, other.index)
            family = (each for each in game.grfs if scope_of(game, each.index) == scope)
            if not any(_has_items(each, base.feature) for each in family):
                shared = doublings
            elif scope == scope_of(game, grf.index):
                own = doublings
    return Price(max(int(base.pounds * 2**shared), 1), own, tuple(given))


def _has_items(grf: Grf, feature: int | None) -> bool:
    return any(value.feature == feature for value in grf.given.get(Stage.ACTIVATION, ()))
