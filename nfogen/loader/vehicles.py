"""Road vehicles: whose they are, which type they run on, and why they disappear."""

from nfogen.loader.model import Absence, Game, Grf, Vehicle
from nfogen.loader.places import Place
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.features import CARGO_TABLE
from nfogen.spec.originals import CARGOES, ORIGINAL_VEHICLES
from nfogen.spec.tracktypes import BUILT_IN_LABELS, ROAD_TYPES, TRAM_TYPES

SHORT_DATE, TYPE, CLIMATES, SPEED, CARGO, SOUND, HIGH_SPEED, REFIT_MASK = 0x00, 0x05, 0x06, 0x08, 0x10, 0x12, 0x15, 0x16
CLASSES, BARRED_CLASSES, DATE, LISTED_BEFORE, ALLOWED, BARRED = 0x1D, 0x1E, 0x1F, 0x20, 0x24, 0x25
UNSET = 0xFF
_HIGH_SPEED_STEP = 4


class Fleet:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._by_owner: dict[tuple[bytes, int], Vehicle] = {}
        self._overrides: dict[bytes, bytes] = {}

    def override(self, source: bytes, target: bytes) -> None:
        self._overrides[source] = target

    def vehicle(self, grf: Grf, number: int, place: Place) -> Vehicle:
        """Each GRF has its own IDs, unless it overrides another's."""
        key = self._overrides.get(grf.header.grf_id, grf.header.grf_id), number
        if key not in self._by_owner:
            self._by_owner[key] = Vehicle(number, grf.index, place, number < len(ORIGINAL_VEHICLES))
            self._game.vehicles.append(self._by_owner[key])
        return self._by_owner[key]


def top_speed(vehicle: Vehicle) -> int | None:
    """In the unit of a type's speed limit. None if it keeps that of the game's own vehicle."""
    speed = vehicle.number(HIGH_SPEED) * _HIGH_SPEED_STEP or vehicle.number(SPEED)
    return None if vehicle.original and not speed and SPEED not in vehicle.values else speed


def settle(game: Game, vehicle: Vehicle, usual_cargoes: bool) -> None:
    """What the game works out once all GRFs have loaded."""
    if vehicle.original:
        vehicle.climates, vehicle.introduction_date = ORIGINAL_VEHICLES[vehicle.id]
    if CLIMATES in vehicle.values:
        vehicle.climates = vehicle.number(CLIMATES)
    for value in vehicle.history:
        if value.row.number in (SHORT_DATE, DATE) and isinstance(value.stored, int):
            vehicle.introduction_date = value.stored + (DAYS_TO_1920 if value.row.number == SHORT_DATE else 0)
    vehicle.absence = _find_type(game, vehicle)
    if vehicle.absence is None and not vehicle.climates >> game.scenario.climate & 1:
        vehicle.absence = Absence.CLIMATE
    if vehicle.absence is None and usual_cargoes and not _has_cargo(game, vehicle):
        vehicle.absence = Absence.NO_CARGO


def _find_type(game: Game, vehicle: Vehicle) -> Absence | None:
    index = vehicle.number(TYPE)
    if index == UNSET:
        vehicle.label = BUILT_IN_LABELS[(TRAM_TYPES if vehicle.kind == "tram" else ROAD_TYPES).number][0]
    else:
        table = game.grfs[vehicle.grf].table(f"{vehicle.kind}typetable")
        if index >= len(table):
            return Absence.BEYOND_TABLE if table else Absence.NO_TABLE
        vehicle.label = table[index]
    found = game.find_type(vehicle.label)
    if found is None or found.kind != vehicle.kind:
        return Absence.WRONG_KIND if found else Absence.UNDEFINED_LABEL
    vehicle.type = found
    return None


def cargo_label(game: Game, grf: Grf, index: int) -> bytes | None:
    """The cargo that a GRF means by an index, whether or not this game has it."""
    if table := grf.tables.get(CARGO_TABLE.name):
        label = table[index].stored if index < len(table) else None
        return label if isinstance(label, bytes) else None
    climate = game.scenario.climate
    return next((each.label for each in CARGOES if each.bit == index and each.climates >> climate & 1), None)


def cargo_list(game: Game, vehicle: Vehicle, number: int) -> set[bytes]:
    """The labels in one of its properties that name cargoes."""
    value = vehicle.values.get(number)
    if value is None:
        return set()
    indices = value.stored if isinstance(value.stored, tuple) else (value.stored,)
    if number == REFIT_MASK:
        indices = tuple(bit for bit in range(32) if vehicle.number(number) >> bit & 1)
    grf = game.grfs[value.place.grf]
    return {label for index in indices if isinstance(index, int) and (label := cargo_label(game, grf, index))}


def _has_cargo(game: Game, vehicle: Vehicle) -> bool:
    if vehicle.original and not vehicle.values.keys() & {CARGO, CLASSES, ALLOWED, REFIT_MASK}:
        return True
    present = {each.label: each.classes for each in CARGOES if each.climates >> game.scenario.climate & 1}
    allowed, barred = vehicle.number(CLASSES), vehicle.number(BARRED_CLASSES)
    refits = {label for label, classes in present.items() if classes & allowed and not classes & barred}
    refits = (refits ^ cargo_list(game, vehicle, REFIT_MASK)) | cargo_list(game, vehicle, ALLOWED)
    if allowed or refits:
        return bool((refits - cargo_list(game, vehicle, BARRED)) & present.keys())
    return CARGO not in vehicle.values or bool(cargo_list(game, vehicle, CARGO) & present.keys())
