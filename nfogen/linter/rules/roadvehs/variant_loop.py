"""Vehicles are each other's variants, or one is its own.

OpenTTD 13.0 leaves them out of the purchase list, and hangs if they have `VEHICLE_FLAG_SYNC_VARIANT_RELIABILITY`. From
14 on, the game drops the `variant_group` of one of them.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus, 100) { property { climates_available: ALL_CLIMATES; variant_group: 101; } }
item(FEAT_ROADVEHS, coach, 101) { property { climates_available: ALL_CLIMATES; variant_group: bus; } }
```

Fix: give the head of the group no `variant_group`.

```nml
item(FEAT_ROADVEHS, bus, 100) { property { climates_available: ALL_CLIMATES; } }
item(FEAT_ROADVEHS, coach, 101) { property { climates_available: ALL_CLIMATES; variant_group: bus; } }
```

In the game: `FinaliseEngineArray` in `newgrf.cpp`, and `GUIEngineListAddChildren` in `build_vehicle_gui.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import VARIANT_GROUP, Sales
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadvehs import Vehicle

SEVERITY = Severity.WARNING


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for first, *others in _loops(sales):
        about = sales.name(first)
        way = "leads back to it through other vehicles" if others else "names the vehicle itself"
        yield Finding(
            f"`variant_group` of {about} {way}",
            first.values[VARIANT_GROUP].place,
            "OpenTTD 13.0 lists no vehicle of such a group. Give its head no `variant_group`.",
            about,
            (first.grf, way),
            tuple((each.values[VARIANT_GROUP].place, f"through {sales.name(each)}") for each in others),
        )


def _loops(sales: Sales) -> Iterator[list[Vehicle]]:
    seen: set[Vehicle] = set()
    for start in (each for each in sales.known if VARIANT_GROUP in each.values):
        path: list[Vehicle] = []
        vehicle: Vehicle | None = start
        while vehicle and vehicle not in seen:
            seen.add(vehicle)
            path.append(vehicle)
            vehicle = sales.parent(vehicle)
        if vehicle in path:
            yield path[path.index(vehicle) :]
