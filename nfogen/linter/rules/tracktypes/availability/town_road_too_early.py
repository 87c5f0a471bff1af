"""Towns build a road before companies get it.

Towns go by the date alone. They ignore the `requires` list, and take a road without a date from the start, which is a
note.

Example:

```nml
item(FEAT_ROADTYPES, avenue) {
    property {
        label: "AVNU";
        roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD);
        introduction_date: date(1900, 1, 1);
        requires_roadtype_list: ["ELRL"];
    }
}
```

Fix: hold it back with its date.

```nml
item(FEAT_ROADTYPES, avenue) {
    property { label: "AVNU"; roadtype_flags: bitmask(ROADTYPE_FLAG_TOWN_BUILD); introduction_date: date(1950, 1, 1); }
}
```

In the game: `GetTownRoadType` in `town_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, place in loaded.new_types:
        if owner not in loaded.town_roads.values():
            continue
        date, arrival = owner.introduction_date, loaded.arrivals.get(owner.label)
        required = {label: loaded.arrivals.get(label) for label in owner.lists["requires"]}
        late = [label for label, each in required.items() if each is None or each.date > (date or 0)]
        if late:
            message = f"towns build {name(owner)} without waiting for {quoted(late[0])}, which it requires"
            hint = "Towns go by `introduction_date` alone."
            yield Finding(message, owner.lists["requires"][late[0]] or place, hint, name(owner), (place.grf, hint))
        elif date is None and "hidden" not in owner.flags and (arrival is None or arrival.date):
            message = (
                f"{name(owner)} has no `introduction_date`, so towns build it from the start, but companies cannot"
            )
            at, hint = owner.values["flags"].place, "Give it a date, which holds for both."
            yield Finding(message, at, hint, name(owner), (place.grf, hint), severity=Severity.NOTE)
