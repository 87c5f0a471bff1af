"""What the chains of a vehicle read at some moment of its life.

Variables that depend on each other are formulas of the same few unknowns, and `State.possible` adds what else ties
them. So every state that is found can occur in the game. What has no model is an unknown named `Guess`.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import IntEnum
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from nfogen.chains.evaluate import FAILED, Walk
from nfogen.chains.formulas import (
    ANY_VALUE,
    Op,
    Symbolic,
    all_of,
    any_of,
    apply,
    choose,
    domains_in,
    equal,
    extent,
    less,
    lookup,
    negated,
    unknown,
    with_field,
)
from nfogen.chains.nodes import Leaf, Result
from nfogen.chains.symbolic import SymbolicWalk
from nfogen.chains.variables import (
    DATE_VARIABLES,
    DAYS_OF_YEAR,
    LAST_GLOBAL,
    UNSETTLED,
    USUAL_YEAR,
    date_formulas,
)
from nfogen.loader.features.consists.designs import (
    CAPACITY,
    FOLLOW_FIGURES,
    OWN_CARGOES,
    POWER,
    WEIGHT,
    Design,
    LayerSlot,
    figure,
)
from nfogen.loader.features.consists.reader import STRANGER, Moment, NotKnown, PartReader
from nfogen.loader.features.consists.rows import CALLBACKS, CHANGES, REFIT_CAPACITY
from nfogen.loader.features.roadvehs import DATE, SPEED, top_speed
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BADGE_TABLE
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.original_cargoes import CARGO_MEASURES, PLAIN_MULTIPLIER, CargoMeasure
from nfogen.spec.rows import Callback

NO_TEXT = CONSTANTS["CB_RESULT_NO_TEXT"]
TEXT_IN_REGISTER = 0x40F  # From OpenTTD 15: the string's ID is in register 0x100.
FOLLOW_CARGO = FOLLOW_FIGURES - {0xB4} | {0x42, 0x47, 0xB9}  # The variables that a refit changes, beside the subtype.
SUBTYPE = 0xF2
_NOT_LISTED = 0xFF
_SUBTYPES, _REPEATS = 0xFF, 4  # The search for subtypes ends after this many in a row with the text of an earlier one.
_LIFETIME = 50  # Years that a vehicle is followed for after the last one is sold.
_OWN_MULTIPLIERS = 1 << 5  # A flag that road vehicles have, though NML has no name for it.
_BENDS = (0, 1, 0xF)
_OF_CONSIST = frozenset((0x40, 0x41, 0x42, 0x60, 0x64))
_ALIKE_ON_THE_MOVE = frozenset((0x46, 0x9F, 0xBC))  # Each kind of vehicle says in its own way what else it is doing.
_PROPERTIES = {"cargo_capacity": CAPACITY, "speed": SPEED, "power": POWER, "weight": WEIGHT}
_SHIPS, _AIRCRAFT = FeatureId.SHIPS, FeatureId.AIRCRAFT
_SNOW_LINE, _WEST = 0x20, CONSTANTS["DIRECTION_WEST"]


class _Activity(IntEnum):
    DRIVING = 0
    IN_DEPOT = 1
    UNLOADING = 2
    BROKEN_DOWN = 3
    STOPPED = 4
    CRASHED = 5


_STATUS = {_Activity.IN_DEPOT: 0x0B, _Activity.STOPPED: 0x0A, _Activity.CRASHED: 0x88}  # Variable 0xB2; else 0x08.


class Guess(NamedTuple):
    """The name of an unknown that stands for something without a model. The game may never give its value."""

    what: Hashable


class Train(NamedTuple):
    """Some train that a vehicle is coupled into. `leader` is its engine's ID, where a livery override asks for one."""

    leader: int | None = None


