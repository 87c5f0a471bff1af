"""A sprite has pure white pixels.

Palette index 255 is the usual background between sprites, so the rectangle most likely misses its picture, and the game
shows a white line. In a GRF it is a note, since the `WHITE` flag leaves no trace there.

Example:

```nml
replace(1332, "white_edge.png") { [0, 0, 8, 8, 0, 0] }
```

Fix: correct the rectangle, use the white at index 15, or add the flag `WHITE` if it is meant.

```nml
replace(1332, "white_edge.png") { [0, 0, 7, 8, 0, 0] }
```

An editor offers to add the flag.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.special_colours import sheet_finding, special_pixels
from nfogen.linter.finding import Finding
from nfogen.linter.words import counted
from nfogen.spec.sprites import SPRITE_FLAGS

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    for each in (each for each in special_pixels(file) if each.white):
        pixels = counted(each.white, "pure white pixel")
        if not each.picture:
            place = Place(file.index, each.entry)
            hint = "Check that its rectangle does not take in the sheet's background."
            yield Finding(f"this sprite has {pixels}", place, hint, cause=file.index, severity=Severity.NOTE)
        elif not each.picture.flags & SPRITE_FLAGS["WHITE"]:
            hint = "Correct the rectangle, repaint them, or add the flag `WHITE` if they are meant."
            yield sheet_finding(file, each.entry, each.picture, pixels, hint, "WHITE")
