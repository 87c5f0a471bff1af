"""A layout asks for a sprite or a palette that its set does not have.

The game draws a question mark in its place. Lint follows the index through the arguments and variables that it comes
from. It is a note if that takes a variable whose values lint does not know exactly.

The rule checks road stops, objects, stations, houses, industry tiles and airport tiles.

Example:

```nml
spriteset(shelters, "roads.png") { tiles_4() }
spritelayout shelter { building { sprite: shelters(view); xextent: 3; yextent: 3; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { shelter; } }
```

Fix: add the sprites, or limit the index.

```nml
spriteset(shelters, "roads.png") { tiles_6() }
spritelayout shelter { building { sprite: shelters(view); xextent: 3; yextent: 3; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { shelter; } }
```

In the game: `SpriteLayoutProcessor::ProcessRegisters` in `newgrf_commons.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.chains.arithmetic import signed
from nfogen.chains.formulas import Symbolic, less, negated
from nfogen.diagnostics import Severity
from nfogen.linter.context.layouts import LayoutUse, ReachedSprite
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import counted

SEVERITY = Severity.ERROR


def check_layouts(use: LayoutUse) -> Iterator[Finding]:
    for name in ("sprite", "palette"):
        for piece, example in use.examples(partial(_is_past, name)):
            sprites, verb = piece.sprite_set(name), "asks" if example.is_sure else "may ask"
            lack = "a set that is not defined"
            if sprites:
                lack = f"{name} {signed(example.value(piece.step(name)), 0xFFFF)} of a set of {len(sprites.sprites)}"
            yield Finding(
                f"the layout of {use.owner} {verb} for {lack}{example.when}",
                piece.place,
                "The game draws a question mark. Add sprites to the set, or limit the index, which counts from 0.",
                use.owner,
                related=((use.file.spot_of(sprites), counted(len(sprites.sprites), "sprite")),) if sprites else (),
                severity=note_if(not example.is_sure),
            )


def _is_past(name: str, piece: ReachedSprite) -> Symbolic:
    if sprites := piece.sprite_set(name):
        return negated(less(piece.step(name), len(sprites.sprites)))
    return int(name == "sprite" and piece.part.is_from_set)
