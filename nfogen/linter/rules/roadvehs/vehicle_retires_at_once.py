"""A vehicle leaves the purchase list as soon as it arrives, or before any game begins.

With a `retire_early` of about its `model_life`, it is withdrawn in its first month. Without an `introduction_date`, a
new vehicle arrives in year 0, and its `model_life` counts from there. Only the game setting that vehicles never expire
keeps it on sale.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; model_life: 30; } }
```

Fix: give it a date, and keep `retire_early` well below `model_life`.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; model_life: 30; introduction_date: date(1950, 1, 1); }
}
```

In the game: `StartupOneEngine` and `CalcEngineReliability` in `engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.arithmetic import signed
from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadvehs import DATE, SHORT_DATE, Vehicle
from nfogen.spec.constants import CONSTANTS

SEVERITY = Severity.WARNING
_MODEL_LIFE, _RETIRE_EARLY, _FLAGS = (NUMBER_OF[name] for name in ("model_life", "retire_early", "extra_flags"))
_FOR_EVER = CONSTANTS["VEHICLE_NEVER_EXPIRES"]
_AGES_WITH_PARENT = 1 << CONSTANTS["VEHICLE_FLAG_SYNC_VARIANT_RELIABILITY"]


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in (each for each in sales.for_sale if each.number(_MODEL_LIFE) != _FOR_EVER):
        life, early = vehicle.number(_MODEL_LIFE), signed(vehicle.number(_RETIRE_EARLY), 0xFF)
        if _RETIRE_EARLY in vehicle.values and early * 12 >= _most_months_before_decline(life):
            about = sales.name(vehicle)
            message = f"{about} retires at once, since `retire_early` is {early} and `model_life` only {life}"
            hint = "`retire_early` counts back from about 8 years before the end of `model_life`. Lower it."
            yield Finding(message, sales.spot(vehicle, _RETIRE_EARLY), hint, about, (vehicle.grf, _RETIRE_EARLY))
        elif _has_no_date(vehicle):
            about = sales.name(vehicle)
            message = f"{about} has no `introduction_date`, so its {life} years on sale begin in year 0"
            hint = "Set the date, or `model_life: VEHICLE_NEVER_EXPIRES`."
            yield Finding(message, sales.item(vehicle), hint, about, (vehicle.grf, DATE))


def _most_months_before_decline(life: int) -> int:
    """The game draws the length of the first two phases at random. This is the longest."""
    return 38 + max(0, 15 + life * 12 - 96)


def _has_no_date(vehicle: Vehicle) -> bool:
    is_dated = DATE in vehicle.values or SHORT_DATE in vehicle.values or vehicle.original
    return not is_dated and not vehicle.number(_FLAGS) & _AGES_WITH_PARENT
