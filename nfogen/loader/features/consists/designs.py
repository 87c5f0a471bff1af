"""What decides how a vehicle acts once it is built, in a form that scenarios share."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, NamedTuple

from nfogen.chains.arithmetic import signed
from nfogen.chains.handlers import Dispatcher, FixedValues, Handler, Handlers
from nfogen.chains.nodes import Chain, Choice
from nfogen.chains.symbolic import Outcome
from nfogen.chains.trace import Leaves
from nfogen.chains.variables import DATE_VARIABLES, Situation, item_situation
from nfogen.loader.features.cargoes import cargo_numbering
from nfogen.loader.features.consists.rows import CALLBACKS, CHANGES, REFIT_CAPACITY, VehicleRows, rows_of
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
from nfogen.loader.game import DEFAULT_LAYER, Game, GivenValue
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.dates import from_days
from nfogen.spec.features.globalvars import BADGE_TABLE
from nfogen.spec.features.roadvehs import IS_TRAM, ROAD_VEHICLES
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.original_vehicles import FIRST_PRICE_ADDRESS
from nfogen.spec.originals import CARGOES
from nfogen.spec.rows import Answer, Callback
from nfogen.spec.versions import Version

MODEL_LIFE, SPRITE_ID, CAPACITY, MISC_FLAGS = 0x04, 0x0E, 0x0F, 0x1C
FIRST_YEAR, LAST_YEAR = 1700, 2100  # Few games are played outside them.
_FAR_YEAR = 5000

REFIT_COST = 0x1A
POWER, WEIGHT, _RETIRE_EARLY = 0x13, 0x14, 0x1B
_DUAL_HEADED = 0x13  # Of trains.
_OF_FRAME = (SPRITE_ID, REFIT_COST, CLASSES, MISC_FLAGS, RUNNING_COST_BASE, *ROAD_VEHICLES.callback_flags)
_FIGURES = (CAPACITY, SPEED, HIGH_SPEED, POWER, WEIGHT)
_FRAMING = tuple(CALLBACKS[name] for name in ("articulated_part", "cargo_subtype_text", "random_trigger", "refit_cost"))
_FIGURING = (REFIT_CAPACITY, *(CHANGES[name] for name in ("cargo_capacity", "speed", "power", "weight")))
FOLLOW_FIGURES = frozenset((0x61, 0x7B, 0xB4, 0xBA, 0xBC))  # The variables that a design has beyond its frame.
FOLLOW_YEARS = FOLLOW_FIGURES | {*DATE_VARIABLES, 0x49, 0x4B, 0xC0, 0xC4}
_NEVER_EXPIRES = CONSTANTS["VEHICLE_NEVER_EXPIRES"]
OWN_CARGOES = {each.label: each for each in CARGOES}
_MAPPED_VARIABLE = (0x11, 0)  # JGRPP reads its own variables through this one.


class LayerSlot(NamedTuple):
    """One of a vehicle's chains: its layer, and for a livery override the ID of the vehicle that leads."""

    layer: int
    leader: int | None = None


_slot = cache(LayerSlot)
PURCHASE_SLOT, DEFAULT_SLOT = _slot(PURCHASE_LAYER), _slot(DEFAULT_LAYER)


@dataclass(eq=False, slots=True)
class SplitChain:
    """A chain's handlers, and again those that a `FirstSeen` includes and those that a `Design` adds."""

    handlers: Handlers
    framing: tuple[Handler | None, ...]
    figuring: tuple[Handler | None, ...]
    answered: int  # A bit for each of those two.


class Memory(NamedTuple):
    """What the symbolic walks through all vehicles' chains share. `outcomes` go by the switches that a walk watches."""

    leaves: Leaves
    outcomes: dict[frozenset[Choice], dict[object, Outcome]]


