"""The property values that are lists of tiles: an airport's or an industry's plan, and a station's platforms."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple

from construct import Construct, Int8sl, stream_read

from nfogen.grf.fields import Byte, Dword, ExtendedByte, Word, read, write

CLEAR_TILE = 0xFF  # In place of a tile: nothing is built there, but the place is checked.
OWN_TILE = 0xFE  # The ID of one of the GRF's tiles follows.
END_OF_TILES = (0, 0x80)  # In place of x and y.
ORIGINAL_LAYOUT = 0xFE  # In place of an industry's first x.
_END_OF_SPRITES = 0x80
_SIMPLE_SPRITE_SIZE = 10


class PlacedTile(NamedTuple):
    """A tile at an offset, given as bytes. `tile` is an ID of the GRF if `is_own`, else of the game."""

    x: int
    y: int
    tile: int
    is_own: bool = False

    def __str__(self) -> str:
        if not self.is_own and self.tile == CLEAR_TILE:
            return f"{Int8sl.parse(bytes((self.x,)))}, {Int8sl.parse(bytes((self.y,)))}: clear;"
        return f"{self.x}, {self.y}: {'own tile ' if self.is_own else ''}{self.tile};"


class TileLayout(NamedTuple):
    """One plan. An airport's has a `rotation`. An industry's may be the `original` one of a type and a number."""

    tiles: tuple[PlacedTile, ...]
    rotation: int | None = None
    original: tuple[int, int] | None = None

    def __str__(self) -> str:
        if self.original:
            return "{{ layout {1} of original industry {0} }}".format(*self.original)
        rotation = [] if self.rotation is None else [f"rotation: {self.rotation};"]
        return " ".join(("{", *rotation, *map(str, self.tiles), "}"))


class TileLayouts(Construct):  # type: ignore[misc]
    """A count, a size that the game does not need, and the plans."""

    def __init__(self, is_rotated: bool) -> None:
        super().__init__()
        self._is_rotated = is_rotated

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        count, _ = read(Byte, stream), read(Dword, stream)
        return tuple(self._layout(stream) for _ in range(count))

    def _layout(self, stream: Any) -> TileLayout:
        rotation = read(Byte, stream) if self._is_rotated else None
        tiles: list[PlacedTile] = []
        while (place := (read(Byte, stream), read(Byte, stream))) != END_OF_TILES:
            (x, y), tile = place, read(Byte, stream)
            if x == ORIGINAL_LAYOUT and not tiles and not self._is_rotated:
                return TileLayout((), original=(y, tile))
            tiles.append(PlacedTile(x, y, read(Word, stream), True) if tile == OWN_TILE else PlacedTile(x, y, tile))
        return TileLayout(tuple(tiles), rotation)

    def _build(self, layouts: Sequence[TileLayout], stream: Any, context: Any, path: str) -> Any:
        data = b"".join(part for layout in layouts for part in _layout_bytes(layout))
        write(Byte, len(layouts), stream)
        write(Dword, len(data), stream)
        stream.write(data)
        return layouts


def _layout_bytes(layout: TileLayout) -> Iterator[bytes]:
    if layout.original:
        yield bytes((ORIGINAL_LAYOUT, *layout.original))
        return
    if layout.rotation is not None:
        yield bytes((layout.rotation,))
    for x, y, tile, is_own in layout.tiles:
        yield bytes((x, y, OWN_TILE)) + Word.build(tile) if is_own else bytes((x, y, tile))
    yield bytes(END_OF_TILES)


class PlatformLayouts(Construct):  # type: ignore[misc]
    """For each size of station, the tile types of each platform. A size of 0, or the record's end, ends them."""

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        layouts = []
        while first := stream.read(1):
            length, platforms = first[0], read(Byte, stream)
            if not length or not platforms:
                break
            layouts.append(tuple(tuple(stream_read(stream, length, path)) for _ in range(platforms)))
        return tuple(layouts)

    def _build(self, layouts: Any, stream: Any, context: Any, path: str) -> Any:
        for platforms in layouts:
            stream.writelines([bytes((len(platforms[0]), len(platforms))), *map(bytes, platforms)])
        stream.write(bytes(2))
        return layouts


class SimpleSpriteLayouts(Construct):  # type: ignore[misc]
    """A station's sprite layouts in the form that has no registers. Each stays as its bytes."""

    def _parse(self, stream: Any, context: Any, path: str) -> Any:
        return tuple(self._layout(stream, path) for _ in range(read(ExtendedByte, stream)))

    def _layout(self, stream: Any, path: str) -> bytes:
        data = BytesIO()
        ground = stream_read(stream, Dword.sizeof(), path)
        data.write(ground)
        while any(ground):  # Without a ground sprite, it stands for one of the game's own layouts.
            x = read(Byte, stream)
            write(Byte, x, data)
            if x == _END_OF_SPRITES:
                break
            data.write(stream_read(stream, _SIMPLE_SPRITE_SIZE - 1, path))
        return data.getvalue()

    def _build(self, layouts: Sequence[bytes], stream: Any, context: Any, path: str) -> Any:
        write(ExtendedByte, len(layouts), stream)
        stream.writelines(layouts)
        return layouts
