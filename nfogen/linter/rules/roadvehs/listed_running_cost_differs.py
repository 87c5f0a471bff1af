"""The purchase list shows a running cost that is above or below all that the built vehicle has.

The list asks `purchase_running_cost_factor`, and the built vehicle `running_cost_factor`. Where one is missing or
fails, the property counts. A cost that changes on the road may be listed as any value between its lowest and its
highest. Lint says nothing if either is computed while the game runs.

Example:

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; running_cost_base: RUNNING_COST_ROADVEH; }
    graphics { running_cost_factor: return 200; purchase_running_cost_factor: return 20; }
}
```

Fix: let both give the same. Without its own callback, the list asks that of the built vehicle.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; running_cost_base: RUNNING_COST_ROADVEH; }
    graphics { running_cost_factor: return 200; }
}
```

In the game: `Engine::GetRunningCost` in `engine.cpp`, and `RoadVehicle::GetRunningCost` in `roadveh_cmd.cpp`.
"""

from collections.abc import Iterator, Sequence

from nfogen.chains.nodes import Chain
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Switch
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.possible import possible_answers
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.designs import figure
from nfogen.loader.features.purchase import running_price
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.game import DEFAULT_LAYER
from nfogen.spec.operations import PROPERTY_CALLBACK, PURCHASE_LAYER, SwitchVariable

SEVERITY = Severity.WARNING
_FACTOR = NUMBER_OF["running_cost_factor"]


def check_sales(sales: Sales) -> Iterator[Finding]:
    if not any(file.memo.of(_may_have_callback, file) for file in sales.order.files):
        return
    for vehicle in (each for each in sales.for_sale if PURCHASE_LAYER in each.layers):
        chains = [chain for layer, chain in vehicle.layers.items() if layer != PURCHASE_LAYER]
        listed = _factors(sales, vehicle, [vehicle.layers[PURCHASE_LAYER]])
        built = _factors(sales, vehicle, chains if DEFAULT_LAYER in vehicle.layers else [*chains, None])
        if listed and built and (listed[-1] < built[0] or listed[0] > built[-1]) and running_price(vehicle) is not None:
            about = sales.name(vehicle)
            yield Finding(
                f"the purchase list gives {about} a `running_cost_factor` of {_span(listed)}, "
                f"but it is built with {_span(built)}",
                vehicle.layers[PURCHASE_LAYER].place,
                "Make `purchase_running_cost_factor` agree with `running_cost_factor`.",
                about,
                vehicle.grf,
                ((sales.item(vehicle), "the vehicle"),),
            )


def _may_have_callback(file: LintedFile) -> bool:
    switches = (
        each for _, each in file.actions(0x02, Switch) if each.terms[0].variable == SwitchVariable.CALLBACK_INFO
    )
    return any(case.low == case.high == _FACTOR for each in switches for case in each.ranges)


def _factors(sales: Sales, vehicle: Vehicle, chains: Sequence[Chain | None]) -> list[int]:
    """All that some chains may give, ascending. Empty if one is computed."""
    found: set[int | None] = set()
    for chain in chains:
        possible = possible_answers(sales, chain and chain.root, PROPERTY_CALLBACK, _FACTOR)
        found |= possible.results | {figure(vehicle, _FACTOR)} if possible.may_fail else possible.results
    return [] if None in found else sorted(each for each in found if each is not None)


def _span(factors: list[int]) -> str:
    return f"{factors[0]} to {factors[-1]}" if len(factors) > 1 else str(factors[0])
