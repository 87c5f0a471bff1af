"""A sprite has colours that the game animates, without the flag `ANIM`.

These are the colours of water, fire and blinking lights. An image editor often picks one for a dark blue or an orange,
and the pixel then flickers. A GRF does not show the flag, so only a source is checked.

Example:

```nml
replace(1332, "water_edge.png") { [0, 0, 8, 8, 0, 0] }
```

Fix: repaint the pixels, or add the flag if they are meant.

```nml
replace(1332, "water_edge.png") { [0, 0, 8, 8, 0, 0, ANIM] }
```

An editor offers to add the flag.

In the game: `DoPaletteAnimations` in `palette.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.special_colours import sheet_finding, special_pixels
from nfogen.linter.finding import Finding
from nfogen.linter.words import counted
from nfogen.spec.sprites import SPRITE_FLAGS

SEVERITY = Severity.WARNING
_HINT = "Repaint them, or add the flag `ANIM` if they are meant."


def check_file(file: LintedFile) -> Iterator[Finding]:
    for each in special_pixels(file) if file.build else ():
        if each.animated and each.picture and not each.picture.flags & SPRITE_FLAGS["ANIM"]:
            found = sheet_finding(
                file, each.entry, each.picture, counted(each.animated, "animated pixel"), _HINT, "ANIM"
            )
            # A set that leaves the flag out does so on many sheets, so these fold by sheet and not by sprite.
            yield found._replace(about=f"`{each.picture.mask_file or each.picture.file}`", cause=file.index)
