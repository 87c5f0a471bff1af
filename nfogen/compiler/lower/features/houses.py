"""A house of several tiles, which the game takes as that many houses with consecutive IDs."""

from collections.abc import Iterator

from nfogen.compiler.context import Context, Item
from nfogen.compiler.expressions.checks import load_time
from nfogen.compiler.expressions.functions import steps, within
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import FAILED, Case, Number, Value
from nfogen.compiler.lower.features import DEFAULT, ItemCode, ItemGraphics
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.switches import result_of
from nfogen.diagnostics import SourceError
from nfogen.spec.constants import names_for
from nfogen.spec.features.houses import (
    BASE_YEAR,
    CALLBACKS_OF_THE_NORTH,
    FEATURE,
    FLAGS_OF_OTHER_TILES,
    LARGE_ORIGINALS,
    LAST_OF_ALL_YEARS,
    NORTH,
    ON_OTHER_TILES,
    SIZE_BITS,
    SMALL_ORIGINALS,
    TILE_REGISTER,
    TILES_OF_SIZE,
    HouseProperty,
    HouseTile,
)
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Answer, Callback, Property, Purchase
from nfogen.syntax import ast
from nfogen.syntax.lexer import to_int32

_GRAPHICS = Callback("", 0, Answer.GRAPHICS, purchase=Purchase.ALSO)


class House(ItemCode):
    def __init__(self, context: Context, item: Item) -> None:
        super().__init__(context, item)
        self._tiles = TILES_OF_SIZE[item.size]
        self._by_entry: dict[str, Case] = {}

    def row_values(self, rows: list[Property], written: Value, at: int) -> list[tuple[Property, Value]]:
        match rows[0].number:
            case HouseProperty.FLAGS:
                flags = within(load_time(written, at), at, f"`{rows[0].name}`", range(0x10000))
                if isinstance(flags, int) and flags & SIZE_BITS:
                    hint = "Use only `HOUSE_FLAG_*`. The size goes in `item(FEAT_HOUSES, name, ID, HOUSE_SIZE_2X2)`."
                    raise SourceError("bits 0, 2, 3 and 4 of the flags are for the house's size", at, hint)
                return [(row, combine("&", flags, 0xFF << row.value.first_bit, at)) for row in rows]
            case HouseProperty.FIRST_YEAR:
                if not isinstance(written, list) or len(written) != 2:
                    raise SourceError(f"`{rows[0].name}` must be a list of two years", at, rows[0].doc)
                since = (
                    steps(load_time(each, at), at, ("-", BASE_YEAR), ("max", 0), ("min", 0xFF)) for each in written
                )
                first, last = written
                years = [first, LAST_OF_ALL_YEARS if last == -1 else last]
                return [(self.row(HouseProperty.SHORT_YEARS), list(since)), *super().row_values(rows, years, at)]
        return super().row_values(rows, written, at)

    def tile_numbers(self, row: Property, value: Number, at: int) -> list[Number]:
        if row.number in (HouseProperty.SUBSTITUTE, HouseProperty.OVERRIDE):
            self._check_original(row, value, at)
            return [combine("+", value, index, at) for index in range(len(self._tiles))]
        other: Number = ON_OTHER_TILES.get(row.number, value)
        if row.number in FLAGS_OF_OTHER_TILES:
            other = combine("&", value, FLAGS_OF_OTHER_TILES[row.number], at)
        if row.number == HouseProperty.FLAGS:
            value = combine("|", value, 1 << self.item.size, at)
        return [value if tile is NORTH else other for tile in self._tiles]

    def _check_original(self, row: Property, value: Number, at: int) -> None:
        fitting = LARGE_ORIGINALS.get(self.item.size) or SMALL_ORIGINALS
        if isinstance(value, int) and value not in fitting:
            size = names_for("HOUSE_SIZE_")[self.item.size]
            listed = ", ".join(map(str, fitting[:8])) + (" and others" if self.item.size == 0 else "")
            message = f"`{row.name}` must be an original house of {size}, and {value} is not"
            raise SourceError(message, at, f"Those are {listed}.")

    def take_entry(self, name: str, result: ast.Expr, scope: Scope) -> None:
        self._by_entry[name] = Case(0, 0, result_of(self.context, result, scope), result.at)

    def graphics(self, writer: GroupWriter, given: ItemGraphics) -> Iterator[ItemGraphics]:
        layers = {DEFAULT: writer.case(FAILED), **given.layers}
        for index, tile in enumerate(self._tiles):
            asked = [
                (row, case) for row, case in given.callbacks if tile is NORTH or row.name not in CALLBACKS_OF_THE_NORTH
            ]
            if tile.entry in self._by_entry or not asked or PURCHASE_LAYER in layers:
                asked.append((_GRAPHICS, self._by_entry.get(tile.entry, layers[DEFAULT])))
            store = combine("store", self._description(tile), TILE_REGISTER, writer.at)
            yield ItemGraphics(given.id + index, layers, asked, combine("then", store, given.selector, writer.at))

    def _description(self, tile: HouseTile) -> int:
        """The register from which a tile's switches read their place in the house."""
        values = {"relative_x": tile.x, "relative_y": tile.y, "house_tile": tile.number, "house_type_id": self.item.id}
        return to_int32(sum(values.get(row.name, 0) << row.shift for row in FEATURE.provided_variables))


CODE = House
