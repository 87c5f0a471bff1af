"""A road type has its own surface everywhere but in depots.

The default depot stands on concrete, and only the overlay is drawn in it. With an `underlay` but neither
`track_overlay` nor `depots`, the road ends at the door.

Example:

```nml
spriteset(tiles, "roads.png") { tiles_19() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: tiles; } }
```

Fix: add either layer.

```nml
spriteset(tiles, "roads.png") { tiles_19() }
spriteset(sheds, "roads.png") { tiles_6() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: tiles; depots: sheds; } }
```

In the game: `DrawTile_Road` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import chain_of
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.NOTE


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, underlay in loaded.with_layer("underlay"):
        if owner.kind == "road" and not chain_of(owner, "track_overlay") and not chain_of(owner, "depots"):
            message = f"{name(owner)} has neither `track_overlay` nor `depots`, so its depots show no surface"
            yield Finding(message, underlay.place, "Add either layer.", name(owner), underlay.place.grf)
