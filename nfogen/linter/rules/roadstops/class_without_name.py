"""A class of road stops has no `classname`.

The build menu shows an empty line for it. One stop of the class is enough to name it. The game's own classes, `DFLT`
and `WAYP`, have names.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { plain; } }
```

Fix: give it on the first stop, or on all of them if a setting can leave some out.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; classname: string(STR_STOPS); } graphics { plain; } }
```

In the game: `NewGRFClass::Allocate` in `newgrf_class_func.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.finding import Finding
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for group in (each for each in loaded.game.stop_classes.values() if each.stops and (each.place or each.named_by)):
        if lack := loaded.lack_of_text(group.named_by, "classname"):
            about, first = f"the class {quoted(group.label)}", group.stops[0]
            place, related = (group.named_by or first).place, ((loaded.item(first), "its first stop"),)
            yield Finding(f"{about} has {lack}", place, "Add `classname: string(...)`.", about, first.grf, related)
