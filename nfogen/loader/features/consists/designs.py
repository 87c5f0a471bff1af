"""What decides how a road vehicle acts once it is built, in a form that scenarios share."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

from nfogen.chains.arithmetic import signed
from nfogen.chains.handlers import Dispatcher, Handler, Handlers, distinct_callbacks
from nfogen.chains.nodes import Chain, Choice, Read
from nfogen.chains.variables import DATE_VARIABLES, Situation, item_situation
from nfogen.loader.features.cargoes import cargo_numbering
from nfogen.loader.features.purchase import RUNNING_COST_BASE, unset_properties
from nfogen.loader.features.roadvehs import (
    ALLOWED,
    BARRED,
    CARGO,
    CLASSES,
    HIGH_SPEED,
    SPEED,
    Vehicle,
    callback_flags,
    cargo_list,
)
from nfogen.loader.game import DEFAULT_LAYER, Game
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.dates import from_days
from nfogen.spec.features.globalvars import BADGE_TABLE
from nfogen.spec.features.roadvehs import IS_TRAM, ROAD_VEHICLES
from nfogen.spec.operations import PROPERTY_CALLBACK, PURCHASE_LAYER
from nfogen.spec.original_vehicles import FIRST_PRICE_ADDRESS
from nfogen.spec.originals import CARGOES
from nfogen.spec.rows import Answer, Callback
from nfogen.spec.versions import Version

MODEL_LIFE, SPRITE_ID, CAPACITY, MISC_FLAGS = 0x04, 0x0E, 0x0F, 0x1C
ROWS = distinct_callbacks(ROAD_VEHICLES)
CALLBACKS = {row.name: row for row in reversed(ROWS)}
REFIT_CAPACITY = CALLBACKS["cargo_capacity"]  # Asked for another cargo or subtype than the first.
CHANGES = {row.name: row for row in ROWS if row.number == PROPERTY_CALLBACK}
FIRST_YEAR, LAST_YEAR = 1700, 2100  # Few games are played outside them.
_FAR_YEAR = 5000

REFIT_COST = 0x1A
_POWER, _WEIGHT, _RETIRE_EARLY = 0x13, 0x14, 0x1B
_OF_FRAME = (SPRITE_ID, REFIT_COST, CLASSES, MISC_FLAGS, RUNNING_COST_BASE, *ROAD_VEHICLES.callback_flags)
_FIGURES = (CAPACITY, SPEED, HIGH_SPEED, _POWER, _WEIGHT)
_FRAMING = tuple(CALLBACKS[name] for name in ("articulated_part", "cargo_subtype_text", "random_trigger", "refit_cost"))
_FIGURING = (REFIT_CAPACITY, *(CHANGES[name] for name in ("cargo_capacity", "speed", "power", "weight")))
FOLLOW_FIGURES = frozenset((0x61, 0x7B, 0xB4, 0xBA, 0xBC))  # The variables that a design has beyond its frame.
FOLLOW_YEARS = FOLLOW_FIGURES | {*DATE_VARIABLES, 0x49, 0x4B, 0xC0, 0xC4}
_POSITIONS = {(row.number, row.changes): index for index, row in enumerate(ROWS)}
_FRAMING_POSITIONS, _FIGURING_POSITIONS = (
    [_POSITIONS[row.number, row.changes] for row in rows] for rows in (_FRAMING, _FIGURING)
)
_NEEDING = {
    number: sum(1 << index for index, row in enumerate(ROWS) if row.needs == number)
    for number in {row.needs for row in ROWS}
    if number is not None
}
_NEVER_EXPIRES = CONSTANTS["VEHICLE_NEVER_EXPIRES"]
OWN_CARGOES = {each.label: each for each in CARGOES}
_MAPPED_VARIABLE = (0x11, 0)  # JGRPP reads its own variables through this one.


class LayerSlot(NamedTuple):
    """One of a vehicle's chains: its layer, and for a livery override the ID of the vehicle that leads."""

    layer: int
    leader: int | None = None


_slot = cache(LayerSlot)
PURCHASE_SLOT, DEFAULT_SLOT = _slot(PURCHASE_LAYER), _slot(DEFAULT_LAYER)


@dataclass(frozen=True, eq=False)
class SplitChain:
    """A chain's handlers, and again those that a `FirstSeen` includes and those that a `Design` adds."""

    handlers: Handlers
    framing: tuple[Handler | None, ...]
    figuring: tuple[Handler | None, ...]


