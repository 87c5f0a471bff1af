"""Two types stand in for the same label.

The game takes the type in the lower slot. If the two are a road type and a tram type, vehicles of the other kind that
ask for the label disappear. Two types of one kind are a note.

Example:

```nml
item(FEAT_ROADTYPES, wired_road) { property { label: "ELRD"; alternative_roadtype_list: ["WIRE"]; } }
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; alternative_tramtype_list: ["WIRE"]; } }
```

Fix: list the label on one type.

```nml
item(FEAT_ROADTYPES, wired_road) { property { label: "ELRD"; alternative_roadtype_list: ["WIRE"]; } }
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; } }
```

In the game: `GetRoadTypeByLabel` in `road.cpp`, and `AfterLoadGRFs` in `newgrf.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    holders: dict[bytes, TrackType] = {}
    for owner in loaded.types:
        for label, place in owner.lists["alternative"].items():
            first = holders.setdefault(label, owner)
            if place and first is not owner and label not in loaded.game.types:
                effect = (
                    "it never means" if first.kind == owner.kind else f"{owner.kind} vehicles cannot use it to find"
                )
                yield Finding(
                    f"the {first.kind} type {name(first)} stands in for {quoted(label)} first, "
                    f"so {effect} {name(owner)}",
                    place,
                    "List the label on one type.",
                    f"{quoted(label)} of {name(owner)}",
                    place.grf,
                    ((first.lists["alternative"][label] or place, "listed here first"),),
                    note_if(first.kind == owner.kind),
                )
