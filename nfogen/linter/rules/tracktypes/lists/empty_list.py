"""An empty list follows one with labels, as if to clear it.

Lists of labels only grow, within a GRF and across GRFs.

Example:

```nml
item(FEAT_ROADTYPES, haul) { property { label: "HAUL"; powered_roadtype_list: ["ROAD"]; } }
if (climate == CLIMATE_ARCTIC) { item(FEAT_ROADTYPES, haul) { property { powered_roadtype_list: []; } } }
```

Fix: add the labels only when they are wanted.

```nml
item(FEAT_ROADTYPES, haul) { property { label: "HAUL"; } }
if (climate != CLIMATE_ARCTIC) { item(FEAT_ROADTYPES, haul) { property { powered_roadtype_list: ["ROAD"]; } } }
```

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.tracktypes.model import TrackType

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    filled: dict[tuple[TrackType, str], Place] = {}
    for owner, value in loaded.values("powered", "requires", "introduces", "alternative"):
        earlier = filled.get((owner, value.key))
        if any(label != owner.label for label in labels_in(value)):
            filled[owner, value.key] = value.place
        elif not value.stored and earlier:
            yield Finding(
                f"an empty `{value.row.name}` does not clear the earlier list of {name(owner)}",
                value.place,
                "Lists only grow. Add the labels only when they are wanted.",
                name(owner),
                related=((earlier, "these labels stay"),),
                severity=note_if(earlier.grf != value.place.grf),
            )
