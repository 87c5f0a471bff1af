"""Comparing road types, tram types and badges."""

from collections.abc import Iterator

from nfogen.compare.changes import Difference, arrow, differences, members_change
from nfogen.compare.layers import Layers
from nfogen.compare.texts import text_change
from nfogen.compare.views import Situation, Subject
from nfogen.loader.forks import TILE_VALUES
from nfogen.loader.model import DEFAULT_LAYER, Badge, Game, TrackType
from nfogen.loader.places import Place, Value
from nfogen.loader.program import key_of
from nfogen.loader.strings import Text
from nfogen.loader.tiles import GUI_LAYER
from nfogen.loader.wording import label_text
from nfogen.spec.describe import describe
from nfogen.spec.features import BADGES
from nfogen.spec.operations import DEFAULT_LANGUAGE
from nfogen.spec.rows import Kind, Property
from nfogen.spec.tracktypes import ROAD_TYPES
from nfogen.spec.versions import V15

_NO_TILE = {(variable, 0): 0 for variable in TILE_VALUES}
_GONE = "its tiles and vehicles in saved games become another type"
_MOVED = "before OpenTTD 15, saved tiles keep their slot and so change type"
_MAX_LISTED = 8


def compare_types(old: Game, new: Game, layers: Layers) -> Iterator[Difference]:
    for label in {**old.types, **new.types}:
        before, after = old.types.get(label), new.types.get(label)
        if before and after and before.kind == after.kind:
            yield from _properties(old, new, before, after)
            yield from _layers(layers, before, after)
            continue
        if before:
            yield Difference(_subject(before), "", "removed", _place(before), breaks_saves=_GONE)
        if after:
            yield Difference(_subject(after), "", "added", None, _place(after))
    moved = [(each, new.types[label]) for label, each in old.types.items() if label in new.types]
    moved = [(before, after) for before, after in moved if before.slot != after.slot]
    if moved:
        texts = [f"{label_text(after.label)} {before.slot} -> {after.slot}" for before, after in moved]
        text = ", ".join(texts[:_MAX_LISTED]) + (f" and {len(texts) - _MAX_LISTED} more" if texts[_MAX_LISTED:] else "")
        yield Difference("types", "slots", text, _place(moved[0][0]), _place(moved[0][1]), _MOVED)


def _subject(each: TrackType) -> str:
    return f"{each.feature.noun} {label_text(each.label)}"


def _place(each: TrackType) -> Place | None:
    return each.claims[0].place if each.claims else None


def _properties(old: Game, new: Game, before: TrackType, after: TrackType) -> Iterator[Difference]:
    if _plain_state(old, before) == _plain_state(new, after):
        return
    for row in after.feature.properties:
        if change := _property_change(old, new, before, after, row):
            places = (_last_place(each, row) for each in (before, after))
            yield from differences(_subject(after), [(row.name, change)], *places)


def _plain_state(game: Game, each: TrackType) -> object:
    """Quick to compare, and equal only if no property differs."""
    texts = {
        key: property_text(game, value) for key, value in each.values.items() if value.row.value.kind is Kind.STRING
    }
    dropped = {(label, value.key) for label, value, _ in each.dropped}
    return each.numbers, [members.keys() for members in each.lists.values()], dropped, each.badges, texts


def _last_place(each: TrackType, row: Property) -> Place | None:
    return next((value.place for value in reversed(each.history) if value.row is row), _place(each))


def _property_change(old: Game, new: Game, before: TrackType, after: TrackType, row: Property) -> str:
    key = key_of(row)
    if key in before.lists:
        return members_change(_members(before, key), _members(after, key), label_text)
    if key not in before.values and key not in after.values:
        return ""
    match row.value.kind:
        case Kind.STRING:
            return text_change(property_text(old, before.values.get(key)), property_text(new, after.values.get(key)))
        case Kind.BADGES:
            return badges_change(before.badges, after.badges)
        case Kind.DATE:
            numbers: list[object] = [before.introduction_date, after.introduction_date]
        case _:
            numbers = [
                each.numbers.get(key, key in each.values and each.values[key].stored) for each in (before, after)
            ]
    if numbers[0] == numbers[1]:
        return ""
    return " -> ".join("none" if each is None else describe(row, each) for each in numbers)


def _members(each: TrackType, key: str) -> set[bytes]:
    """Labels that this GRF does not define count too: they act once another GRF does."""
    return {*each.lists[key], *(d.label for d in each.dropped if d.value.key == key and d.reason != "other kind")}


def property_text(game: Game, value: Value | None) -> Text:
    if value is None:
        return {DEFAULT_LANGUAGE: "(the game's own)"}
    return game.text(value) or {DEFAULT_LANGUAGE: f"(string 0x{value.stored:04X})"}  # type: ignore[str-bytes-safe]


def badges_change(old: tuple[bytes, ...], new: tuple[bytes, ...]) -> str:
    return arrow(*(f"[{', '.join(map(label_text, each))}]" for each in (old, new)))


def _layers(layers: Layers, before: TrackType, after: TrackType) -> Iterator[Difference]:
    subject = Subject.NEW_TYPE if layers.games[0].scenario.version >= V15 else Subject.TYPE
    for layer in ROAD_TYPES.layers:
        old, new = before.layers.get(layer.number), after.layers.get(layer.number)
        if old and new:
            situation, fixed = Situation(subject, sprites=layer.sprites), _NO_TILE if layer.number == GUI_LAYER else {}
            yield from layers.compare((_subject(after), layer.name), ROAD_TYPES, situation, (old, new), fixed)
        elif old or new:
            yield Difference(
                _subject(after), layer.name, "added" if new else "removed", old and old.place, new and new.place
            )


def compare_badges(old: Game, new: Game, layers: Layers) -> Iterator[Difference]:
    for label in {**old.badges, **new.badges}:
        before, after = old.badges.get(label), new.badges.get(label)
        subject = f"badge {label_text(label)}"
        if not (before and after):
            places = before.place if before else None, after.place if after else None
            yield Difference(subject, "", "added" if after else "removed", *places)
            continue
        flags = arrow(*(describe(BADGES.properties[1], each.flags) for each in (before, after)))
        name = text_change(_badge_name(old, before), _badge_name(new, after))
        yield from differences(subject, [("flags", flags), ("name", name)], before.place, after.place)
        for number in sorted(before.layers.keys() | after.layers.keys()):
            layer = BADGES.layer_at(number)
            chains = (each.layers.get(number, each.layers.get(DEFAULT_LAYER)) for each in (before, after))
            names = subject, layer.name if layer else "default"
            yield from layers.compare(names, BADGES, Situation(Subject.BADGE), (next(chains), next(chains)), {})


def _badge_name(game: Game, badge: Badge) -> Text:
    return game.item_text(badge.name[0], BADGES.number, badge.name[1]) if badge.name else {}
