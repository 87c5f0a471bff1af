"""A type gets some layers from one GRF and some from another.

Each layer is assigned on its own, and the last GRF wins. A later GRF that brings its own underlay keeps the earlier
one's overlay, depots and wires unless it replaces those too. It is a note if the later GRF leaves the underlay alone.

Example:

```nml
// first.nml
spriteset(asphalt, "roads.png") { tiles_19() }
spriteset(lines, "roads.png") { tiles_19() }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; } graphics { underlay: asphalt; track_overlay: lines; } }
```

```nml
// second.nml
spriteset(cobbles, "roads.png") { tiles_19() }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; } graphics { underlay: cobbles; } }
```

Fix: give the other layers too, with transparent sprites if need be, or load only one of the two.

```nml
// second.nml
spriteset(cobbles, "roads.png") { tiles_19() }
spriteset(nothing, "roads.png") { tiles_19() }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; } graphics { underlay: cobbles; track_overlay: nothing; } }
```

In the game: `RoadTypeMapSpriteGroupHandler` in `newgrf/newgrf_act3.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import can_be_built, lacking_for
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in filter(can_be_built, loaded.types if len(loaded.game.grfs) > 1 else ()):
        drawn = {row.name: owner.layers[row.number].place for row in owner.feature.layers if row.number in owner.layers}
        drawn = {layer: place for layer, place in drawn.items() if not lacking_for(owner, layer)}
        last = max((place.grf for place in drawn.values()), default=0)
        own = {layer: place for layer, place in drawn.items() if place.grf == last}
        if earlier := [layer for layer in drawn if layer not in own]:
            yield Finding(
                f"{name(owner)} mixes this GRF's {listing([f'`{layer}`' for layer in own])} "
                f"with an earlier one's {listing([f'`{layer}`' for layer in earlier])}",
                own.get("underlay") or next(iter(own.values())),
                "Give those layers too, or load only one of the two GRFs.",
                name(owner),
                (last, drawn[earlier[0]].grf),
                ((drawn[earlier[0]], f"the earlier `{earlier[0]}`"),),
                note_if("underlay" not in own),
            )
