"""A tram has a part that is no tram, or a bus or truck has a tram for a part.

The game takes the kind from the first part, and runs all the others on its road or track. So a part of the other kind
is most likely the wrong vehicle, or lacks `ROADVEH_FLAG_TRAM` by mistake.

Example:

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, tram) {
    property { climates_available: ALL_CLIMATES; misc_flags: bitmask(ROADVEH_FLAG_TRAM); }
    graphics { articulated_part: parts; }
}
```

Fix: give all parts of a tram the flag.

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; misc_flags: bitmask(ROADVEH_FLAG_TRAM); } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, tram) {
    property { climates_available: ALL_CLIMATES; misc_flags: bitmask(ROADVEH_FLAG_TRAM); }
    graphics { articulated_part: parts; }
}
```

In the game: `AddArticulatedParts` in `articulated_vehicles.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.uses import ConsistUse
from nfogen.linter.context.roadvehs import vehicle_name
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING


def check_consist(use: ConsistUse) -> Iterator[Finding]:
    kind = use.front.vehicle.kind
    for consist in use.built:
        for part in dict.fromkeys(each for each in consist.parts if each.vehicle.kind != kind):
            if (case := use.articulation(consist, consist.parts.index(part))) and case.is_sure:
                name, flag = vehicle_name(part.vehicle, part.frame.game), "lacks" if kind == "tram" else "has"
                yield Finding(
                    f"{use.name} is {'a' if kind == 'tram' else 'no'} tram, but its part, {name}, "
                    f"{flag} `ROADVEH_FLAG_TRAM`",
                    case.at,
                    "Check that this is the right part. All parts of a tram have the flag in `misc_flags`.",
                    use.name,
                    (part.vehicle.grf, part.vehicle.id),
                    ((use.file.item_of(part.vehicle.place), "the part"), *case.related),
                )
