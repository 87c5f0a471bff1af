"""A cost is zero, or looks like a negative number.

A cost computed from a setting wraps round when it falls below zero, and becomes thousands of times the usual price.
nmlc turns a constant -1 into 0, so a GRF's construction cost of 0 is a note.

Example:

```nml
item(FEAT_ROADTYPES, track) { property { label: "TRCK"; construction_cost: climate - 1; } }
```

Fix: keep the cost above zero. `ROAD` has 8.

```nml
item(FEAT_ROADTYPES, track) { property { label: "TRCK"; construction_cost: max(climate - 1, 1); } }
```

In the game: `RoadBuildCost` in `road.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING
_WORD = 0x10000
_WRAPPED = range(_WORD - 0x400, _WORD)


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in (*loaded.last("construction_cost"), *loaded.last("maintenance_cost")):
        cost, file = owner.numbers[value.key], loaded.file_of(value.place)
        start = f"`{value.key}` of {name(owner)}"
        if cost in _WRAPPED and file.is_computed(value):
            message = f"{start} comes out as {cost - _WORD}, which the game reads as {cost}"
            yield Finding(message, value.place, "Keep it above zero with `max()`.", start, value.place.grf)
        elif not cost and value.key == "construction_cost" and not file.build and "hidden" not in owner.flags:
            message, hint = f"{start} is 0, so it is free to build", "nmlc writes that for a cost of -1 too."
            yield Finding(message, value.place, hint, name(owner), value.place.grf, severity=Severity.NOTE)
