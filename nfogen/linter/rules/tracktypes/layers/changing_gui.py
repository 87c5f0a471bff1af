"""The toolbar's icons depend on the tile or the date.

The game picks them once, when the GRFs load, and with no tile. A switch on the date is a note, since it does take
effect each time that a saved game is loaded.

Example:

```nml
spriteset(plain, "roads.png") { tiles_12() }
spriteset(snowy, "roads.png") { tiles_12() }
switch(FEAT_ROADTYPES, SELF, icons, terrain_type) { TILETYPE_SNOW: snowy; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { gui: icons; } }
```

Fix: switch on what stays the same all through a game, such as a setting or the climate.

```nml
spriteset(plain, "roads.png") { tiles_12() }
spriteset(snowy, "roads.png") { tiles_12() }
switch(FEAT_ROADTYPES, SELF, icons, climate) { CLIMATE_ARCTIC: snowy; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { gui: icons; } }
```

In the game: `InitRoadTypes` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.variables import DATE_VARIABLES
from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.tracktypes.tiles import TILE_VALUES
from nfogen.spec.features.tracktypes import BUILD_DATE

SEVERITY = Severity.WARNING
_OF_TILE, _OF_DATE = frozenset(TILE_VALUES), frozenset((BUILD_DATE, *DATE_VARIABLES))


def check_layer(use: LayerUse) -> Iterator[Finding]:
    if use.layer.name != "gui":
        return
    for variables, what, effect in (
        (_OF_TILE, "tile", "without a tile"),
        (_OF_DATE, "date", "once, when a game starts or is loaded"),
    ):
        for choice in use.deciders(variables):
            yield Finding(
                f"`gui` of {use.owner} depends on the {what}, but the game picks its icons {effect}",
                choice.place,
                "Use one set, or switch on a setting or the climate.",
                use.owner,
                (choice.place.grf, what),
                ((use.chain.place, "the layer"),),
                note_if(variables is _OF_DATE),
            )
