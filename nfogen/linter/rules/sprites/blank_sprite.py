"""A layer or a layout has `[]` where the game draws a sprite.

That is no sprite at all, and the game shows a question mark for it. Places that are never drawn may be blank: the
tunnels of `catenary_back`, and all but the straights of a set that only level crossings get.

Example:

```nml
spriteset(sheds, "roads.png") { [] tiles_5() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

Fix: use a transparent pixel of the sheet.

```nml
spriteset(sheds, "roads.png") { [0, 0, 1, 1, 0, 0] tiles_5() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

In the game: `LoadNextSprite` and `GetRawSprite` in `spritecache.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.content import EMPTY_SPRITE
from nfogen.grf.places import Place
from nfogen.linter.context.layouts import LayoutUse
from nfogen.linter.context.tracktypes.layers import TUNNEL_WIRES, LayerUse
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing

SEVERITY = Severity.ERROR


def check_layer(use: LayerUse) -> Iterator[Finding]:
    padding = TUNNEL_WIRES if use.layer.name == "catenary_back" else ()
    for sprites, via in use.sets():
        drawn = enumerate(sprites.sprites[: use.sprites_drawn(via)] if EMPTY_SPRITE in sprites.sprites else ())
        if blank := [index for index, each in drawn if each == EMPTY_SPRITE and index not in padding]:
            yield Finding(
                f"`{use.layer.name}` of {use.owner} has `[]` as sprite {listing([str(each) for each in blank])}, "
                "which the game draws as a question mark",
                Place(via.grf, sprites.first + blank[0]),
                "Use a transparent pixel of the sheet.",
                use.owner,
                (via.grf, use.layer.name),
                ((use.file.spot_of(sprites), "in this set"), (use.chain.place, "the layer")),
            )


def check_layouts(use: LayoutUse) -> Iterator[Finding]:
    for piece, example in use.examples(lambda piece: piece.picks("sprite", lambda each: each == EMPTY_SPRITE)):
        number = example.value(piece.step("sprite"))
        message = f"the layout of {use.owner} draws sprite {number} of its set, which is `[]`{example.when}"
        hint = "The game draws a question mark. Use a transparent pixel of the sheet, or `hide_sprite`."
        yield Finding(message, piece.place, hint, use.owner, severity=note_if(not example.is_sure))
