"""A vehicle is older than its type, and brings the type in early.

A vehicle on sale makes its type available, whatever the type's date and requirements say.

Example:

```nml
roadtypetable { ELRD }
item(FEAT_ROADTYPES, wired) { property { label: "ELRD"; introduction_date: date(1950, 1, 1); } }
item(FEAT_ROADVEHS, trolleybus) {
    property { road_type: ELRD; introduction_date: date(1920, 1, 1); climates_available: ALL_CLIMATES; }
}
```

Fix: make the dates agree.

```nml
roadtypetable { ELRD }
item(FEAT_ROADTYPES, wired) { property { label: "ELRD"; introduction_date: date(1920, 1, 1); } }
item(FEAT_ROADVEHS, trolleybus) {
    property { road_type: ELRD; introduction_date: date(1920, 1, 1); climates_available: ALL_CLIMATES; }
}
```

In the game: `GetCompanyRoadTypes` in `road.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.linter.words import year

SEVERITY = Severity.NOTE


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("introduction_date"):
        arrival, date = loaded.arrivals.get(owner.label), owner.introduction_date
        if not arrival or not arrival.with_vehicle or date is None:
            continue
        required = (loaded.arrivals.get(label) for label in owner.lists["requires"])
        if year(arrival.date) < year(date):
            early = f"not in {year(date)}"
        elif any(each is None or each.date > arrival.date for each in required):
            early = "before its requirements are met"
        else:
            continue
        yield Finding(
            f"{name(owner)} arrives with a vehicle of {name(arrival.by)} in {year(arrival.date)}, {early}",
            value.place,
            "A vehicle brings its type, and all that this introduces. Make the dates agree.",
            name(owner),
            value.place.grf,
            ((arrival.vehicle.place, "the vehicle"),) if arrival.vehicle else (),
        )
