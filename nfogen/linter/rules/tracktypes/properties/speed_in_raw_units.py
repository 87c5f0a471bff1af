"""A speed limit in `nfo` units looks like a figure in km/h.

A road's stored unit is half a km/h, half of that of rail types, though older documents give the rail unit. `80 nfo` is
40 km/h. Only multiples of 5 are reported.

Example:

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; speed_limit: 80 nfo; } }
```

Fix: write the unit that is meant.

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; speed_limit: 80 km/h; } }
```

An editor offers `km/h` and `mph`.

In the game: `GetRoadTypeDropDownList` in `road_gui.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.finding import Finding
from nfogen.spec.units import RAW_UNIT, UNITS, displayed_speed

SEVERITY = Severity.NOTE


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    if written is None or file.target.steps_per_kmh:
        return
    for each in written.properties.values():
        row, field = each.row, each.field
        figure = written.constant(field.value) if row.name == "speed_limit" and field.unit == RAW_UNIT else None
        if figure and figure % 5 == 0:
            kmh = displayed_speed(int(figure), row.value.steps_per_kmh, UNITS["km/h"])
            message = f"`speed_limit` of {figure:g} nfo is {kmh} km/h"
            hint = "The stored unit is half a km/h. Write `km/h` or `mph`."
            yield Finding(message, each.span, hint, cause=file.index, fix=_change_unit)


def _change_unit(site: Site) -> Offers:
    _, end = site.value_range(site.at)
    for unit in ("km/h", "mph"):
        yield site.offer(f"Write `{unit}`", Change(end - len(RAW_UNIT), end, unit))
