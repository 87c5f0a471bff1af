"""A vehicle on sale has no speed, power, weight or tractive effort.

A new vehicle starts with 0 for the first three, and weight counts in whole tons. With realistic acceleration, which is
the default, an empty vehicle that lacks any of them creeps along at about 2 km/h. A callback that may give the value
counts too. Only the first part of an articulated vehicle needs them.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; speed: 80 km/h; weight: 10 ton; } }
```

Fix: set the property. A trailer that is not to be sold gets `climates_available: NO_CLIMATE`.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; speed: 80 km/h; weight: 10 ton; power: 200 hp; }
}
```

In the game: `GroundVehicle::PowerChanged` and `GetAcceleration` in `ground_vehicle.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales, is_zero
from nfogen.linter.finding import Finding
from nfogen.linter.words import listing
from nfogen.loader.features.roadvehs import Vehicle, top_speed

SEVERITY = Severity.WARNING
_NEEDED = {name: NUMBER_OF[name] for name in ("power", "weight", "tractive_effort_coefficient")}
_TON = 4


def check_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in sales.for_sale:
        if lacking := [name for name in _too_low(vehicle) if not _has_callback(sales, vehicle, name)]:
            about, is_light = sales.name(vehicle), lacking == ["weight"] and vehicle.number(_NEEDED["weight"])
            lack = "a `weight` under 1 ton" if is_light else f"no {listing([f'`{each}`' for each in lacking], 'or')}"
            hint = "Set it above 0." if not is_light else "The game counts whole tons. Give it at least 1."
            if sales.order.memo.get((Sales.is_part, vehicle.place, vehicle.id), partial(sales.is_part, vehicle)):
                hint = "It is an articulated part too. If it is not to be sold, set `climates_available: NO_CLIMATE`."
            yield Finding(
                f"{about} is on sale with {lack}, so it can hardly move",
                sales.spot(vehicle, NUMBER_OF[lacking[0]]),
                hint,
                about,
                (vehicle.grf, lack, hint),
                ((sales.item(vehicle), "the vehicle"),),
            )


def _too_low(vehicle: Vehicle) -> list[str]:
    found = ["speed"] if top_speed(vehicle) == 0 else []
    for name, number in _NEEDED.items():
        stored = vehicle.number(number)
        if (name == "weight" and stored < _TON) if stored else is_zero(vehicle, number):
            found.append(name)
    return found


def _has_callback(sales: Sales, vehicle: Vehicle, name: str) -> bool:
    return any(possible.results - {0} for _, possible in sales.answers(vehicle, name))
