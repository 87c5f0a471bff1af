"""Neighbouring records that a load can take in one step, because an earlier load gave them the same inputs.

A batch knows what its records read. The first time, they run one by one, and the batch keeps what they left.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from nfogen.chains.arithmetic import ASSIGN_OPERATORS
from nfogen.chains.binding import references_of, refers_to_sets
from nfogen.chains.nodes import Node
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Assign, Patch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content
from nfogen.loader.game import Overflow
from nfogen.loader.scenarios.environment import SPRITE_BASES
from nfogen.spec.layouts import GROUND_FLAGS, TILE_FLAGS
from nfogen.spec.operations import CALLBACK_RESULT, GAME_SETTING_DATA, IMMEDIATE, PARAMETERS, SPECIAL

MAX_RECORDS = 64  # A skip can land anywhere in a batch, and another one then begins there.


class Calculated(NamedTuple):
    """What a `Calculation` leaves. `patched` is the record behind its Action 6, if it has one."""

    parameters: Sequence[tuple[int, int]]
    too_large: Mapping[int, int]
    patched: bytes | None
    overflows: Sequence[Overflow]


class Calculation(NamedTuple):
    """Actions D that compute with parameters and constants alone, and perhaps the Action 6 that takes their results.

    `end` is the entry behind them. The batch serves only once the first `parameter_count` parameters are set.
    """

    records: Sequence[tuple[int, Assign | Patch]]
    end: int
    read: Callable[[Sequence[int]], object]  # Picks the parameters that it reads.
    writes: Sequence[int]
    parameter_count: int
    results: dict[object, Calculated]


class GroupBatch(NamedTuple):
    """Actions 2 of one feature. `sets` and `groups` are the IDs that they take from earlier records."""

    records: Sequence[tuple[int, bytes, Action]]
    end: int
    feature: int
    sets: Sequence[int]
    groups: Sequence[int]
    results: dict[object, Mapping[int, Node]]


class Batches(dict[int, Calculation | GroupBatch | None]):
    """The batch that begins at each entry of a GRF. It serves only while no Action 6 has changed that entry."""

    def __init__(self, contents: Sequence[Content], records: Mapping[int, bytes], parsed: Parsed) -> None:
        self._contents, self._records, self._parsed = contents, records, parsed

    def __missing__(self, entry: int) -> Calculation | GroupBatch | None:
        is_group = self._records.get(entry, b"").startswith(b"\x02")
        found = self[entry] = self._groups(entry) if is_group else self._calculation(entry)
        return found

    def _actions(self, entry: int) -> Iterator[tuple[int, bytes, Action]]:
        while (data := self._records.get(entry)) and (action := self._parsed[data]):
            yield entry, data, action
            entry += 1

    def _calculation(self, first: int) -> Calculation | None:
        records: list[tuple[int, Assign | Patch]] = []
        reads: set[int] = set()
        writes: set[int] = set()
        for entry, _, action in islice(self._actions(first), MAX_RECORDS):
            if isinstance(action, Patch) and self._only_overwrites(entry, action):
                records.append((entry, action))
                reads |= {each.parameter for each in action.changes} - writes
            if not isinstance(action, Assign) or (sources := _parameters_read(action)) is None:
                break
            records.append((entry, action))
            reads |= sources - writes
            writes.add(action.target)
        if not records:
            return None
        read = itemgetter(*reads) if reads else lambda _: None
        return Calculation(records, first + len(records), read, [*writes], max({0, *reads, *writes}) + 1, {})

    def _only_overwrites(self, entry: int, action: Patch) -> bool:
        """Whether the patched record is the same whatever an earlier stage wrote into it."""
        target = self._contents[entry + 1] if entry + 1 < len(self._contents) else None
        return isinstance(target, bytes) and all(
            each.parameter < PARAMETERS and each.size <= 4 and not each.adds and each.offset + each.size <= len(target)
            for each in action.changes
        )

    def _groups(self, first: int) -> GroupBatch | None:
        records: list[tuple[int, bytes, Action]] = []
        sets: set[int] = set()
        groups: set[int] = set()
        defined: set[int] = set()
        head = self._records[first][:2]  # The action and the feature.
        for entry, data, action in islice(self._actions(first), MAX_RECORDS):
            if not data.startswith(head) or len(data) < 3 or has_refused_flags(action):
                break
            records.append((entry, data, action))
            references = {each for each in references_of(action) if each < CALLBACK_RESULT}
            if refers_to_sets(action):
                sets |= references
            else:
                groups |= references - defined
            defined.add(data[2])
        return GroupBatch(records, first + len(records), head[1], [*sets], [*groups], {}) if records else None


def _parameters_read(action: Assign) -> set[int] | None:
    """None if it does more than write one parameter, or reads anything but parameters and constants."""
    if action.if_unset or action.target >= PARAMETERS or action.operation not in ASSIGN_OPERATORS:
        return None
    if action.right == SPECIAL:
        return set() if action.data == GAME_SETTING_DATA and action.left in SPRITE_BASES else None
    sources = {action.left, action.right if action.operation else IMMEDIATE} - {IMMEDIATE}
    return sources if max(sources, default=0) < PARAMETERS else None


def has_refused_flags(action: Action, read: int = 0xFFFF) -> bool:
    """Whether an Action 2 is a layout that disables its GRF. `read` masks the flags that the game looks at."""
    if not isinstance(action, SpriteLayout):
        return False
    refused = [action.ground.flags & ~GROUND_FLAGS, *(each.flags & ~TILE_FLAGS for each in action.sprites)]
    return any(flags & read for flags in refused)
