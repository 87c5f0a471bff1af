"""A road stop can be built in a view for which its graphics give no layout.

The game then draws its own stop on the tile, and nothing in the build menu. A stop has the four bays too, unless it has
`RST_GENERAL_FLAG_DRIVE_THROUGH_ONLY`, is only for trams, or is a waypoint. Any other branch that ends without a layout
is found as well. It is a note if that takes a variable whose values lint does not know exactly.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
switch(FEAT_ROADSTOPS, SELF, by_view, view) { RST_VIEW_DRIVE_THROUGH_X..RST_VIEW_DRIVE_THROUGH_Y: plain; }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { by_view; } }
```

Fix: add the layouts, or take the views away.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
switch(FEAT_ROADSTOPS, SELF, by_view, view) { RST_VIEW_DRIVE_THROUGH_X..RST_VIEW_DRIVE_THROUGH_Y: plain; }
item(FEAT_ROADSTOPS, stop) {
    property { class: "STOP"; general_flags: bitmask(RST_GENERAL_FLAG_DRIVE_THROUGH_ONLY); }
    graphics { by_view; }
}
```

In the game: `DrawTile_Station` in `station_cmd.cpp`, and `DrawRoadStopTile` in `newgrf_roadstop.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import all_of, equal
from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.uses import StopUse
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing
from nfogen.spec.features.roadstops import DRIVE_THROUGH_VIEWS, StopView

SEVERITY = Severity.WARNING
_BAYS = [view for view in StopView if view not in DRIVE_THROUGH_VIEWS]


def check_stop_chain(use: StopUse) -> Iterator[Finding]:
    if use.callback or use.outcome.end == 0:
        return
    states = use.states
    examples = {view: use.example(all_of((use.outcome.end, equal(states.view, view)))) for view in states.views}
    lacking = {StopView(view): example for view, example in examples.items() if example}
    for via in dict.fromkeys(each.via for each in lacking.values()):
        views = [view for view, each in lacking.items() if each.via == via]
        example, hint = lacking[views[0]], "End each branch in a `spritelayout`."
        where = f" for {listing([f'RST_VIEW_{view.name}' for view in views])}" if len(views) < len(states.views) else ""
        if views == _BAYS:
            where, hint = " for its bays", "Add them, or set `RST_GENERAL_FLAG_DRIVE_THROUGH_ONLY`."
        when = example._replace(facts=tuple(each for each in example.facts if not each.startswith("`view`"))).when
        effect = "the build menu shows nothing" if use.in_menu else "the game draws its own stop"
        yield Finding(
            f"{use.owner} has no layout{where}{when}, so {effect}",
            via,
            hint,
            use.owner,
            related=((use.chain.place, "its graphics"),),
            severity=note_if(not example.is_sure),
        )
