"""Road vehicles: whose they are, which type they run on, and why they disappear."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from nfogen.chains.nodes import Chain, Read
from nfogen.chains.variables import UNSETTLED, date_variables
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.places import Place
from nfogen.loader.features.cargoes import Numbering, cargo_numbering, labels_of, original_cargo, property_labels
from nfogen.loader.features.model import Model, table_labels
from nfogen.loader.features.refits import Carried, RefitRules, cargo_variable, carried, default_rules, refit_callback
from nfogen.loader.features.tracktypes.model import TrackType, find_type
from nfogen.loader.game import DEFAULT_LAYER, Game, GivenValue, Grf, ItemValues, PropertyRecord, Stage
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.loader.strings import plain
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BADGE_TABLE, CARGO_TABLE
from nfogen.spec.features.roadvehs import IS_TRAM, ROAD_VEHICLES
from nfogen.spec.operations import PURCHASE_LAYER, SwitchVariable
from nfogen.spec.originals import BUILT_IN_LABELS, NEW_VEHICLE, ORIGINAL_VEHICLES
from nfogen.spec.rows import Callback, Kind
from nfogen.spec.versions import V15

SHORT_DATE, TYPE, CLIMATES, SPEED, CARGO, SOUND, HIGH_SPEED, REFIT_MASK = 0x00, 0x05, 0x06, 0x08, 0x10, 0x12, 0x15, 0x16
CLASSES, BARRED_CLASSES, DATE, LISTED_BEFORE, ALLOWED, BARRED = 0x1D, 0x1E, 0x1F, 0x20, 0x24, 0x25
REQUIRED_CLASSES = 0x29
UNSET = 0xFF
_PULL = 0x18  # `tractive_effort_coefficient`, for which only road vehicles have a default.
_ROAD = FeatureId.ROADVEHS
_HIGH_SPEED_STEP = 4
_OWN_CARGO, _BUILD_YEAR, _LAST_SERVICE, _HAS_BADGE, _OWN_ID = 0x47, 0x49, 0x4B, 0x7A, 0xC6
_BADGES = next(row.number for row in ROAD_VEHICLES.properties if row.value.kind is Kind.LABEL_INDICES)
_NAMING_CARGOES = (CARGO, REFIT_MASK, ALLOWED, BARRED)
_GIVING_CARGOES = frozenset((CARGO, REFIT_MASK, CLASSES, ALLOWED))
_NO_LABELS: frozenset[bytes] = frozenset()
_REFIT = next(row for row in ROAD_VEHICLES.callbacks if row.name == "refit")


class Absence(StrEnum):
    """Why a vehicle is not in the game."""

    NO_TABLE = "it names a type, but the GRF has no table of that kind"
    BEYOND_TABLE = "its type is beyond the end of the table"
    UNDEFINED_LABEL = "no GRF defines its type"
    WRONG_KIND = "its type is of the other kind"
    CLIMATE = "it is not sold in this climate"
    NO_CARGO = "none of its cargoes exists in this climate"


@dataclass(slots=True, eq=False)
class Vehicle:
    """A road vehicle that a GRF touched. `values` go by property number."""

    id: int
    grf: int  # The GRF whose tables and graphics it uses.
    place: Place
    original: bool  # It began as one of the game's own, and keeps the properties that it was not given.
    values: dict[int, GivenValue] = field(default_factory=dict)
    history: list[GivenValue] = field(default_factory=list)
    named_by: int | None = None
    layers: dict[int, Chain] = field(default_factory=dict)  # By cargo index, `PURCHASE_LAYER` or `DEFAULT_LAYER`.
    overrides: dict[tuple[int, int], Chain] = field(default_factory=dict)  # By the leading vehicle's ID and layer.
    badges: tuple[bytes, ...] = ()
    cargo_labels: dict[int, frozenset[bytes]] = field(default_factory=dict)  # By property number.
    cargo_values: list[GivenValue] = field(default_factory=list)  # Those of `history` that give it cargoes.
    carried: Carried | None = None  # None if a GRF defines cargoes, which have no model.
    climates: int = 0
    introduction_date: int = 0
    label: bytes | None = None  # The type that it asks for.
    type: TrackType | None = None
    absence: Absence | None = None
    feature: int = _ROAD  # `consists/others.py` puts other vehicles into this form too.

    def number(self, property_number: int) -> int:
        value = self.values.get(property_number)
        if value and isinstance(value.stored, int):
            return value.stored
        return NEW_VEHICLE.get(property_number, 0) if self.feature == _ROAD or property_number != _PULL else 0

    @property
    def kind(self) -> str:
        return "tram" if self.number(IS_TRAM.property) >> IS_TRAM.bit & 1 and self.feature == _ROAD else "road"

    def name(self, game: Game) -> str:
        """Its name as the scenario's player reads it, without codes. Empty if no GRF names it."""
        text = {} if self.named_by is None else game.item_text(self.named_by, self.feature, self.id)
        return plain(text, game.scenario.language)


