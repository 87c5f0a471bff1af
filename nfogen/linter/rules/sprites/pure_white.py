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
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.content import Sprite
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.pixels import palette_indices
from nfogen.linter.finding import Finding
from nfogen.spec.palettes import PURE_WHITE
from nfogen.spec.sprites import SPRITE_FLAGS

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    counts: dict[bytes, int] = {}
    for entry, content in enumerate(file.input.contents):
        for index, image in enumerate(content.images if isinstance(content, Sprite) else ()):
            if image.data not in counts:
                counts[image.data] = palette_indices(image).count(PURE_WHITE)
            if count := counts[image.data]:
                pixels = "1 pure white pixel" if count == 1 else f"{count} pure white pixels"
                yield from _finding(file, entry, index, pixels)


def _finding(file: LintedFile, entry: int, index: int, pixels: str) -> Iterator[Finding]:
    pictures = file.build.origins[entry].pictures if file.build else ()
    if not file.written or index >= len(pictures):
        place, hint = Place(file.index, entry), "Check that its rectangle does not take in the sheet's background."
        yield Finding(f"this sprite has {pixels}", place, hint, cause=file.index, severity=Severity.NOTE)
    elif not (picture := pictures[index]).flags & SPRITE_FLAGS["WHITE"]:
        sheet, about = picture.mask_file or picture.file, f"the sprite at ({picture.x}, {picture.y})"
        yield Finding(
            f"{about} of `{sheet}` has {pixels}",
            file.written.sprite_span(picture.at, picture.file_at, file.written.build.origins[entry].number),
            "Correct the rectangle, repaint them, or add the flag `WHITE` if they are meant.",
            about,
            (file.index, sheet),
            ((file.written.span(picture.file_at), "in this block"),),
        )
