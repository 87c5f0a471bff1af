"""Comparing the glyphs that two GRFs give to characters."""

from collections.abc import Iterable, Iterator

from nfogen.compare.changes import Difference, arrow
from nfogen.compare.pixels import Pixels
from nfogen.grf.content import EMPTY_SPRITE, Content, Sprite
from nfogen.loader.game import Glyph, Grf
from nfogen.spec.sprites import FONT_NAMES

_MAX_LISTED = 3


def compare_glyphs(old: Grf, new: Grf, pixels: Pixels) -> Iterator[Difference]:
    keys = sorted(old.glyphs.keys() | new.glyphs.keys())
    for font, name in FONT_NAMES.items():
        pairs = {key[1]: (old.glyphs.get(key), new.glyphs.get(key)) for key in keys if key[0] == font}
        changes = {character: change for character, pair in pairs.items() if (change := _change(*pair, pixels))}
        if changes:
            texts = [f"U+{character:04X}: {change}" for character, change in changes.items()]
            more = [f"and {len(texts) - _MAX_LISTED} more"] if len(texts) > _MAX_LISTED else []
            before, after = (glyph and glyph.place for glyph in pairs[min(changes)])
            yield Difference(
                "the game's fonts", f"font_glyph {name}", "; ".join(texts[:_MAX_LISTED] + more), before, after
            )


def widths(sprite: Content) -> tuple[int, ...]:
    """The width of each of a glyph's images. Text moves on by it, so a transparent border counts."""
    images = sprite.images if isinstance(sprite, Sprite) else ()
    return tuple(image.width for image in sorted(images, key=lambda image: (image.depth > 1, image.zoom)))


def all_widths(entries: Iterable[Content]) -> list[tuple[int, ...]]:
    """The widths of the glyphs among some entries."""
    found, is_glyph = [], False
    for entry in entries:
        if isinstance(entry, bytes) and entry[:1] != EMPTY_SPRITE:  # A blank or a recolour table is no new action.
            is_glyph = entry[:1] == b"\x12"
        elif is_glyph:
            found.append(widths(entry))
    return found


def _change(old: Glyph | None, new: Glyph | None, pixels: Pixels) -> str:
    if old is None or new is None:
        return "now has a glyph" if new else "no longer has a glyph"
    width = arrow(*("/".join(map(str, widths(each.sprite))) for each in (old, new)))
    return pixels.change(old.sprite, new.sprite) or (width and f"its width is {width}")
