"""A tram type is flagged for towns to build.

Towns only build road types, so the flag does nothing. `TRAMTYPE_FLAG_NO_HOUSES` is not reported: it counts up to
OpenTTD 14, and later versions treat every tram type as if it had it.

Example:

```nml
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; tramtype_flags: bitmask(TRAMTYPE_FLAG_TOWN_BUILD); } }
```

Fix: remove the flag.

```nml
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; tramtype_flags: bitmask(); } }
```

In the game: `GetTownRoadType` and `RoadTypesAllowHouseHere` in `town_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("flags"):
        if owner.kind == "tram" and "town_build" in owner.flags:
            message = f"`TRAMTYPE_FLAG_TOWN_BUILD` does nothing on {name(owner)}, since towns build no tram types"
            yield Finding(message, value.place, "Remove the flag.", name(owner), value.place.grf)
