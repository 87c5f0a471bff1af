"""The types of two GRFs do not list each other.

Vehicles made for one GRF's types cannot cross onto the other's, and neither type can be built over the other. This is
reported when no new type of one GRF lists any of the other's, of the same kind.

Example:

```nml
// first.nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; powered_roadtype_list: ["ROAD"]; } }
```

```nml
// second.nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; powered_roadtype_list: ["ROAD"]; } }
```

Fix: name the other set's labels. Those that are absent are dropped without harm.

```nml
// second.nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; powered_roadtype_list: ["ROAD", "GRVL"]; } }
```

In the game: `CmdBuildRoad` in `road_cmd.cpp`.
"""

from collections.abc import Iterator
from itertools import combinations

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.linter.words import listing
from nfogen.loader.features.tracktypes.model import TrackType

SEVERITY = Severity.NOTE


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    families: dict[tuple[int, str], list[tuple[TrackType, Place]]] = {}
    for owner, place in loaded.new_types if len(loaded.game.grfs) > 1 else ():
        if "hidden" not in owner.flags:
            families.setdefault((place.grf, owner.kind), []).append((owner, place))
    for ((_, kind), first), ((_, other_kind), second) in combinations(families.items(), 2):
        pairs = ((one, other) for one, _ in first for other, _ in second)
        if kind == other_kind and not any(
            a.label in b.lists["powered"] or b.label in a.lists["powered"] for a, b in pairs
        ):
            ours, theirs = (listing([name(owner) for owner, _ in each], most=3) for each in (second, first))
            (_, first_place), (_, second_place) = first[0], second[0]
            yield Finding(
                f"this GRF's {ours} and an earlier one's {theirs} are not in each other's powered lists",
                second_place,
                "Their vehicles cannot cross over, and one cannot be built over the other. Name the other's labels.",
                theirs,
                related=((first_place, "the earlier GRF's type"),),
            )
