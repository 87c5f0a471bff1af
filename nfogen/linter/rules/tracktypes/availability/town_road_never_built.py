"""Towns never build a road that is flagged for them.

Towns take the flagged road with the highest speed limit whose date has come, the later slot on a tie. No limit counts
as 25 km/h, so a slower road never beats `ROAD`, and an unlimited one loses to most. It is a note if towns build another
of the set's roads or another GRF's, or if some settings let it win.

Example:

```nml
item(FEAT_ROADTYPES, lane) {
    property { label: "LANE"; speed_limit: 20 km/h; roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD); }
}
```

Fix: make it the fastest of its time, or take the flag from its rival.

```nml
item(FEAT_ROADTYPES, lane) {
    property { label: "LANE"; speed_limit: 50 km/h; roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD); }
}
```

In the game: `GetTownRoadType` in `town_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name, speed
from nfogen.linter.finding import Cleared, Finding, Verdict, note_if

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Verdict]:
    for owner, value in loaded.last("flags"):
        if owner.kind != "road" or "town_build" not in owner.flags or owner.built_in:
            continue
        rival = loaded.town_roads[owner.introduction_date or 0]
        if owner in loaded.town_roads.values():
            yield Cleared(value.place, name(owner))
        elif rival:
            is_contest = any(each and "flags" in each.values for each in loaded.town_roads.values())
            yield Finding(
                f"towns never build {name(owner)} ({speed(owner)}): they prefer {name(rival)} ({speed(rival)})",
                value.place,
                "Towns take the highest speed limit, and count no limit as 25 km/h.",
                name(owner),
                value.place.grf,
                tuple((each.place, f"the label {name(rival)}") for each in rival.claims[:1]),
                note_if(is_contest),
            )
