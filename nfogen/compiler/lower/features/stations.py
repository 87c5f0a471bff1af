"""A station. Its layouts are a property, so its graphics must fill their registers and give their sprite sets."""

from collections.abc import Iterator

from nfogen.compiler.context import Context, Item
from nfogen.compiler.expressions.checks import constant, load_time
from nfogen.compiler.expressions.functions import BYTE, FUNCTIONS, steps
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import FAILED, Case, Number, Read, Reference, Value
from nfogen.compiler.lower.features import DEFAULT, ItemCode, ItemGraphics
from nfogen.compiler.lower.features.station_layouts import StationLayouts
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.properties import add_properties
from nfogen.compiler.lower.switches import result_of
from nfogen.compiler.lower.terms import WrittenGroup
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError
from nfogen.spec.features.stations import (
    CUSTOM_FOUNDATIONS,
    EXTENDED_FOUNDATIONS,
    FOUNDATIONS_VAR10,
    OLDER_TILE_TYPES,
    SET_VAR10,
    TILE_FLAG_PROPERTIES,
    StationProperty,
)
from nfogen.spec.operations import PURCHASE_LAYER, SwitchVariable
from nfogen.spec.rows import Property
from nfogen.syntax import ast

_VAR10 = Read(SwitchVariable.CALLBACK_INFO, mask=0xFF)


class Station(ItemCode):
    def __init__(self, context: Context, item: Item) -> None:
        super().__init__(context, item)
        self._layouts: StationLayouts | None = None
        self._copied_from: int | None = None
        self._layouts_at = 0
        self._custom: list[Number] = []
        self._results: dict[str, Number] = {}

    def row_values(self, rows: list[Property], written: Value, at: int) -> list[tuple[Property, Value]]:
        match rows[0].number:
            case StationProperty.PLATFORMS if not isinstance(written, list):
                rows = [self.row(StationProperty.COPY_PLATFORMS)._replace(name=rows[0].name)]
            case StationProperty.CARGO_TRIGGERS if isinstance(written, list):
                written = FUNCTIONS["bitmask"].apply(written, at)
            case StationProperty.FLAGS:
                flags = load_time(written, at)
                implied = steps(flags, at, (">>>", EXTENDED_FOUNDATIONS), ("&", 1), ("<<", CUSTOM_FOUNDATIONS))
                written = combine("|", flags, implied, at)
            case StationProperty.TILE_FLAGS if isinstance(written, list) and len(written) <= OLDER_TILE_TYPES:
                tiles = [constant(each, at, "a tile's flags", BYTE) for each in written]
                return [
                    (self.row(number), sum((flags >> bit & 1) << index for index, flags in enumerate(tiles)))
                    for bit, number in enumerate(TILE_FLAG_PROPERTIES)
                ]
        return super().row_values(rows, written, at)

    def take_entry(self, name: str, result: ast.Expr, scope: Scope) -> None:
        if name == "sprite_layouts":
            self._take_layouts(result, scope)
        elif name != "custom_spritesets":
            self._results[name] = result_of(self.context, result, scope)
        elif isinstance(result, ast.Array) and len(result.items) <= len(SET_VAR10):
            self._custom = [result_of(self.context, each, scope) for each in result.items]
        else:
            message = f"`{name}` must be a list of up to {len(SET_VAR10)} sprite sets or switches"
            raise SourceError(message, result.at, "Write `[first, second]`.")

    def _take_layouts(self, result: ast.Expr, scope: Scope) -> None:
        known, self._layouts_at = self.context.listed_layouts, result.at
        if isinstance(result, ast.Array):
            known[self.item.id] = None  # So that a mistake in them is reported once.
            self._layouts = StationLayouts(self.context, result, scope)
        else:
            self._copied_from = self.context.resolver.constant(result, "`sprite_layouts`, unless it is a list,")
            if not isinstance(layouts := known.get(self._copied_from), StationLayouts):
                message = f"no station above has the ID {self._copied_from} and `sprite_layouts`"
                error = SourceError(message, result.at, "Name one that has, or write a list of layouts.")
                raise error.follow_on(self._copied_from in known)
            self._layouts = layouts
        known[self.item.id] = self._layouts

    def graphics(self, writer: GroupWriter, given: ItemGraphics) -> Iterator[ItemGraphics]:
        if not self._layouts and "foundations" not in self._results:
            yield given
            return
        if self._copied_from is not None:
            values = {int(StationProperty.COPY_SPRITE_LAYOUTS): [self._copied_from]}
            add_properties(self.context, self.item.feature, given.id, values, self._layouts_at)
        elif self._layouts:
            self._layouts.add_property(given.id)
        layers = {DEFAULT: writer.case(FAILED), **given.layers}
        if "purchase_prepare_layout" in self._results:
            layers.setdefault(PURCHASE_LAYER, layers[DEFAULT])
        filling: list[Number] = [WrittenGroup(group) for group in self._layouts.filling()] if self._layouts else []
        preparing: list[Number] = []
        if "prepare_layout" in self._results:  # Called, so that a variable that the build menu lacks ends only it.
            preparing = [WrittenGroup(writer.group_for(self._results["prepare_layout"]))]
        in_menu = (
            [self._results["purchase_prepare_layout"]] if "purchase_prepare_layout" in self._results else preparing
        )
        for layer, case in layers.items():
            layers[layer] = self._by_var10(
                writer, [*(in_menu if layer == PURCHASE_LAYER else preparing), *filling], case
            )
        if self._layouts:
            self._layouts.check_registers(writer.registers_reached, self._layouts_at)
        yield given._replace(layers=layers)

    def _by_var10(self, writer: GroupWriter, before: list[Number], default: Case) -> Case:
        """A switch that works out some values, and then leads to the sprite set that the game asks for."""
        results = {FOUNDATIONS_VAR10: self._results["foundations"]} if "foundations" in self._results else {}
        for source, var10 in self._layouts.sets.items() if self._layouts else ():
            result = Reference(source) if isinstance(source, SpriteList) else self._custom_set(source)
            if not _is_same_block(result, default.result):
                results[var10] = result
        if not results and not before:
            return default
        selector: Number = _VAR10
        for value in reversed(before):
            selector = combine("then", value, selector, default.at)
        cases = [writer.case(result, var10) for var10, result in sorted(results.items())]
        return default._replace(result=WrittenGroup(writer.switch(selector, cases, default)))

    def _custom_set(self, index: int) -> Number:
        if index >= len(self._custom):
            message = f"a layout uses `CUSTOM({index})`, but `custom_spritesets` has {len(self._custom)} entries"
            raise SourceError(message, self._layouts_at, "List it in `custom_spritesets`. The first is `CUSTOM(0)`.")
        return self._custom[index]


def _is_same_block(left: Number, right: Number | None) -> bool:
    if not (isinstance(left, Reference) and isinstance(right, Reference)):
        return False
    return left.block is right.block and not (left.arguments or right.arguments)


CODE = Station
