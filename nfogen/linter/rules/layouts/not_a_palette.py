"""A layout recolours a sprite with something that is no recolour table, or draws such a table.

`palette` takes the number of a recolour sprite, such as `PALETTE_CC_RED`, and not a colour, such as `COLOUR_RED`. From
a sprite set it takes a `recolour_sprite`. The game logs the mistake, and uses a stand-in.

The rule checks road stops, objects, stations, houses, industry tiles and airport tiles.

Example:

```nml
spritelayout red { ground { sprite: GROUNDSPRITE_CONCRETE; recolour_mode: RECOLOUR_REMAP; palette: COLOUR_RED; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { red; } }
```

Fix: name a recolour sprite.

```nml
spritelayout red { ground { sprite: GROUNDSPRITE_CONCRETE; recolour_mode: RECOLOUR_REMAP; palette: PALETTE_CC_RED; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { red; } }
```

In the game: `HandleInvalidSpriteRequest` in `spritecache.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Op, Symbolic, apply, between
from nfogen.diagnostics import Severity
from nfogen.grf.content import EMPTY_SPRITE, Sprite
from nfogen.linter.context.layouts import LayoutUse, ReachedSprite
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.layouts import Recolouring

SEVERITY = Severity.WARNING
_FIRST_TABLE = CONSTANTS["PALETTE_TILE_RED_PULSATING"]  # The base sprites below it are all letters and pictures.


def check_layouts(use: LayoutUse) -> Iterator[Finding]:
    for piece, example in use.examples(_has_wrong_palette):
        what = "a picture" if piece.part.is_palette_from_set else f"sprite {example.value(_base_palette(piece))}"
        message = f"the `palette` in a layout of {use.owner} is {what}, which is no recolour table"
        hint = "Use a `PALETTE_*` constant, such as `PALETTE_CC_FIRST` plus a colour, or a `recolour_sprite`."
        yield Finding(message, piece.place, hint, use.owner, severity=note_if(not example.is_sure))
    for piece, example in use.examples(_draws_table):
        message = f"the `sprite` in a layout of {use.owner} is a recolour table{example.when}"
        yield Finding(message, piece.place, "Check the index.", use.owner, severity=note_if(not example.is_sure))


def _base_palette(piece: ReachedSprite) -> Symbolic:
    return apply(Op.ADD, piece.step("palette"), piece.part.palette)


def _has_wrong_palette(piece: ReachedSprite) -> Symbolic:
    if piece.part.recolouring is Recolouring.NONE or (
        not piece.position and piece.part.recolouring is Recolouring.TRANSPARENT
    ):
        return 0
    if piece.part.is_palette_from_set:
        return piece.picks("palette", lambda each: isinstance(each, Sprite))
    return between(_base_palette(piece), 1, _FIRST_TABLE - 1)


def _draws_table(piece: ReachedSprite) -> Symbolic:
    return piece.picks("sprite", lambda each: isinstance(each, bytes) and each != EMPTY_SPRITE)
