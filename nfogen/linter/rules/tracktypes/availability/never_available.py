"""Nothing makes a type available to companies.

A type arrives by its own date, with a vehicle of that type, or through the `introduces` list of a type that arrived in
one of those two ways. Being in a powered list is not enough, and `introduces` lists do not chain. It is a note if the
type has a label or alternates that other GRFs' vehicles may ask for, if towns build it, or if some settings do make it
available.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
```

Fix: give it a date.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; introduction_date: date(1850, 1, 1); } }
```

In the game: `GetCompanyRoadTypes` and `AddDateIntroducedRoadTypes` in `road.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.labels import is_for_other_vehicles
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Cleared, Finding, Verdict, note_if
from nfogen.loader.features.tracktypes.model import TrackType

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Verdict]:
    for owner, place in loaded.new_types:
        if owner.label in loaded.arrivals:
            yield Cleared(place, name(owner))
        elif "hidden" not in owner.flags and not _has_own_rule(loaded, owner):
            bringers = [each for each in loaded.types if each is not owner and owner.label in each.lists["introduces"]]
            waits_for = [loaded.game.types[label] for label in owner.lists["requires"] if label not in loaded.arrivals]
            cause, reason, hint = _reason(loaded, bringers, waits_for)
            awaited = any(
                each.label == b"ELRL" or is_for_other_vehicles(each) for each in (owner, *bringers, *waits_for)
            )
            mild = awaited or "town_build" in owner.flags
            message = f"{name(owner)} never becomes available: {reason}"
            yield Finding(message, place, hint, name(owner), (place.grf, cause), severity=note_if(mild))


def _has_own_rule(loaded: LoadedTypes, owner: TrackType) -> bool:
    return bool(owner.lists["requires"]) and (owner.introduction_date is None or bool(loaded.requires_itself(owner)))


def _reason(loaded: LoadedTypes, bringers: list[TrackType], waits_for: list[TrackType]) -> tuple[str, str, str]:
    if waits_for:
        return "requires", f"it requires {name(waits_for[0])}, which never does", "Make that type available."
    if chained := [each for each in bringers if each.label in loaded.arrivals]:
        reason = f"{name(chained[0])} introduces it, but is itself only introduced by another type"
        first = name(loaded.arrivals[chained[0].label].by)
        return "chain", reason, f"`introduces` lists do not chain. Add it to the list of {first}, or give it a date."
    if bringers:
        reason = f"it has no date, and {name(bringers[0])}, which introduces it, never arrives"
        return "bringer", reason, "Give it an `introduction_date`, or lint it along with the vehicles for that type."
    reason = "it has no `introduction_date` and no vehicle, and no type introduces it"
    return "alone", reason, "Give it a date, or lint it along with the vehicle set that it is for."