@dataclass(eq=False)
class FirstSeen:
    """A vehicle, with the game in which it was first met.

    It stands for all that have the same parts, cargoes, subtypes, flags and years. So ask it nothing else.
    """

    vehicle: Vehicle
    game: Game
    slots: Collection[LayerSlot]
    timeless: object  # Shared by the frames that differ only in their years, if those change nothing else.
    known: dict[Hashable, Any] = field(default_factory=dict)  # What others have worked out about it.

    def __post_init__(self) -> None:
        game, vehicle = self.game, self.vehicle
        self.grf = game.grfs[vehicle.grf]
        self.numbering = cargo_numbering(game, self.grf)
        self.refits = self._refits()
        self.default_cargo = self._default_cargo()
        self.carries = figure(vehicle, CAPACITY) != 0 and self.default_cargo is not None
        self.years = _years(vehicle)
        self.can_be_sold = self.default_cargo is not None and self.years[0] < _FAR_YEAR  # Sets hide parts by a date.
        self.switched_on = _switched_on(game.scenario.version, self.grf.header.format_version, callback_flags(vehicle))
        self.asked = self.switched_on & ~sum(bits for number, bits in _NEEDING.items() if not figure(vehicle, number))

    def is_asked(self, row: Callback) -> bool:
        """Whether the game ever asks it a callback. `asked` and `switched_on` have a bit for each of `ROWS`."""
        return bool(self.asked >> _POSITIONS[row.number, row.changes] & 1)

    def has_flag(self, name: str) -> bool:
        return bool(self.vehicle.number(MISC_FLAGS) >> CONSTANTS[name] & 1)

    def slot_for(self, cargo: bytes | None, leader: int | None) -> LayerSlot | None:
        """The chain that the game follows for a built vehicle. `leader` is None for the first part."""
        slots = self._by_cargo
        keys = (leader, cargo), (leader, None), (None, cargo), (None, None)
        return next(filter(None, map(slots.get, keys)), None)

    @property
    def purchase_slot(self) -> LayerSlot | None:
        return PURCHASE_SLOT if PURCHASE_SLOT in self.slots else self._by_cargo.get((None, None))

    @cached_property
    def situations(self) -> tuple[Situation, Situation]:
        return situations(self.game.scenario.version, self.vehicle.kind == "tram")

    @cached_property
    def _by_cargo(self) -> Mapping[tuple[int | None, bytes | None], LayerSlot]:
        """The slots by leader and cargo, with None for the default."""
        found = {(slot.leader, self._label(slot)): slot for slot in self.slots if self._label(slot)}
        return found | {(slot.leader, None): slot for slot in self.slots if slot.layer == DEFAULT_LAYER}

    def _label(self, slot: LayerSlot) -> bytes | None:
        return self.numbering[slot.layer] if 0 <= slot.layer < min(len(self.numbering), PURCHASE_LAYER) else None

    def _refits(self) -> frozenset[bytes]:
        """The cargoes that it refits to. Of those that need an industry set, only the ones that it names."""
        game, vehicle = self.game, self.vehicle
        named = set(cargo_list(game, vehicle, ALLOWED))
        if vehicle.number(CLASSES):
            named.update(filter(None, map(self._label, self.slots)))
        named -= cargo_list(game, vehicle, BARRED)
        return vehicle.carried.refits | named.difference(OWN_CARGOES) if vehicle.carried else frozenset(named)

    def _default_cargo(self) -> bytes | None:
        carried = self.vehicle.carried
        if carried and carried.default:
            return carried.default
        named = cargo_list(self.game, self.vehicle, CARGO)
        return min((named.difference(OWN_CARGOES) if carried else named) or self.refits, default=None)


@dataclass(frozen=True, eq=False)
class Design:
    """A frame with its capacity, speed, power and weight. Settings often change those, and little depends on them."""

    frame: FirstSeen
    vehicle: Vehicle
    chains: Mapping[LayerSlot, SplitChain]

    def handler(self, slot: LayerSlot | None, row: Callback) -> Handler | None:
        """What answers one of the callbacks that decide its parts, refits, random bits or figures."""
        position = _POSITIONS[row.number, row.changes]
        assert position in _FRAMING_POSITIONS or position in _FIGURING_POSITIONS
        return self.chains[slot].handlers.get(position) if slot and self.frame.asked >> position & 1 else None


def figure(vehicle: Vehicle, number: int) -> int:
    """A property, whether or not a GRF set it."""
    if number in vehicle.values:
        return vehicle.number(number)
    return unset_properties(vehicle).get(number, FIRST_PRICE_ADDRESS if number == RUNNING_COST_BASE else 0)


