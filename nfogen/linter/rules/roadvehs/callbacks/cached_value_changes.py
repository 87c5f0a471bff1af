"""A value that the game caches follows something that changes on the road, which desyncs multiplayer games.

The game asks for `speed`, `length`, `cargo_age_period` and `visual_effect` when a vehicle is built or refitted, when it
drives onto another type, and when a game is loaded. It asks for `power`, `weight` and `tractive_effort_coefficient`
after loading cargo too. A player who joins gets a fresh answer, while the server keeps the old one. The two games then
drift apart, and the player is thrown out. Only the first part's change of type counts, so another part may not follow
the type under itself.

The rule also checks trains, ships and aircraft. A ship is asked for all of these after loading cargo too, and an
aircraft whenever its state of flight changes.

Example:

```nml
switch(FEAT_ROADVEHS, SELF, pace, current_year) { 0..1969: return 25; return 40; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { speed: pace; } }
```

Fix: use what stays the same between refits, such as `build_year`, the cargo, its subtype or the part's position.

```nml
switch(FEAT_ROADVEHS, SELF, pace, build_year) { 0..1969: return 25; return 40; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { speed: pace; } }
```

In the game: `RoadVehUpdateCache` in `roadveh_cmd.cpp`, `GroundVehicle::CargoChanged` in `ground_vehicle.cpp`,
`Train::ConsistChanged`, `Ship::UpdateCache` and `UpdateAircraftCache`.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.evaluate import FAILED, random_scope
from nfogen.chains.formulas import Op, Symbolic, apply, choose, equal, negated
from nfogen.chains.nodes import OTHER_VEHICLE, RANDOM_BITS
from nfogen.chains.variables import SELF
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import RandomSwitch
from nfogen.linter.context.consists.cases import HandlerRun, replay, variable_name
from nfogen.linter.context.consists.runs import PartRun, followed
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding, Spot
from nfogen.loader.features.consists.reader import STRANGER, Moment, PartReader
from nfogen.loader.features.consists.rows import CALLBACKS
from nfogen.loader.features.consists.states import State
from nfogen.spec.features import FEATURES
from nfogen.spec.features.vehicles import ON_NEW_TYPE
from nfogen.spec.rows import Callback, ChangedBy

SEVERITY = Severity.WARNING
_TRIGGERS = 0x7F


def concerns(row: Callback) -> bool:
    return row.renewed_by is not None


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if use.in_purchase_list:
        return
    renewed_by = use.row.renewed_by or frozenset()
    stale = _stale_bits(use.vehicle.feature, renewed_by)
    # A road vehicle is asked again when its first part gets onto a new type, and the others are still on the old one.
    stale_behind = (
        _stale_bits(use.vehicle.feature, frozenset()) if renewed_by == ON_NEW_TYPE and use.rows.is_road else stale
    )
    if not (use.handler.variables - {OTHER_VEHICLE}) & stale_behind.keys():
        return

    def as_cached(reader: PartReader) -> PartReader:
        return _Cached(reader.state, reader.position, use, stale, stale_behind)

    def has_changed(run: PartRun) -> Symbolic:
        before = followed(use.handler, as_cached(run.reader)).outcome.result
        return negated(equal(_in_effect(use, before), _in_effect(use, run.outcome.result)))

    if case := next(use.cases(has_changed, with_guesses=True), None):
        name, at = _changed(case, replay(use.handler, as_cached(case.reader), case.state, use.file))
        yield Finding(
            f"{use.subject} follows {name}, which changes while the game keeps the old result",
            at,
            "That desyncs multiplayer games. Use what stays the same between refits, such as `build_year`.",
            use.name,
            (use.vehicle.grf, use.row.name, name),
            case.related,
        )


@cache
def _stale_bits(feature: int, renewed_by: frozenset[ChangedBy]) -> dict[int, int]:
    """By variable: the bits that change without the game asking again."""
    rows = (row for row in FEATURES[feature].changing_variables if row.cause not in renewed_by)
    return {number: row.mask for row in rows for number in row.numbers}


class _Cached(PartReader):
    """Reads what the game's cached result was worked out from."""

    def __init__(
        self, state: State, position: int, use: HandlerUse, stale: dict[int, int], stale_behind: dict[int, int]
    ) -> None:
        super().__init__(state, position, use.handler)
        self._new, self._stale, self._stale_behind = self.at(Moment.NEW), stale, stale_behind

    def variable(self, position: int, number: int, arguments: Sequence[Symbolic]) -> Symbolic:
        mask = (self._stale_behind if position else self._stale).get(number, 0)
        if mask and number in (RANDOM_BITS, 0xFA):
            mask = _drawn_anew(self.state, position) << 8 * (number == RANDOM_BITS)
        now = super().variable(position, number, arguments)
        before = self._new.variable(position, number, arguments) if mask else 0
        return apply(Op.OR, apply(Op.AND, now, ~mask & ALL_ONES), apply(Op.AND, before, mask))


def _drawn_anew(state: State, position: int) -> int:
    """The random bits of a part that some trigger changes."""
    if position == STRANGER:
        return 0
    handler = state.parts[position].handler(state.slot(position), CALLBACKS["random_trigger"])
    bits = 0
    for choice in handler.switches if handler else ():
        action = choice.action
        if isinstance(action, RandomSwitch) and action.triggers & _TRIGGERS and random_scope(action) == SELF:
            bits |= len(choice.targets) - 1 << action.first_bit
    return bits & 0xFFFF


def _in_effect(use: HandlerUse, result: Symbolic) -> Symbolic:
    """Where the callback fails, the property counts."""
    return (
        result
        if use.row.changes is None
        else choose(equal(result, FAILED), use.vehicle.number(use.rows.road_number(use.row.changes)), result)
    )


def _changed(now: HandlerRun, before: HandlerRun) -> tuple[str, Spot]:
    """What the two runs read differently, and where."""
    values = {(each.choice, each.term): each.value for each in before.readings}
    parted = next((a.choice for a, b in zip(now.walk.steps, before.walk.steps, strict=False) if a != b), None)
    changed = [each for each in now.readings if values.get((each.choice, each.term), each.value) != each.value]
    if parted and isinstance(parted.action, RandomSwitch):
        return "random bits that a trigger draws anew", parted.place
    if found := next((each for each in changed if each.choice is parted), next(iter(changed), None)):
        return variable_name(found.choice, found.term), found.choice.place
    return "a variable", parted.place if parted else now.at
