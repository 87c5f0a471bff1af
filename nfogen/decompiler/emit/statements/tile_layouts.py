"""The `tilelayout` blocks that a property lists."""

from nfogen.chains.arithmetic import signed
from nfogen.decompiler.emit.blocks import block
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.grf.actions.tile_lists import CLEAR_TILE, PlacedTile, TileLayout
from nfogen.spec.constants import names_for


def tile_layout_lines(context: EmitContext, name: str, layout: TileLayout, tiles: int) -> list[str]:
    """`tiles` is the feature of its tiles."""
    if layout.original:
        raise Inexpressible("a `tilelayout` cannot stand for one of the game's own")
    lines = [_tile_line(context, each, tiles) for each in layout.tiles]
    if layout.rotation is not None:
        if layout.rotation % 2 or layout.rotation not in (directions := names_for("DIRECTION_")):
            raise Inexpressible("a `tilelayout` cannot have this rotation")
        lines.insert(0, f"rotation: {directions[layout.rotation]};")
    return [*block(f"tilelayout {name}", lines), ""]


def _tile_line(context: EmitContext, tile: PlacedTile, tiles: int) -> str:
    if not tile.is_own and tile.tile == CLEAR_TILE:
        return f"{signed(tile.x, 0xFF)}, {signed(tile.y, 0xFF)}: clear;"
    name = context.item_name(tiles, tile.tile) if tile.is_own else str(tile.tile)
    if name is None:
        raise Inexpressible("a layout has a tile that the GRF does not define")
    return f"{tile.x}, {tile.y}: {name};"
