"""Comparing road types and tram types."""

from collections.abc import Iterator, Mapping

from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.views import Question
from nfogen.compare.changes import Difference, arrow, members_change
from nfogen.compare.features.savegames import tracktypes as savegames
from nfogen.compare.texts import text_change
from nfogen.compare.values import labels_change, property_text, stored_change
from nfogen.grf.places import Place
from nfogen.loader.describe import label_text
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.features.tracktypes.tiles import GUI_LAYER, TILE_VALUES, type_situation
from nfogen.loader.game import Game
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.rows import Kind, Property

_NO_TILE = {(variable, 0): 0 for variable in TILE_VALUES}
_MAX_LISTED = 8


def compare_types(old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
    renamed = savegames.renamed_types(old, new)
    pairs = [(each, new.types.get(renamed.get(label, label))) for label, each in old.types.items()]
    for before, after in pairs:
        if after and before.kind == after.kind:
            yield from _properties(old, new, before, after, renamed)
            yield from _layers(layers, before, after)
            continue
        yield Difference(_subject(before), "", "removed", _place(before), None, savegames.type_removed(new, before))
        if after:
            yield _added(after)
    yield from (_added(each) for label, each in new.types.items() if label not in (*old.types, *renamed.values()))
    if moved := [(before, after) for before, after in pairs if after and before.slot != after.slot]:
        texts = [f"{label_text(after.label)} {before.slot} -> {after.slot}" for before, after in moved]
        text = ", ".join(texts[:_MAX_LISTED]) + (f" and {len(texts) - _MAX_LISTED} more" if texts[_MAX_LISTED:] else "")
        before, after = moved[0]
        yield Difference("types", "slots", text, _place(before), _place(after), savegames.SLOT_MOVED)


def _added(each: TrackType) -> Difference:
    return Difference(_subject(each), "", "added", None, _place(each))


def _subject(each: TrackType) -> str:
    return f"{each.feature.noun} {label_text(each.label)}"


def _place(each: TrackType) -> Place | None:
    return each.claims[0].place if each.claims else None


def _properties(
    old: Game, new: Game, before: TrackType, after: TrackType, renamed: Mapping[bytes, bytes]
) -> Iterator[Difference]:
    if _plain_state(old, before) == _plain_state(new, after):
        return
    for row in after.feature.properties:
        if row.key in before.lists:
            members = (renamed.get(label, label) for label in _members(before, row.key))
            change = members_change(members, _members(after, row.key), label_text)
        else:
            change = _property_change(old, new, before, after, row)
        if change:
            breaks = savegames.type_changed(old, new, before, after, row.key)
            yield Difference(
                _subject(after), row.name, change, _last_place(before, row), _last_place(after, row), breaks
            )


def _plain_state(game: Game, each: TrackType) -> object:
    """A summary that is quick to compare, and equal only if no property differs."""
    texts = {
        key: list(property_text(game, value).items())
        for key, value in each.values.items()
        if value.row.value.kind is Kind.STRING
    }
    dropped = {(entry.label, entry.value.key) for entry in each.dropped}
    return each.numbers, [members.keys() for members in each.lists.values()], dropped, each.badges, texts


def _last_place(each: TrackType, row: Property) -> Place | None:
    return next((value.place for value in reversed(each.history) if value.row is row), _place(each))


def _property_change(old: Game, new: Game, before: TrackType, after: TrackType, row: Property) -> str:
    key = row.key
    if key == "label":
        return arrow(label_text(before.label), label_text(after.label))
    if key not in before.values and key not in after.values:
        return ""
    match row.value.kind:
        case Kind.STRING:
            return text_change(property_text(old, before.values.get(key)), property_text(new, after.values.get(key)))
        case Kind.LABEL_INDICES:
            return labels_change(before.badges, after.badges)
        case Kind.DATE:
            numbers: list[object] = [before.introduction_date, after.introduction_date]
        case _:
            numbers = [
                each.numbers.get(key, key in each.values and each.values[key].stored) for each in (before, after)
            ]
    return stored_change(row, *numbers)


def _members(each: TrackType, key: str) -> set[bytes]:
    """The labels in a list. Those that this GRF does not define count too: they act once another GRF does."""
    return {*each.lists[key], *(d.label for d in each.dropped if d.value.key == key and d.reason != "other kind")}


def _layers(layers: LayerComparison, before: TrackType, after: TrackType) -> Iterator[Difference]:
    for layer in ROAD_TYPES.layers:
        old, new = before.layers.get(layer.number), after.layers.get(layer.number)
        if old and new:
            question = Question(type_situation(layers.games[0]), sprites=layer.sprites)
            fixed = _NO_TILE if layer.number == GUI_LAYER else {}
            yield from layers.compare((_subject(after), layer.name), question, (old, new), fixed)
        elif old or new:
            yield Difference(
                _subject(after), layer.name, "added" if new else "removed", old and old.place, new and new.place
            )
