"""Types share a place in the build menu.

Their order is then left to chance. A type without `sort_order` gets one from its slot, which ties in pairs and moves
with the other GRFs that are loaded.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
item(FEAT_ROADTYPES, cobbles) { property { label: "COBL"; } }
```

Fix: give each its own `sort_order`. `ROAD` has 7, and `ELRL` 23.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; sort_order: 10; } }
item(FEAT_ROADTYPES, cobbles) { property { label: "COBL"; sort_order: 11; } }
```

In the game: `AllocateRoadType` and `InitRoadTypes` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.loader.features.tracktypes.model import TrackType

SEVERITY = Severity.NOTE


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    holders: dict[tuple[str, int], TrackType] = {}
    for owner in (each for each in loaded.types if "hidden" not in each.flags):
        order = owner.numbers["sort_order"]
        first = holders.setdefault((owner.kind, order), owner)
        if first is not owner and owner.claims:
            value = owner.values.get("sort_order", owner.claims[0])
            has = f"the `sort_order` {order}" if value.key == "sort_order" else f"no `sort_order`, and gets {order}"
            message = f"{name(owner)} has {has}, as {name(first)} does, so their order in the menu is left to chance"
            yield Finding(message, value.place, "Give each type its own.", name(owner), value.place.grf)
