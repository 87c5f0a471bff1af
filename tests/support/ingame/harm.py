"""Says what an update changed in a saved game, and which of that is harm."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

TYPE_FACTS = ("name", "flags", "max_speed", "build_cost", "maintenance_factor")
MODEL_FACTS = ("name", "road_type", "max_speed", "capacity", "power", "weight", "price", "running_cost")


class Aftermath(NamedTuple):
    """A saved game, a while after loading. Types go by label, and vehicles by their ID in the GRF."""

    active: bool
    types: dict[str, dict]
    yards: dict[str, Counter[str | None]]  # For each type that was built, what its tiles are now.
    models: dict[int, dict]
    vehicles: dict[int, dict]
    complaints: list[str]


class NewRelease(NamedTuple):
    """What the new GRF is in a new game."""

    ids: set[int]
    models: dict[int, dict]
    other_labels: dict[str, list[str]]


class Effect(NamedTuple):
    harmful: bool
    text: str


def _change(what: str, old: object, new: object) -> str:
    return f"{what}: {old!r} became {new!r}"


def _heir(label: str, after: Aftermath, release: NewRelease) -> str | None:
    """Return the type that answers to this label now."""
    heirs = (heir for heir in after.types if label in release.other_labels.get(heir, []))
    return label if label in after.types else next(heirs, None)


def _type(label: str, before: Aftermath, after: Aftermath, release: NewRelease) -> Iterator[Effect]:
    heir, old = _heir(label, after, release), before.types[label]
    for now, count in after.yards[label].items():
        if now is None or now != heir:
            yield Effect(True, f"type {label}: its {count} tiles are now {now or 'of a type that does not exist'}")
        elif now != label:
            yield Effect(False, f"type {label}: its {count} tiles are now {now}, which also answers to {label}")
    if heir is None:
        return
    new = after.types[heir]
    if old["kind"] != new["kind"]:
        yield Effect(True, _change(f"type {label}: kind", old["kind"], new["kind"]))
    for fact in TYPE_FACTS:
        if old[fact] != new[fact]:
            yield Effect(False, _change(f"type {label}: {fact}", old[fact], new[fact]))
    for other in old["has_power_on"]:
        if (now := _heir(other, after, release)) and now not in new["has_power_on"]:
            yield Effect(True, f"type {label}: its vehicles no longer have power on {other}")


def _model(number: int, before: Aftermath, after: Aftermath, release: NewRelease) -> Iterator[Effect]:
    old, new, meant = before.models[number], after.models.get(number), release.models.get(number)
    if new is None:
        if meant:
            yield Effect(True, f"model {number}: no longer on sale, though it is in a new game")
        elif number in release.ids:
            yield Effect(False, f"model {number}: no longer on sale")
        return
    for fact in MODEL_FACTS if number in release.ids else ():
        if old[fact] != new[fact]:
            text = _change(f"model {number}: {fact}", old[fact], new[fact])
            if meant and meant[fact] != new[fact]:
                yield Effect(True, f"{text}, but is {meant[fact]!r} in a new game")
            else:
                yield Effect(False, text)


def _vehicle(number: int, before: Aftermath, after: Aftermath, release: NewRelease) -> Iterator[Effect]:
    old, new, name = before.vehicles[number], after.vehicles.get(number), f"vehicle {number}"
    if new is None:
        yield Effect(True, f"{name}: it is gone")
        return
    if after.active:
        for part in dict.fromkeys(old["parts"]):
            if part not in release.ids:
                yield Effect(True, f"{name}: the GRF no longer defines ID {part}")
    if old["length"] != new["length"]:
        yield Effect(True, _change(f"{name}: length", old["length"], new["length"]))
    if old["capacity"] != new["capacity"]:
        less = any(new["capacity"].get(cargo, 0) < amount for cargo, amount in old["capacity"].items())
        yield Effect(less, _change(f"{name}: capacity", old["capacity"], new["capacity"]))
    if old["running_cost"] != new["running_cost"]:
        yield Effect(False, _change(f"{name}: running_cost", old["running_cost"], new["running_cost"]))
    if old["drives"] and not new["drives"]:
        yield Effect(True, f"{name}: it no longer drives on its road")


def effects(before: Aftermath, after: Aftermath, release: NewRelease) -> Iterator[Effect]:
    if not after.active:
        yield Effect(True, "the new GRF is disabled")
    for label in before.yards:
        yield from _type(label, before, after, release)
    for number in sorted(before.vehicles):
        yield from _vehicle(number, before, after, release)
        yield from _model(number, before, after, release)
    for complaint in dict.fromkeys(after.complaints):
        if complaint not in before.complaints:
            yield Effect(True, f"the game complains: {complaint}")
