"""The model that features share when their rows say enough: it keeps what each item is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from nfogen.chains.nodes import Chain
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.tile_lists import OWN_TILE, TileLayout
from nfogen.grf.places import Place
from nfogen.loader.features.model import Model
from nfogen.loader.game import DEFAULT_LAYER, Cause, Disabled, Game, GivenValue, Grf, PropertyRecord, Stage
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES
from nfogen.spec.rows import Kind, Property
from nfogen.spec.variables import CARGO, TABLES


class RowValue(NamedTuple):
    """A value that an item took, with the translation table that its row indexes, as it was then."""

    given: GivenValue
    table: Sequence[GivenValue]


@dataclass(slots=True, eq=False)
class RowItem:
    """An item as its records describe it."""

    feature: int
    id: int
    place: Place
    values: dict[int, GivenValue] = field(default_factory=dict)  # The last of each property, by number.
    history: list[RowValue] = field(default_factory=list)
    layers: dict[int, Chain] = field(default_factory=dict)
    overrides: dict[tuple[int, int], Chain] = field(default_factory=dict)  # By the leading vehicle's ID and layer.

    def number(self, property_number: int) -> int:
        """A property's stored number, or 0 if it was not given."""
        value = self.values.get(property_number)
        return value.stored if value and isinstance(value.stored, int) else 0


class ByRows(Model):
    """Keeps the items in `Grf.row_items`. To register a feature with it is to say that its rows are complete."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._leaders: dict[tuple[int, int], tuple[int, ...]] = {}  # By GRF and feature: for a livery override.

    def check_ids(self, action: Properties, values: Sequence[GivenValue]) -> None:
        feature = FEATURES[action.feature]
        if values and feature.older_ids and action.first + action.ids > feature.ids_in(self.game.version):
            raise Disabled(Cause.ITEM_ID_TOO_HIGH, values[0])

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        row = value.row
        if stage is Stage.RESERVATION and not FEATURES[value.feature].is_reserved(row):
            return
        if FEATURES[value.feature].disables(row, value.stored):
            grf.row_features.setdefault(value.feature, value.place)
            grf.disabled_originals[value.item] = value.place
            return
        item = self.item(grf, value.feature, value.id, value.place, creates=row.comes_first)
        if item is None and FEATURES[value.feature].refuses_early_properties and value.place.part:
            raise Disabled(Cause.EARLY_PROPERTY, value)
        if item and row.value.kind is Kind.COPY:
            _copy(grf, item, value)
        elif item:
            value = _with_known_tiles(grf, value) if row.value.kind is Kind.TILE_LAYOUTS else value
            item.values[row.number] = value
            item.history.append(RowValue(value, grf.tables.get(_table_name(row), ())))

    def set_all(self, grf: Grf, record: PropertyRecord, stage: Stage) -> bool:
        feature = record.action.feature
        tables = _plain_properties(feature)
        if stage is not Stage.ACTIVATION or not record.numbers <= tables.keys():
            return False
        if _has_first_property(feature) and any((feature, number) not in grf.row_items for number in record.by_id):
            return False
        for number, given in record.by_id.items():
            item = self.item(grf, feature, number, given.values[0].place)
            assert item is not None
            item.values.update(given.by_number)
            item.history += [RowValue(each, grf.tables.get(tables[each.row.number], ())) for each in given.values]
        return True

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        feature = FEATURES[action.feature]
        if not action.ids:
            if DEFAULT_LAYER in chains and not action.livery_override:
                grf.feature_chains.setdefault(feature.number, []).append(chains[DEFAULT_LAYER])
            return
        items = [item for number in action.ids if (item := self.item(grf, feature.number, number, place))]
        if action.livery_override and feature.number in VEHICLE_FEATURES:
            for item in items:
                _override(item, self._leaders.get((grf.index, feature.number), ()), chains)
            return
        self._leaders[grf.index, feature.number] = action.ids
        for item in items:
            has_default = feature.keeps_first_default and DEFAULT_LAYER in item.layers
            if feature.keeps_first_default and DEFAULT_LAYER in chains and not has_default:
                grf.menu_order.append((feature.number, item.id))
            item.layers |= {**chains, DEFAULT_LAYER: item.layers[DEFAULT_LAYER]} if has_default else chains

    def set_name(self, grf: Grf, place: Place, feature: int, number: int) -> None:
        self.item(grf, feature, number, place)

    def item(self, grf: Grf, feature: int, number: int, place: Place, creates: bool = False) -> RowItem | None:
        """The item with an ID. None while it lacks the property that must come first, unless this `creates` it."""
        grf.row_features.setdefault(feature, place)
        if (feature, number) not in grf.row_items:
            if not creates and _has_first_property(feature):
                return None
            grf.row_items[feature, number] = RowItem(feature, number, place)
        return grf.row_items[feature, number]


@cache
def _has_first_property(feature: int) -> bool:
    return any(row.comes_first for row in FEATURES[feature].properties)


@cache
def _plain_properties(feature: int) -> Mapping[int, str]:
    """The properties that an item only has to keep, each with its `_table_name`."""
    rows = {row.number: row for row in reversed(FEATURES[feature].properties)}.values()
    plain = (row for row in rows if not row.comes_first and row.value.kind not in (Kind.COPY, Kind.TILE_LAYOUTS))
    return {row.number: _table_name(row) for row in plain}


def _table_name(row: Property) -> str:
    """The translation table that a property indexes, as a key of `Grf.tables`. Empty if there is none."""
    table = CARGO if row.value.kind in (Kind.ZERO, Kind.CARGO_BITS) else row.value.table
    return TABLES[table].row.name if table else ""


def _copy(grf: Grf, item: RowItem, value: GivenValue) -> None:
    """Give an item what another has of one field."""
    assert isinstance(value.stored, int)
    if source := grf.row_items.get((value.feature, value.stored)):
        taken = [each for each in source.history if each.given.row.field == value.row.field]
        item.history = [each for each in item.history if each.given.row.field != value.row.field] + taken


def _with_known_tiles(grf: Grf, value: GivenValue) -> GivenValue:
    """Tile layouts as the game reads them. It does not find a tile that the GRF defines only later."""
    assert isinstance(value.stored, tuple)
    layouts = []
    for layout in value.stored:
        assert isinstance(layout, TileLayout)
        known = (not each.is_own or (value.row.value.tiles, each.tile) in grf.row_items for each in layout.tiles)
        tiles = (
            each if is_known else each._replace(tile=OWN_TILE, is_own=False)
            for each, is_known in zip(layout.tiles, known, strict=True)
        )
        layouts.append(layout._replace(tiles=tuple(tiles)))
    return value._replace(stored=tuple(layouts))


def _override(item: RowItem, leaders: Sequence[int], chains: Mapping[int, Chain]) -> None:
    """The game takes the first livery override that fits, and a default fits every cargo."""
    for leader in leaders:
        if (leader, DEFAULT_LAYER) not in item.overrides:
            for layer, chain in chains.items():
                item.overrides.setdefault((leader, layer), chain)
