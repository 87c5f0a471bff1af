"""Comparing road vehicles: properties, callback results and graphics."""

from collections.abc import Iterator

from nfogen.chains.nodes import Chain
from nfogen.chains.variables import item_situation
from nfogen.compare.chains.callbacks import compare_answers
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.changes import Difference, arrow, differences, members_change
from nfogen.compare.features.order import first_moved
from nfogen.compare.features.savegames import roadvehs as savegames
from nfogen.compare.sounds import sound_of
from nfogen.compare.texts import text_change
from nfogen.compare.values import labels_change, stored_change
from nfogen.loader.describe import label_text
from nfogen.loader.features import roadvehs as vehicles
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.game import DEFAULT_LAYER, Game
from nfogen.spec.describe import displayed
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Kind, Property

_ROWS = {row.number: row for row in reversed(ROAD_VEHICLES.properties) if row.number >= 0}
# Each of these is compared with the property that it adds to.
_PART_OF = {vehicles.SHORT_DATE: vehicles.DATE, vehicles.HIGH_SPEED: vehicles.SPEED, 0x28: 0x17}
_CARGO_LISTS = (vehicles.ALLOWED, vehicles.BARRED, vehicles.REFIT_MASK)
_NAMES = {0x17: "callbacks in use", vehicles.REFIT_MASK: "refit mask"}
# The properties in which the game's own vehicles differ from a new one.
_FROM_ORIGINAL = frozenset(bytes.fromhex("0203040709 0a0e0f1112 13141a1d1e"))
_LENGTH_CALLBACK = "callback length"
_OWN = "the game's own"


_CALLBACKS = {
    (each.number, each.changes): each for each in reversed((*ROAD_VEHICLES.callbacks, *ROAD_VEHICLES.older_callbacks))
}


