"""Comparing road stops and waypoints: properties, classes, layouts and callbacks."""

from collections.abc import Iterator

from nfogen.chains.nodes import Chain
from nfogen.compare.chains.callbacks import compare_answers
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.changes import Difference, arrow, members_change
from nfogen.compare.features.savegames import roadstops as savegames
from nfogen.compare.texts import text_change
from nfogen.compare.values import labels_change, property_text
from nfogen.loader.describe import label_text
from nfogen.loader.features.cargoes import cargo_numbering, labels_of
from nfogen.loader.features.roadstops import RoadStop, stop_situation
from nfogen.loader.game import DEFAULT_LAYER, Game
from nfogen.spec.describe import describe, quoted
from nfogen.spec.features.roadstops import NO_CARGO_LAYER, ROAD_STOPS, StopProperty, StopView
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Kind, Property

_NOT_CARGOES = (DEFAULT_LAYER, NO_CARGO_LAYER, PURCHASE_LAYER)


def compare_stops(old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
    old_stops, new_stops = old.grfs[0].road_stops, new.grfs[0].road_stops
    for number in sorted(old_stops.keys() | new_stops.keys()):
        before, after = old_stops.get(number), new_stops.get(number)
        if before and after:
            yield from _properties(old, new, before, after)
            yield from _chains(layers, before, after)
        elif before:
            yield Difference(_subject(old, before), "", "removed", before.place, None, savegames.stop_removed(before))
        elif after:
            yield Difference(_subject(new, after), "", "added", None, after.place)
    yield from _classes(old, new)


def _subject(game: Game, stop: RoadStop) -> str:
    name = stop.name(game)
    return f"road {'waypoint' if stop.is_waypoint else 'stop'} {stop.id}" + (f" ({name})" if name else "")


def _properties(old: Game, new: Game, before: RoadStop, after: RoadStop) -> Iterator[Difference]:
    given = {**before.values, **after.values}
    for number in sorted(given.keys() - {StopProperty.CLASS_NAME}):
        row = given[number].row
        if change := _change(old, new, before, after, row):
            was, now = (each.values[number].place if number in each.values else each.place for each in (before, after))
            breaks = savegames.class_changed(before, after) if number == StopProperty.CLASS else ""
            yield Difference(_subject(old, before), row.name or "callbacks in use", change, was, now, breaks)


def _change(old: Game, new: Game, before: RoadStop, after: RoadStop, row: Property) -> str:
    number = row.number
    match row.value.kind:
        case Kind.LABEL:
            return arrow(quoted(before.stop_class.label), quoted(after.stop_class.label))
        case Kind.STRING:
            return text_change(
                property_text(old, before.values.get(number)), property_text(new, after.values.get(number))
            )
        case Kind.LABEL_INDICES:
            return labels_change(before.badges, after.badges)
        case Kind.CARGO_BITS:
            return members_change(_cargoes(old, before.number(number)), _cargoes(new, after.number(number)), label_text)
        case Kind.NUMBERS:
            return arrow(_by_view(before, number), _by_view(after, number))
    if number == StopProperty.CALLBACK_FLAGS:
        return arrow(*(_callback_names(each.number(number)) for each in (before, after)))
    values = [each.values[number].stored if number in each.values else each.number(number) for each in (before, after)]
    return "" if values[0] == values[1] else " -> ".join(describe(row, each) for each in values)


def _cargoes(game: Game, bits: int) -> frozenset[bytes]:
    indices = (index for index in range(bits.bit_length()) if bits >> index & 1)
    return labels_of(indices, cargo_numbering(game, game.grfs[0]))


def _by_view(stop: RoadStop, number: int) -> list[object]:
    """A list with a value for each view. A shorter list leaves the later views as they were."""
    values: list[object] = [0] * len(StopView)
    for value in (value for value in stop.history if value.row.number == number):
        assert isinstance(value.stored, tuple)
        values[: len(value.stored)] = value.stored
    return values[: len(StopView)]


def _callback_names(flags: int) -> str:
    return f"[{', '.join(row.name for row in ROAD_STOPS.callbacks_flagged(StopProperty.CALLBACK_FLAGS, flags))}]"


def _chains(layers: LayerComparison, before: RoadStop, after: RoadStop) -> Iterator[Difference]:
    old, new = layers.games
    subject = _subject(old, before)
    if (DEFAULT_LAYER in before.layers) != (DEFAULT_LAYER in after.layers):
        change, breaks = ("added", "") if DEFAULT_LAYER in after.layers else ("removed", savegames.stop_removed(before))
        yield Difference(subject, "graphics", change, before.place, after.place, breaks)
        return
    flags = before.number(StopProperty.CALLBACK_FLAGS) | after.number(StopProperty.CALLBACK_FLAGS)
    on_tiles = before.tile_chain(), after.tile_chain()
    yield from compare_answers(layers, (subject, ""), stop_situation(new, False), flags, on_tiles)
    in_menu = before.menu_chain, after.menu_chain
    yield from compare_answers(layers, (subject, " in the build menu"), stop_situation(new, True), flags, in_menu)
    was, now = _by_cargo(old, before), _by_cargo(new, after)
    for label in {**was, **now}:
        chains = was.get(label, on_tiles[0]), now.get(label, on_tiles[1])
        yield from compare_answers(
            layers, (subject, f" for {label_text(label)}"), stop_situation(new, False), flags, chains
        )


def _by_cargo(game: Game, stop: RoadStop) -> dict[bytes, Chain]:
    cargoes = (layer for layer in stop.layers if layer not in _NOT_CARGOES)
    numbering = cargo_numbering(game, game.grfs[0])
    return {label: stop.layers[layer] for layer in cargoes for label in labels_of((layer,), numbering)}


def _classes(old: Game, new: Game) -> Iterator[Difference]:
    """The names of the classes that both have, and the order of what both have in the menu."""
    shared = [
        (before, new.stop_classes[label]) for label, before in old.stop_classes.items() if label in new.stop_classes
    ]
    for before, after in shared:
        subject = f"road stop class {label_text(after.label)}"
        places = [each.named_by.place if each.named_by else each.place for each in (before, after)]
        if change := text_change(property_text(old, before.named_by), property_text(new, after.named_by)):
            yield Difference(subject, "classname", change, places[0], places[1])
        was, now = ([stop.id for stop in each.stops] for each in (before, after))
        if change := arrow([each for each in was if each in now], [each for each in now if each in was]):
            yield Difference(subject, "order in the build menu", change, before.place, after.place)
    orders = (
        [label_text(label) for label in game.stop_classes if label in other.stop_classes]
        for game, other in ((old, new), (new, old))
    )
    if change := arrow(*map(", ".join, orders)):
        yield Difference("road stop classes", "order in the build menu", change)
