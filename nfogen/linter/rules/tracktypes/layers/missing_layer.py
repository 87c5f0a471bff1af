"""A type has an underlay, but not the layers that go with it.

With an `underlay`, the game also draws `bridge_surfaces`, and for a road type `roadstops`, whether or not they exist.
Without them, bridges and bay stops show mouse cursors and letters.

Example:

```nml
spriteset(tiles, "roads.png") { tiles_19() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: tiles; } }
```

Fix: add them.

```nml
spriteset(tiles, "roads.png") { tiles_19() }
spriteset(bridges, "roads.png") { tiles_6() }
spriteset(stops, "roads.png") { tiles_4() }
item(FEAT_ROADTYPES, gravel) {
    property { label: "GRVL"; }
    graphics { underlay: tiles; bridge_surfaces: bridges; roadstops: stops; }
}
```

In the game: `DrawBridgeRoadBits` in `tunnelbridge_cmd.cpp`, and `DrawTile_Station` in `station_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import LAYERS, chain_of
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.ERROR
_NEEDED = {"bridge_surfaces": "bridges", "roadstops": "bay stops"}


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, underlay in loaded.with_layer("underlay"):
        for layer, where in _NEEDED.items():
            if LAYERS[layer] in owner.feature.layers and not chain_of(owner, layer):
                yield Finding(
                    f"{name(owner)} has an `underlay` but no `{layer}`, so {where} show cursors and letters",
                    underlay.place,
                    f"Add `{layer}` with {LAYERS[layer].sprites} sprites.",
                    name(owner),
                    (underlay.place.grf, layer),
                )
