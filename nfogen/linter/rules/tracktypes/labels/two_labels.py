"""One item gets two different labels.

Each takes a slot, but all properties go to the last. The other stays in the game as a type with no name of its own.
This also happens when two items have the same name or ID.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; speed_limit: 30 km/h; } }
item(FEAT_ROADTYPES, gravel) { property { label: "PAVD"; speed_limit: 70 km/h; } }
```

Fix: keep one `label` for each item, and give each item its own name and ID.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; speed_limit: 30 km/h; } }
item(FEAT_ROADTYPES, paved) { property { label: "PAVD"; speed_limit: 70 km/h; } }
```

In the game: `RoadTypeReserveInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, type_labels
from nfogen.linter.finding import Finding
from nfogen.loader.game import GivenValue, Stage
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for grf in loaded.active:
        latest: dict[tuple[int, int], GivenValue] = {}
        for value in type_labels(grf, Stage.RESERVATION):
            earlier, latest[value.item] = latest.get(value.item), value
            if earlier and earlier.stored != value.stored:
                first, second = quoted(labels_in(earlier)[0]), quoted(labels_in(value)[0])
                yield Finding(
                    f"this item already has the label {first}; all its properties now go to {second}",
                    value.place,
                    "Keep one `label`. If these are two types, give each item its own name and ID.",
                    second,
                    related=((earlier.place, "the earlier label"),),
                )