@cache
def _switched_on(version: Version, format_version: int, flags: int) -> int:
    return sum(
        1 << index
        for index, row in enumerate(ROWS)
        if row.since <= version and format_version in row.formats and (row.flag is None or flags >> row.flag & 1)
    )


@cache
def situations(version: Version, is_tram: bool) -> tuple[Situation, Situation]:
    """A vehicle's once it is built, and in the purchase list."""
    built = item_situation(ROAD_VEHICLES, version, False, lambda _: int(is_tram) << IS_TRAM.bit)
    return built, built._replace(in_purchase_list=True)


def _years(vehicle: Vehicle) -> range:
    """The whole years in which it is on sale."""
    first = from_days(vehicle.introduction_date - 1)[0] + 1 if 0 < vehicle.introduction_date < 1 << 31 else 0
    life, early = figure(vehicle, MODEL_LIFE), max(signed(vehicle.number(_RETIRE_EARLY), 0xFF), 0)
    last = LAST_YEAR if life == _NEVER_EXPIRES else first + life - early - 1
    first = max(first, min(FIRST_YEAR, last))
    return range(first, max(first, min(last, LAST_YEAR)) + 1)


class Loaded(NamedTuple):
    """A vehicle of one game, with its design and its own chains."""

    vehicle: Vehicle
    design: Design
    chains: Mapping[LayerSlot, SplitChain]


class Designer:
    """Finds the designs in the games of one `Loader`. Equal designs are one object, and so are equal chains."""

    def __init__(self) -> None:
        self._dispatcher = Dispatcher(ROAD_VEHICLES)
        self._chains: dict[object, SplitChain] = {}
        self._frames: dict[object, FirstSeen] = {}
        self._timeless: dict[object, object] = {}
        self._designs: dict[object, Design] = {}
        self._tables: dict[object, int] = {}

    def vehicles(self, game: Game) -> Iterator[Loaded]:
        fixed = [fixed_variables(game, grf) for grf in game.grfs]
        for each in fixed if game.scenario.target.is_jgrpp else ():
            del each[_MAPPED_VARIABLE]
        labels = ((tuple(cargo_numbering(game, grf)), *grf.table(BADGE_TABLE.name)) for grf in game.grfs)
        tables = [self._tables.setdefault(each, len(self._tables)) for each in labels]
        for vehicle in game.vehicles:
            variables, values = fixed[vehicle.grf], vehicle.values
            chains = {_slot(layer): self._split(chain, variables) for layer, chain in vehicle.layers.items()}
            for (leader, layer), chain in vehicle.overrides.items():
                chains[LayerSlot(layer, leader)] = self._split(chain, variables)
            figures = [values[number].stored if number in values else None for number in _FIGURES]
            key: Hashable = (
                (vehicle.grf, vehicle.id, vehicle.climates, tables[vehicle.grf], vehicle.badges),
                (vehicle.carried, figures[0] and 1, *vehicle.cargo_labels.values()),
                *[values[number].stored if number in values else None for number in _OF_FRAME],
                *[(slot, chain.framing) for slot, chain in chains.items()],
            )
            dated = key, vehicle.introduction_date, vehicle.number(MODEL_LIFE), vehicle.number(_RETIRE_EARLY)
            if (frame := self._frames.get(dated)) is None:
                framing = (each for chain in chains.values() for each in chain.framing if each)
                by_years = any(
                    each.variables & FOLLOW_YEARS for each in framing if each.row.answer is not Answer.TRIGGER
                )
                timeless = object() if by_years else self._timeless.setdefault(key, object())
                frame = self._frames[dated] = FirstSeen(vehicle, game, chains.keys(), timeless)
            key = frame, *figures, *[chain.figuring for chain in chains.values()]
            design = self._designs.get(key) or self._designs.setdefault(key, Design(frame, vehicle, chains))
            yield Loaded(vehicle, design, chains)

    def _split(self, chain: Chain, fixed: Mapping[Read, int]) -> SplitChain:
        key = (chain, *map(fixed.get, chain.root.reads)) if isinstance(chain.root, Choice) else chain
        if (found := self._chains.get(key)) is None:
            handlers = self._dispatcher.handlers(chain, fixed)
            framing, figuring = (
                tuple(map(handlers.get, _FRAMING_POSITIONS)),
                tuple(map(handlers.get, _FIGURING_POSITIONS)),
            )
            found = self._chains[key] = SplitChain(handlers, framing, figuring)
        return found
