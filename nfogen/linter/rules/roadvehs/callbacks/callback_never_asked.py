"""A vehicle has a callback that the game never asks, because a property is 0.

Without a price to multiply, `running_cost_factor` is not asked. A part whose `cargo_capacity` property is 0 is never
refitted, so it is not asked for `cargo_subtype_text` or `refit_cost`. Those two are reported only if no other part of
the vehicle is asked for them. `capacity-never-asked` covers the callback for the capacity itself.

The rule also checks trains.

Example:

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; running_cost_base: RUNNING_COST_NONE; }
    graphics { running_cost_factor: return 300; }
}
```

Fix: set the property. For a part that is to carry nothing, set a capacity of 1 and let its callback give 0.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; running_cost_base: RUNNING_COST_ROADVEH; }
    graphics { running_cost_factor: return 300; }
}
```

In the game: `RoadVehicle::GetRunningCost` in `roadveh_cmd.cpp`, and `RefitVehicle` in `vehicle_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.results import possible_results
from nfogen.linter.context.consists.uses import HandlerUse, Part
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.states import NO_TEXT
from nfogen.spec.rows import Callback

SEVERITY = Severity.WARNING
_WITHOUT_EFFECT = {"running_cost_factor": 0, "cargo_subtype_text": NO_TEXT, "refit_cost": None}


def concerns(row: Callback) -> bool:
    return row.name in _WITHOUT_EFFECT


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    row = use.row
    if use.is_asked or use.in_purchase_list or row.needs is None:
        return
    results = (each for each in possible_results(use) if each is None or each != _WITHOUT_EFFECT[row.name])
    if use.handler.is_meant and any(True for _ in results) and any(_is_lost(use, each) for each in use.parts):
        needed, value = use.rows.feature.property_at(row.needs), use.vehicle.values.get(use.rows.road_number(row.needs))
        assert needed is not None
        yield Finding(
            f"the callback {use.subject} is never asked, since its `{needed.name}` is {_zero(needed.name)}",
            use.handler.via,
            f"Set the property `{needed.name}`.",
            use.name,
            (use.vehicle.grf, row.name),
            ((value.place, "the property"),) if value else (),
        )


def _is_lost(use: HandlerUse, part: Part) -> bool:
    return use.row.front_only or not any(each.frame.is_asked(use.row) for each in part.consist.parts)


def _zero(name: str) -> str:
    return "`RUNNING_COST_NONE`" if name == "running_cost_base" else "0"
