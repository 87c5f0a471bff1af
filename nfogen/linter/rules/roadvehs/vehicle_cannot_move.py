"""A vehicle on sale has no speed, power, weight or tractive effort.

A new vehicle starts with 0 for the first three, and weight counts in whole tons. With realistic acceleration, which is
the default, an empty vehicle that lacks any of them creeps along at about 2 km/h. A callback that may give the value
counts too. Only the first part of an articulated vehicle needs them.

The rule also checks trains, ships and aircraft. A ship needs a speed, and an aircraft a speed and an acceleration. A
train's engine needs a weight and a `tractive_effort_coefficient`, which starts at 0 there. That is a note if the engine
may be for maglev track, which does without.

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

In the game: `GroundVehicle::PowerChanged` and `GetAcceleration` in `ground_vehicle.cpp`, `ShipAccelerate` in
`ship_cmd.cpp`, and `UpdateAircraftSpeed` in `aircraft_cmd.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales, is_zero
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing
from nfogen.loader.features.roadvehs import Vehicle, top_speed
from nfogen.spec.features import FeatureId

SEVERITY = Severity.WARNING
_NEEDED: dict[int, tuple[str, ...]] = {
    FeatureId.ROADVEHS: ("speed", "power", "weight", "tractive_effort_coefficient"),
    FeatureId.TRAINS: ("weight", "tractive_effort_coefficient"),
    FeatureId.SHIPS: ("speed",),
    FeatureId.AIRCRAFT: ("speed", "acceleration"),
}
_WEIGHT, _TON = NUMBER_OF["weight"], 4
_HIGH_WEIGHT = 0x24  # Of trains.
_WITH_WHEELS = (b"RAIL", b"ELRL", b"MONO")


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in sales.for_sale:
        if lacking := [name for name in _too_low(sales, vehicle) if not _has_callback(sales, vehicle, name)]:
            about, is_light = sales.name(vehicle), lacking == ["weight"] and vehicle.number(_WEIGHT)
            lack = "a `weight` under 1 ton" if is_light else f"no {listing([f'`{each}`' for each in lacking], 'or')}"
            hint = "Set it above 0." if not is_light else "The game counts whole tons. Give it at least 1."
            if sales.order.memo.get((Sales.is_part, vehicle.place, vehicle.id), partial(sales.is_part, vehicle)):
                hint = "It is an articulated part too. If it is not to be sold, set `climates_available: NO_CLIMATE`."
            yield Finding(
                f"{about} is on sale with {lack}, so it can hardly move",
                sales.spot(vehicle, sales.rows.named[lacking[0]]),
                hint,
                about,
                (vehicle.grf, lack, hint),
                ((sales.item(vehicle), "the vehicle"),),
                note_if(_may_float(sales, vehicle)),
            )


def _too_low(sales: Sales, vehicle: Vehicle) -> list[str]:
    if sales.rows.is_train and not _pulls_alone(sales, vehicle):
        return []
    return [name for name in _NEEDED[vehicle.feature] if _is_too_low(sales, vehicle, name)]


def _pulls_alone(sales: Sales, vehicle: Vehicle) -> bool:
    """Whether it is an engine that gives its wagons no power. Those would pull with their own weight."""
    return bool(vehicle.number(NUMBER_OF["power"])) and not vehicle.number(sales.rows.named["extra_power_per_wagon"])


def _is_too_low(sales: Sales, vehicle: Vehicle, name: str) -> bool:
    if name == "speed":
        return top_speed(vehicle) == 0
    if name == "weight" and sales.rows.is_road and 0 < vehicle.number(_WEIGHT) < _TON:
        return True
    if name == "weight" and sales.rows.is_train and vehicle.number(sales.rows.road_number(_HIGH_WEIGHT)):
        return False
    return is_zero(vehicle, sales.rows.named[name])


def _may_float(sales: Sales, vehicle: Vehicle) -> bool:
    """Whether a train may be for a maglev track. Lint knows only the game's own types."""
    if not sales.rows.is_train:
        return False
    if (given := vehicle.values.get(sales.rows.named["track_type"])) is None:
        return vehicle.original
    labels = sales.game.grfs[vehicle.grf].table("railtypetable") or _WITH_WHEELS[::2]
    indices = given.stored if isinstance(given.stored, tuple) else (given.stored,)
    return not {n for n, label in enumerate(labels) if label in _WITH_WHEELS}.issuperset(indices)


def _has_callback(sales: Sales, vehicle: Vehicle, name: str) -> bool:
    return any(possible.results - {0} for _, possible in sales.answers(vehicle, name))
