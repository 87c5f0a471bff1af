"""Catenary for tunnels or bridges uses the company colour.

The game recolours catenary on the ground, but not sprites 19 to 28, so these stay blue for every company.

Example:

```nml
spriteset(wires, "company_blue.png") { tiles_29() }
item(FEAT_TRAMTYPES, tramway) { property { label: "ELRL"; } graphics { catenary_front: wires; catenary_back: wires; } }
```

Fix: paint those sprites in fixed colours.

```nml
spriteset(wires, "roads.png") { tiles_29() }
item(FEAT_TRAMTYPES, tramway) { property { label: "ELRL"; } graphics { catenary_front: wires; catenary_back: wires; } }
```

In the game: `DrawBridgeRoadBits` and `DrawTile_TunnelBridge` in `tunnelbridge_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import SpriteSet
from nfogen.diagnostics import Severity
from nfogen.grf.content import Sprite
from nfogen.linter.context.pixels import palette_indices
from nfogen.linter.context.tracktypes.layers import TUNNEL_WIRES, WIRES, LayerUse
from nfogen.linter.finding import Finding

SEVERITY = Severity.NOTE
_COMPANY_COLOURS = range(0xC6, 0xCE)  # In both palettes.


def check_layer(use: LayerUse) -> Iterator[Finding]:
    first = TUNNEL_WIRES.start if use.layer.name == "catenary_front" else TUNNEL_WIRES.stop
    for sprites, _ in use.sets() if use.layer.name in WIRES else ():
        if (index := use.memo.of(_first_coloured, sprites, range(first, use.layer.sprites))) is not None:
            message = (
                f"sprite {index} of `{use.layer.name}` has company colour, but stays blue on bridges and in tunnels"
            )
            hint = f"Paint sprites {TUNNEL_WIRES.start} to {use.layer.sprites - 1} in fixed colours."
            yield Finding(message, use.file.spot_of(sprites), hint, cause=use.file.index)


def _first_coloured(sprites: SpriteSet, among: range) -> int | None:
    for index, sprite in zip(among, sprites.sprites[among.start :], strict=False):
        found = map(palette_indices, sprite.images if isinstance(sprite, Sprite) else ())
        if any(colour in indices for indices in found for colour in _COMPANY_COLOURS):
            return index
    return None
