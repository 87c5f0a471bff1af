"""An introduction date is a bare year.

Dates count days from year 0, so day 1965 is in year 5, and the type or vehicle is there from the start of any game.

Example:

```nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; introduction_date: 1965; } }
```

Fix: use `date()`.

```nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; introduction_date: date(1965, 1, 1); } }
```

`--fix` does this for a year that is written out. An editor offers it for any other value.

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import parts_of
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.finding import Finding
from nfogen.linter.words import year
from nfogen.loader.features.roadvehs import DATE
from nfogen.spec.dates import to_days
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_LIKELY_YEARS = range(1500, 2501)


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    of_types = (value for owner in loaded.game.types.values() for value in owner.values.values())
    of_vehicles = (vehicle.values[DATE] for vehicle in loaded.game.vehicles if DATE in vehicle.values)
    of_others = (value for grf in loaded.active for item in grf.row_items.values() for value in item.values.values())
    for value in (*of_types, *of_vehicles, *of_others):
        day = value.stored
        if value.key == "introduction_date" and isinstance(day, int) and day in _LIKELY_YEARS and not _is_new_year(day):
            message = f"`introduction_date` is day {day}, which falls in year {year(day)}"
            yield Finding(message, value.place, f"For the year {day}, write `date({day}, 1, 1)`.", fix=_as_date)


def _is_new_year(day: int) -> bool:
    """Whether a day may come from `date()` with a small year. From a setting, that is mostly 31 December."""
    return to_days(year(day + 1), 1, 1) in (day, day + 1)


def _as_date(site: Site) -> Offers:
    if site.field and not any(
        isinstance(part, ast.Call) and part.name == "date" for part in parts_of(site.field.value)
    ):
        start, end = site.value_range(site.at)
        changes = Change(start, start, "date("), Change(end, end, ", 1, 1)")
        yield site.offer("Write the year as a date", *changes, is_certain=site.text[start:end].isdigit())
