"""The GRFs have more types than the game has slots.

There are 63 slots for road and tram types together, over all GRFs. `ROAD` and `ELRL` take two, and hidden types count.
The game disables the GRF that has the 62nd new label.

Example:

```nml
#define ONE(kind, id) item(kind, id) { property { label: #id; } }
#define FOUR(kind, id) ONE(kind, id##0) ONE(kind, id##1) ONE(kind, id##2) ONE(kind, id##3)
#define SIXTEEN(kind, id) FOUR(kind, id##0) FOUR(kind, id##1) FOUR(kind, id##2) FOUR(kind, id##3)
SIXTEEN(FEAT_ROADTYPES, RA) SIXTEEN(FEAT_ROADTYPES, RB)
SIXTEEN(FEAT_TRAMTYPES, TA) SIXTEEN(FEAT_TRAMTYPES, TB)
```

Fix: remove types, or let a setting choose among them.

```nml
#define ONE(kind, id) item(kind, id) { property { label: #id; } }
#define FOUR(kind, id) ONE(kind, id##0) ONE(kind, id##1) ONE(kind, id##2) ONE(kind, id##3)
#define SIXTEEN(kind, id) FOUR(kind, id##0) FOUR(kind, id##1) FOUR(kind, id##2) FOUR(kind, id##3)
SIXTEEN(FEAT_ROADTYPES, RA) SIXTEEN(FEAT_ROADTYPES, RB)
SIXTEEN(FEAT_TRAMTYPES, TA) FOUR(FEAT_TRAMTYPES, TB0)
```

In the game: `AllocateRoadType` in `road_cmd.cpp`, and `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.loaded_types import type_labels
from nfogen.linter.finding import Finding
from nfogen.loader.game import Cause, Stage, Stop
from nfogen.spec.describe import quoted
from nfogen.spec.originals import SLOTS

SEVERITY = Severity.ERROR
COMPILER_SAYS = "new labels, but the game has"
REPLACES_COMPILER = COMPILER_OVERSTATES = True


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if stop.cause is Cause.NO_SLOT and stop.value:
        claims = (value for grf in loaded.game.grfs for value in type_labels(grf, Stage.RESERVATION))
        wanted = len({labels_in(value)[0] for value in claims}.union(loaded.game.types))
        types = loaded.game.types.values()
        earlier = sum(each.claims[0].place.grf < stop.place.grf for each in types if not each.built_in)
        taken = f" ({earlier} of them by earlier GRFs)" if earlier else ""
        yield Finding(
            f"all {SLOTS} slots for road and tram types are taken{taken} before {quoted(labels_in(stop.value)[0])} "
            "gets one, so the game disables this GRF",
            stop.place,
            f"There are {wanted} types, counting the game's own. Remove {wanted - SLOTS}, or let a setting choose.",
            cause=stop.place.grf,
        )
