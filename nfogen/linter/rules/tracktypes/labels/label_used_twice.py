"""Two items of one GRF have the same label.

They are one type in the game, and the later item's values and graphics win. A second item that only adds to lists, or
sets what the first left out, is not reported.

Example:

```nml
item(FEAT_ROADTYPES, slow) { property { label: "GRVL"; speed_limit: 30 km/h; } }
item(FEAT_ROADTYPES, fast) { property { label: "GRVL"; speed_limit: 70 km/h; } }
```

Fix: give the copy a label of its own.

```nml
item(FEAT_ROADTYPES, slow) { property { label: "GRVL"; speed_limit: 30 km/h; } }
item(FEAT_ROADTYPES, fast) { property { label: "PAVD"; speed_limit: 70 km/h; } }
```

In the game: `RoadTypeReserveInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.loader.game import GivenValue
from nfogen.spec.rows import Kind

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in (each for each in loaded.types if len(each.claims) > 1):
        claims = {(claim.place.grf, claim.id): claim.place for claim in reversed(owner.claims)}
        latest: dict[tuple[int, str], GivenValue] = {}
        for value in (each for each in owner.history if each.row.value.kind is not Kind.LABELS):
            grf = value.place.grf
            earlier, latest[grf, value.key] = latest.get((grf, value.key)), value
            if earlier and earlier.id != value.id and {(grf, value.id), (grf, earlier.id)} <= claims.keys():
                yield Finding(
                    f"an earlier item has the label {name(owner)} too, so the two are one type",
                    claims[grf, value.id],
                    f"This one's `{value.row.name}` replaces the other's. Give each type its own label.",
                    name(owner),
                    related=((claims[grf, earlier.id], "the earlier item's label"),),
                )