class Vehicles:
    """Compares the vehicles of two games. Most scenarios leave most of them as they were, so it remembers chains."""

    def __init__(self) -> None:
        self._found: dict[object, list[Difference]] = {}

    def compare(self, old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
        before, after = ({each.id: each for each in game.vehicles} for game in (old, new))
        for number in sorted(before.keys() | after.keys()):
            yield from self._vehicle(old, new, before.get(number), after.get(number), layers)
        moved = first_moved(old, new, ROAD_VEHICLES, before.keys()) if before.keys() == after.keys() else None
        if moved is not None:
            yield Difference("road vehicles", "order in the purchase list", f"differs from vehicle {moved} on")

    def _vehicle(
        self, old: Game, new: Game, before: Vehicle | None, after: Vehicle | None, layers: LayerComparison
    ) -> Iterator[Difference]:
        if before and after:
            subject = _subject(old, before)
            yield from _properties(subject, old, new, before, after)
            for name, purchase, chains in _chain_pairs(old, new, before, after):
                flags = vehicles.callback_flags(before) | vehicles.callback_flags(after)
                key = (subject, name, after.kind, flags, layers.fingerprint(chains))
                if key not in self._found:
                    situation = item_situation(ROAD_VEHICLES, new.scenario.version, purchase, after.number)
                    self._found[key] = list(compare_answers(layers, (subject, name), situation, flags, chains))
                for each in self._found[key]:
                    is_length = each.aspect == f"{_LENGTH_CALLBACK}{name}" and not purchase
                    breaks = savegames.length_changed(old, new, before, after) if is_length else ""
                    yield each._replace(breaks_saves=breaks)
        elif before:
            text = "no longer changed" if before.original else "removed"
            breaks = savegames.vehicle_removed(old, before)
            yield Difference(_subject(old, before), "", text, before.place, None, breaks)
        elif after:
            text = "now changed" if after.original else "added"
            breaks = savegames.original_changed(old, new, after) if after.original else ""
            yield Difference(_subject(new, after), "", text, None, after.place, breaks)


def _subject(game: Game, vehicle: Vehicle) -> str:
    name = vehicle.name(game)
    return f"road vehicle {vehicle.id}" + (f" ({name})" if name else "")


def _properties(subject: str, old: Game, new: Game, before: Vehicle, after: Vehicle) -> Iterator[Difference]:
    names = (game.item_text(0, ROAD_VEHICLES.number, after.id) for game in (old, new))
    yield from differences(subject, [("name", text_change(*names))], before.place, after.place)
    numbers = {_PART_OF.get(number, number) for number in (*before.values, *after.values)} - {vehicles.LISTED_BEFORE}
    for number in sorted(numbers):
        row = _ROWS[number]
        if change := _property_change(old, new, before, after, row):
            name = f"{after.kind}_type" if number == vehicles.TYPE else _NAMES.get(number, row.name)
            was, now = (each.values[number].place if number in each.values else each.place for each in (before, after))
            breaks = savegames.vehicle_changed(old, new, before, after, number)
            yield Difference(subject, name, change, was, now, breaks)


def _property_change(old: Game, new: Game, before: Vehicle, after: Vehicle, row: Property) -> str:
    if row.number in _CARGO_LISTS:
        lists = vehicles.cargo_list(old, before, row.number), vehicles.cargo_list(new, after, row.number)
        return members_change(*lists, label_text)
    if row.value.kind is Kind.LABEL_INDICES:
        return labels_change(before.badges, after.badges)
    values = _meaning(old, before, row), _meaning(new, after, row)
    if values[0] == values[1]:
        return ""
    if all(isinstance(each, int) for each in values):
        return stored_change(row, *values)
    texts = (
        displayed(row, each) if isinstance(each, int) else each if isinstance(each, str) else "a sound"
        for each in values
    )
    return arrow(*texts) or "differs"


def _meaning(game: Game, vehicle: Vehicle, row: Property) -> object:
    match row.number:
        case vehicles.TYPE:
            return "none" if vehicle.label is None else label_text(vehicle.label)
        case vehicles.SPEED:
            speed = vehicles.top_speed(vehicle)
            return _OWN if speed is None else speed
        case vehicles.DATE:
            return vehicle.introduction_date
        case vehicles.CLIMATES:
            return vehicle.climates
        case 0x17:
            flags = vehicles.callback_flags(vehicle)
            names = {each.flag: each.name for each in _CALLBACKS.values() if each.flag is not None}
            return f"[{', '.join(names.get(bit, str(bit)) for bit in range(16) if flags >> bit & 1)}]"
    if row.number not in vehicle.values and (
        row.number == vehicles.CARGO or (vehicle.original and row.number in _FROM_ORIGINAL)
    ):
        return _OWN
    if row.number == vehicles.CARGO:
        return ", ".join(map(label_text, vehicles.cargo_list(game, vehicle, row.number))) or "first refittable"
    stored = vehicle.number(row.number)
    return sound_of(game.grfs[0], stored) if row.number == vehicles.SOUND else stored


def _chain_pairs(
    old: Game, new: Game, before: Vehicle, after: Vehicle
) -> Iterator[tuple[str, bool, tuple[Chain | None, Chain | None]]]:
    """Each chain that the game may ask: a name, whether it is for the purchase list, and both sides."""
    sides = _by_cargo(old, before), _by_cargo(new, after)
    keys = dict.fromkeys(((None, DEFAULT_LAYER), (None, PURCHASE_LAYER), *sides[0], *sides[1]))
    for leader, cargo in keys:
        order = ((leader, cargo), (leader, DEFAULT_LAYER), (None, cargo), (None, DEFAULT_LAYER))
        first, second = (next((side[key] for key in order if key in side), None) for side in sides)
        name = f" for {label_text(cargo)}" if isinstance(cargo, bytes) else ""
        name += " in the purchase list" if cargo == PURCHASE_LAYER else ""
        name += "" if leader is None else f" behind vehicle {leader}"
        if first or second:
            yield name, cargo == PURCHASE_LAYER, (first, second)


def _by_cargo(game: Game, vehicle: Vehicle) -> dict[tuple[int | None, bytes | int], Chain]:
    chains = [((None, layer), chain) for layer, chain in vehicle.layers.items()]
    found: dict[tuple[int | None, bytes | int], Chain] = {}
    for (leader, layer), chain in (*chains, *vehicle.overrides.items()):
        if layer in (DEFAULT_LAYER, PURCHASE_LAYER):
            found[leader, layer] = chain
        elif label := vehicles.cargo_label(game, game.grfs[0], layer):
            found[leader, label] = chain
    return found
