"""A type requires itself, directly or through others.

Its date counts only once all that it requires is available, which then never happens. It is a note if a vehicle or
another type brings the type in anyway.

Example:

```nml
item(FEAT_ROADTYPES, gravel) {
    property { label: "GRVL"; introduction_date: date(1850, 1, 1); requires_roadtype_list: ["ROAD", "GRVL"]; }
}
```

Fix: break the circle.

```nml
item(FEAT_ROADTYPES, gravel) {
    property { label: "GRVL"; introduction_date: date(1850, 1, 1); requires_roadtype_list: ["ROAD"]; }
}
```

In the game: `AddDateIntroducedRoadTypes` in `road.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("requires"):
        if owner.introduction_date is not None and (circle := loaded.requires_itself(owner)):
            others = [name(each) for each in circle if each is not owner]
            through = "" if owner.label in owner.lists["requires"] else f" through {listing(others)}"
            yield Finding(
                f"{name(owner)} requires itself{through}, so its date never makes it available",
                value.place,
                f"Remove the label from `{value.row.name}`.",
                name(owner),
                frozenset(each.label for each in circle),
                severity=note_if(owner.label in loaded.arrivals),
            )
