"""A road stop has no `class`, or gets it too late.

A stop exists only from its `class` on. The game ignores the properties and the graphics that come before. A stop whose
`class` is only skipped, as by a setting, is not reported.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { name: string(STR_STOP); } graphics { plain; } }
```

Fix: make `class` its first property.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; name: string(STR_STOP); } graphics { plain; } }
```

`--fix` moves a `class` up that stands further down in the same `property` block.

In the game: `RoadStopChangeInfo` in `newgrf/newgrf_act0_roadstops.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding
from nfogen.spec.features.roadstops import ROAD_STOPS, StopProperty

SEVERITY = Severity.WARNING
COMPILER_SAYS = "and all else that stands before `class`"
_HINT = "Make `class` the stop's first property."


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for grf in loaded.active:
        file, seen = loaded.order.files[grf.index], set()
        early = [(each.place, each.id, f"`{each.row.name or 'graphics'}`") for each in grf.classless_values]
        for place, number, what in (*early, *((*each, "`graphics`") for each in grf.classless_graphics)):
            if number in seen:
                continue
            seen.add(number)
            if stop := grf.road_stops.get(number):
                about, related = loaded.name(stop), ((stop.place, "its class"),)
                message = f"the game ignores {what} of {about}, and all else that stands before `class`"
                yield Finding(message, place, _HINT, about, related=related, fix=_class_first)
            elif not file.ever_gives(ROAD_STOPS.number, StopProperty.CLASS, number):
                about = f"stop {number}"
                message = f"{about} has no `class`, so the game ignores it"
                yield Finding(message, file.item_of(place), _HINT, about, grf.index)


def _class_first(site: Site) -> Offers:
    yield site.offer("Move `class` up", site.move_here("class"), is_certain=True)
