"""Comparing the items of features without a model, by their rows alone.

This names what differs. It never shows two sets to be the same: `unmodelled.py` still wants their records equal.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Chain
from nfogen.chains.variables import item_situation
from nfogen.compare.chains.callbacks import compare_answers
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.changes import Difference, arrow, differences
from nfogen.compare.sounds import sound_of
from nfogen.compare.texts import text_change
from nfogen.compare.values import property_text
from nfogen.loader.describe import label_text
from nfogen.loader.features.unmodelled import RowItem
from nfogen.loader.game import DEFAULT_LAYER, Game, GivenValue
from nfogen.spec.describe import describe
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Feature, Kind
from nfogen.spec.variables import CARGO, TABLES

_ALL_CALLBACKS = -1


def compare_row_items(old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
    old_items, new_items = old.grfs[0].row_items, new.grfs[0].row_items
    for key in sorted(old_items.keys() | new_items.keys()):
        feature_number, number = key
        feature, before, after = FEATURES[feature_number], old_items.get(key), new_items.get(key)
        subject = f"{feature.noun} {number}"
        if not (before and after):
            places = before.place if before else None, after.place if after else None
            yield Difference(subject, "", "added" if after else "removed", *places)
            continue
        names = (game.item_text(0, feature_number, number) for game in (old, new))
        yield from differences(subject, [("name", text_change(*names))], before.place, after.place)
        yield from _properties(subject, old, new, before, after)
        yield from _chains(subject, feature, layers, before, after)


def _properties(subject: str, old: Game, new: Game, before: RowItem, after: RowItem) -> Iterator[Difference]:
    for number in sorted(before.values.keys() | after.values.keys()):
        first, second = before.values.get(number), after.values.get(number)
        row = (before.values | after.values)[number].row
        if row.value.kind is Kind.STRING:
            change = text_change(property_text(old, first), property_text(new, second))
        elif row.value.kind is Kind.SOUND and first and second:
            change = "" if _sound(old, first) == _sound(new, second) else "differs"
        else:
            change = arrow(_value_text(old, first), _value_text(new, second))
        places = first.place if first else before.place, second.place if second else after.place
        yield from differences(subject, [(row.name or f"property {number:02X}", change)], *places)


def _sound(game: Game, value: GivenValue) -> object:
    assert isinstance(value.stored, int)
    return sound_of(game.grfs[0], value.stored)


def _value_text(game: Game, value: GivenValue | None) -> str:
    if value is None:
        return "not set"
    if not value.row.value.table:
        return describe(value.row, value.stored)
    indices = value.stored if isinstance(value.stored, tuple) else (value.stored,)
    return ", ".join(_entry_text(game, value.row.value.table, index) for index in indices if isinstance(index, int))


def _entry_text(game: Game, table: str, index: int) -> str:
    labels = game.grfs[0].table(TABLES[table].row.name)
    return label_text(labels[index]) if index < len(labels) else str(index)


def _chains(
    subject: str, feature: Feature, layers: LayerComparison, before: RowItem, after: RowItem
) -> Iterator[Difference]:
    old, new = layers.games
    old_chains, new_chains = _by_name(old, feature, before), _by_name(new, feature, after)
    stored = {number: value.stored for number, value in after.values.items()}
    for name, is_purchase in {**old_chains, **new_chains}:
        situation = item_situation(feature, new.scenario.version, is_purchase, stored.get)
        chains = old_chains.get((name, is_purchase)), new_chains.get((name, is_purchase))
        yield from compare_answers(layers, (subject, name), situation, _ALL_CALLBACKS, chains)


def _by_name(game: Game, feature: Feature, item: RowItem) -> dict[tuple[str, bool], Chain]:
    """Each chain, by the words that name it and by whether it is for the purchase list."""
    found = {}
    for number, chain in item.layers.items():
        if layer := feature.layer_at(number):
            found[f" of `{layer.name}`", number == PURCHASE_LAYER] = chain
        elif number == DEFAULT_LAYER and feature.has_default:
            found["", False] = chain
        elif number != DEFAULT_LAYER and feature.by_cargo:
            found[f" for {_entry_text(game, CARGO, number)}", False] = chain
    return found
