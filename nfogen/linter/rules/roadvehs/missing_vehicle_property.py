"""A new vehicle on sale lacks a property whose default is of no use.

Without `running_cost_base`, the `running_cost_factor` multiplies a price that is under a tenth of the usual one. The
other cases are notes. Without `vehicle_life`, a vehicle is old on the day that it is bought. Without `cost_factor`, it
is free. Without `cargo_capacity` or articulated parts, it carries nothing.

The rule also checks trains, ships and aircraft, for those of these properties that they need.

Example:

```nml
item(FEAT_ROADVEHS, bus) {
    property {
        climates_available: ALL_CLIMATES;
        vehicle_life: 20; cost_factor: 120; cargo_capacity: 40;
        speed: 80 km/h; running_cost_factor: 90;
    }
}
```

Fix: set the property.

```nml
item(FEAT_ROADVEHS, bus) {
    property {
        climates_available: ALL_CLIMATES;
        vehicle_life: 20; cost_factor: 120; cargo_capacity: 40;
        speed: 80 km/h; running_cost_factor: 90; running_cost_base: RUNNING_COST_ROADVEH;
    }
}
```

In the game: `Engine::GetRunningCost`, `GetCost` and `GetLifeLengthInDays` in `engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.possible import possible_answers
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.roadvehs import Vehicle, top_speed
from nfogen.spec.operations import PROPERTY_CALLBACK

SEVERITY = Severity.WARNING
_BASE = "running_cost_base"
_EFFECTS = {
    _BASE: "costs under a tenth of the usual to run",
    "vehicle_life": "is old on the day that it is bought",
    "cost_factor": "is free",
    "cargo_capacity": "carries nothing",
}


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    effects = {name: effect for name, effect in _EFFECTS.items() if name in sales.rows.named}
    numbers = {NUMBER_OF[name] for name in effects}
    for vehicle in (each for each in sales.for_sale if not each.original and not each.values.keys() >= numbers):
        can_move = sales.rows.is_train or top_speed(vehicle)  # One that cannot has worse faults.
        for name, effect in effects.items() if can_move else ():
            if NUMBER_OF[name] not in vehicle.values and _is_missed(sales, vehicle, name):
                about = sales.name(vehicle)
                message, hint = f"{about} has no `{name}`, so it {effect}", f"Set `{name}`."
                key = f"{about} (`{name}`)"
                yield Finding(message, sales.item(vehicle), hint, key, (vehicle.grf, name), (), note_if(name != _BASE))


def _is_missed(sales: Sales, vehicle: Vehicle, name: str) -> bool:
    if name == _BASE:
        return bool(vehicle.number(NUMBER_OF["running_cost_factor"])) or _is_answered(
            sales, vehicle, "running_cost_factor"
        )
    if sales.rows.is_train and name == ("cargo_capacity" if vehicle.number(NUMBER_OF["power"]) else "vehicle_life"):
        return False  # An engine need not carry, and a wagon does not grow old.
    if name == "cargo_capacity" and any(sales.answers(vehicle, "articulated_part")):
        return False
    return not _is_answered(sales, vehicle, name)


def _is_answered(sales: Sales, vehicle: Vehicle, name: str) -> bool:
    roots = (chain.root for chain in vehicle.layers.values())
    number = next(row.number for row in sales.feature.properties if row.name == name)
    return any(possible_answers(sales, root, PROPERTY_CALLBACK, number).results for root in roots)
