"""What the rows cannot say about compiling a feature's items. A module here is named as its rows are."""

from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from nfogen.compiler.context import Context, Item
from nfogen.compiler.expressions.resolve import Scope
from nfogen.compiler.expressions.values import Case, Number, Value
from nfogen.compiler.lower.groups import CALLBACK, GroupWriter
from nfogen.grf.actions.properties import Stored
from nfogen.spec.features import FeatureId, has_own_code
from nfogen.spec.rows import Callback, Property
from nfogen.syntax import ast

DEFAULT = -1  # Among the layers of a `graphics` block.


class ItemGraphics(NamedTuple):
    """What one Action 3 gives. `selector` is the value by which the callbacks are told apart."""

    id: int
    layers: dict[int, Case]
    callbacks: list[tuple[Callback, Case]]
    selector: Number = CALLBACK


class ItemCode:
    """Takes part in compiling one `property` or `graphics` block. This base class leaves all to the rows."""

    def __init__(self, context: Context, item: Item) -> None:
        self.context = context
        self.item = item

    def stored_values(self, rows: list[Property], written: ast.Expr) -> list[Stored] | None:
        """What each of a property's rows stores, if its value is no plain expression."""
        return None

    def row_values(self, rows: list[Property], written: Value, at: int) -> list[tuple[Property, Value]]:
        """The rows to write for a property, each with the value to convert. `rows` are those with its name."""
        return [(row, written) for row in rows]

    def tile_numbers(self, row: Property, value: Number, at: int) -> list[Number]:
        """A row's stored number for each of the item's IDs."""
        return [value] * self.item.ids

    def take_entry(self, name: str, result: ast.Expr, scope: Scope) -> None:
        """Prepares one of the feature's `own_entries`."""
        raise NotImplementedError

    def graphics(self, writer: GroupWriter, given: ItemGraphics) -> Iterator[ItemGraphics]:
        """What to write for a `graphics` block. It may add records of its own first."""
        yield given

    def row(self, number: int) -> Property:
        row = self.item.feature.property_at(number)
        assert row is not None
        return row


def item_code(context: Context, item: Item) -> ItemCode:
    if not has_own_code(item.feature):
        return ItemCode(context, item)
    code: ItemCode = import_module(f"{__name__}.{FeatureId(item.feature.number).name.lower()}").CODE(context, item)
    return code
