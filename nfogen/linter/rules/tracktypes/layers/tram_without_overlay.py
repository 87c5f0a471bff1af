"""A tram type has an underlay but no overlay.

On a tile that also has road, the game draws the road's underlay and the tram's overlay, so the rails vanish there.
A transparent underlay, as used for lamps and fences, is not reported.

Example:

```nml
spriteset(ballast, "roads.png") { tiles_19() }
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; } graphics { underlay: ballast; } }
```

Fix: put the rails in `track_overlay`.

```nml
spriteset(ballast, "roads.png") { tiles_19() }
spriteset(rails, "roads.png") { tiles_19() }
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; } graphics { underlay: ballast; track_overlay: rails; } }
```

In the game: `DrawRoadOverlays` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Chain, SpriteSet, choices_from, first_set
from nfogen.diagnostics import Severity
from nfogen.grf.content import Sprite
from nfogen.linter.context.pixels import is_transparent
from nfogen.linter.context.tracktypes.layers import chain_of
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, underlay in loaded.with_layer("underlay"):
        lacks_rails = owner.kind == "tram" and not chain_of(owner, "track_overlay")
        if lacks_rails and not loaded.order.memo.of(_is_invisible, underlay):
            message = f"{name(owner)} has an `underlay` but no `track_overlay`, so it has no rails where there is road"
            hint = "Put the rails in `track_overlay`."
            yield Finding(message, underlay.place, hint, name(owner), underlay.place.grf)


def _is_invisible(underlay: Chain) -> bool:
    """Whether the first sprite of each set is transparent."""
    nodes = {underlay.root, *(node for choice in choices_from(underlay.root) for node in choice.targets)}
    sets = (node for node in map(first_set, nodes) if isinstance(node, SpriteSet))
    firsts = (sprite for each in sets for sprite in each.sprites[:1] if isinstance(sprite, Sprite))
    return all(is_transparent(image) for sprite in firsts for image in sprite.images)
