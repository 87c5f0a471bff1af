"""A list of alternate labels comes before the item's label.

The game reads both while it hands out slots, in the order written. Before the label, the list is ignored; on the item
with ID 0 it goes to `ROAD` or `ELRL`.

Example:

```nml
item(FEAT_ROADTYPES, wired) { property { alternative_roadtype_list: ["ELRD"]; label: "WIRE"; } }
```

Fix: write `label` first.

```nml
item(FEAT_ROADTYPES, wired) { property { label: "WIRE"; alternative_roadtype_list: ["ELRD"]; } }
```

`--fix` does this where both stand in one `property` block.

In the game: `RoadTypeReserveInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    hint = "Write `label` first."
    for grf in loaded.active:
        for value in (each for each in grf.ignored if each.stored):
            message = f"`{value.row.name}` comes before `label`, so the game ignores it"
            yield Finding(message, value.place, hint, fix=_label_first)
    for owner, value in loaded.values("alternative"):
        meant = loaded.game.grfs[value.place.grf].types.get(value.item)
        if value.stored and owner.built_in and meant and meant is not owner:
            message = f"`{value.row.name}` comes before `label`, so it goes to {name(owner)}, not to {name(meant)}"
            yield Finding(message, value.place, hint, fix=_label_first)


def _label_first(site: Site) -> Offers:
    yield site.offer("Move `label` up", site.move_here("label"), is_certain=True)