@dataclass(eq=False)
class FirstSeen:
    """A vehicle, with the game in which it was first met.

    It stands for all that have the same parts, cargoes, subtypes, flags and years. So ask it nothing else.
    """

    vehicle: Vehicle
    game: Game
    slots: Collection[LayerSlot]
    timeless: object  # Shared by the frames that differ only in their years, if those change nothing else.
    memory: Memory
    known: dict[Hashable, Any] = field(default_factory=dict)  # What others have worked out about it.

    def __post_init__(self) -> None:
        game, vehicle = self.game, self.vehicle
        self.grf, self.rows = game.grfs[vehicle.grf], rows_of(vehicle.feature)
        self.numbering = cargo_numbering(game, self.grf)
        self.refits = self._refits()
        self.default_cargo = self._default_cargo()
        has_capacity = figure(vehicle, CAPACITY) != 0 or not self.rows.has_parts  # Ships and aircraft need none.
        self.carries = has_capacity and self.default_cargo is not None
        self.years, self.flags = _years(vehicle), vehicle.number(MISC_FLAGS)
        needs_no_cargo = not self.rows.is_road and (vehicle.carried is None or not has_capacity)
        is_hidden = self.years[0] >= _FAR_YEAR  # Sets hide parts by a date.
        self.can_be_sold = (needs_no_cargo or self.default_cargo is not None) and not is_hidden
        self.switched_on = _switched_on(
            self.rows, game.version, self.grf.header.format_version, callback_flags(vehicle)
        )
        lacking = (bits for number, bits in _needing(self.rows).items() if figure(vehicle, number) == 0)
        self.asked = self.switched_on & ~sum(lacking)
        self.is_engine = self.rows.is_train and bool(figure(vehicle, POWER))
        self.may_have_two_heads = self.rows.is_train and figure(vehicle, self.rows.road_number(_DUAL_HEADED)) != 0

    def is_asked(self, row: Callback) -> bool:
        """Whether the game ever asks it a callback. `asked` and `switched_on` have a bit for each handler's `index`."""
        index = self.rows.index(row)
        return index is not None and bool(self.asked >> index & 1)

    def has_flag(self, name: str) -> bool:
        return bool(self.flags >> CONSTANTS[name] & 1)

    def slot_for(self, cargo: bytes | None, leader: int | None) -> LayerSlot | None:
        """The chain that the game follows for a built vehicle. `leader` is None for the first part."""
        slot = self._by_cargo.get
        return slot((leader, cargo)) or slot((leader, None)) or slot((None, cargo)) or slot((None, None))

    @property
    def purchase_slot(self) -> LayerSlot | None:
        return PURCHASE_SLOT if PURCHASE_SLOT in self.slots else self._by_cargo.get((None, None))

    @cached_property
    def situations(self) -> tuple[Situation, Situation]:
        return situations(self.vehicle.feature, self.game.version, self.vehicle.kind == "tram")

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


class Design:
    """A frame with its capacity, speed, power and weight. Settings often change those, and little depends on them."""

    __slots__ = ("_answered", "_indices", "chains", "frame", "vehicle")

    def __init__(self, frame: FirstSeen, vehicle: Vehicle, chains: Mapping[LayerSlot, SplitChain]) -> None:
        self.frame, self.vehicle, self.chains = frame, vehicle, chains
        self._indices = _deciding(frame.rows)
        self._answered = reduce(or_, [chain.answered for chain in chains.values()], 0) & frame.asked

    def answers(self, row: Callback) -> bool:
        """Whether any of its chains has a `handler` for a callback."""
        index = self._indices[row.name, row.number]
        return index is not None and bool(self._answered >> index & 1)

    def handler(self, slot: LayerSlot | None, row: Callback) -> Handler | None:
        """What answers one of the callbacks that decide its parts, refits, random bits or figures."""
        index = self._indices[row.name, row.number]
        if slot is None or index is None or not self._answered >> index & 1:
            return None
        return self.chains[slot].handlers.get(index)


def figure(vehicle: Vehicle, number: int) -> int | None:
    """A property, whether or not a GRF set it. None if one of the game's own trains, ships or aircraft keeps it."""
    if number in vehicle.values:
        return vehicle.number(number)
    if vehicle.original and vehicle.feature != ROAD_VEHICLES.number:
        return None
    return unset_properties(vehicle).get(number, FIRST_PRICE_ADDRESS if number == RUNNING_COST_BASE else 0)


@cache
def _deciding(rows: VehicleRows) -> Mapping[tuple[str, int], int | None]:
    """The `index` of each callback that a design includes, by its name and number for road vehicles."""
    return {(row.name, row.number): rows.index(row) for row in (*_FRAMING, *_FIGURING)}


@cache
def _needing(rows: VehicleRows) -> Mapping[int, int]:
    """For some properties, the callbacks that the game does not ask while they are 0."""
    return {
        rows.road_number(number): sum(1 << index for index, row in enumerate(rows.callbacks) if row.needs == number)
        for number in {row.needs for row in rows.callbacks}
        if number is not None
    }


@cache
def _switched_on(rows: VehicleRows, version: Version, format_version: int, flags: int) -> int:
    return sum(
        1 << index
        for index, row in enumerate(rows.callbacks)
        if row.since <= version and format_version in row.formats and (row.flag is None or flags >> row.flag & 1)
    )


@cache
def situations(feature: int, version: Version, is_tram: bool) -> tuple[Situation, Situation]:
    """A vehicle's once it is built, and in the purchase list."""
    built = item_situation(rows_of(feature).feature, version, False, lambda _: int(is_tram) << IS_TRAM.bit)
    return built, built._replace(in_purchase_list=True)


