"""Two road stops give their class different names, so one name is lost.

A class is shared by all stops with its label, in all GRFs, and the last `classname` counts. Often a copied stop was
meant to get a label of its own. It is a note if the two are in different GRFs, or if the class is one of the game's
own.

Example:

```nml
item(FEAT_ROADSTOPS, town) { property { class: "STOP"; classname: string(STR_TOWN); } }
item(FEAT_ROADSTOPS, farm) { property { class: "STOP"; classname: string(STR_FARM); } }
```

Fix: use one name, or two labels.

```nml
item(FEAT_ROADSTOPS, town) { property { class: "TOWN"; classname: string(STR_TOWN); } }
item(FEAT_ROADSTOPS, farm) { property { class: "FARM"; classname: string(STR_FARM); } }
```

In the game: `RoadStopChangeInfo` in `newgrf/newgrf_act0_roadstops.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.strings import plain
from nfogen.spec.describe import quoted
from nfogen.spec.features.roadstops import StopProperty

SEVERITY = Severity.WARNING


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    game = loaded.game
    for stop in (each for each in loaded.stops if loaded.has_its_class(each)):
        group, value = stop.stop_class, stop.values.get(StopProperty.CLASS_NAME)
        if not value or not (last := group.named_by):
            continue
        about = f"the class {quoted(group.label)}"
        if value is last and group.place is None:
            message = f'this renames the game\'s own class {quoted(group.label)} to "{group.name(game)}", for all sets'
            hint = "Leave `classname` out, or use a label of your own."
            yield Finding(message, value.place, hint, about, severity=Severity.NOTE)
        if (value.place.grf, value.stored) == (last.place.grf, last.stored):
            continue
        lost, kept = (plain(game.text(each) or {}) for each in (value, last))
        if lost != kept:
            yield Finding(
                f'{about} is named "{kept}", so its earlier name "{lost}" is lost',
                last.place,
                "Give all its stops the same `classname`, or give them different labels.",
                about,
                related=((value.place, "the earlier name"),),
                severity=note_if(value.place.grf != last.place.grf),
            )
