"""The purchase list promises something that the built vehicle never has.

The list asks its own callbacks, and adds up the capacities of all parts. It is a warning if the capacity, the speed or
the power that it shows is true of no vehicle, whatever its year, subtype or load. For the weight it is a note. A
capacity may be off by less than the number of parts, which cannot always be helped. A vehicle that gets other parts by
chance is checked with each choice of parts. If the list has other cargoes than the vehicle, or no capacity where it has
some, the game tells the player that the set is faulty, and autoreplace can fail.

The rule also checks trains, ships and aircraft. It leaves out trains with livery overrides, an aircraft's capacity,
and the weight of all three.

Example:

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; cargo_capacity: 40; }
    graphics { cargo_capacity: return 60; purchase_cargo_capacity: return 40; }
}
```

Fix: let both give the same. Each part's `purchase_cargo_capacity` is for that part alone.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; cargo_capacity: 40; }
    graphics { cargo_capacity: return 60; }
}
```

In the game: `GetCapacityOfArticulatedParts` and `CheckConsistencyOfArticulatedVehicle` in `articulated_vehicles.cpp`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from nfogen.chains.formulas import Op, Symbolic, all_of, apply, between, equal, less, values_under
from nfogen.chains.variables import SELF
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.cases import has_guess
from nfogen.linter.context.consists.uses import ConsistUse
from nfogen.linter.finding import Finding, Spot, note_if
from nfogen.loader.describe import label_text
from nfogen.loader.features.consists.building import Consist
from nfogen.loader.features.consists.designs import DEFAULT_SLOT, Design
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.features.consists.rows import ARTICULATION, CHANGES
from nfogen.loader.features.consists.states import State, Train
from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Callback

SEVERITY = Severity.WARNING
_HINT = "Make the `purchase_*` callbacks agree with the others. The list adds up the capacities of all parts."
_Shown = Sequence[tuple[Consist, Symbolic]]  # A figure, for each form that the list has.


class _Figure(NamedTuple):
    """Something that the list shows. `of` gives it in steps, of which each is `step` times `unit`."""

    row: Callback
    of: Callable[[State], Symbolic]
    step: int
    unit: str
    cargo: bytes | None = None  # For a capacity.


def check_consist(use: ConsistUse) -> Iterator[Finding]:
    with use.trying():
        if finding := next(_other_cargoes(use), None):
            yield finding
            return
        for figure in _figures(use):
            shown = [(listed, figure.of(State(listed.parts, Moment.PURCHASE_LIST))) for listed in use.listed]
            findings = (_never_agrees(use, figure, built, shown) for built in use.built)
            if finding := next(filter(None, findings), None) or _unlisted_cargo(use, figure, shown):
                yield finding


def _other_cargoes(use: ConsistUse) -> Iterator[Finding]:
    for built, listed in product(use.built, use.listed):
        if built.parts != listed.parts and _refits(built.parts) != _refits(listed.parts):
            condition = all_of((built.condition, listed.condition))
            if not has_guess(condition) and use.find(State(built.parts, Moment.NEW), condition) is not None:
                yield Finding(
                    f"{use.name} can be built with parts for other cargoes than the purchase list has",
                    _place(use, [listed], ARTICULATION),
                    "The game tells the player that the set is faulty. Give both the same parts.",
                    f"the cargoes of {use.name}",
                )


def _refits(parts: Sequence[Design]) -> tuple[set[bytes | None], set[bytes | None]]:
    """The cargoes that any part takes, and those that all take."""
    each = [{*part.frame.refits, part.frame.default_cargo} for part in parts if part.frame.carries] or [set()]
    return set.union(*each), set.intersection(*each)


def _figures(use: ConsistUse) -> Iterator[_Figure]:
    parts = {part for consist in (*use.built, *use.listed) for part in consist.parts}
    if use.front.frame.rows.is_train and any(part.vehicle.overrides for part in parts):
        return  # The list may be meant for the wagon behind some engine.
    capacity = CHANGES["cargo_capacity"]
    if use.built != use.listed or any(_may_differ(part, capacity) for part in parts):
        for cargo in sorted(
            {part.frame.default_cargo for part in parts if part.frame.carries and part.frame.default_cargo}
        ):
            yield _Figure(capacity, partial(_capacity, cargo=cargo), 1, label_text(cargo), cargo)
    for figure in _OF_FIRST_PART[use.front.vehicle.feature]:
        if _may_differ(use.front, figure.row):
            yield figure


def _may_differ(design: Design, row: Callback) -> bool:
    """False if the list asks the same switches as the built vehicle, and has all their variables."""
    if not design.answers(row):
        return False
    handlers = [design.handler(slot, row) for slot in design.chains]
    _, in_list = design.frame.situations
    is_shared = len({each and each.node for each in handlers}) == 1 and DEFAULT_SLOT in design.chains
    return not is_shared or not all(in_list.has(SELF, number) for each in handlers if each for number in each.variables)


def _capacity(state: State, cargo: bytes) -> Symbolic:
    total: Symbolic = 0
    for position in range(len(state.parts)):
        if state.cargo(position) == cargo:
            total = apply(Op.ADD, total, state.capacity(position))
    return total


def _of_first_part(name: str, divisor: int, step: int, unit: str) -> _Figure:
    row = CHANGES[name]
    return _Figure(row, lambda state: apply(Op.DIVIDE, state.figure(0, row), divisor), step, unit)


_OF_FIRST_PART: dict[int, tuple[_Figure, ...]] = {
    FeatureId.ROADVEHS: (
        _Figure(CHANGES["speed"], lambda state: apply(Op.DIVIDE, state.top_speed(), 4), 2, "km/h"),
        _of_first_part("power", 1, 10, "hp"),
        _of_first_part("weight", 4, 1, "t"),
    ),
    FeatureId.TRAINS: (_of_first_part("speed", 1, 1, "km/h"), _of_first_part("power", 1, 1, "hp")),
    FeatureId.SHIPS: (_of_first_part("speed", 2, 1, "km/h"),),
    FeatureId.AIRCRAFT: (_of_first_part("speed", 1, 8, "mph"),),
}


def _states(built: Consist, figure: _Figure) -> Iterator[State]:
    """The vehicle as built, and after each refit for which the list's figure may be meant."""
    train = Train() if built.parts[0].frame.rows.is_train else None
    yield State(built.parts, Moment.LATER, train=train)
    refits = frozenset().union(*(part.frame.refits for part in built.parts))
    for refit in sorted(refits & {figure.cargo} if figure.cargo else refits):
        yield State(built.parts, Moment.LATER, refit, train=train)


