"""The game's own cargoes, and which one a GRF means by a number."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from nfogen.loader.game import Game, Grf
from nfogen.spec.features.globalvars import CARGO_TABLE
from nfogen.spec.originals import CARGO_SLOTS, CARGOES
from nfogen.spec.versions import V14, V15, Version

Numbering = Sequence[bytes | None]  # The cargo that each number stands for, whether or not this game has it.


@cache
def cargo_classes(climate: int, version: Version) -> Mapping[bytes, int]:
    """The classes of each cargo that a climate has, in the order of their slots."""
    classes = {each.label: each.classes_in(version) for each in CARGOES}
    return {label: classes[label] for label in CARGO_SLOTS[climate] if label in classes}


def cargo_numbering(game: Game, grf: Grf) -> Numbering:
    """The numbers of Action 3, and of variables. Like the next, it goes by the table that the GRF has just now."""
    is_old = grf.header.format_version < 7 and game.version >= V15
    return grf.table(CARGO_TABLE.name) or (_by_slot if is_old else _by_bit)(game.climate)


def property_labels(
    game: Game, grf: Grf, numbers: Iterable[object], is_default_cargo: bool, is_mask: bool
) -> frozenset[bytes]:
    """The cargoes in a vehicle's property. Old formats name a cargo by its slot, whatever table they have."""
    first_translating = 8 if is_default_cargo and game.version < V15 else 7
    if grf.header.format_version < first_translating and not is_mask:
        return labels_of(numbers, _by_slot(game.climate))
    if table := grf.tables.get(CARGO_TABLE.name):  # It may be long, so only the entries named are read.
        entries = (table[n].stored for n in numbers if isinstance(n, int) and n < len(table))
        return frozenset(label for label in entries if isinstance(label, bytes))
    return labels_of(numbers, _by_bit(game.climate))


def labels_of(numbers: Iterable[object], numbering: Numbering) -> frozenset[bytes]:
    return frozenset(label for n in numbers if isinstance(n, int) and n < len(numbering) and (label := numbering[n]))


def original_cargo(game: Game, labels: Sequence[bytes]) -> bytes | None:
    """What one of the game's own vehicles carries. Before 14 that is whatever this climate has in the same slot."""
    in_slots = _by_slot(game.climate)
    if game.version >= V14:
        return next((label for label in labels if label in in_slots), None)
    return next(in_slots[slots.index(label)] for label in labels for slots in CARGO_SLOTS if label in slots)


@cache
def _by_slot(climate: int) -> Numbering:
    labels = {each.label for each in CARGOES}
    return [label if label in labels else None for label in CARGO_SLOTS[climate]]


@cache
def _by_bit(climate: int) -> Numbering:
    labels = {each.bit: each.label for each in CARGOES if each.climates >> climate & 1}
    return [labels.get(bit) for bit in range(max(labels) + 1)]
