"""A layer has fewer sprites than the game draws from it.

The game picks sprites by position and never checks a set's length, so some tiles show whatever was loaded next. It
needs 12 for `gui`, 19 for `underlay` and `track_overlay`, 4 for `tunnels`, 29 for each catenary layer, 6 for
`bridge_surfaces` and `depots`, 4 for `roadstops` and 18 for `direction_markings`, in every branch of a switch. A
set that only level crossings get needs just the two straights.

Example:

```nml
spriteset(gravel_tiles, "roads.png") { tiles_15() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: gravel_tiles; } }
```

Fix: add the missing sprites, here the four dead ends.

```nml
spriteset(gravel_tiles, "roads.png") { tiles_19() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: gravel_tiles; } }
```

In the game: `GetCustomRoadSprite` in `newgrf_roadtype.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import LayerUse, pieces_from
from nfogen.linter.finding import Finding

SEVERITY = Severity.ERROR


def check_layer(use: LayerUse) -> Iterator[Finding]:
    layer = use.layer
    for sprites, via in use.sets():
        if (found := len(sprites.sprites)) < layer.sprites and found < (needed := use.sprites_drawn(via)):
            yield Finding(
                f"`{layer.name}` of {use.owner} needs {needed} sprites, but this set has {found}",
                via,
                f"The game draws unrelated sprites for {pieces_from(layer, found)}. Add {needed - found}.",
                use.owner,
                (via.grf, layer.name, found),
                ((use.file.spot_of(sprites), f"{found} sprites"), (use.chain.place, "the layer")),
            )
