"""One GRF's entries, and all that is worth keeping from one load to the next."""

from collections.abc import Iterable, Sequence

from nfogen.chains.binding import Binder
from nfogen.grf.actions import announced
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Identity, Information, Strings
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.grf.skips import skip_destination
from nfogen.loader.batches import Batches
from nfogen.loader.game import DEFAULT_LAYER, Cause, GivenValue, PropertyRecord, Stage, Stop
from nfogen.loader.header import Header
from nfogen.loader.strings import GrfStrings, string_table
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import Property
from nfogen.spec.versions import FIRST

ANNOUNCERS = frozenset((0x01, 0x05, 0x0A, 0x11, 0x12))
_CONTROL = frozenset((0x06, 0x08, 0x09, 0x0B, 0x0D, 0x0E))
_ACTING = {
    Stage.INITIALISATION: _CONTROL | {0x0F},
    Stage.RESERVATION: _CONTROL | {0x00, 0x07},
    Stage.ACTIVATION: frozenset(range(0x14)) - {0x0C, 0x0F, 0x10},
}
_MAX_RECORD = 1 << 20
_FORMAT_VERSIONS = range(2, 9)


class Program:
    """A GRF as the loader runs it. `parsed` reads its records, under its own table of properties."""

    def __init__(self, contents: Sequence[Content], index: int, parsed: Parsed) -> None:
        self.contents = contents
        self.index = index
        self.parsed = parsed
        self.header = Header()
        self.records: dict[int, bytes] = {}  # The entries that are actions.
        self.labels: dict[int, list[int]] = {}
        self.damage: Stop | None = None
        self.newest_property = FIRST  # The release that brought it, among those that any load has met.
        self.header.read_extensions(contents)
        self._scan()
        self.parsed = parsed.under(self.header.properties)
        self.next_acting = {stage: self._next_acting(stage) for stage in Stage}
        self.binder = Binder(contents, index, self.header.palette)
        self.batches = Batches(contents, self.records, self.parsed)
        self._properties: dict[tuple[int, bytes], PropertyRecord] = {}
        self._layers: dict[tuple[int, Graphics], list[tuple[int, int, Place]]] = {}
        self._tables: dict[tuple[tuple[int, int], ...], GrfStrings] = {}

    @property
    def rejection(self) -> Cause | None:
        if not any(self.header.grf_id):
            return Cause.NO_IDENTITY
        if self.header.format_version not in _FORMAT_VERSIONS:
            return Cause.BAD_FORMAT
        return Cause.RESERVED_ID if self.header.grf_id[0] == 0xFF else None

    def destination(self, entry: int, target: int) -> int:
        """The entry that follows a skip; past the end if it skips all the rest."""
        return skip_destination(entry, target, self.labels, len(self.contents))

    def row(self, feature: int, number: int) -> Property:
        """The row behind a number in a parsed Action 0. A mapped one is as its feature has it, in every GRF alike."""
        row = self.header.extensions.mapped.get((feature, number)) or self.parsed.properties.row(feature, number)
        assert row is not None
        return row

    def values(self, entry: int, data: bytes, action: Properties) -> list[GivenValue]:
        return self.properties(entry, data, action).values

    def properties(self, entry: int, data: bytes, action: Properties) -> PropertyRecord:
        if (record := self._properties.get((entry, data))) is None:
            found = []
            for index, (number, values, _) in enumerate(action.properties):
                row = self.row(action.feature, number)
                self.newest_property = max(self.newest_property, row.since)
                place = Place(self.index, entry, ("property", index))
                for item, each in enumerate(values, action.first):
                    found.append(GivenValue(row.key, each, place, row, action.feature, item))
            record = self._properties[entry, data] = PropertyRecord(action, found)
        return record

    def layers(self, entry: int, action: Graphics) -> list[tuple[int, int, Place]]:
        """Each layer of an Action 3, with its group's ID and its place."""
        if (found := self._layers.get((entry, action))) is None:
            found = [(layer, group, Place(self.index, entry, ("layer", layer))) for layer, group in action.layers]
            found.append((DEFAULT_LAYER, action.default, Place(self.index, entry, ("default", 0))))
            self._layers[entry, action] = found
        return found

    def strings(self, actions: Iterable[tuple[Place, Strings]]) -> GrfStrings:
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
                acts = len(data) < 2 or (data[1] in FEATURES and FEATURES[data[1]].reserves)
            if not acts and not (data[0] in ANNOUNCERS and self.records.get(entry - 1, b"")[:1] == b"\x06"):
                following[entry] = following[min(entry + 1 + self._announced(data), end)]
        return following
