"""A road stop has no `name`.

The build menu shows an empty line under its picture, and the player cannot search for it.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "DFLT"; } graphics { plain; } }
```

Fix: give it one.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "DFLT"; name: string(STR_STOP); } graphics { plain; } }
```

In the game: `RoadStopPickerCallbacks::GetTypeName` in `road_gui.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.finding import Finding
from nfogen.spec.features.roadstops import StopProperty

SEVERITY = Severity.WARNING


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for stop in loaded.listed:
        if lack := loaded.lack_of_text(stop.values.get(StopProperty.NAME), "name"):
            about = loaded.name(stop)
            spot = loaded.spot(stop, StopProperty.NAME)
            yield Finding(f"{about} has {lack}", spot, "Give it `name: string(...)`.", about, stop.grf)
