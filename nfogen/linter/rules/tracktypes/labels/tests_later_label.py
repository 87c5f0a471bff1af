"""A type or a fatal error depends on a label that is defined later.

The game runs each GRF twice: first to hand out slots, when only earlier labels exist, and then for the rest, when all
do. A type inside such a test gets no slot but does get properties, which disables the GRF, or for ID 0 changes `ROAD`
or `ELRL`. A fatal error for the missing label fires although the label is there.

Example:

```nml
// first.nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
if (roadtype_available("ELRD")) { item(FEAT_ROADTYPES, wired_gravel) { property { label: "EGRV"; } } }
```

```nml
// second.nml
item(FEAT_ROADTYPES, wired) { property { label: "ELRD"; } }
```

Fix: test for the other GRF's ID, which gives the same answer both times, or load that GRF first.

```nml
// first.nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
if (grf_future_status("TST2")) { item(FEAT_ROADTYPES, wired_gravel) { property { label: "EGRV"; } } }
```

In the game: `SkipIf` in `newgrf/newgrf_act7_9.cpp`, and `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.late_labels import late_label, unreserved_labels
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.loader.game import Cause, Stop
from nfogen.spec.describe import quoted

SEVERITY = Severity.ERROR
_HINT = "Test for the GRF's ID with `grf_future_status()`, or have the label defined first."


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if stop.cause is Cause.NO_LABEL and stop.value in unreserved_labels(loaded.game.grfs[stop.place.grf]):
        yield _finding(loaded, stop.place, "this type gets no slot, and the game disables the GRF")
    elif stop.cause is Cause.FATAL_MESSAGE and late_label(loaded, stop.place):
        yield _finding(loaded, stop.place, "this error stops the GRF although the type is there")


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for grf in loaded.active:
        for value in unreserved_labels(grf):
            owner = grf.types[value.item]
            if owner.label != value.stored:
                yield _finding(loaded, value.place, f"this type gets no slot, and its properties go to {name(owner)}")


def _finding(loaded: LoadedGame, place: Place, effect: str) -> Finding:
    late = late_label(loaded, place)
    if late is None:
        message = f"the game skips this while it hands out slots and runs it later, so {effect}"
        return Finding(message, place, "Put `label` under a test that gives the same answer in both stages.")
    label, test, definition = late
    related = ((test, "the test"), (definition, f"{quoted(label)} is defined here"))
    message = f"{quoted(label)} does not exist yet when the game first runs this test, so {effect}"
    return Finding(message, place, _HINT, related=related)
