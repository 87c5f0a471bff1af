"""An articulated part has the ID of one of the game's own vehicles, and is sold in its place.

A vehicle with an ID below 88 keeps all that it is not given, so the trailer is on sale under the old vehicle's name.

The rule also checks trains, whose own IDs end at 115.

Example:

```nml
item(FEAT_ROADVEHS, trailer, 1) { property { cargo_capacity: 30; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

Fix: give it `climates_available: NO_CLIMATE`, or an ID from 88 on.

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { cargo_capacity: 30; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

An editor offers the first.

In the game: `Engine::Engine` in `engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadvehs import CLIMATES

SEVERITY = Severity.WARNING


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in (each for each in sales.for_sale if each.original and CLIMATES not in each.values):
        is_meant = vehicle.named_by is not None and (sales.rows.is_train or vehicle.number(NUMBER_OF["power"]))
        if not is_meant and sales.is_part(vehicle) and not any(sales.answers(vehicle, "articulated_part")):
            about = sales.name(vehicle)
            yield Finding(
                f"{about} is an articulated part, but is on sale in place of one of the game's own",
                sales.item(vehicle),
                f"Set `climates_available: NO_CLIMATE`, or use an ID from {sales.feature.first_free_id} on.",
                about,
                vehicle.grf,
                fix=_take_off_sale,
            )


def _take_off_sale(site: Site) -> Offers:
    yield site.offer("Add `climates_available: NO_CLIMATE`", site.add_property("climates_available", "NO_CLIMATE"))
