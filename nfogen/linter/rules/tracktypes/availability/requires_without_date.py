"""A type has requirements but no date.

The `requires` list only holds back the type's `introduction_date`. Without a date it does nothing, and does not bring
the type in when the requirements are met.

Example:

```nml
item(FEAT_ROADTYPES, wired) { property { label: "WIRE"; requires_roadtype_list: ["ELRL"]; } }
```

Fix: add a date; an early one makes the requirements decide.

```nml
item(FEAT_ROADTYPES, wired) {
    property { label: "WIRE"; requires_roadtype_list: ["ELRL"]; introduction_date: date(1700, 1, 1); }
}
```

An editor offers to add an early date.

In the game: `AddDateIntroducedRoadTypes` in `road.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Cleared, Finding, Verdict

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Verdict]:
    for owner, value in loaded.last("requires"):
        if owner.introduction_date is not None:
            yield Cleared(value.place, name(owner))
        elif value.stored:
            never = "" if owner.label in loaded.arrivals else ", and the type never becomes available"
            message = f"{name(owner)} has no `introduction_date`, so `{value.row.name}` does nothing{never}"
            hint = "Add a date. An early one makes the requirements decide."
            yield Finding(message, value.place, hint, name(owner), (value.place.grf, never), fix=_add_date)


def _add_date(site: Site) -> Offers:
    yield site.offer("Add an early `introduction_date`", site.add_property("introduction_date", "date(1700, 1, 1)"))
