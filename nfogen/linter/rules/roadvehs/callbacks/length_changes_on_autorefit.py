"""A vehicle's length depends on its cargo, and it can be refitted at a stop.

A length may change only in a depot. Anywhere else the game tells the player that the set is broken, and pauses. A
vehicle is refitted at stops if it has `ROADVEH_FLAG_AUTOREFIT`, and its `refit_cost` is 0 or its callback of that name
gives `CB_RESULT_AUTOREFIT`.

The rule also checks trains.

Example:

```nml
cargotable { GOOD, MAIL }
switch(FEAT_ROADVEHS, SELF, size, cargo_type_in_veh) { MAIL: return 6; return 8; }
item(FEAT_ROADVEHS, van) {
    property {
        climates_available: ALL_CLIMATES;
        cargo_capacity: 20;
        cargo_allow_refit: [GOOD, MAIL];
        misc_flags: bitmask(ROADVEH_FLAG_AUTOREFIT);
    }
    graphics { length: size; }
}
```

Fix: keep one length, or allow at stops only the refits that keep it.

```nml
cargotable { GOOD, MAIL }
item(FEAT_ROADVEHS, van) {
    property {
        climates_available: ALL_CLIMATES;
        cargo_capacity: 20;
        cargo_allow_refit: [GOOD, MAIL];
        misc_flags: bitmask(ROADVEH_FLAG_AUTOREFIT);
        length: 8;
    }
}
```

In the game: `RoadVehUpdateCache` in `roadveh_cmd.cpp`, and `VehicleLengthChanged` in `vehicle.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.evaluate import FAILED
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.runs import followed
from nfogen.linter.context.consists.uses import HandlerUse, Part
from nfogen.linter.finding import Finding
from nfogen.loader.describe import label_text
from nfogen.loader.features.consists.designs import REFIT_COST, figure
from nfogen.loader.features.consists.reader import Moment, PartReader
from nfogen.loader.features.consists.rows import CALLBACKS, CHANGES
from nfogen.loader.features.consists.states import FOLLOW_CARGO, State, Train
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.rows import FULL_LENGTH, Callback

SEVERITY = Severity.WARNING
_LENGTH = CHANGES["length"]


def concerns(row: Callback) -> bool:
    return row.name == _LENGTH.name and row.number == _LENGTH.number


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if not use.handler.variables & FOLLOW_CARGO:
        return
    for part in use.parts:
        cargoes: dict[int, str] = {}
        with use.trying():
            cargoes = {length: label_text(cargo) for cargo, length in _lengths(use, part)}
        if len(cargoes) > 1:
            first, second, *_ = (f"{length} for {cargo}" for length, cargo in sorted(cargoes.items()))
            yield Finding(
                f"{use.subject} is {first} and {second}, but it can be refitted between them at a stop",
                use.handler.via,
                "The game then says that the set is broken. Keep one length, or allow that refit only in depots.",
                use.name,
            )


def _lengths(use: HandlerUse, part: Part) -> Iterator[tuple[bytes, int]]:
    """The cargoes that a part may surely be refitted from and to at a stop, with its length for each."""
    parts, position = part.consist.parts, part.position
    design = parts[position]
    if not (design.frame.carries and design.frame.has_flag("ROADVEH_FLAG_AUTOREFIT")):
        return
    for cargo in sorted(design.frame.refits):
        state = State(parts, Moment.NEW, cargo, 0, Train(use.slot.leader) if use.rows.is_train else None)
        cost = state.result(position, CALLBACKS["refit_cost"])
        is_free = cost == FAILED and figure(design.vehicle, REFIT_COST) == 0
        is_allowed = is_free or (isinstance(cost, int) and cost != FAILED and cost & CONSTANTS["CB_RESULT_AUTOREFIT"])
        if is_allowed and state.slot(position) == use.slot:
            result = followed(use.handler, PartReader(state, position, use.handler)).outcome.result
            if isinstance(result, int) and result < FULL_LENGTH:
                yield cargo, FULL_LENGTH - result