class RoadVehicles(Model):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._by_owner: dict[tuple[bytes, int], Vehicle] = {}
        self._by_own_id: dict[tuple[int, int], Vehicle] = {}  # The same by GRF, which is quicker to look up.
        self._leaders: dict[int, list[Vehicle]] = {}  # By GRF: those that a livery override applies behind.
        self._numberings: dict[int, Numbering] = {}  # By GRF, as it loaded. An add-on may replace its table later.

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        given = ItemValues([value], {value.row.number: value})
        give_values(self.game, grf, self._vehicle(grf, value.id, value.place), given)

    def set_all(self, grf: Grf, record: PropertyRecord, stage: Stage) -> bool:
        for number, given in record.by_id.items():
            give_values(self.game, grf, self._vehicle(grf, number, given.values[0].place), given)
        return True

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        vehicles = [self._vehicle(grf, number, place) for number in action.ids]
        for vehicle in vehicles:
            if action.livery_override:
                for leader in self._leaders.get(grf.index, ()):
                    for layer, chain in chains.items():
                        vehicle.overrides.setdefault((leader.id, layer), chain)
            else:
                vehicle.layers.update(chains)
                vehicle.grf = grf.index if DEFAULT_LAYER in chains else vehicle.grf
        if not action.livery_override:
            self._leaders[grf.index] = vehicles

    def set_name(self, grf: Grf, place: Place, feature: int, number: int) -> None:
        self._vehicle(grf, number, place).named_by = grf.index

    def settle(self, defined_features: frozenset[int]) -> None:
        for vehicle in self.game.vehicles:
            if FeatureId.CARGOS not in defined_features:
                vehicle.carried = _carried(self.game, vehicle, self._numberings)
            _settle(self.game, vehicle)

    def _vehicle(self, grf: Grf, number: int, place: Place) -> Vehicle:
        """The vehicle that a GRF means by an ID. Each GRF has its own IDs, unless it overrides another's."""
        if known := self._by_own_id.get((grf.index, number)):
            return known
        if grf.index not in self._numberings:
            self._numberings[grf.index] = cargo_numbering(self.game, grf)
        key = self.game.overrides.get(grf.header.grf_id, grf.header.grf_id), number
        if key not in self._by_owner:
            self._by_owner[key] = Vehicle(number, grf.index, place, number < len(ORIGINAL_VEHICLES))
            self.game.vehicles.append(self._by_owner[key])
        self._by_own_id[grf.index, number] = self._by_owner[key]
        return self._by_owner[key]


def give_values(game: Game, grf: Grf, vehicle: Vehicle, given: ItemValues) -> None:
    vehicle.values.update(given.by_number)
    vehicle.history += given.values
    if _BADGES in given.by_number:
        vehicle.badges = table_labels(grf, given.by_number[_BADGES])
    for number in _NAMING_CARGOES:
        if number in given.by_number:
            vehicle.cargo_labels[number] = _cargo_labels(game, grf, given.by_number[number])
    if not _GIVING_CARGOES.isdisjoint(given.by_number):
        vehicle.cargo_values += [each for each in given.values if each.row.number in _GIVING_CARGOES]


def top_speed(vehicle: Vehicle) -> int | None:
    """The top speed, in the unit of a type's speed limit. None if it keeps that of the game's own vehicle."""
    speed = vehicle.number(HIGH_SPEED) * _HIGH_SPEED_STEP or vehicle.number(SPEED)
    return None if vehicle.original and not speed and SPEED not in vehicle.values else speed


def callback_flags(vehicle: Vehicle) -> int:
    low, high = ROAD_VEHICLES.callback_flags
    return vehicle.number(low) | vehicle.number(high) << 8


def _is_switched_on(vehicle: Vehicle, callback: Callback) -> bool:
    return callback.flag is None or bool(callback_flags(vehicle) >> callback.flag & 1)


def untouched_original(game: Game, vehicle: Vehicle) -> Vehicle:
    """The game's own vehicle of the same ID, as it is in a game where no GRF changes it."""
    original = Vehicle(vehicle.id, vehicle.grf, vehicle.place, original=True)
    _settle(game, original)
    return original


def _settle(game: Game, vehicle: Vehicle) -> None:
    """What the game works out once all GRFs have loaded."""
    if vehicle.original:
        original = ORIGINAL_VEHICLES[vehicle.id]
        vehicle.climates, vehicle.introduction_date = original.climates, original.introduction_date
    if CLIMATES in vehicle.values:
        vehicle.climates = vehicle.number(CLIMATES)
    vehicle.introduction_date = introduction_date(vehicle)
    vehicle.absence = _find_type(game, vehicle)
    if vehicle.absence is None and not vehicle.climates >> game.climate & 1:
        vehicle.absence = Absence.CLIMATE
    if vehicle.absence is None and vehicle.carried and vehicle.carried.default is None:
        vehicle.absence = Absence.NO_CARGO


def introduction_date(vehicle: Vehicle) -> int:
    """Of the two properties that set it, the later counts."""
    if SHORT_DATE not in vehicle.values:
        return vehicle.number(DATE) if DATE in vehicle.values else vehicle.introduction_date
    last = next(each.row.number for each in reversed(vehicle.history) if each.row.number in (SHORT_DATE, DATE))
    return vehicle.number(last) + (DAYS_TO_1920 if last == SHORT_DATE else 0)


