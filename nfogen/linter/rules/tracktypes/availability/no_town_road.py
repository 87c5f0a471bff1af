"""Towns have no road type to build.

Setting the flags of `ROAD` replaces them all, `TOWN_BUILD` included, and a date on `ROAD` holds for towns too. With no
town road at the start date, OpenTTD 14.1 and later refuse to generate a map. It is a note if that ends by 1700.

Example:

```nml
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; roadtype_flags: bitmask(ROADTYPE_FLAG_NO_LEVEL_CROSSING); } }
```

Fix: keep the flag on `ROAD`, or give it to a type that is there from the start.

```nml
item(FEAT_ROADTYPES, road) {
    property { label: "ROAD"; roadtype_flags: bitmask(ROADTYPE_FLAG_NO_LEVEL_CROSSING, ROADTYPE_FLAG_TOWN_BUILD); }
}
```

In the game: `CheckTownRoadTypes` in `town_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import year

SEVERITY = Severity.WARNING
_EARLIEST_USUAL_START = 1700


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    road = loaded.game.types[b"ROAD"]
    first = next((date for date, chosen in loaded.town_roads.items() if chosen), None)
    value = road.values.get("introduction_date" if "town_build" in road.flags else "flags")
    if value is None or (first is not None and year(first) == 0):
        return
    cause = "has a date" if value.key == "introduction_date" else "loses `ROADTYPE_FLAG_TOWN_BUILD`"
    until = "" if first is None else f" before {year(first)}"
    yield Finding(
        f'"ROAD" {cause}, and towns have no other road{until}, so OpenTTD 14.1 and later refuse to generate a map',
        value.place,
        "Keep `ROADTYPE_FLAG_TOWN_BUILD` on a road type that is there from the start.",
        severity=note_if(first is not None and year(first) <= _EARLIEST_USUAL_START),
    )
