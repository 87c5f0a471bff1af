"""The state of the game after loading. The features' models fill the fields that hold items."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from nfogen.chains.nodes import Chain
from nfogen.grf.actions.control import Skip
from nfogen.grf.actions.properties import Properties, Stored
from nfogen.grf.actions.texts import Strings
from nfogen.grf.actions.townnames import TownNames
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.loader.header import Header
from nfogen.loader.scenarios.inputs import Input, Scenario
from nfogen.loader.strings import GrfString, GrfStrings, Text
from nfogen.spec.rows import Property
from nfogen.spec.versions import Version

if TYPE_CHECKING:
    from nfogen.loader.features.badges import Badge
    from nfogen.loader.features.byrows import RowItem
    from nfogen.loader.features.model import Model
    from nfogen.loader.features.roadstops import RoadStop, StopClass
    from nfogen.loader.features.roadvehs import Vehicle
    from nfogen.loader.features.tracktypes.model import TrackType

DEFAULT_LAYER = -1  # Action 3's default entry, among layer numbers.


class Stage(IntEnum):
    """A run through all GRFs. The values are those of `loading_stage`."""

    INITIALISATION = 0x000
    RESERVATION = 0x101
    ACTIVATION = 0x201


class Status(StrEnum):
    NEW = "new"  # This and the next occur only while loading.
    INITIALISED = "initialised"
    ACTIVE = "active"
    DISABLED = "disabled"
    REJECTED = "rejected"  # The game does not offer it at all.


class Cause(StrEnum):
    NO_IDENTITY = "it has no GRF ID"
    BAD_FORMAT = "its format version is not one that the game reads"
    RESERVED_ID = "its GRF ID is reserved for base graphics"
    ID_TAKEN = "an earlier GRF has the same ID"
    SECOND_IDENTITY = "it has a second Action 8"
    UNEXPECTED_SPRITE = "a sprite stands where the game expects an action"
    MALFORMED = "a record is cut short or too long"
    FATAL_MESSAGE = "it stops with a fatal error"
    SKIPPED_IDENTITY = "it skips its own Action 8"
    BY_OTHER_GRF = "another GRF deactivates it"
    UNKNOWN_PROPERTY = "it sets a property that this version of the game lacks"
    JGRPP_PROPERTY = "it sets a property that only JGRPP has"
    ID_TOO_HIGH = "a type's ID is too high"
    STOP_ID_TOO_HIGH = "a road stop's ID is too high"
    ITEM_ID_TOO_HIGH = "an item's ID is too high for this version of the game"
    EARLY_PROPERTY = "an item gets a property before the one that must come first"
    BAD_LAYOUT = "a sprite layout has a flag that the game refuses there"
    WRONG_KIND = "a label is both a road type and a tram type"
    NO_LABEL = "a type gets properties but has no label"
    NO_SLOT = "all slots for road and tram types are taken"
    BAD_TABLE = "a translation table does not start at 0"
    NO_SPRITE_SPACE = "it reserves too many sprites"
    UNKNOWN_TOWN_NAMES = "its town names refer to a block that it lacks"
    ENDLESS = "it loops without end"


class GivenValue(NamedTuple):
    """One property that an Action 0 gives to one ID. `key` is its row's."""

    key: str
    stored: Stored
    place: Place
    row: Property
    feature: int
    id: int

    @property
    def item(self) -> tuple[int, int]:
        """The feature and the ID."""
        return self.feature, self.id


class ItemValues(NamedTuple):
    """What one Action 0 gives to one ID: the values in their order, and the last of each property."""

    values: list[GivenValue]
    by_number: dict[int, GivenValue]


class PropertyRecord:
    """An Action 0, as the values that it gives. All loads share it."""

    def __init__(self, action: Properties, values: list[GivenValue]) -> None:
        self.action, self.values = action, values
        self.numbers = frozenset(value.row.number for value in values)
        self.has_mapped = any(value.row.mapped_as for value in values)

    @cached_property
    def by_id(self) -> dict[int, ItemValues]:
        found: dict[int, list[GivenValue]] = {}
        for value in self.values:
            found.setdefault(value.id, []).append(value)
        return {number: ItemValues(own, {each.row.number: each for each in own}) for number, own in found.items()}


class Disabled(Exception):
    """Stops the loading of a GRF. The arguments are those of `Stop`."""

    def __init__(self, cause: Cause, value: GivenValue | None = None, other: Place | None = None) -> None:
        self.cause, self.value, self.other = cause, value, other


class Stop(NamedTuple):
    """Why a GRF is disabled or rejected. `value` is the property at fault, and `other` what it clashes with."""

    cause: Cause
    place: Place
    stage: Stage | None = None
    value: GivenValue | None = None
    other: Place | None = None


class SkipRun(NamedTuple):
    """An Action 7 or 9 that ran. `holds` is None if the game ignored it; if it holds, loading goes on at `to`."""

    entry: int
    stage: Stage
    action: Skip
    holds: bool | None
    to: int


class Notice(NamedTuple):
    """An Action B that ran, in whatever language. `text` is None for one of the game's own messages."""

    place: Place
    stage: Stage
    severity: int
    languages: tuple[int, ...]
    message: int
    text: str | None
    data: str
    values: tuple[int, ...]


class Replacement(NamedTuple):
    """Some of the game's sprites, replaced by the entries from `first_entry`.

    `kind` is the type of an Action 5, or None for Action A.
    """

    place: Place
    kind: int | None
    offset: int
    first_entry: int
    sprites: tuple[Content, ...]


