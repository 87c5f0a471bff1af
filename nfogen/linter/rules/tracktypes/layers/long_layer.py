"""A layer has more sprites than the game draws from it.

The rest are unused, which is a note. It is a warning for a `gui` set in the order of rail types, with eight icons and
then eight cursors: the game takes two of the icons as cursors, and the other cursors shift.

Example:

```nml
spriteset(gravel_gui, "roads.png") { tiles_16() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { gui: gravel_gui; } }
```

Fix: keep six icons and six cursors, each in the order Y, X, auto, depot, tunnel, convert.

```nml
spriteset(gravel_gui, "roads.png") { tiles_12() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { gui: gravel_gui; } }
```

In the game: `ResolveRoadTypeGUISprites` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import SpriteSet
from nfogen.diagnostics import Severity
from nfogen.grf.content import Sprite
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_RAIL_GUI = 16
_LARGEST_ICON = 22


def check_layer(use: LayerUse) -> Iterator[Finding]:
    layer = use.layer
    for sprites, via in use.sets():
        if (found := len(sprites.sprites)) > layer.sprites:
            shifts = layer.name == "gui" and found == _RAIL_GUI and not _has_cursor_at(sprites, layer.sprites // 2)
            rail = "This is the order for rail types, so two icons become cursors. Keep six icons, then six cursors."
            yield Finding(
                f"`{layer.name}` of {use.owner} takes {layer.sprites} sprites, but this set has {found}",
                via,
                rail if shifts else f"The last {found - layer.sprites} are never drawn. Check the order of the others.",
                use.owner,
                (via.grf, layer.name, found),
                ((use.file.spot_of(sprites), f"{found} sprites"), (use.chain.place, "the layer")),
                note_if(not shifts),
            )


def _has_cursor_at(sprites: SpriteSet, index: int) -> bool:
    """Whether that sprite is too large for an icon, and unlike the first."""
    first, other = (sprites.sprites[at] for at in (0, index))
    if not (isinstance(first, Sprite) and first.images and isinstance(other, Sprite) and other.images):
        return False
    return other.images[0].width > max(first.images[0].width, _LARGEST_ICON)
