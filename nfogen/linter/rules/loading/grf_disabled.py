"""The game disables or rejects the GRF, for a reason that has no rule of its own.

The message gives the reason: a missing or reserved GRF ID, an ID that an earlier GRF has, another GRF that deactivates
this one, a malformed record, a property that no version of the game has, or a loop without end.

Example:

```nml
// first.nml
deactivate("TST2");
```

```nml
// second.nml, whose GRF ID is "TST2"
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
```

Fix: remove the cause, or do not load the two together.

```nml
// first.nml
deactivate("OLD1");
```

In the game: `DisableGrf` in `newgrf.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding
from nfogen.loader.game import Cause, Status, Stop
from nfogen.spec.features.roadstops import ROAD_STOPS
from nfogen.spec.originals import SLOTS

SEVERITY = Severity.ERROR
COMPILER_SAYS = "has no `grf` block"
REPLACES_COMPILER = True
_HINTS = {
    Cause.NO_IDENTITY: "Add a `grf` block, with a `grfid` that is not all zeros.",
    Cause.RESERVED_ID: "Choose a `grfid` whose first byte is not FF.",
    Cause.ID_TAKEN: "Give each set its own `grfid`. Lint two versions of one set in separate runs.",
    Cause.BY_OTHER_GRF: "Load only one of the two.",
    Cause.ID_TOO_HIGH: f"A type's ID is from 0 to {SLOTS - 1}, and a rail type's to {SLOTS}.",
    Cause.STOP_ID_TOO_HIGH: f"A road stop's ID is from 0 to {ROAD_STOPS.ids - 1}.",
    Cause.BAD_LAYOUT: "The ground takes no offsets from registers, and only a station's layout can set variable 10.",
    Cause.BAD_TABLE: "Write the whole table in one record.",
    Cause.NO_SPRITE_SPACE: "Reserve fewer sprites.",
    Cause.ENDLESS: "Make the loop's condition change inside the loop.",
    Cause.UNKNOWN_PROPERTY: "Remove the property.",
    Cause.JGRPP_PROPERTY: "Skip the record unless a feature test holds, or use `--target jgrpp`.",
}
_WITH_OWN_RULES = (Cause.FATAL_MESSAGE, Cause.SKIPPED_IDENTITY, Cause.WRONG_KIND, Cause.NO_SLOT, Cause.NO_LABEL)


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    is_newer = stop.value and stop.value.row.in_game and stop.value.row.since > loaded.game.scenario.version
    if stop.cause in _WITH_OWN_RULES or (stop.cause is Cause.UNKNOWN_PROPERTY and is_newer):
        return
    verb = "rejects" if loaded.game.grfs[stop.place.grf].status is Status.REJECTED else "disables"
    hint = _HINTS.get(stop.cause, "Build the GRF again from its source; `nfogen decode` shows its records.")
    related = ((stop.other, "the other GRF"),) if stop.other else ()
    yield Finding(f"the game {verb} this GRF: {stop.cause}", stop.place, hint, related=related)
