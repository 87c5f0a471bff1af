"""A road stop's `heights` or `blocked_pillars` end before the views that it has.

The lists go by view, and the four bays come first, even for a stop that has none. A view without a height allows no
bridge above it.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "WAYP"; heights: [2, 2]; } graphics { plain; } }
```

Fix: give all six.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "WAYP"; heights: [0, 0, 0, 0, 2, 2]; } graphics { plain; } }
```

An editor offers to put four zeros before a list of two.

In the game: `RoadStopChangeInfo` in `newgrf/newgrf_act0_roadstops.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.finding import Finding
from nfogen.spec.features.roadstops import StopProperty, StopView
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_HINT = "Give six entries: four for the bays, then two for the drive-through views."


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for stop in loaded.listed:
        for value in filter(None, map(stop.values.get, (StopProperty.BRIDGE_HEIGHTS, StopProperty.BLOCKED_PILLARS))):
            if isinstance(value.stored, tuple) and any(value.stored) and len(value.stored) < len(StopView):
                about, first = loaded.name(stop), next(view for view in stop.views if view >= len(value.stored))
                message = f"`{value.row.name}` of {about} ends before RST_VIEW_{first.name}"
                yield Finding(message, value.place, _HINT, about, (stop.grf, value.row.name), fix=_add_bays)


def _add_bays(site: Site) -> Offers:
    if site.field and isinstance(site.field.value, ast.Array) and len(site.field.value.items) == 2:
        first = site.listed(site.field.value.at)[0].start
        yield site.offer("Add entries for the four bays", Change(first, first, "0, 0, 0, 0, "))
