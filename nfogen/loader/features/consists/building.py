"""Which parts a road vehicle or a train gets, as in `AddArticulatedParts`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from nfogen.chains.evaluate import FAILED, TooComplex
from nfogen.chains.formulas import Op, Symbolic, all_of, any_of, apply, choose, equal, negated, values_under
from nfogen.chains.search import Finder
from nfogen.chains.solver import Undecided
from nfogen.loader.features.consists.designs import Design, LayerSlot
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.features.consists.rows import ARTICULATION
from nfogen.loader.features.consists.states import State
from nfogen.spec.constants import CONSTANTS

MAX_PARTS = 100  # With the first.
MAX_FORMATIONS = 8  # Of one vehicle, which may get other parts in other years or by chance.
_NO_MORE = CONSTANTS["CB_RESULT_NO_MORE_ARTICULATED_PARTS"]
_ID_BITS, _OLD_ID_BITS, _OLD_NO_MORE = 0x3FFF, 0x7F, 0xFF  # The next bit flips the part.


class Formation(NamedTuple):
    """The IDs that the callback gives for the parts behind the first, and when it gives these."""

    ids: tuple[int, ...]
    condition: Symbolic = 1


class Consist(NamedTuple):
    """A vehicle's parts, from the first. `missing` is an ID that no vehicle has, at which the game stopped."""

    parts: tuple[Design, ...]
    condition: Symbolic = 1
    missing: int | None = None


class _WithAPart(State):
    """A first part that has got a second. Until the vehicle is built, its livery overrides for itself apply."""

    def slot(self, position: int) -> LayerSlot | None:
        return self.parts[0].frame.slot_for(self.cargo(0), self.parts[0].vehicle.id)


def asked_for(front: Design, moment: Moment, position: int) -> State:
    """The state of a first part while the game asks it for the part at a position."""
    return _WithAPart((front,), moment) if position > 1 and moment is Moment.NEW else State((front,), moment)


def formations(front: Design, moment: Moment, finder: Finder) -> Iterator[Formation]:
    """The ways in which a vehicle is put together, the usual one first."""
    if not front.frame.is_asked(ARTICULATION):
        yield Formation(())
        return
    with suppress(TooComplex, Undecided):
        state = State((front,), moment)
        ids = list(_part_ids(state))
        unseen: Symbolic = 1
        for _ in range(MAX_FORMATIONS):
            if (found := finder.find(state.possible(unseen))) is None:
                return
            values = values_under(found, *ids)
            count = values.index(FAILED) if FAILED in values else len(values)
            condition = all_of(map(equal, ids[: count + 1], values))
            yield Formation(tuple(values[:count]), condition)
            unseen = all_of((unseen, negated(condition)))


def consist_of(front: Design, formation: Formation, by_id: Mapping[int, Design]) -> Consist:
    parts = [front]
    for number in formation.ids:
        if number not in by_id:
            return Consist(tuple(parts), formation.condition, number)
        parts.append(by_id[number])
    return Consist(tuple(parts), formation.condition)


def _part_ids(state: State) -> Iterator[Symbolic]:
    """The ID for each position, or `FAILED` for none, until it is plain that no more follow."""
    is_old = state.parts[0].frame.grf.header.format_version < 8
    later = asked_for(state.parts[0], state.moment, 2)
    for position in range(1, MAX_PARTS):
        result = (state if position == 1 else later).result(0, ARTICULATION, position)
        is_last = equal(apply(Op.AND, result, 0xFF), _OLD_NO_MORE) if is_old else equal(result, _NO_MORE)
        part = apply(Op.AND, result, _OLD_ID_BITS if is_old else _ID_BITS)
        yield (found := choose(any_of((is_last, equal(result, FAILED))), FAILED, part))
        if found == FAILED:
            return