def _years(vehicle: Vehicle) -> range:
    """The whole years in which it is on sale."""
    first = from_days(vehicle.introduction_date - 1)[0] + 1 if 0 < vehicle.introduction_date < 1 << 31 else 0
    life, early = figure(vehicle, MODEL_LIFE), max(signed(vehicle.number(_RETIRE_EARLY), 0xFF), 0)
    last = LAST_YEAR if life is None or life == _NEVER_EXPIRES else first + life - early - 1
    first = max(first, min(FIRST_YEAR, last))
    return range(first, max(first, min(last, LAST_YEAR)) + 1)


class Loaded(NamedTuple):
    """A vehicle of one game, with its design and its own chains."""

    vehicle: Vehicle
    design: Design
    chains: Mapping[LayerSlot, SplitChain]


class Designer:
    """Finds the designs of one kind of vehicle in the games of a `Loader`. Equal designs and chains are one object."""

    def __init__(self, rows: VehicleRows) -> None:
        self._dispatcher = Dispatcher(rows.feature)
        self._framing, self._figuring = (
            [index for row in each if (index := rows.index(row)) is not None] for each in (_FRAMING, _FIGURING)
        )
        own = (POWER, rows.road_number(_DUAL_HEADED)) if rows.is_train else ()
        self._of_frame = (*_OF_FRAME, *own)
        self._memory = Memory(Leaves(), {})
        self._chains: dict[object, SplitChain] = {}
        self._frames: dict[object, FirstSeen] = {}
        self._timeless: dict[object, object] = {}
        self._designs: dict[object, Design] = {}
        self._tables: dict[object, int] = {}
        self._last_properties: dict[tuple[int, int], tuple[list[GivenValue], tuple[Hashable, Hashable, Hashable]]] = {}

    def designs(self, game: Game, vehicles: Iterable[Vehicle]) -> Iterator[Loaded]:
        fixed = [fixed_variables(game, grf) for grf in game.grfs]
        for each in fixed if game.scenario.target.is_jgrpp else ():
            del each[_MAPPED_VARIABLE]
        values = [FixedValues(each) for each in fixed]
        labels = ((tuple(cargo_numbering(game, grf)), *grf.table(BADGE_TABLE.name)) for grf in game.grfs)
        tables = [self._tables.setdefault(each, len(self._tables)) for each in labels]
        for vehicle in vehicles:
            variables = values[vehicle.grf]
            chains = {_slot(layer): self._split(chain, variables) for layer, chain in vehicle.layers.items()}
            for (leader, layer), chain in vehicle.overrides.items():
                chains[LayerSlot(layer, leader)] = self._split(chain, variables)
            properties, years, figures = self._properties(vehicle)
            key: Hashable = (
                (properties, tables[vehicle.grf], vehicle.badges, vehicle.carried, *vehicle.cargo_labels.values()),
                *[(slot, chain.framing) for slot, chain in chains.items()],
            )
            if (frame := self._frames.get(dated := (key, years))) is None:
                framing = (each for chain in chains.values() for each in chain.framing if each)
                by_years = any(
                    each.variables & FOLLOW_YEARS for each in framing if each.row.answer is not Answer.TRIGGER
                )
                timeless = object() if by_years else self._timeless.setdefault(key, object())
                frame = self._frames[dated] = FirstSeen(vehicle, game, chains.keys(), timeless, self._memory)
            key = frame, figures, *[chain.figuring for chain in chains.values()]
            design = self._designs.get(key) or self._designs.setdefault(key, Design(frame, vehicle, chains))
            yield Loaded(vehicle, design, chains)

    def _properties(self, vehicle: Vehicle) -> tuple[Hashable, Hashable, Hashable]:
        """Keys for the properties of its frame, for its years and for its figures. Few differ from the last game's."""
        history, keys = self._last_properties.get(owner := (vehicle.grf, vehicle.id), (None, None))
        if keys is None or history != vehicle.history:
            figures = _stored(vehicle, _FIGURES)
            keys = (
                (*owner, vehicle.climates, figures[0] and 1, *_stored(vehicle, self._of_frame)),
                (vehicle.introduction_date, vehicle.number(MODEL_LIFE), vehicle.number(_RETIRE_EARLY)),
                tuple(figures),
            )
            self._last_properties[owner] = vehicle.history, keys
        return keys

    def _split(self, chain: Chain, fixed: FixedValues) -> SplitChain:
        key = (chain, fixed[chain.root.reads]) if isinstance(chain.root, Choice) else chain
        if (found := self._chains.get(key)) is None:
            handlers = self._dispatcher.handlers(chain, fixed)
            framing, figuring = tuple(map(handlers.get, self._framing)), tuple(map(handlers.get, self._figuring))
            answered = sum([1 << each.index for each in framing + figuring if each])
            found = self._chains[key] = SplitChain(handlers, framing, figuring, answered)
        return found


def _stored(vehicle: Vehicle, numbers: Iterable[int]) -> list[object]:
    return [value and value.stored for value in map(vehicle.values.get, numbers)]
