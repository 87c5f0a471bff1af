"""A vehicle is a variant of one that the set does not have.

The game then lists it by itself. It is a note if the set has that vehicle only under other settings.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus, 100) { property { climates_available: ALL_CLIMATES; } }
item(FEAT_ROADVEHS, coach, 101) { property { climates_available: ALL_CLIMATES; variant_group: 110; } }
```

Fix: name the vehicle's `item`, and not its number.

```nml
item(FEAT_ROADVEHS, bus, 100) { property { climates_available: ALL_CLIMATES; } }
item(FEAT_ROADVEHS, coach, 101) { property { climates_available: ALL_CLIMATES; variant_group: bus; } }
```

In the game: `FinaliseEngineArray` in `newgrf.cpp`, and `GetNewEngineID` there.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import NUMBER_OF, VARIANT_GROUP, Sales
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.originals import NEW_VEHICLE

SEVERITY = Severity.WARNING


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in (each for each in sales.for_sale if VARIANT_GROUP in each.values):
        head = vehicle.number(VARIANT_GROUP)
        if head != NEW_VEHICLE[VARIANT_GROUP] and not sales.parent(vehicle):
            about, is_skipped = sales.name(vehicle), any(sales.is_ever_given(each, head) for each in NUMBER_OF.values())
            yield Finding(
                f"{about} is listed by itself, since its `variant_group`, vehicle {head}, is not defined",
                vehicle.values[VARIANT_GROUP].place,
                "Name a vehicle of this set.",
                about,
                vehicle.grf,
                severity=note_if(is_skipped),
            )
