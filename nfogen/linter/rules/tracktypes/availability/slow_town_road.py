"""Towns prefer a slow road to one without a limit, for good.

No limit counts as 25 km/h when towns choose, so any limit from there up wins, and all towns build that road from then
on. It is a warning under 50 km/h, and a note from there up.

Example:

```nml
item(FEAT_ROADTYPES, cobbles) {
    property { label: "COBL"; speed_limit: 30 km/h; roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD); }
}
```

Fix: remove the flag, or let a faster town road follow it. `ROAD` can, with a high limit.

```nml
item(FEAT_ROADTYPES, cobbles) {
    property { label: "COBL"; speed_limit: 30 km/h; roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD); }
}
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; speed_limit: 200 km/h; introduction_date: date(1930, 1, 1); } }
```

In the game: `GetTownRoadType` in `town_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name, speed
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_TOWN_SPEED = 100  # 50 km/h.


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    last = loaded.town_roads[max(loaded.town_roads)]
    if last is None or not last.numbers["speed_limit"]:
        return
    rivals = (each for each in loaded.types if each.kind == "road" and "town_build" in each.flags)
    if unlimited := [each for each in rivals if not each.numbers["speed_limit"]]:
        value = last.values.get("flags", last.values["speed_limit"])
        is_choice = loaded.is_conditional(last.values["speed_limit"].place)
        yield Finding(
            f"all towns end up building {name(last)} ({speed(last)}), in place of {name(unlimited[-1])} (no limit)",
            value.place,
            "Towns count no limit as 25 km/h. Remove the flag, or let a faster town road follow.",
            related=((last.values["speed_limit"].place, "its speed limit"),),
            severity=note_if(is_choice or last.numbers["speed_limit"] >= _TOWN_SPEED),
        )
