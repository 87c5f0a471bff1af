"""One label names both a road type and a tram type.

Road and tram types share one set of labels, over all GRFs, and `ROAD` and `ELRL` are taken from the start. The game
disables the GRF that comes second.

Example:

```nml
item(FEAT_ROADTYPES, wired_road) { property { label: "WIRE"; } }
item(FEAT_TRAMTYPES, wired_rails) { property { label: "WIRE"; } }
```

Fix: give each its own label.

```nml
item(FEAT_ROADTYPES, wired_road) { property { label: "ELRD"; } }
item(FEAT_TRAMTYPES, wired_rails) { property { label: "WIRE"; } }
```

In the game: `RoadTypeReserveInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.loaded_types import name
from nfogen.linter.finding import Finding
from nfogen.loader.game import Cause, Stop
from nfogen.spec.features import FEATURES

SEVERITY = Severity.ERROR
COMPILER_SAYS = "labels both a road type and a tram type"
REPLACES_COMPILER = COMPILER_OVERSTATES = True


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if stop.cause is Cause.WRONG_KIND and stop.value and (owner := loaded.game.types.get(labels_in(stop.value)[0])):
        holder = f"the game's own {owner.kind} type" if owner.built_in else f"a {owner.kind} type"
        yield Finding(
            f"the label {name(owner)} belongs to {holder}, so the game disables this GRF",
            stop.place,
            f"Road and tram types share their labels. Give this {FEATURES[stop.value.feature].noun} another.",
            related=((stop.other, f"the {owner.kind} type"),) if stop.other else (),
        )
