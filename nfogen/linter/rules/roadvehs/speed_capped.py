"""A vehicle's `speed` is worked out from a setting, and is cut to 127 km/h.

A higher speed needs a second property, which the compiler writes only for a constant. nmlc does the same. It is a note
if it takes a setting that has no `max_value`. A vehicle with the callback `speed` is not reported.

Example:

```nml
item(FEAT_ROADVEHS, coach) { property { climates_available: ALL_CLIMATES; speed: (100 + 20 * climate) km/h; } }
```

Fix: choose among constants with `if`, or use the callback `speed`, whose result is in steps of 2 km/h.

```nml
item(FEAT_ROADVEHS, coach) {
    property { climates_available: ALL_CLIMATES; speed: 100 km/h; }
    graphics { speed: return 50 + 10 * climate; }
}
```

In the game: `RoadVehicleChangeInfo` in `newgrf/newgrf_act0_roadvehs.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.roadvehs import HIGH_SPEED, SPEED

SEVERITY = Severity.WARNING
_CAP = 0xFF


def check_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in (each for each in sales.for_sale if each.number(SPEED) == _CAP and not each.number(HIGH_SPEED)):
        value = vehicle.values[SPEED]
        if sales.file_of(value.place).is_computed(value) and not any(sales.answers(vehicle, "speed")):
            about = sales.name(vehicle)
            yield Finding(
                f"`speed` of {about} is not a constant, so the game takes at most 127 km/h",
                value.place,
                "Choose among constants with `if`, or use the callback `speed`.",
                about,
                vehicle.grf,
                severity=note_if(sales.is_far_fetched(value.place)),
            )
