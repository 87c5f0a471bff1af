"""Two types accept each other's vehicles, but only one of them reaches a third.

Powered lists do not chain: A to B and B to C do not give A to C. This is reported for the types that the game's own
vehicles or the set's run on, where B also lists A. It may well be meant.

Example:

```nml
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["GRVL"]; } }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; powered_roadtype_list: ["ROAD", "DIRT"]; } }
item(FEAT_ROADTYPES, dirt) { property { label: "DIRT"; powered_roadtype_list: ["GRVL"]; } }
```

Fix: list every type that the vehicles may use.

```nml
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["GRVL", "DIRT"]; } }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; powered_roadtype_list: ["ROAD", "DIRT"]; } }
item(FEAT_ROADTYPES, dirt) { property { label: "DIRT"; powered_roadtype_list: ["GRVL"]; } }
```

In the game: `HasPowerOnRoad` in `road.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.NOTE


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    driven = {each.type for each in loaded.game.vehicles}
    for first in (each for each in loaded.types if each.built_in or each in driven):
        powered = first.lists["powered"]
        missed: set[bytes] = set()
        for label, place in powered.items():
            second = loaded.game.types[label]
            if not place or second.kind != first.kind or first.label not in second.lists["powered"]:
                continue
            for third in map(loaded.game.types.__getitem__, sorted(second.lists["powered"].keys() - powered - missed)):
                if third.kind == first.kind and "hidden" not in third.flags:
                    missed.add(third.label)
                    yield Finding(
                        f"vehicles of {name(first)} can use {name(second)}, whose own can use {name(third)}, "
                        f"but those of {name(first)} cannot",
                        place,
                        f"Powered lists do not chain. If they should, add {name(third)} to this one.",
                        f"{name(first)} to {name(third)}",
                        place.grf,
                    )
