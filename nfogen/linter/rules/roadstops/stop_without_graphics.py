"""A road stop has no default graphics, or gets them twice.

A stop joins the build menu when it gets its default graphics, so without them it is not there. `purchase` alone is not
enough. The game keeps the first default, and ignores a second. A stop that has graphics under some settings is not
reported.

Example:

```nml
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } }
```

Fix: give it one default.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { default: plain; } }
```

In the game: `CargoTypeMapSpriteGroupHandler::MapDefault` in `newgrf/newgrf_act3.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.actions.graphics import Graphics
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.finding import Finding
from nfogen.loader.game import DEFAULT_LAYER
from nfogen.spec.features.roadstops import ROAD_STOPS

SEVERITY = Severity.WARNING


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for stop in loaded.stops:
        file, first = loaded.file_of(stop.place), stop.layers.get(DEFAULT_LAYER)
        if not first and (stop.layers or stop.id not in file.memo.of(_with_graphics, file)):
            about = loaded.name(stop)
            message = f"{about} has no default graphics, so the build menu does not list it"
            yield Finding(message, loaded.item(stop), "Add `graphics { default: ...; }`.", about, stop.grf)
        for chain in (each for each in stop.ignored_defaults if first and each.root is not first.root):
            assert first is not None
            about, related = loaded.name(stop), ((first.place, "the one that counts"),)
            message = f"the game ignores this default, since {about} has its graphics already"
            yield Finding(message, chain.place, "Let only one `graphics` block run.", about, stop.grf, related)


def _with_graphics(file: LintedFile) -> set[int]:
    """The IDs that any Action 3 names, whether or not it runs."""
    actions = (action for _, action in file.actions(0x03, Graphics) if action.feature == ROAD_STOPS.number)
    return {number for action in actions for number in action.ids}
