"""Which road vehicles a set means to sell, and which are only parts of others."""

from collections.abc import Iterator
from functools import cached_property

from nfogen.grf.places import Place
from nfogen.linter.context.possible import Possible, possible_answers
from nfogen.linter.context.roadvehs import LoadedVehicles
from nfogen.linter.finding import Spot
from nfogen.loader.features.consists.rows import VehicleRows, rows_of
from nfogen.loader.features.roadvehs import CLIMATES, LISTED_BEFORE, Vehicle, callback_flags
from nfogen.loader.game import DEFAULT_LAYER
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Callback

ALL_CLIMATES = CONSTANTS["ALL_CLIMATES"]
NUMBER_OF = {row.name: row.number for row in reversed(ROAD_VEHICLES.properties)}
VARIANT_GROUP = NUMBER_OF["variant_group"]
_MAX_PARTS = 100
_NO_MORE_PARTS = CONSTANTS["CB_RESULT_NO_MORE_ARTICULATED_PARTS"]
_PART_BITS, _OLD_PART_BITS = 0x3FFF, 0x7F  # The next bit flips the part.


class Sales(LoadedVehicles):
    """What `check_sales` and `check_all_sales` look at."""

    feature = ROAD_VEHICLES

    @cached_property
    def rows(self) -> VehicleRows:
        return rows_of(self.feature.number)

    @cached_property
    def vehicles(self) -> list[Vehicle]:
        return self.game.vehicles

    @cached_property
    def known(self) -> list[Vehicle]:
        """The vehicles, but for those that an add-on changes in a set that is not loaded."""
        loaded = {grf.header.grf_id for grf in self.active}
        strays = {grf.index for grf in self.game.grfs if self._owner(grf.index) not in loaded}
        return [each for each in self.vehicles if each.grf not in strays] if strays else self.vehicles

    @cached_property
    def for_sale(self) -> list[Vehicle]:
        """Those that name a climate. Another GRF may bring the type or the cargo that one lacks."""
        return [each for each in self.known if each.climates & ALL_CLIMATES]

    def sibling(self, vehicle: Vehicle, number: int) -> Vehicle | None:
        """The vehicle that one's GRF means by an ID."""
        return self._by_id.get((self._owner(vehicle.grf), number))

    def parent(self, vehicle: Vehicle) -> Vehicle | None:
        """The vehicle that one is listed under."""
        return self.sibling(vehicle, vehicle.number(VARIANT_GROUP)) if VARIANT_GROUP in vehicle.values else None

    @cached_property
    def parents(self) -> set[Vehicle]:
        """The vehicles that the purchase list shows above their variants, even if they are not sold."""
        found: set[Vehicle] = set()
        for vehicle in self.for_sale:
            while (parent := self.parent(vehicle)) and parent not in found:
                found.add(vehicle := parent)
        return found

    def is_part(self, vehicle: Vehicle) -> bool | None:
        """Whether a vehicle on sale may have it as an articulated part. None if a computed ID leaves that open."""
        owner = self._owner(vehicle.grf)
        return True if (owner, vehicle.id) in self._parts else None if (owner, None) in self._parts else False

    def answers(self, vehicle: Vehicle, name: str) -> Iterator[tuple[Place, Possible]]:
        """For each chain of a built vehicle that may answer a callback: its place, and what it may give."""
        callbacks = (*self.feature.callbacks, *self.feature.older_callbacks)
        for callback in (row for row in callbacks if row.name == name and self.is_asked(vehicle, row)):
            for layer, chain in (*vehicle.layers.items(), *vehicle.overrides.items()):
                if layer != PURCHASE_LAYER:
                    found = possible_answers(self, chain.root, callback.number, callback.changes)
                    if found.results:
                        yield chain.place, found

    def is_asked(self, vehicle: Vehicle, callback: Callback) -> bool:
        return callback.flag is None or bool(callback_flags(vehicle) >> callback.flag & 1)

    def is_ever_given(self, number: int, vehicle_id: int) -> bool:
        """Whether any record, run or not, gives a property to an ID."""
        return any(file.ever_gives(self.feature.number, number, vehicle_id) for file in self.order.files)

    def item(self, vehicle: Vehicle) -> Spot:
        """Its `item` block. A `sort` or a `disable_item` may have named it earlier."""
        places = (each.place for each in vehicle.history if each.row.number not in (LISTED_BEFORE, CLIMATES))
        place = next(places, vehicle.history[-1].place if vehicle.history else vehicle.place)
        return self.file_of(place).item_of(place)

    def spot(self, vehicle: Vehicle, number: int) -> Spot:
        """Where it gets a property, or else its `item` block."""
        return vehicle.values[number].place if number in vehicle.values else self.item(vehicle)

    def _owner(self, grf: int) -> bytes:
        grf_id = self.game.grfs[grf].header.grf_id
        return self.game.overrides.get(grf_id, grf_id)

    @cached_property
    def _by_id(self) -> dict[tuple[bytes, int], Vehicle]:
        return {(self._owner(each.grf), each.id): each for each in self.vehicles}

    @cached_property
    def _parts(self) -> set[tuple[bytes, int | None]]:
        callback = next((row for row in self.feature.callbacks if row.name == "articulated_part"), None)
        if callback is None:
            return set()
        fronts = (each for each in self.for_sale if self.is_asked(each, callback))
        return {(self._owner(each.grf), part) for each in fronts for part in self._parts_of(each, callback)}

    def _parts_of(self, vehicle: Vehicle, callback: Callback) -> Iterator[int | None]:
        chain = vehicle.layers.get(PURCHASE_LAYER) or vehicle.layers.get(DEFAULT_LAYER)
        is_old = self.game.grfs[vehicle.grf].header.format_version < 8
        for position in range(1, _MAX_PARTS):
            results = possible_answers(self, chain and chain.root, callback.number, position).results
            parts = {each for each in results if each is None or not _is_last(each, is_old)}
            if not parts:
                return
            yield from (each and each & (_OLD_PART_BITS if is_old else _PART_BITS) for each in parts)


def is_zero(vehicle: Vehicle, number: int) -> bool:
    """Whether a property is 0. One of the game's own vehicles keeps those that it is not given."""
    return not vehicle.number(number) and (number in vehicle.values or not vehicle.original)


def _is_last(result: int, is_old: bool) -> bool:
    return result & 0xFF == 0xFF if is_old else result == _NO_MORE_PARTS
