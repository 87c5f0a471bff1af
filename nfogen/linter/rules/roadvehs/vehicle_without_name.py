"""A new vehicle is in the purchase list, but has no name.

OpenTTD 15 crashes when it needs the name, with "String 0xFFFF is invalid". The head of a variant group is listed too,
even if it is not sold. A name that is in some languages only, and not in English, fails for the other players. A
vehicle with the callback `name` is not reported.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } }
```

Fix: give it a name. An articulated part needs none, as long as it has no climate.

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; name: string(STR_BUS); } }
```

In the game: `GetStringWithArgs` in `strings.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.strings import language_used
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import DEFAULT_LANGUAGE

SEVERITY = Severity.ERROR
_NAME_CALLBACK = next(row for row in ROAD_VEHICLES.callbacks if row.name == "name")


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in (*sales.for_sale, *sales.parents):
        if not vehicle.original and not _has_name(sales, vehicle) and not sales.is_asked(vehicle, _NAME_CALLBACK):
            about, lack = sales.name(vehicle), "no `name`" if vehicle.named_by is None else "no `name` in English"
            yield Finding(
                f"{about} is in the purchase list but has {lack}, which crashes OpenTTD 15",
                sales.item(vehicle),
                "Give it a `name`, or `climates_available: NO_CLIMATE` if it is only a part.",
                about,
                vehicle.grf,
            )


def _has_name(sales: Sales, vehicle: Vehicle) -> bool:
    if vehicle.named_by is None:
        return False
    names = (grf.strings.names.get((vehicle.feature, vehicle.id)) for grf in sales.game.grfs)
    return any(each and language_used(each.text, DEFAULT_LANGUAGE) is not None for each in names)
