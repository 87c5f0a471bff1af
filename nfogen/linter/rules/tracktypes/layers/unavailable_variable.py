"""A type's switch reads a variable that no version of the game gives to types.

The game then abandons the switch and takes its first case, not its default. `has_badge` is such a variable.

Example:

```nml
badgetable { "surface/snow" }
spriteset(plain, "roads.png") { tiles_6() }
spriteset(snowy, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, sheds, has_badge("surface/snow")) { 1: snowy; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

Fix: use a variable that types have.

```nml
spriteset(plain, "roads.png") { tiles_6() }
spriteset(snowy, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, sheds, terrain_type) { TILETYPE_SNOW: snowy; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

In the game: `RoadTypeScopeResolver::GetVariable` in `newgrf_roadtype.cpp`, and `DeterministicSpriteGroup::Resolve` in
`newgrf_spritegroup.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import TRACKS

SEVERITY = Severity.WARNING


def check_layer(use: LayerUse) -> Iterator[Finding]:
    for choice, variable in use.reach.unavailable.items():
        if variable != TRACKS:
            what = next(
                (f"`{r.name}`" for r in ROAD_TYPES.variables if r.number == variable), f"variable 0x{variable:02X}"
            )
            message = f"the game has no {what} for types, so this switch always takes its first case"
            hint = "Use a variable that road and tram types have."
            yield Finding(
                message, choice.place, hint, "", (choice.place.grf, variable), ((use.chain.place, "the layer"),)
            )
