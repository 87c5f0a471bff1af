"""A recolour table as `recolour_sprite`."""

from collections.abc import Sequence

from nfogen.compiler.linker.entries import recolouring
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.grf.content import EMPTY_SPRITE, Content
from nfogen.spec.palettes import DOS_TO_WINDOWS, WINDOWS

_COLOURS = range(256)
_FROM_WINDOWS = {windows: dos for dos, windows in reversed(list(enumerate(DOS_TO_WINDOWS)))}


def recolour_line(table: bytes, palette: str) -> str:
    """A recolour table as one line. The source is in the DOS palette, whichever the GRF has."""
    if len(table) != len(_COLOURS) + 1:
        raise Inexpressible("a recolour table does not have 256 entries")
    indices = table[1:]
    if palette == WINDOWS:
        stored = [indices[DOS_TO_WINDOWS[n]] for n in _COLOURS]
        indices = bytes(n if stored[n] == DOS_TO_WINDOWS[n] else _FROM_WINDOWS.get(stored[n], n) for n in _COLOURS)
    if recolouring(indices, palette) != table:
        raise Inexpressible("`recolour_sprite` cannot give this table")
    runs: list[list[int]] = []
    for colour in (colour for colour in _COLOURS if indices[colour] != colour):
        if runs and runs[-1][-1] == colour - 1 and indices[colour - 1] == indices[colour] - 1:
            runs[-1].append(colour)
        else:
            runs.append([colour])
    changes = (f"{_span(run[0], run[-1])}: {_span(indices[run[0]], indices[run[-1]])}; " for run in runs)
    return f"recolour_sprite {{ {''.join(changes)}}}"


def _span(low: int, high: int) -> str:
    return f"0x{low:02X}" if low == high else f"0x{low:02X}..0x{high:02X}"


def replaced_kind(sprites: Sequence[Content]) -> str:
    """A word for what a `replace` block holds, for names."""
    return "palette" if all(isinstance(each, bytes) and each != EMPTY_SPRITE for each in sprites) else "sprite"