def _find_type(game: Game, vehicle: Vehicle) -> Absence | None:
    index, kind = vehicle.number(TYPE), vehicle.kind
    if index == UNSET:
        vehicle.label = BUILT_IN_LABELS[FeatureId.TRAMTYPES if kind == "tram" else FeatureId.ROADTYPES][0]
    else:
        table = game.grfs[vehicle.grf].table(f"{kind}typetable")
        if index >= len(table):
            return Absence.BEYOND_TABLE if table else Absence.NO_TABLE
        vehicle.label = table[index]
    found = find_type(game, vehicle.label)
    if found is None or found.kind != kind:
        return Absence.WRONG_KIND if found else Absence.UNDEFINED_LABEL
    vehicle.type = found
    return None


def cargo_label(game: Game, grf: Grf, index: int) -> bytes | None:
    """The cargo that an Action 3 means by an index, whether or not this game has it."""
    return next(iter(labels_of([index], cargo_numbering(game, grf))), None)


def cargo_list(game: Game, vehicle: Vehicle, number: int) -> frozenset[bytes]:
    """The labels in one of its properties that name cargoes."""
    return vehicle.cargo_labels.get(number, _NO_LABELS)


def _cargo_labels(game: Game, grf: Grf, value: GivenValue) -> frozenset[bytes]:
    number, stored = value.row.number, value.stored
    if number != CARGO and not stored:  # Compilers clear the old mask with every class.
        return _NO_LABELS
    numbers = stored if isinstance(stored, tuple) else (stored,)
    if number == REFIT_MASK and isinstance(stored, int):
        numbers = tuple(bit for bit in range(stored.bit_length()) if stored >> bit & 1)
    return property_labels(game, grf, numbers, is_default_cargo=number == CARGO, is_mask=number == REFIT_MASK)


def _carried(game: Game, vehicle: Vehicle, numberings: Mapping[int, Numbering]) -> Carried:
    if CARGO in vehicle.values:
        default = next(iter(vehicle.cargo_labels[CARGO]), None)
    else:
        default = original_cargo(game, ORIGINAL_VEHICLES[vehicle.id].cargoes) if vehicle.original else b"PASS"
    rules = given_rules(game, vehicle, default) or default_rules(game, default, vehicle.number(REQUIRED_CLASSES))
    return carried_by(game, vehicle, rules, numberings)


def given_rules(game: Game, vehicle: Vehicle, default: bytes | None) -> RefitRules | None:
    """What its properties say about its cargoes. None if no GRF gave it a cargo or a class."""
    if not vehicle.cargo_values:
        return None
    is_refittable = any(value.stored for value in vehicle.cargo_values if value.row.number != CARGO)
    any_of, all_of, none_of = map(vehicle.number, (CLASSES, REQUIRED_CLASSES, BARRED_CLASSES))
    toggled, allowed, barred = [cargo_list(game, vehicle, number) for number in (REFIT_MASK, ALLOWED, BARRED)]
    return RefitRules(default, is_refittable, any_of, all_of, none_of, toggled, allowed, barred)


def carried_by(game: Game, vehicle: Vehicle, rules: RefitRules, numberings: Mapping[int, Numbering]) -> Carried:
    """Its cargoes, by some rules and its callback `refit`. `numberings` go by GRF."""
    grf = game.grfs[vehicle.cargo_values[-1].place.grf if vehicle.cargo_values else vehicle.grf]
    numbering, callback = numberings[grf.index], None
    chain = vehicle.layers.get(PURCHASE_LAYER) or vehicle.layers.get(DEFAULT_LAYER)
    if chain and game.version >= V15 and _is_switched_on(vehicle, _REFIT):
        variables = _variables_before_sale(game, vehicle, cargo_variable(game, rules.default, numberings[vehicle.grf]))
        callback = refit_callback(game, chain, variables | {(SwitchVariable.CALLBACK, 0): _REFIT.number}, numbering)
    goes_by_table = grf.header.format_version >= 8 and CARGO_TABLE.name in grf.tables
    return carried(game, rules, numbering if goes_by_table else (), callback)


def _variables_before_sale(game: Game, vehicle: Vehicle, cargo: int) -> dict[Read, int]:
    """What a vehicle's chains can read while the game is still loading."""
    grf, date = game.grfs[vehicle.grf], game.scenario.date
    values = dict.fromkeys(ROAD_VEHICLES.purchase_variables, 0) | UNSETTLED | date_variables(date)
    values |= {_OWN_CARGO: cargo, _BUILD_YEAR: game.scenario.year, _LAST_SERVICE: date, _OWN_ID: vehicle.id}
    badges = {(_HAS_BADGE, n): int(label in vehicle.badges) for n, label in enumerate(grf.table(BADGE_TABLE.name))}
    return {(number, 0): value for number, value in values.items()} | badges | fixed_variables(game, grf)
