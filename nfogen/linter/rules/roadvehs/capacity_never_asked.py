"""A vehicle has a callback for its capacity, but the property is 0.

The game takes a vehicle with that property to carry nothing, and never asks the callback.

The rule also checks trains.

Example:

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; }
    graphics { cargo_capacity: return 50; }
}
```

Fix: set the property above 0. The callback can still give 0.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; cargo_capacity: 50; }
    graphics { cargo_capacity: return 50; }
}
```

In the game: `Engine::CanCarryCargo` and `Engine::DetermineCapacity` in `engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.possible import possible_answers
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales, is_zero
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.spec.features import FeatureId
from nfogen.spec.operations import PURCHASE_LAYER

SEVERITY = Severity.WARNING
_CAPACITY = NUMBER_OF["cargo_capacity"]
_NEED_THE_PROPERTY = (FeatureId.TRAINS, FeatureId.ROADVEHS)


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    if sales.feature.number not in _NEED_THE_PROPERTY:
        return
    for vehicle in (each for each in sales.known if is_zero(each, _CAPACITY)):
        callback, place = next(_callbacks(sales, vehicle), ("", None))
        if place and (vehicle.climates or sales.is_part(vehicle)):
            about = sales.name(vehicle)
            yield Finding(
                f"the callback `{callback}` of {about} is never asked, since the property is 0",
                sales.spot(vehicle, _CAPACITY),
                "The vehicle carries nothing. Set the property `cargo_capacity` above 0.",
                about,
                vehicle.grf,
                ((place, "its callbacks"), (sales.item(vehicle), "the vehicle")),
            )


def _callbacks(sales: Sales, vehicle: Vehicle) -> Iterator[tuple[str, Place]]:
    """The name and the chain of each callback that may give a capacity."""
    for place, possible in sales.answers(vehicle, "cargo_capacity"):
        if possible.results - {0}:
            yield "cargo_capacity", place
    chain = vehicle.layers.get(PURCHASE_LAYER)
    row = next(each for each in sales.feature.callbacks if each.name == "purchase_cargo_capacity")
    if chain and possible_answers(sales, chain.root, row.number, row.changes).results - {0}:
        yield row.name, chain.place
