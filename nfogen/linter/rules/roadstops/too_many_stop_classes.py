"""There are more classes of road stops than the game has room for.

All GRFs share the classes: 255 in OpenTTD 14, and 65,535 in 15, with the game's own two. A stop whose class does not
fit goes into the default class, and its `classname` renames that. The number of stops is limited only by their IDs, and
`grf-disabled` reports one that is too high.

Example, with `--target openttd-14`:

```nml
#define STOP(n) item(FEAT_ROADSTOPS) { property { class: n; } }
#define STOPS_4(n) STOP(n) STOP(n + 1) STOP(n + 2) STOP(n + 3)
#define STOPS_16(n) STOPS_4(n) STOPS_4(n + 4) STOPS_4(n + 8) STOPS_4(n + 12)
#define STOPS_64(n) STOPS_16(n) STOPS_16(n + 16) STOPS_16(n + 32) STOPS_16(n + 48)
STOPS_64(0x100) STOPS_64(0x200) STOPS_64(0x300) STOPS_64(0x400)
```

Fix: put several stops into one class.

```nml
item(FEAT_ROADSTOPS, town) { property { class: "STOP"; } }
item(FEAT_ROADSTOPS, farm) { property { class: "STOP"; } }
```

In the game: `NewGRFClass::Allocate` in `newgrf_class_func.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadstops import class_limit
from nfogen.spec.features.roadstops import StopProperty

SEVERITY = Severity.WARNING


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for stop in (each for each in loaded.stops if not loaded.has_its_class(each)):
        about = loaded.name(stop)
        message = f"{about} goes into the default class, since all {class_limit(loaded.game):,} classes are taken"
        yield Finding(
            message, loaded.spot(stop, StopProperty.CLASS), "Put several stops into one class.", about, stop.grf
        )
