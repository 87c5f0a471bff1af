"""Comparing the properties of two items by what their rows say."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from nfogen.compare.chains.listed_layouts import shape, shape_change
from nfogen.compare.changes import Difference, arrow
from nfogen.compare.sounds import sound_of
from nfogen.compare.texts import comparable, text_change
from nfogen.compare.values import property_text
from nfogen.loader.describe import label_text
from nfogen.loader.features.byrows import RowItem, RowValue
from nfogen.loader.game import Game, Stage
from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.describe import describe
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import Feature, Kind, Property

_NOT_SET = "not set"


def property_changes(subject: str, old: Game, new: Game, before: RowItem, after: RowItem) -> Iterator[Difference]:
    feature = FEATURES[after.feature]
    was, now = _that_count(before), _that_count(after)
    for number in sorted(each for each in was | now if each != feature.sort_property):
        first, second = was.get(number, []), now.get(number, [])
        if _meanings(old, first) != _meanings(new, second):
            row = (second or first)[-1].given.row
            name = "callbacks in use" if number in feature.callback_flags else row.name or f"property {row.number:02X}"
            name = "sprite_layouts" if row.value.kind is Kind.SPRITE_LAYOUTS else name
            places = first[-1].given.place if first else before.place, second[-1].given.place if second else after.place
            whole = arrow(_shared_text(before, row), _shared_text(after, row)) if row.value.bits else ""
            yield Difference(subject, name, whole or _change(old, new, first, second), *places)


def _shared_text(item: RowItem, row: Property) -> str:
    """The number whose bits a row and its namesakes store."""
    rows = [each for each in FEATURES[item.feature].properties if each.name == row.name]
    if not any(each.number in item.values for each in rows):
        return _NOT_SET
    return describe(row, sum(item.number(each.number) << each.value.shift for each in rows))


def shared_change(old: Game, new: Game, feature: Feature) -> str:
    """How the order differs in which the items change what they share. Other changes are named with their items."""
    orders = []
    for game, other in ((old, new), (new, old)):
        given = (each for stage in Stage for each in game.grfs[0].given[stage] if each.feature == feature.number)
        steps = (
            (each.id, each.row.number) for each in given if each.row.is_shared and each.item in other.grfs[0].row_items
        )
        orders.append([step for step, _ in groupby(steps)])
    return "" if orders[0] == orders[1] else "differs"


def _that_count(item: RowItem) -> dict[int, list[RowValue]]:
    """The values that decide each of an item's fields, in their order. A field goes by its first property's number."""
    found: dict[int, list[RowValue]] = {}
    for value in item.history:
        row = value.given.row
        for number in row.replaces:
            found.pop(number, None)
        values = found.setdefault(row.field, [])
        if not row.keeps_earlier:
            values.clear()
        values.append(value)
        if row.clears is not None and value.given.stored == 0:
            found[row.clears] = [_zero(value, row.clears)]
    return {number: values for number, values in found.items() if not _is_initial(values)}


def _zero(cause: RowValue, number: int) -> RowValue:
    row = FEATURES[cause.given.feature].property_at(number)
    assert row is not None
    return RowValue(cause.given._replace(row=row), ())


def _is_initial(values: Sequence[RowValue]) -> bool:
    return all(each.given.stored == each.given.row.initial for each in values)


def _meanings(game: Game, values: Sequence[RowValue]) -> object:
    if values and all(each.given.row.value.kind is Kind.LABELS for each in values):  # Each list adds to the last.
        lists = (each.given.stored for each in values)
        return {label for labels in lists if isinstance(labels, tuple) for label in labels}
    return [meaning for meaning, _ in groupby(_meaning(game, each) for each in values)]


def _meaning(game: Game, value: RowValue) -> object:
    """What a value stands for, whatever numbers its GRF gives to strings, sounds and labels."""
    row, stored = value.given.row, value.given.stored
    # Two properties with one name say the same in two sizes. Without its table, each reads an index in its own way.
    key = row.name if row.name and not row.accumulates and (value.table or not row.value.table) else row.number
    match row.value.kind, stored:
        case Kind.DATE, int(days):
            return days
        case Kind.SHORT_DATE, int(days):
            return days + DAYS_TO_1920
        case Kind.STRING, _:
            return row.number, comparable(property_text(game, value.given))
        case Kind.SPRITE_LAYOUTS, tuple(layouts):
            return shape(layouts)
        case Kind.SOUND, int(number):
            return row.number, sound_of(game.grfs[0], number)
        case Kind.SOUNDS, tuple(numbers):
            return row.number, [sound_of(game.grfs[0], each) for each in numbers if isinstance(each, int)]
        case Kind.INDICES | Kind.ZERO | Kind.CARGO_BITS, _:
            return key, frozenset(_entries(value))
    return key, _entries(value) if row.value.table else stored


def _entries(value: RowValue) -> list[object]:
    """The labels that a value names in its table. A number beyond the table stands for itself."""
    stored, table = value.given.stored, value.table
    indices = stored if isinstance(stored, tuple) else (stored,)
    if value.given.row.value.kind in (Kind.ZERO, Kind.CARGO_BITS) and isinstance(stored, int):
        indices = tuple(bit for bit in range(stored.bit_length()) if stored >> bit & 1)
    return [table[n].stored if isinstance(n, int) and n < len(table) else n for n in indices]


def _change(old: Game, new: Game, first: Sequence[RowValue], second: Sequence[RowValue]) -> str:
    if first and second and first[-1].given.row.value.kind is second[-1].given.row.value.kind is Kind.STRING:
        return text_change(property_text(old, first[-1].given), property_text(new, second[-1].given)) or "differs"
    if first and second and first[-1].given.row.value.kind is Kind.SPRITE_LAYOUTS:
        was, now = first[-1].given.stored, second[-1].given.stored
        assert isinstance(was, tuple) and isinstance(now, tuple)
        return shape_change(was, now)
    texts = (", then ".join(text for text, _ in groupby(map(_text, each))) or _NOT_SET for each in (first, second))
    return arrow(*texts) or "differs"


def _text(value: RowValue) -> str:
    row = value.given.row
    if row.value.kind is Kind.STRING:
        return "a text"
    if not value.table:
        return describe(row, value.given.stored)
    return ", ".join(label_text(each) if isinstance(each, bytes) else str(each) for each in _entries(value)) or "none"
