"""Comparing road vehicles: properties, callback results and graphics."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nfogen.compare.changes import Difference, arrow, differences, members_change
from nfogen.compare.layers import Layers
from nfogen.compare.texts import text_change
from nfogen.compare.tracktypes import badges_change
from nfogen.compare.views import Situation, Subject, Use, sound_of
from nfogen.loader import vehicles
from nfogen.loader.chains import Chain, Read
from nfogen.loader.model import DEFAULT_LAYER, Game, Stage, Vehicle
from nfogen.loader.wording import label_text
from nfogen.spec.describe import describe
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.rows import Callback, Kind, Property
from nfogen.spec.vehicles import PROPERTY_CALLBACK, PURCHASE_LAYER, ROAD_VEHICLES

_ROWS = {row.number: row for row in reversed(ROAD_VEHICLES.properties) if row.number >= 0}
# Each of these is judged with the property that it adds to.
_PART_OF = {vehicles.SHORT_DATE: vehicles.DATE, vehicles.HIGH_SPEED: vehicles.SPEED, 0x28: 0x17}
_CARGO_LISTS = (vehicles.ALLOWED, vehicles.BARRED, vehicles.REFIT_MASK)
_NAMES = {0x17: "callbacks in use", vehicles.REFIT_MASK: "refit mask"}
_USES = {0x01: Use.TRIGGER, 0x19: Use.TEXT, 0x23: Use.TEXT, 0x161: Use.TEXT, 0x33: Use.SOUND}
_OLDER_CALLBACKS = (Callback("length", 0x11, flag=1), Callback("loading_speed", 0x12, flag=2))
# The properties in which the game's own vehicles differ from a new one.
_KEPT = frozenset(bytes.fromhex("0203040709 0a0e0f1112 13141a1d1e"))
_GONE = "saved games may have this vehicle"
_OWN = "the game's own"


class _Question(NamedTuple):
    name: str
    use: Use
    flag: int | None
    fixed: dict[Read, int]


def _question(callback: Callback) -> _Question:
    fixed = {(int(SwitchVariable.CALLBACK), 0): callback.number}
    if callback.number == PROPERTY_CALLBACK:
        fixed[SwitchVariable.CALLBACK_INFO, 0] = callback.changes or 0
    return _Question(f"callback {callback.name}", _USES.get(callback.number, Use.NUMBER), callback.flag, fixed)


_CALLBACKS = {(each.number, each.changes): each for each in reversed((*ROAD_VEHICLES.callbacks, *_OLDER_CALLBACKS))}
_QUESTIONS = (
    _Question("graphics", Use.GRAPHICS, None, {(int(SwitchVariable.CALLBACK), 0): 0}),
    *map(_question, reversed(_CALLBACKS.values())),
)


class Vehicles:
    """Most scenarios leave most vehicles as they were, so the chains of each are asked once."""

    def __init__(self) -> None:
        self._found: dict[object, list[Difference]] = {}

    def compare(self, old: Game, new: Game, layers: Layers) -> Iterator[Difference]:
        before, after = ({each.id: each for each in game.vehicles} for game in (old, new))
        for number in sorted(before.keys() | after.keys()):
            yield from self._vehicle(old, new, before.get(number), after.get(number), layers)
        moves = _moves(old), _moves(new)
        if before.keys() == after.keys() and moves[0] != moves[1]:
            orders = _order(before, moves[0]), _order(after, moves[1])
            if moved := [b for a, b in zip(*orders, strict=True) if a != b]:
                yield Difference("road vehicles", "order in the purchase list", f"differs from vehicle {moved[0]} on")

    def _vehicle(
        self, old: Game, new: Game, before: Vehicle | None, after: Vehicle | None, layers: Layers
    ) -> Iterator[Difference]:
        if before and after:
            subject = _subject(old, before)
            yield from _properties(subject, old, new, before, after)
            for name, purchase, chains in _chain_pairs(old, new, before, after):
                flags = _callback_flags(before) | _callback_flags(after)
                key = (subject, name, after.kind, flags, layers.fingerprint(chains))
                if key not in self._found:
                    self._found[key] = list(_answers(layers, (subject, name), purchase, after.kind, flags, chains))
                yield from self._found[key]
        elif before:
            text = "no longer changed" if before.original else "removed"
            yield Difference(_subject(old, before), "", text, before.place, breaks_saves=_GONE if before.layers else "")
        elif after:
            yield Difference(_subject(new, after), "", "now changed" if after.original else "added", None, after.place)


def _subject(game: Game, vehicle: Vehicle) -> str:
    name = game.name(vehicle)
    return f"road vehicle {vehicle.id}" + (f" ({name})" if name else "")


def _callback_flags(vehicle: Vehicle) -> int:
    return sum(vehicle.number(number) << 8 * index for index, number in enumerate(ROAD_VEHICLES.callback_flags))


def _properties(subject: str, old: Game, new: Game, before: Vehicle, after: Vehicle) -> Iterator[Difference]:
    names = (game.item_text(0, ROAD_VEHICLES.number, after.id) for game in (old, new))
    yield from differences(subject, [("name", text_change(*names))], before.place, after.place)
    numbers = {_PART_OF.get(number, number) for number in (*before.values, *after.values)} - {vehicles.LISTED_BEFORE}
    for number in sorted(numbers):
        row = _ROWS[number]
        if change := _property_change(old, new, before, after, row):
            name = f"{after.kind}_type" if number == vehicles.TYPE else _NAMES.get(number, row.name)
            places = (each.values[number].place if number in each.values else each.place for each in (before, after))
            yield from differences(subject, [(name, change)], *places)


def _property_change(old: Game, new: Game, before: Vehicle, after: Vehicle, row: Property) -> str:
    if row.number in _CARGO_LISTS:
        lists = vehicles.cargo_list(old, before, row.number), vehicles.cargo_list(new, after, row.number)
        return members_change(*lists, label_text)
    if row.value.kind is Kind.BADGES:
        return badges_change(before.badges, after.badges)
    values = _meaning(old, before, row), _meaning(new, after, row)
    if values[0] == values[1]:
        return ""
    shown = (
        describe(row, each) if isinstance(each, int) else each if isinstance(each, str) else "a sound"
        for each in values
    )
    return arrow(*shown) or "differs"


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
            flags = _callback_flags(vehicle)
            names = {each.flag: each.name for each in _CALLBACKS.values() if each.flag is not None}
            return f"[{', '.join(names.get(bit, str(bit)) for bit in range(16) if flags >> bit & 1)}]"
    if row.number not in vehicle.values and (
        row.number == vehicles.CARGO or (vehicle.original and row.number in _KEPT)
    ):
        return _OWN
    if row.number == vehicles.CARGO:
        return ", ".join(map(label_text, vehicles.cargo_list(game, vehicle, row.number))) or "first refittable"
    stored = vehicle.number(row.number)
    return sound_of(game.grfs[0], stored) if row.number == vehicles.SOUND else stored


def _moves(game: Game) -> list[tuple[int, object]]:
    given = game.grfs[0].given[Stage.ACTIVATION]
    return [(value.id, value.stored) for value in given if value.row is _ROWS[vehicles.LISTED_BEFORE]]


def _order(numbers: Iterable[int], moves: list[tuple[int, object]]) -> list[object]:
    order: list[object] = [*sorted({*numbers, *range(ROAD_VEHICLES.first_free_id)})]
    for number, before in moves:
        if before != number and before in order and number in order:
            order.remove(number)
            order.insert(order.index(before), number)
    return order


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
        name += " in the purchase list" * (cargo == PURCHASE_LAYER) + f" behind vehicle {leader}" * (leader is not None)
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


def _answers(
    layers: Layers,
    names: tuple[str, str],
    purchase: bool,
    kind: str,
    flags: int,
    chains: tuple[Chain | None, Chain | None],
) -> Iterator[Difference]:
    for question in _QUESTIONS:
        if (question.flag is None or flags >> question.flag & 1) and not (purchase and question.use is Use.TRIGGER):
            situation = Situation(Subject.PURCHASE if purchase else Subject.VEHICLE, question.use, kind=kind)
            yield from layers.compare(
                (names[0], question.name + names[1]), ROAD_VEHICLES, situation, chains, question.fixed
            )
