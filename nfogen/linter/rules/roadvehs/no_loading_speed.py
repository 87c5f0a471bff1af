"""A vehicle has a capacity, but no loading speed.

A new vehicle starts with 0, and the game then moves one unit in each step of loading. Each articulated part needs its
own. A callback that may give the value counts too. It is a note for a part whose capacity comes from a callback that
may give 0.

The rule also checks trains and ships.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; cargo_capacity: 40; } }
```

Fix: set it. The game's own road vehicles have 5.

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; cargo_capacity: 40; loading_speed: 5; } }
```

An editor offers to add that.

In the game: `GetLoadAmount` in `economy.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales, is_zero
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_LOADING_SPEED, _CAPACITY = NUMBER_OF["loading_speed"], NUMBER_OF["cargo_capacity"]


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in sales.known:
        if not is_zero(vehicle, _LOADING_SPEED) or is_zero(vehicle, _CAPACITY):
            continue
        if any(possible.results - {0} for _, possible in sales.answers(vehicle, "loading_speed")):
            continue
        answers = [possible for _, possible in sales.answers(vehicle, "cargo_capacity")]
        capacities = {each for possible in answers for each in possible.results}
        if not answers or any(possible.may_fail for possible in answers):
            capacities.add(vehicle.number(_CAPACITY) or None)
        if capacities - {0, 1} and (vehicle.climates or sales.is_part(vehicle)):
            about = sales.name(vehicle)
            yield Finding(
                f"{about} has no `loading_speed`, so it loads one unit at a time",
                sales.spot(vehicle, _LOADING_SPEED),
                "Set `loading_speed`; the game's own road vehicles and trains have 5.",
                about,
                vehicle.grf,
                ((sales.item(vehicle), "the vehicle"),),
                note_if(not vehicle.climates and 0 in capacities),
                fix=_add_speed,
            )


def _add_speed(site: Site) -> Offers:
    yield site.offer("Add `loading_speed: 5`", site.add_property("loading_speed", "5"))
