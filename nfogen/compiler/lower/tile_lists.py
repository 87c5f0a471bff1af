"""`tilelayout`, and the other property values that are lists of lists."""

from nfogen.compiler.context import Context
from nfogen.compiler.expressions.checks import constant, defined_twice, name_of, one_of
from nfogen.compiler.expressions.functions import BYTE, SIGNED_BYTE
from nfogen.compiler.expressions.values import Value
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.tile_lists import CLEAR_TILE, END_OF_TILES, ORIGINAL_LAYOUT, OWN_TILE, PlacedTile, TileLayout
from nfogen.spec.features import FEATURE_NAMES
from nfogen.spec.rows import Property, Wire
from nfogen.syntax import ast

_MAX_LISTED = 0xFF
_ROTATIONS = range(0, 8, 2)
_OFFSETS = range(SIGNED_BYTE.start, BYTE.stop)
Platforms = tuple[tuple[int, ...], ...]


def tile_layouts(context: Context, row: Property, expr: ast.Expr) -> tuple[TileLayout, ...]:
    """The value of a property that lists `tilelayout` blocks."""
    if not isinstance(expr, ast.Array) or len(expr.items) > _MAX_LISTED:
        message = f"`{row.name}` must be a list of up to {_MAX_LISTED} tile layouts"
        raise SourceError(message, expr.at, "Write `[first, second]`, with the names of `tilelayout` blocks.")
    layouts = []
    for name in expr.items:
        with context.problems:
            layouts.append(_tile_layout(context, row, one_of(name, context.tile_layouts, "tile layout")))
    return tuple(layouts)


def _tile_layout(context: Context, row: Property, block: ast.TileLayout) -> TileLayout:
    is_rotated = row.wire is Wire.ROTATED_TILE_LAYOUTS
    tiles = []
    for line in block.tiles:
        with context.problems:
            tiles.append(_placed_tile(context, row, line))
    if tiles and tiles[0].x == ORIGINAL_LAYOUT and not is_rotated:
        message = "the game takes a first tile with this x for one of its own layouts"
        raise SourceError(message, block.tiles[0].x.at, "Put another tile first.")
    return TileLayout(tuple(tiles), _rotation(context, block) if is_rotated else None)


def _rotation(context: Context, block: ast.TileLayout) -> int:
    given = [field for field in block.fields if name_of(field.key, "`rotation`") == "rotation"]
    hint = "Use `DIRECTION_NORTH`, `DIRECTION_EAST`, `DIRECTION_SOUTH` or `DIRECTION_WEST`."
    if not given:
        raise SourceError(f"`{block.name.name}` needs a `rotation`", block.at, hint)
    if len(given) > 1:
        raise defined_twice("`rotation`", given[1].at, given[0].at)
    rotation = context.resolver.constant(given[0].value, "the rotation")
    if rotation not in _ROTATIONS:
        raise SourceError(f"a layout cannot have the rotation {rotation}", given[0].value.at, hint)
    return rotation


def _placed_tile(context: Context, row: Property, line: ast.TileLine) -> PlacedTile:
    x, y = (context.resolver.constant(each, "a tile's offset", _OFFSETS) & 0xFF for each in (line.x, line.y))
    if (x, y) == END_OF_TILES:
        raise SourceError("the game takes this offset for the end of the layout", line.x.at, "Move the tile.")
    name = line.tile.name if isinstance(line.tile, ast.Name) else ""
    if name == "clear":
        return PlacedTile(x, y, CLEAR_TILE)
    if name in context.symbols.items:
        if (row.value.tiles, name) not in context.named_items:
            message = f"`{name}` is not an item of {FEATURE_NAMES[row.value.tiles]}"
            raise SourceError(message, line.tile.at, "Name a tile, or give the number of one of the game's own.")
        return PlacedTile(x, y, context.symbols.items[name], is_own=True)
    tile = context.resolver.constant(line.tile, "the number of an original tile", BYTE)
    if tile == OWN_TILE:
        raise SourceError(f"the game has no tile {tile}", line.tile.at, "Give a tile of this GRF by its name.")
    return PlacedTile(x, y, tile)


def cargo_amounts(row: Property, value: Value, at: int) -> tuple[tuple[int, int], ...]:
    """The value of a property that lists `[cargo, amount]`."""
    pairs = [each for each in value if isinstance(each, list) and len(each) == 2] if isinstance(value, list) else []
    if pairs != value or len(pairs) > row.value.entries:
        message = f"`{row.name}` must be a list of up to {row.value.entries} pairs"
        raise SourceError(message, at, "Write `[[PASS, 8], [MAIL, 4]]`.")
    amounts = _OFFSETS if row.value.signed else BYTE
    return tuple(
        (constant(cargo, at, "a cargo", BYTE), constant(amount, at, "an amount", amounts) & 0xFF)
        for cargo, amount in pairs
    )


def platform_layouts(context: Context, value: Value, at: int) -> tuple[Platforms, ...]:
    """The value of a property that lists the tile types of each platform, for some sizes of station."""
    by_size: dict[tuple[int, int], Platforms] = {}
    for layout in _listed(value, at, "layouts"):
        platforms = tuple(
            tuple(_tile_type(context, tile, at) for tile in _listed(platform, at, "tile types"))
            for platform in _listed(layout, at, "platforms")
        )
        if len(set(map(len, platforms))) > 1:
            raise SourceError("the platforms of one layout differ in length", at, "Give each as many tile types.")
        size = len(platforms), len(platforms[0])
        if size in by_size:
            message = "there are two layouts for {} platforms of length {}".format(*size)
            context.problems.warn(message, at, "Remove one. The last one counts.")
        by_size[size] = platforms
    return tuple(by_size.values())


def _listed(value: Value, at: int, what: str) -> list[Value]:
    if not isinstance(value, list) or not 0 < len(value) <= _MAX_LISTED:
        hint = "A layout for two platforms of length 3 is `[[0, 2, 0], [4, 4, 4]]`. Put the layouts in a list."
        raise SourceError(f"expected a list of 1 to {_MAX_LISTED} {what}", at, hint)
    return value


def _tile_type(context: Context, value: Value, at: int) -> int:
    tile_type = constant(value, at, "a tile type", BYTE)
    if tile_type % 2:
        message = f"the tile type {tile_type} is odd, and is stored as {tile_type - 1}"
        context.problems.warn(message, at, "Give even numbers. The game adds 1 for the second direction.")
    return tile_type & ~1
