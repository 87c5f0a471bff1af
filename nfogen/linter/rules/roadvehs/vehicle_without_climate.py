"""A new vehicle names no climate, so the game never sells it.

A vehicle with an ID from 88 on starts with no climates. Articulated parts and the heads of variant groups need none,
and `NO_CLIMATE` says that it is meant. It is a note if the vehicle has neither power nor speed, or if a computed ID may
make it a part.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { name: string(STR_BUS); speed: 80 km/h; power: 200 hp; } }
```

Fix: name its climates.

```nml
item(FEAT_ROADVEHS, bus) {
    property { name: string(STR_BUS); speed: 80 km/h; power: 200 hp; climates_available: ALL_CLIMATES; }
}
```

An editor offers `ALL_CLIMATES` and `NO_CLIMATE`.

In the game: `Engine::Engine` and `Engine::IsEnabled` in `engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import ALL_CLIMATES, NUMBER_OF, VARIANT_GROUP, Sales
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Cleared, Finding, Verdict, note_if
from nfogen.loader.features.roadvehs import CLIMATES, Vehicle, top_speed

SEVERITY = Severity.WARNING
_HINT = "Add `climates_available: ALL_CLIMATES;`, or `NO_CLIMATE` if it is not to be sold."


def check_all_sales(sales: Sales) -> Iterator[Verdict]:
    for vehicle in (each for each in sales.known if not each.climates & ALL_CLIMATES):
        if vehicle.climates:
            about = sales.name(vehicle)
            message = f"{about} is never sold, since `climates_available` is {vehicle.climates}, which is no climate"
            yield Finding(message, sales.spot(vehicle, CLIMATES), "Use `bitmask(CLIMATE_...)`.", about, vehicle.grf)
        elif CLIMATES not in vehicle.values and not sales.is_ever_given(CLIMATES, vehicle.id):
            yield from _without_property(sales, vehicle)


def _without_property(sales: Sales, vehicle: Vehicle) -> Iterator[Verdict]:
    has_engine = top_speed(vehicle) or vehicle.number(NUMBER_OF["power"])
    if not has_engine and vehicle.named_by is None:
        return
    about, is_part = sales.name(vehicle), sales.is_part(vehicle)
    if is_part or vehicle.id in sales.memo.of(_group_heads, sales):
        yield Cleared(sales.item(vehicle), about, is_final=True)
    else:
        message, is_mild = (
            f"{about} has no `climates_available`, so it is never sold",
            is_part is None or not has_engine,
        )
        yield Finding(
            message, sales.item(vehicle), _HINT, about, vehicle.grf, severity=note_if(is_mild), fix=_add_climates
        )


def _group_heads(sales: Sales) -> set[int]:
    return {each.number(VARIANT_GROUP) for each in sales.known}


def _add_climates(site: Site) -> Offers:
    for climates in ("ALL_CLIMATES", "NO_CLIMATE"):
        yield site.offer(f"Add `climates_available: {climates}`", site.add_property("climates_available", climates))
