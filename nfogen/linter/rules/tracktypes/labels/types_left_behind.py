"""A GRF stops itself after it has defined types.

Disabling a GRF undoes nothing. Its slots stay taken, and types that already have their properties can still be built.

Example:

```nml
item(FEAT_ROADTYPES, ice_road) { property { label: "ICE_"; } }
if (climate != CLIMATE_ARCTIC) { error(FATAL, string(STR_ARCTIC_ONLY)); }
```

Fix: put the tests before the first item.

```nml
if (climate != CLIMATE_ARCTIC) { error(FATAL, string(STR_ARCTIC_ONLY)); }
item(FEAT_ROADTYPES, ice_road) { property { label: "ICE_"; } }
```

In the game: `DisableGrf` in `newgrf.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.loaded_types import name
from nfogen.linter.finding import Finding
from nfogen.linter.words import listing
from nfogen.loader.game import Cause, Stop

SEVERITY = Severity.WARNING


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    types = loaded.game.types.values()
    left = [each for each in types if not each.built_in and each.claims[0].place.grf == stop.place.grf]
    if left and stop.cause is Cause.FATAL_MESSAGE:
        yield Finding(
            f"this error comes too late to keep {listing([name(each) for each in left])} out of the game",
            stop.place,
            "Disabling a GRF undoes nothing. Stop before the first item, by a test that holds in every stage.",
            related=((left[0].claims[0].place, "the first type"),),
        )
