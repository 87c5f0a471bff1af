"""A `disable_item` below a vehicle hides the set's own vehicle too.

`disable_item` clears the climates of a range of IDs, by default those below 88. It does not spare a vehicle that the
set has put there. A range that a setting decides on is reported only if it is the default one.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus, 0) { property { name: string(STR_BUS); climates_available: ALL_CLIMATES; } }
disable_item(FEAT_ROADVEHS);
```

Fix: put it above the items.

```nml
disable_item(FEAT_ROADVEHS);
item(FEAT_ROADVEHS, bus, 0) { property { name: string(STR_BUS); climates_available: ALL_CLIMATES; } }
```

In the game: `CommonVehicleChangeInfo` in `newgrf/newgrf_act0.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.actions.properties import Properties
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadvehs import CLIMATES
from nfogen.loader.game import GivenValue

SEVERITY = Severity.WARNING


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for vehicle in (each for each in sales.known if not each.climates and each.named_by is not None):
        last = vehicle.values.get(CLIMATES)
        if not last or last.place.grf != vehicle.named_by or not _is_sweeping(sales, last):
            continue
        if given := [each for each in vehicle.history if each.row.number == CLIMATES and each.stored]:
            about = sales.name(vehicle)
            yield Finding(
                f"this hides the set's own vehicles too, such as {about}",
                last.place,
                "Put `disable_item` above the items, or give them other IDs.",
                about,
                related=((given[-1].place, "its climates"),),
            )


def _is_sweeping(sales: Sales, value: GivenValue) -> bool:
    action = sales.order.memo.of(_by_entry, sales.file_of(value.place))[value.place.entry]
    is_default = (action.first, action.ids) == (0, sales.feature.first_free_id)
    return is_default or (
        action.ids > 1 and not sales.order.loader.dependence.inputs_of(value.place.grf, value.place.entry)
    )


def _by_entry(file: LintedFile) -> dict[int, Properties]:
    return dict(file.properties)
