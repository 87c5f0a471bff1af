"""A block of tramway sprites has the depot with track, but not the depot without.

Older blocks had 113 sprites. When the last block to touch the depots covers sprite 49 but not 113, the game rebuilds
the default wired depots of all road and tram types from it.

Example:

```nml
replacenew(TRAMWAY, "roads.png", 49) { tiles_6() }
```

Fix: also give sprites 113 to 118, the depot without track.

```nml
replacenew(TRAMWAY, "roads.png", 49) { tiles_6() }
replacenew(TRAMWAY, "roads.png", 113) { tiles_6() }
```

In the game: `ActivateOldTramDepot` in `newgrf.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes
from nfogen.linter.finding import Finding
from nfogen.spec.sprites import REPLACEMENTS

SEVERITY = Severity.WARNING
_WITH_TRACK, _WITHOUT_TRACK = 49, 113


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    culprit = None
    for block in (each for grf in loaded.active for each in grf.replacements):
        if block.kind == REPLACEMENTS["TRAMWAY"].number:
            covered = range(block.offset, block.offset + len(block.sprites))
            culprit = None if _WITHOUT_TRACK in covered else block if _WITH_TRACK in covered else culprit
    if culprit:
        yield Finding(
            f"this `TRAMWAY` block has sprite {_WITH_TRACK} but not {_WITHOUT_TRACK}, "
            "so the game rebuilds the default wired depots of all types from it",
            culprit.place,
            f"Also give sprites {_WITHOUT_TRACK} to {_WITHOUT_TRACK + 5}, the depot without track.",
        )
