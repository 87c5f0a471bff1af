"""The state of the game after loading."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from nfogen.grf.actions.control import Skip
from nfogen.grf.actions.texts import Strings
from nfogen.grf.content import Content
from nfogen.loader.chains import Chain
from nfogen.loader.header import Header
from nfogen.loader.places import Place, Value
from nfogen.loader.scenario import Input, Scenario
from nfogen.loader.strings import FIRST_GRF_STRING, String, StringTable, Text, plain
from nfogen.spec.originals import KIND_NAMES, NEW_VEHICLE, NO_DATE
from nfogen.spec.rows import Feature
from nfogen.spec.tracktypes import FLAGS, TRAM_TYPES

DEFAULT_LAYER = -1  # Action 3's default entry, among layer numbers.


class Stage(IntEnum):
    """The values are those of `loading_stage`."""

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
    ID_TOO_HIGH = "a type's ID is too high"
    WRONG_KIND = "a label is both a road type and a tram type"
    NO_LABEL = "a type gets properties but has no label"
    NO_SLOT = "all slots for road and tram types are taken"
    BAD_TABLE = "a translation table does not start at 0"
    NO_SPRITE_SPACE = "it reserves too many sprites"
    ENDLESS = "it loops without end"


class Stop(NamedTuple):
    """Why a GRF is disabled or rejected. `value` is the property at fault, and `other` what it clashes with."""

    cause: Cause
    place: Place
    stage: Stage | None = None
    value: Value | None = None
    other: Place | None = None


class Test(NamedTuple):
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
    """`kind` is the type of an Action 5, or None for Action A. The sprites are the entries from `first_entry`."""

    place: Place
    kind: int | None
    offset: int
    first_entry: int
    sprites: tuple[Content, ...]


class Unknown(NamedTuple):
    """Something that a GRF read and the loader had to guess."""

    input: Input
    place: Place


class Dropped(NamedTuple):
    """A label of a list that the game left out: "undefined", "alternate" (only that) or "other kind"."""

    label: bytes
    value: Value
    reason: str


@dataclass(slots=True, eq=False)
class TrackType:
    """Numbers and lists go by `Value.key`. The lists are "powered", "requires", "introduces" and "alternative"."""

    slot: int
    label: bytes
    feature: Feature
    built_in: bool
    numbers: dict[str, int]  # Every numeric property, defaults included.
    lists: dict[str, dict[bytes, Place | None]]  # Who first added each label; None for the game.
    values: dict[str, Value] = field(default_factory=dict)  # The last that a GRF gave, strings included.
    claims: list[Value] = field(default_factory=list)  # Each `label` that named it during reservation.
    history: list[Value] = field(default_factory=list)  # Every other property that reached it, in order.
    dropped: list[Dropped] = field(default_factory=list)
    layers: dict[int, Chain] = field(default_factory=dict)
    layer_history: list[tuple[int, Chain]] = field(default_factory=list)
    badges: tuple[bytes, ...] = ()

    @property
    def kind(self) -> str:
        return "tram" if self.feature is TRAM_TYPES else "road"

    @property
    def flags(self) -> list[str]:
        return [name.lower() for bit, name in enumerate(FLAGS) if self.numbers["flags"] >> bit & 1]

    @property
    def introduction_date(self) -> int | None:
        date = self.numbers["introduction_date"]
        return date if date <= NO_DATE >> 1 else None


class Absence(StrEnum):
    """Why a vehicle is not in the game."""

    NO_TABLE = "it names a type, but the GRF has no table of that kind"
    BEYOND_TABLE = "its type is beyond the end of the table"
    UNDEFINED_LABEL = "no GRF defines its type"
    WRONG_KIND = "its type is of the other kind"
    CLIMATE = "it is not sold in this climate"
    NO_CARGO = "none of its cargoes exists in this climate"


@dataclass(slots=True, eq=False)
class Vehicle:
    """A road vehicle that a GRF touched. `values` go by property number."""

    id: int
    grf: int  # The GRF whose tables and graphics it uses.
    place: Place
    original: bool  # It began as one of the game's own, and keeps the properties that it was not given.
    values: dict[int, Value] = field(default_factory=dict)
    history: list[Value] = field(default_factory=list)
    named_by: int | None = None
    layers: dict[int, Chain] = field(default_factory=dict)  # By cargo index, `PURCHASE_LAYER` or `DEFAULT_LAYER`.
    overrides: dict[tuple[int, int], Chain] = field(default_factory=dict)  # By the leading vehicle's ID and layer.
    badges: tuple[bytes, ...] = ()
    climates: int = 0
    introduction_date: int = 0
    label: bytes | None = None  # The type that it asks for.
    type: TrackType | None = None
    absence: Absence | None = None

    def number(self, property_number: int) -> int:
        value = self.values.get(property_number)
        return value.stored if value and isinstance(value.stored, int) else NEW_VEHICLE.get(property_number, 0)

    @property
    def kind(self) -> str:
        return "tram" if self.number(0x1C) & 1 else "road"


@dataclass(slots=True, eq=False)
class Badge:
    label: bytes
    place: Place
    flags: int = 0
    name: tuple[int, int] | None = None  # The GRF that named it, and its ID there.
    layers: dict[int, Chain] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Grf:
    index: int
    header: Header
    parameters: list[int]  # As loading leaves them; those past the end are unset.
    settings: dict[int, int]  # The value of each of `header.settings`.
    read_strings: Callable[[list[tuple[Place, Strings]]], StringTable]
    status: Status = Status.NEW
    stop: Stop | None = None
    types: dict[tuple[int, int], TrackType] = field(default_factory=dict)  # By feature and local ID.
    given: dict[Stage, list[Value]] = field(default_factory=dict)  # Every property met, whether or not it acted.
    ignored: list[Value] = field(default_factory=list)  # Alternates for an ID with no label yet.
    unmapped_graphics: list[tuple[Place, int, int]] = field(default_factory=list)  # Feature and ID with no label.
    newer_layers: list[tuple[Chain, int]] = field(default_factory=list)  # Of types, that this version lacks.
    tests: list[Test] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    tables: dict[str, list[Value]] = field(default_factory=dict)  # By NML name, such as "roadtypetable".
    globals: dict[tuple[int, int, int], Value] = field(default_factory=dict)  # By feature, property and ID.
    variables: dict[int, int] = field(default_factory=dict)  # Game variables that it wrote.
    deactivates: list[bytes] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)
    sounds: list[Content] = field(default_factory=list)
    foreign: list[tuple[Place, tuple[Content, ...]]] = field(default_factory=list)  # Records not modelled.
    string_actions: list[tuple[Place, Strings]] = field(default_factory=list)
    _strings: StringTable | None = None

    @property
    def strings(self) -> StringTable:
        if self._strings is None:
            self._strings = self.read_strings(self.string_actions)
        return self._strings

    def parameter(self, number: int) -> int:
        return self.parameters[number] if number < len(self.parameters) else 0

    def table(self, name: str) -> list[bytes]:
        return [value.stored for value in self.tables.get(name, ()) if isinstance(value.stored, bytes)]


@dataclass(slots=True, eq=False)
class Game:
    scenario: Scenario
    grfs: list[Grf] = field(default_factory=list)
    types: dict[bytes, TrackType] = field(default_factory=dict)  # By label, in the order of their slots.
    vehicles: list[Vehicle] = field(default_factory=list)
    badges: dict[bytes, Badge] = field(default_factory=dict)
    repeated: int = 0  # How many entries loops went back over.
    unknowns: list[Unknown] = field(default_factory=list)
    unsure: frozenset[tuple[int, int]] = frozenset()  # The GRF and entry of each record that an unknown may change.

    def find_type(self, label: bytes) -> TrackType | None:
        """As vehicles and tests look a label up: alternates count."""
        if label in self.types:
            return self.types[label]
        return next((each for each in self.types.values() if label in each.lists["alternative"]), None)

    def is_sure(self, place: Place) -> bool:
        return (place.grf, place.entry) not in self.unsure

    def string(self, value: Value) -> String | None:
        """The string behind a property, if its GRF defines it."""
        assert isinstance(value.stored, int)
        return self.grfs[value.place.grf].strings.find(value.stored, self.scenario.version)

    def text(self, value: Value) -> Text | None:
        """The same with inserted strings written out."""
        string = self.string(value)
        return string and self.grfs[value.place.grf].strings.expand(string.text, self.scenario.version)

    def item_text(self, grf: int, feature: int, number: int) -> Text:
        table = self.grfs[grf].strings
        string = table.names.get((feature, number))
        return table.expand(string.text, self.scenario.version) if string else {}

    def name(self, item: TrackType | Vehicle) -> str:
        """As the scenario's player reads it, without codes. Empty for a vehicle that no GRF names."""
        if isinstance(item, Vehicle):
            text = {} if item.named_by is None else self.item_text(item.named_by, 0x01, item.id)
            return plain(text, self.scenario.language)
        value = item.values.get("name")
        if value is None:
            return KIND_NAMES[item.kind]
        if found := self.text(value):
            return plain(found, self.scenario.language)
        return "(undefined string)" if isinstance(value.stored, int) and value.stored >= FIRST_GRF_STRING else ""