class Glyph(NamedTuple):
    """The sprite that a character has in one font."""

    sprite: Content
    place: Place


class Overflow(NamedTuple):
    """A value that is too large for the bytes of a record that an Action 6 writes it into."""

    entry: int
    offset: int
    size: int
    value: int  # For a callback's result, as it was before bit 15 marked it as one.


class Unknown(NamedTuple):
    """Something that a GRF read and the loader had to guess."""

    input: Input
    place: Place


@dataclass(slots=True, eq=False)
class Grf:
    """One GRF of the load order, and all that it did."""

    index: int
    header: Header
    parameters: list[int]  # As loading leaves them; those past the end are unset.
    settings: dict[int, int]  # The value of each of `header.settings`.
    read_strings: Callable[[list[tuple[Place, Strings]]], GrfStrings]
    status: Status = Status.NEW
    stop: Stop | None = None
    types: dict[tuple[int, int], TrackType] = field(default_factory=dict)  # By feature and local ID.
    given: dict[Stage, list[GivenValue]] = field(default_factory=dict)  # Every property met, whether or not it acted.
    ignored: list[GivenValue] = field(default_factory=list)  # Alternates for an ID with no label yet.
    unmapped_graphics: list[tuple[Place, int, int]] = field(default_factory=list)  # Feature and ID with no label.
    newer_layers: list[tuple[Chain, int]] = field(default_factory=list)  # Of types, that this version lacks.
    road_stops: dict[int, RoadStop] = field(default_factory=dict)  # By ID.
    classless_values: list[GivenValue] = field(default_factory=list)  # Ignored, since their stop had no class yet.
    classless_graphics: list[tuple[Place, int]] = field(default_factory=list)  # The same, with the stop's ID.
    tests: list[SkipRun] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    tables: dict[str, list[GivenValue]] = field(default_factory=dict)  # By NML name, such as "roadtypetable".
    globals: dict[tuple[int, int, int], GivenValue] = field(default_factory=dict)  # By feature, property and ID.
    variables: dict[int, int] = field(default_factory=dict)  # Game variables that it wrote.
    overflows: list[Overflow] = field(default_factory=list)
    deactivates: list[bytes] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)
    town_names: list[tuple[Place, TownNames]] = field(default_factory=list)
    glyphs: dict[tuple[int, int], Glyph] = field(default_factory=dict)  # By font and character.
    sounds: list[Content] = field(default_factory=list)
    row_items: dict[tuple[int, int], RowItem] = field(default_factory=dict)  # Of `ByRows`; by feature and ID.
    row_features: dict[int, Place] = field(default_factory=dict)  # Where it first names one of `ByRows`.
    disabled_originals: dict[tuple[int, int], Place] = field(default_factory=dict)  # By feature and ID.
    menu_order: list[tuple[int, int]] = field(default_factory=list)  # Of the items that join a menu by their graphics.
    feature_chains: dict[int, list[Chain]] = field(default_factory=dict)  # Of an Action 3 without IDs, by feature.
    foreign: list[tuple[Place, tuple[Content, ...]]] = field(default_factory=list)  # Records not modelled.
    string_actions: list[tuple[Place, Strings]] = field(default_factory=list)
    _strings: GrfStrings | None = None

    @property
    def strings(self) -> GrfStrings:
        if self._strings is None:
            self._strings = self.read_strings(self.string_actions)
        return self._strings

    def parameter(self, number: int) -> int:
        return self.parameters[number] if number < len(self.parameters) else 0

    def table(self, name: str) -> list[bytes]:
        return [value.stored for value in self.tables.get(name, ()) if isinstance(value.stored, bytes)]


@dataclass(slots=True, eq=False)
class Game:
    """What one load of all GRFs leaves."""

    scenario: Scenario
    grfs: list[Grf] = field(default_factory=list)
    types: dict[bytes, TrackType] = field(default_factory=dict)  # By label, in the order of their slots.
    vehicles: list[Vehicle] = field(default_factory=list)
    stop_classes: dict[bytes, StopClass] = field(default_factory=dict)  # By label, in the order of the build menu.
    badges: dict[bytes, Badge] = field(default_factory=dict)
    models: dict[int, Model] = field(default_factory=dict)  # By feature.
    overrides: dict[bytes, bytes] = field(default_factory=dict)  # By GRF ID: the GRF whose vehicles it changes.
    repeated: int = 0  # How many entries loops went back over.
    unknowns: list[Unknown] = field(default_factory=list)
    unsure: frozenset[tuple[int, int]] = frozenset()  # The GRF and entry of each record that an unknown may change.
    version: Version = field(init=False)  # These two are the scenario's, which is slow to ask for every item.
    climate: int = field(init=False)

    def __post_init__(self) -> None:
        self.version, self.climate = self.scenario.version, self.scenario.climate

    def is_sure(self, place: Place) -> bool:
        return (place.grf, place.entry) not in self.unsure

    def string(self, value: GivenValue) -> GrfString | None:
        """The string behind a property, if its GRF defines it."""
        assert isinstance(value.stored, int)
        return self.grfs[value.place.grf].strings.find(value.stored, self.scenario.version)

    def text(self, value: GivenValue) -> Text | None:
        """The same with inserted strings written out."""
        string = self.string(value)
        return string and self.grfs[value.place.grf].strings.expand(string.text, self.scenario.version)

    def item_text(self, grf: int, feature: int, number: int) -> Text:
        table = self.grfs[grf].strings
        string = table.names.get((feature, number))
        return table.expand(string.text, self.scenario.version) if string else {}