def _unlisted_cargo(use: ConsistUse, figure: _Figure, in_list: _Shown) -> Finding | None:
    is_checked = figure.cargo and use.front.frame.rows.has_parts
    for built, (listed, shown) in product(use.built, in_list) if is_checked else ():
        if (shows_none := equal(shown, 0)) == 0:
            continue
        state = State(built.parts, Moment.NEW)
        condition = all_of((built.condition, listed.condition, shows_none, less(0, figure.of(state))))
        if not has_guess(condition) and use.find(state, condition) is not None:
            return Finding(
                f"the purchase list gives {use.name} no capacity for {figure.unit}, but it is built with some",
                _place(use, use.listed, figure.row),
                "The game tells the player that the set is faulty. Let the list show at least 1.",
                use.name,
                (use.front.vehicle.grf, "no capacity"),
            )
    return None


def _never_agrees(use: ConsistUse, figure: _Figure, built: Consist, in_list: _Shown) -> Finding | None:
    example = None
    for listed, shown in in_list:
        slack = len(built.parts) - 1 if figure.cargo else 0
        condition = all_of((built.condition, listed.condition))
        for state in _states(built, figure):
            if (real := figure.of(state)) == shown and condition == 1:  # The usual case, and the quickest to tell.
                return None
            agrees = between(apply(Op.ADD, apply(Op.SUBTRACT, real, shown), slack), 0, 2 * slack)
            if has_guess(shown, real) or use.finder.find(state.possible(all_of((condition, agrees)))) is not None:
                return None
            if example is None and (found := use.find(state, condition)) is not None:
                example = values_under(found, shown, real)
    if example is None:
        return None
    promised, once_built = (f"{each * figure.step} {figure.unit}" for each in example)
    with_parts = "with some of its choices of parts " if len(use.built) > 1 else ""
    return Finding(
        f"the purchase list gives {use.name} a `{figure.row.name}` that it never has {with_parts}"
        f"(for example {promised}, where it is built with {once_built})",
        _place(use, use.listed, figure.row),
        _HINT,
        use.name,
        (use.front.vehicle.grf, figure.row.name),
        tuple((at, "for the built vehicle") for at in _places(use.built, Moment.NEW, figure.row))[:1],
        note_if(figure.row.name == "weight"),
    )


def _place(use: ConsistUse, listed: Sequence[Consist], row: Callback) -> Spot:
    places = (*_places(listed, Moment.PURCHASE_LIST, row), *_places(use.built, Moment.NEW, row))
    return (*places, *_places(use.built, Moment.NEW, ARTICULATION), use.front.vehicle.place)[0]


def _places(consists: Sequence[Consist], moment: Moment, row: Callback) -> Iterator[Spot]:
    for state in (State(each.parts, moment) for each in consists):
        for position, part in enumerate(state.parts):
            if handler := part.handler(state.slot(position), row):
                yield handler.via
