"""One GRF's entries, and all that is worth keeping from one load to the next."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from nfogen.grf.actions import Action, announced, parse_action
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Identity, Information, Strings
from nfogen.grf.content import Content
from nfogen.grf.fields import FormatError
from nfogen.loader.groups import Binder
from nfogen.loader.header import Header
from nfogen.loader.model import Cause, Stage, Stop
from nfogen.loader.places import Place, Value
from nfogen.loader.strings import StringTable, string_table
from nfogen.spec.features import FEATURES, GLOBALS
from nfogen.spec.rows import Property
from nfogen.spec.tracktypes import ROAD_TYPES, TRAM_TYPES

ANNOUNCERS = frozenset((0x01, 0x05, 0x0A, 0x11, 0x12))
_CONTROL = frozenset((0x06, 0x08, 0x09, 0x0B, 0x0D, 0x0E))
_ACTING = {
    Stage.INITIALISATION: _CONTROL,
    Stage.RESERVATION: _CONTROL | {0x00, 0x07},
    Stage.ACTIVATION: frozenset(range(0x14)) - {0x0C, 0x10},
}
RESERVED_FEATURES = (GLOBALS.number, ROAD_TYPES.number, TRAM_TYPES.number)
_MAX_RECORD = 1 << 20
_FORMAT_VERSIONS = range(2, 9)
_KIND_WORDS = re.compile("(?:road|tram)type_|_(?:road|tram)type_list")
_KEYS = {row.name: _KIND_WORDS.sub("", row.name) for feature in FEATURES.values() for row in feature.properties}
_ROWS = {
    (feature.number, row.number): (_KEYS[row.name], row)
    for feature in FEATURES.values()
    for row in reversed(feature.properties)
}


def key_of(row: Property) -> str:
    """What `Value.key` is for this property."""
    return _KEYS[row.name]


class Parsed(dict[bytes, Action | None]):
    """Each record's action, or None if it is malformed."""

    def __missing__(self, data: bytes) -> Action | None:
        try:
            self[data] = parse_action(data)
        except FormatError:
            self[data] = None
        return self[data]


class Program:
    def __init__(self, contents: Sequence[Content], index: int, parsed: Parsed) -> None:
        self.contents = contents
        self.index = index
        self.parsed = parsed
        self.header = Header()
        self.records: dict[int, bytes] = {}  # The entries that are actions.
        self.labels: dict[int, list[int]] = {}
        self.damage: Stop | None = None
        self._scan()
        self.next_acting = {stage: self._next_acting(stage) for stage in Stage}
        self.binder = Binder(contents, index, self.header.palette)
        self._values: dict[tuple[int, bytes], list[Value]] = {}
        self._tables: dict[tuple[tuple[int, int], ...], StringTable] = {}

    @property
    def rejection(self) -> Cause | None:
        if not any(self.header.grf_id):
            return Cause.NO_IDENTITY
        if self.header.format_version not in _FORMAT_VERSIONS:
            return Cause.BAD_FORMAT
        return Cause.RESERVED_ID if self.header.grf_id[0] == 0xFF else None

    def destination(self, entry: int, target: int) -> int:
        """The entry that follows a skip; past the end if it skips all the rest."""
        if places := self.labels.get(target):
            return places[bisect_right(places, entry) % len(places)] + 1
        return min(entry + 1 + target, len(self.contents)) if target else len(self.contents)

    def values(self, entry: int, data: bytes, action: Properties) -> list[Value]:
        if (entry, data) not in self._values:
            found = self._values[entry, data] = []
            for index, (number, values, _) in enumerate(action.properties):
                key, row = _ROWS[action.feature, number]
                place = Place(self.index, entry, ("property", index))
                found += [
                    Value(key, each, place, row, action.feature, n) for n, each in enumerate(values, action.first)
                ]
        return self._values[entry, data]

    def strings(self, actions: Iterable[tuple[Place, Strings]]) -> StringTable:
        key = tuple((place.entry, id(action)) for place, action in actions)
        if key not in self._tables:
            self._tables[key] = string_table(actions, self.header.format_version)
        return self._tables[key]

    def _scan(self) -> None:
        contents = self.contents
        entry = 1 if contents and isinstance(contents[0], bytes) and len(contents[0]) == 4 else len(contents)
        while entry < len(contents):
            data = contents[entry]
            if not isinstance(data, bytes) or not 0 < len(data) <= _MAX_RECORD:
                cause = Cause.MALFORMED if isinstance(data, bytes) else Cause.UNEXPECTED_SPRITE
                self.damage = Stop(cause, Place(self.index, entry))
                return
            self.records[entry] = data
            if data[0] == 0x10 and len(data) > 1:
                self.labels.setdefault(data[1], []).append(entry)
            elif data[0] in (0x08, 0x14) and self.header.place is None:
                action = self.parsed[data]
                if isinstance(action, Identity):
                    self.header.read_identity(action, Place(self.index, entry))
                elif isinstance(action, Information):
                    self.header.read_information(action, Place(self.index, entry))
            entry += 1 + self._announced(data)

    def _announced(self, data: bytes) -> int:
        action = self.parsed[data] if data[0] in ANNOUNCERS else None
        return announced(action) if action else 0

    def _next_acting(self, stage: Stage) -> list[int]:
        """For each entry, the first from there on at which this stage has something to do."""
        end = len(self.contents)
        following = list(range(end + 1))
        for entry, data in reversed(self.records.items()):
            acts = data[0] in _ACTING[stage]
            if stage is Stage.RESERVATION and data[0] == 0x00:
                acts = len(data) < 2 or data[1] in RESERVED_FEATURES
            if not acts and not (data[0] in ANNOUNCERS and self.records.get(entry - 1, b"")[:1] == b"\x06"):
                following[entry] = following[min(entry + 1 + self._announced(data), end)]
        return following