class State:
    """A vehicle with all its parts at one moment, refitted to `refit` if that is not None.

    In the purchase list, each part is alone. `subtype` is given only to see what the refit window would show.
    In a `train`, all that it reads of the other vehicles is a guess.
    """

    def __init__(
        self,
        parts: Sequence[Design],
        moment: Moment,
        refit: bytes | None = None,
        subtype: int | None = None,
        train: Train | None = None,
    ) -> None:
        self.parts, self.moment, self.refit, self._subtype = parts, moment, refit, subtype
        self.train = train or (Train() if parts[0].frame.may_have_two_heads else None)
        self._capacities: dict[int, Symbolic | None] = {}
        self._ties: dict[Hashable, Callable[[], Symbolic]] = {}  # By the name of an unknown.

    def at(self, moment: Moment) -> "State":
        """The same vehicle at another moment. Both know the ties of either."""
        state = State(self.parts, moment, self.refit, self._subtype, self.train)
        state._ties = self._ties
        return state

    def slot(self, position: int) -> LayerSlot | None:
        """The chain that the game follows for a part."""
        frame, front = self.parts[position].frame, self.parts[0]
        if self.moment is Moment.PURCHASE_LIST:
            return frame.purchase_slot
        is_led_by_front = position and (front.frame.is_engine or not front.frame.rows.is_train)
        leader = front.vehicle.id if is_led_by_front else self.train.leader if self.train else None
        return frame.slot_for(self.cargo(position), leader)

    def cargo(self, position: int) -> bytes | None:
        frame = self.parts[position].frame
        if not frame.carries:
            return (frame if self.moment is Moment.PURCHASE_LIST else self.parts[0].frame).default_cargo
        return self.refit if self.refit in frame.refits else frame.default_cargo

    def result(self, position: int, row: Callback, info: Symbolic | None = None) -> Symbolic:
        """What a part answers to one of the callbacks that its design includes, or `FAILED`."""
        design = self.parts[position]
        if not design.answers(row) or (handler := design.handler(self.slot(position), row)) is None:
            return FAILED
        if handler.settled:
            return _result_of(handler.settled.leaf)
        reader = PartReader(self, position, handler, info)
        try:  # Most callbacks read nothing unknown, and a plain walk is far quicker.
            return _result_of(Walk(reader.read_known).follow(handler.node))
        except NotKnown:
            return SymbolicWalk(reader, {}).follow(handler.node, {}).result

    def figure(self, position: int, row: Callback) -> Symbolic:
        """A property, as its callback leaves it."""
        result = self.result(position, row)
        if (has_failed := equal(result, FAILED)) == 0:
            return result
        return choose(has_failed, self._stored(position, _PROPERTIES[row.name]), result)

    def _stored(self, position: int, number: int) -> Symbolic:
        found = figure(self.parts[position].vehicle, number)
        return unknown(Guess((position, "property", number)), range(1 << 16)) if found is None else found

    def top_speed(self) -> Symbolic:
        """A road vehicle's, in the unit of a type's speed limit."""
        front, result = self.parts[0], self.result(0, CHANGES["speed"])
        stored = top_speed(front.vehicle) or self._stored(0, SPEED)
        return choose(any_of((equal(result, FAILED), equal(result, 0))), stored, apply(Op.MULTIPLY, result, 4))

    def capacity(self, position: int) -> Symbolic:
        """As in `Engine::DetermineCapacity`. A callback that reads it meanwhile gets the old one, which is a guess."""
        if position not in self._capacities:
            self._capacities[position] = None
            self._capacities[position] = self._capacity(position)
        found = self._capacities[position]
        return _guessed_capacity(position) if found is None else found

    def _capacity(self, position: int) -> Symbolic:
        frame, cargo = self.parts[position].frame, self.cargo(position)
        feature = frame.vehicle.feature
        is_unknown = frame.default_cargo is None and not frame.rows.is_road
        if is_unknown or feature == _AIRCRAFT or frame.may_have_two_heads:
            return _guessed_capacity(position)
        if not frame.carries:
            return 0
        scales_always = bool(frame.flags & _OWN_MULTIPLIERS)
        is_scaled = scales_always or cargo != frame.default_cargo
        is_asked = 1 if is_scaled else 0 if self.refit is None else negated(equal(self.subtype(position), 0))
        refitted = FAILED if is_asked == 0 else choose(is_asked, self.result(position, REFIT_CAPACITY), FAILED)
        if (has_failed := equal(refitted, FAILED)) == 0:
            return refitted
        found = self.figure(position, CHANGES["cargo_capacity"])
        if scales_always or (is_scaled and feature != _SHIPS):
            own, first = self._measure(cargo), self._measure(frame.default_cargo)
            if own is None or first is None:
                return choose(has_failed, _guessed_capacity(position), refitted)
            divisor = PLAIN_MULTIPLIER if scales_always else first.multiplier
            found = apply(Op.DIVIDE, apply(Op.ADD, apply(Op.MULTIPLY, found, own.multiplier), divisor // 2), divisor)
        return choose(has_failed, found, refitted)

    def subtype(self, position: int) -> Symbolic:
        if not self._is_refitted(position):
            return 0
        if self._subtype is not None:
            return self._subtype
        offered = self.subtypes
        found = unknown("subtype", tuple(offered))
        self._ties["subtype"] = lambda: lookup(found, offered, 0)
        return found

    def possible(self, condition: Symbolic) -> Symbolic:
        """A condition on this state, with what ties its unknowns to each other."""
        if isinstance(condition, int):
            return condition
        done: set[Hashable] = set()
        while names := sorted({each.name for each in domains_in(condition)} & self._ties.keys() - done, key=str):
            done.update(names)
            condition = all_of((condition, *(self._ties[name]() for name in names)))
        return condition

    def variable(self, position: int, number: int, arguments: Sequence[Symbolic], reader: Design) -> Symbolic:
        """A variable that a part has, as the GRF of `reader` sees it."""
        design, is_built = self.parts[position], self.moment is not Moment.PURCHASE_LIST
        argument = arguments[0] if arguments else 0
        if not design.frame.rows.is_road and self._is_open(position, number):
            return self._guess_of(position, number, arguments)
        match number:
            case 0x40 | 0x41 | 0x4D:
                return self._place(position, number)
            case 0x47:
                return self._cargo_variable(self.cargo(position), reader)
            case _ if number in DATE_VARIABLES:
                return self._today[number]
            case 0x09 | 0x0A:
                return self._free(number, range(1 << 16))
            case _ if number in UNSETTLED and number != _SNOW_LINE:
                return UNSETTLED[number]
            case 0x25:
                return int.from_bytes(design.frame.grf.header.grf_id, "little")
            case 0x42:
                return self._cargo_behind(position, reader)
            case 0x43:
                colours = (self._free(f"colour {n}", range(16)) for n in (1, 2))
                return with_field(with_field(self._free("company", range(15)), 24, 15, next(colours)), 28, 15, *colours)
            case 0x49:
                return self._build_year
            case 0xC4:
                return _date(self._build_year, 0)[0x01]
            case 0x5F:
                scope, version = ROAD_VEHICLES.random_scopes["SELF"], design.frame.game.scenario.version
                bits = scope.bits if version >= scope.all_bits_since else scope.older_bits
                return apply(Op.SHIFT_LEFT, self._free(("random", position), range(1 << bits)), 8)
            case 0x60:
                return equal(argument, design.vehicle.id)
            case 0x64 | 0x7A:
                labels = enumerate(reader.frame.grf.table(BADGE_TABLE.name))
                return lookup(argument, {n: int(label in design.vehicle.badges) for n, label in labels}, ANY_VALUE[-1])
            case 0xBA:
                return self.capacity(position)
            case 0xC6 | 0xC7:
                return design.vehicle.id >> 8 * (number - 0xC6)
            case 0xF2:
                return self.subtype(position)
            case 0x46 if not is_built:
                return 0
            case 0x4B if self.moment is not Moment.LATER:
                return self._today[0x23]
        has_model = is_built and (design.frame.rows.is_road or number in _ALIKE_ON_THE_MOVE)
        found = self._on_the_road(position, number) if has_model else None
        return self._guess_of(position, number, arguments) if found is None else found

    def _guess_of(self, position: int, number: int, arguments: Sequence[Symbolic]) -> Symbolic:
        """In a train, a part reads only its own variables and a stranger's. So all parts can share their guesses."""
        return self.guess((min(position, 0) if self.train else position, number), *arguments)

    def _is_open(self, position: int, number: int) -> bool:
        """Whether the model does not know what a variable of a train, a ship or an aircraft is."""
        if position == STRANGER:
            return number > LAST_GLOBAL
        if number in _OF_CONSIST or number == 0x4D:  # An aircraft's shadow and rotor count as parts.
            return self.parts[0].vehicle.feature == _AIRCRAFT or (self.train is not None and number != 0x4D)
        return number == 0x47 and self.cargo(position) is None

    def guess(self, what: Hashable, *arguments: Symbolic) -> Symbolic:
        return unknown(Guess((self.moment is Moment.LATER, what)), ANY_VALUE, 0, *arguments)

    def _on_the_road(self, position: int, number: int) -> Symbolic | None:
        """The variables that follow from what it is doing. The game keeps most of them for the first part alone."""
        is_new = self.moment is Moment.NEW
        activity = _Activity.IN_DEPOT.value if is_new else unknown("activity", range(len(_Activity)))

        def while_it_is(doing: _Activity, value: Symbolic) -> Symbolic:
            return choose(equal(activity, doing.value), value, 0)

        match number:
            case 0x45:
                before, after = (while_it_is(_Activity.DRIVING, self._bend(n)) for n in (position, position + 1))
                return with_field(with_field(before, 8, 0xF, after), 16, 0xF, apply(Op.ADD, before, after))
            case 0x46:
                return 0 if is_new else unknown("motion")
            case 0x9F:
                return _WEST if is_new else unknown("direction", range(8), _WEST)  # Windows draw it facing west.
            case 0xB2:
                status = lookup(activity, {int(each): value for each, value in _STATUS.items()}, 0x08)
                return apply(Op.AND, status, ~2 & 0xFF) if position else status
            case 0xBC:
                return 0 if is_new else self._load(position)
            case 0xC0:
                return 0 if is_new or position else self._age
            case 0xE2:
                return choose(equal(activity, _Activity.IN_DEPOT.value), 0xFE, self._free(number, range(0x10)))
            case 0xFE:
                return with_field(while_it_is(_Activity.UNLOADING, 2), 10, 1, unknown("preview", range(2)))
            case 0xB4 if is_new:
                return 0
            case 0xB4 if not position:
                top = self.at(Moment.NEW).top_speed()
                speed = unknown("speed", range(min(extent(top).high, 0xFFFF) + 1))
                self._ties["speed"] = lambda: negated(less(top, speed))
                return while_it_is(_Activity.DRIVING, speed)
            case 0xCB if not position:
                return while_it_is(_Activity.BROKEN_DOWN, 1)
        return None

    def _free(self, name: Hashable, values: Sequence[int]) -> Symbolic:
        """An unknown that nothing ties, and that may have changed since the vehicle was new."""
        return unknown((name, self.moment is Moment.LATER), values)

    def _bend(self, position: int) -> Symbolic:
        """Between a part and the one before it."""
        return unknown(("bend", position), _BENDS) if 0 < position < len(self.parts) else 0

    def _load(self, position: int) -> Symbolic:
        capacity = self.capacity(position)
        load = unknown(("load", position), range(min(extent(capacity).high, 0xFFFF) + 1))
        self._ties["load", position] = lambda: negated(less(capacity, load))
        return load

    def _is_refitted(self, position: int) -> bool:
        design = self.parts[position]
        return design.frame.carries and self.refit in design.frame.refits

    def _place(self, position: int, number: int) -> int:
        before, after = self.parts[:position], self.parts[position + 1 :]
        if number == 0x41:
            own = self.parts[position]
            before, after = (list(takewhile(lambda part: part is own, each)) for each in (reversed(before), after))
        total = 0 if number == 0x4D else len(before) + len(after) + (number == 0x41)
        return len(before) | len(after) << 8 | total << 16

    def _cargo_variable(self, cargo: bytes | None, reader: Design) -> Symbolic:
        known, key = self.parts[0].frame.known, (cargo, reader.frame)
        if key not in known:
            measure = self._measure(cargo)
            weight = measure.weight if measure else unknown(Guess((cargo, "weight")), range(1, 0x100), 1)
            known[key] = with_field(
                with_field(_index(cargo, reader), 8, 0xFF, weight), 16, 0xFFFF, self._classes(cargo)
            )
        found: Symbolic = known[key]
        return found

    def _cargo_behind(self, position: int, reader: Design) -> Symbolic:
        """Variable 0x42, which sums up a part and those behind it."""
        carrying = [each for each in range(position, len(self.parts)) if self.parts[each].frame.carries]
        counts = Counter(map(self.cargo, carrying))
        if not counts:
            return 0xFFFF00
        if len(counts) > 1 or len({self._is_refitted(each) for each in carrying}) > 1:
            return unknown(Guess((position, 0x42)))
        (cargo,) = counts
        found = with_field(_index(cargo, reader) << 8, 0, 0xFF, self._classes(cargo))
        return with_field(found, 16, 0xFF, self.subtype(carrying[0]))

    def _measure(self, cargo: bytes | None) -> CargoMeasure | None:
        """None for a cargo that a GRF defines, or may have changed."""
        return CARGO_MEASURES.get(cargo or b"") if self.parts[0].vehicle.carried else None

    def _classes(self, cargo: bytes | None) -> Symbolic:
        design = self.parts[0]
        if cargo in OWN_CARGOES and design.vehicle.carried:
            return OWN_CARGOES[cargo].classes_in(design.frame.game.scenario.version)
        return unknown(Guess((cargo, "classes")), range(1 << 16))

    @cached_property
    def _build_year(self) -> Symbolic:
        years, vehicle = self.parts[0].frame.years, self.parts[0].vehicle
        is_known = vehicle.introduction_date or figure(vehicle, DATE) is not None
        return unknown(
            "build year" if is_known else Guess("build year"), years, min(max(USUAL_YEAR, years[0]), years[-1])
        )

    @cached_property
    def _year(self) -> Symbolic:
        if self.moment is not Moment.LATER:
            return self._build_year
        sold = self.parts[0].frame.years
        year = unknown("year", range(sold[0], sold[-1] + _LIFETIME), min(max(USUAL_YEAR, sold[0]), sold[-1]))
        self._ties["year"] = lambda: negated(less(year, self._build_year))
        return year

    @cached_property
    def _today(self) -> Mapping[int, Symbolic]:
        return _date(self._year, self._free("day", DAYS_OF_YEAR))

    @cached_property
    def _age(self) -> Symbolic:
        age = unknown("age", range(_LIFETIME * 365))
        years = apply(Op.DIVIDE, age, 365)
        self._ties["age"] = lambda: equal(apply(Op.ADD, self._build_year, years), self._year)
        return age

    @cached_property
    def subtypes(self) -> dict[int, Symbolic]:
        """The condition under which the refit window offers each subtype, as in `RefitWindow::BuildRefitList`."""
        row = CALLBACKS["cargo_subtype_text"]
        refitted = [each for each in range(len(self.parts)) if self._is_refitted(each)]
        named = [each for each in refitted if self.parts[each].frame.is_asked(row)]
        handlers = [self.parts[each].handler(self.slot(each), row) for each in named]
        variables = frozenset().union(*(each.variables for each in handlers if each))
        parts = self.parts if variables & FOLLOW_FIGURES else [each.frame for each in self.parts]
        key = (self.train, *parts, *refitted, *handlers, self.refit if variables & FOLLOW_CARGO else None)
        known = self.parts[0].frame.known
        if key not in known:
            known[key] = self._offered(named) if named and named[0] == refitted[0] else {0: 1}
        found: dict[int, Symbolic] = known[key]
        return found

    def _offered(self, named: list[int]) -> dict[int, Symbolic]:
        row = CALLBACKS["cargo_subtype_text"]
        offered: dict[int, Symbolic] = {0: 1}
        texts: list[Symbolic] = []
        goes_on: Symbolic = 1
        for subtype in range(_SUBTYPES):
            if goes_on == 0 or subtype > max(offered) + _REPEATS:
                break
            state = State(self.parts, Moment.NEW, self.refit, subtype, self.train)
            text, *others = (state.result(each, row) for each in named)
            goes_on = all_of((goes_on, *map(self._is_subtype_text, (text, *others))))
            is_new = all_of(negated(equal(text, each)) for each in dict.fromkeys(texts))
            is_listed = all_of((goes_on, is_new, *(equal(text, each) for each in others)))
            if subtype and is_listed != 0:
                offered[subtype] = is_listed
            texts.append(text)
        return offered

    def _is_subtype_text(self, result: Symbolic) -> Symbolic:
        is_old = self.parts[0].frame.grf.header.format_version < 8
        return all_of((less(result, NO_TEXT), negated(equal(result, 0xFF)) if is_old else 1))


def _guessed_capacity(position: int) -> Symbolic:
    return unknown(Guess((position, CAPACITY)), range(1 << 16), 1)


def _result_of(leaf: Leaf) -> int:
    return leaf.value if isinstance(leaf, Result) and leaf.value is not None else FAILED


def _index(cargo: bytes | None, reader: Design) -> int:
    return reader.frame.numbering.index(cargo) if cargo and cargo in reader.frame.numbering else _NOT_LISTED


@cache
def _date(year: Symbolic, day: Symbolic) -> Mapping[int, Symbolic]:
    return date_formulas(year, day)
