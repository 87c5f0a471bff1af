"""Which variables one part's chain has at some moment, and from which part it reads them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import TYPE_CHECKING

from nfogen.chains.arithmetic import signed
from nfogen.chains.formulas import (
    Formula,
    Symbolic,
)
from nfogen.chains.handlers import Handler
from nfogen.chains.nodes import OTHER_VEHICLE, RANDOM_BITS, Choice, Leaf, Read
from nfogen.chains.symbolic import Registers, as_read
from nfogen.chains.trace import TracingWalk
from nfogen.chains.variables import (
    LAST_GLOBAL,
    OTHER,
    PARENT,
    RELATIVE,
    SELF,
    when_lacking,
)
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import VARIABLES_WITH_ARGUMENT, SwitchVariable

if TYPE_CHECKING:
    from nfogen.loader.features.consists.designs import Design
    from nfogen.loader.features.consists.states import State

STRANGER = -1  # In place of a position: some other vehicle of a train.
_FORWARD, _FROM_FRONT, _FROM_SAME_ID = 0x40 << 8, 0x80 << 8, 0xC0 << 8


class Moment(Enum):
    PURCHASE_LIST = auto()
    NEW = auto()  # In the depot, just built or refitted.
    LATER = auto()


class PartReader:
    """What one part's chain reads while a handler runs. `info` is `extra_callback_info1`, if that is known."""

    def __init__(self, state: "State", position: int, handler: Handler, info: Symbolic | None = None) -> None:
        self.state, self.position, self._handler, self._info = state, position, handler, info
        self.fixed: Mapping[Read, Symbolic] = handler.fixed
        self.leaves = state.parts[0].frame.memory.leaves
        situation = state.parts[position].frame.situations[state.moment is Moment.PURCHASE_LIST]
        self._situation, self._sees_others = situation, handler.row.sees_others

    def at(self, moment: Moment) -> "PartReader":
        """The same part at another moment."""
        return PartReader(self.state.at(moment), self.position, self._handler, self._info)

    def has(self, scope: int, variable: int) -> bool:
        if scope & OTHER:
            return self._sees_others and self._situation.has(scope & ~OTHER, OTHER_VEHICLE)
        return self._situation.has(scope, variable)

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        if not self.has(scope, variable):
            return when_lacking(variable)
        if variable == SwitchVariable.CALLBACK_INFO and self._info is not None:
            return self._info
        if self.state.moment is Moment.PURCHASE_LIST:
            return self.variable(self.position, variable, arguments)
        if self._handler.row.reads_wagon or (self.state.train and scope != SELF):
            return self.variable(STRANGER, variable, (scope, *arguments))
        start = 0 if scope & ~OTHER == PARENT else self.position
        if not scope & (OTHER | RELATIVE):
            return self.variable(start, variable, arguments)
        distance, *rest = arguments
        if not isinstance(distance, int):
            return self.state.guess((start, scope, variable), *arguments)
        position = next(self._relative(scope, start, signed(distance)), None)
        if position is None:
            return 0
        is_lacking = variable <= LAST_GLOBAL or variable == OTHER_VEHICLE or not self._situation.has(0, variable)
        return None if is_lacking else self.variable(position, variable, rest)

    def read_known(self, scope: int, variable: int, argument: int) -> int | None:
        """`read` for a `Walk`. Raises `NotKnown` for a formula."""
        value = self.fixed.get((variable, argument))
        if value is None and variable not in VARIABLES_WITH_ARGUMENT and not scope & RELATIVE:
            value = self.read(scope, variable)
        elif value is None:
            value = self.read(*as_read(ROAD_VEHICLES.number, scope, variable, argument))
        if isinstance(value, Formula):
            raise NotKnown
        return value

    def variable(self, position: int, number: int, arguments: Sequence[Symbolic]) -> Symbolic:
        return self.state.variable(position, number, arguments, self.state.parts[self.position])

    def end(self, leaf: Leaf) -> Symbolic:
        return self.leaves.number(leaf)

    def drawn(self, layout: object, registers: Registers) -> Sequence[Symbolic]:
        return ()

    def _relative(self, scope: int, start: int, distance: int) -> Iterator[int]:
        """The part at some distance, if there is one."""
        parts, direction = self.state.parts, scope & _FROM_SAME_ID
        if direction == _FROM_FRONT:
            start = 0
        while direction == _FROM_SAME_ID and start and parts[start - 1] is parts[start]:
            start -= 1
        position = start - distance if direction == _FORWARD else start + distance
        if 0 <= position < len(parts):
            yield position


class PartWalk(TracingWalk):
    """Follows one part's chains. It takes a switch's outcome from any earlier part that read the same values there."""

    def __init__(self, reader: PartReader, watched: Iterable[Choice] = ()) -> None:
        switches = frozenset(watched)
        super().__init__(reader, switches, reader.state.parts[0].frame.memory.outcomes.setdefault(switches, {}))
        self._values = _ValuesRead(reader)

    def _inputs(self, choice: Choice) -> Iterable[object]:
        return map(self._values.__getitem__, choice.reads)


class _ValuesRead(dict[Read, object]):
    """For each variable: something that is equal for two parts which read the same from it, in any scope."""

    def __init__(self, reader: PartReader) -> None:
        self._reader = reader

    def __missing__(self, read: Read) -> object:
        reader, (variable, argument) = self._reader, read
        if read in reader.fixed:
            self[read] = reader.fixed[read]
        elif variable in (OTHER_VEHICLE, SwitchVariable.INDIRECT):  # What these read is not known beforehand.
            self[read] = object()
        else:
            arguments = (argument,) if variable in VARIABLES_WITH_ARGUMENT else ()
            values: list[object] = [reader.read(scope, variable, *arguments) for scope in (SELF, PARENT)]
            if variable == RANDOM_BITS:  # A random switch can count along the parts.
                values += reader.position, reader.state.moment, reader.state.train, *_runs(reader.state.parts)
            self[read] = tuple(values)
        return self[read]


def _runs(parts: "Sequence[Design]") -> list[int]:
    """How many parts of one design follow each other."""
    return [len(list(run)) for _, run in groupby(parts)]


class NotKnown(Exception):
    """A plain walk met a variable that can have several values."""
