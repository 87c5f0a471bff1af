"""A type has only one of the two catenary layers.

The other half is then not drawn at all, and with only the back, tunnel mouths get the default wires. Only a front is
a note, since lamps and fences are often drawn that way.

Example:

```nml
spriteset(poles, "roads.png") { tiles_29() }
item(FEAT_TRAMTYPES, tramway) { property { label: "ELRL"; } graphics { catenary_back: poles; } }
```

Fix: give both, one of them with transparent sprites if need be.

```nml
spriteset(poles, "roads.png") { tiles_29() }
spriteset(wires, "roads.png") { tiles_29() }
item(FEAT_TRAMTYPES, tramway) { property { label: "ELRL"; } graphics { catenary_back: poles; catenary_front: wires; } }
```

In the game: `DrawRoadTypeCatenary` in `road_cmd.cpp`, and `DrawTile_TunnelBridge` in `tunnelbridge_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import WIRES, chain_of
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for layer, other in (WIRES, WIRES[::-1]):
        for owner, chain in loaded.with_layer(layer):
            if "catenary" in owner.flags and not chain_of(owner, other):
                has_front = layer == "catenary_front"
                effect = "nothing is drawn behind vehicles" if has_front else "its tunnels get the default wires"
                yield Finding(
                    f"{name(owner)} has `{layer}` but no `{other}`, so {effect}",
                    chain.place,
                    f"The default does not fill in for one half. Add `{other}`, with transparent sprites if need be.",
                    name(owner),
                    (chain.place.grf, layer),
                    severity=note_if(has_front),
                )
