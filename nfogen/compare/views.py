"""What one side's chains read in one situation, and what their results mean to the game."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from nfogen.compare.texts import comparable
from nfogen.loader import environment
from nfogen.loader.chains import RANDOM_BITS, Read
from nfogen.loader.forks import BUILD_DATE, CHANGING_GLOBALS, TILE_VALUES, TRACKS
from nfogen.loader.model import Game, Grf
from nfogen.loader.resolve import SELF
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.dates import to_days
from nfogen.spec.features import FIRST_CUSTOM_SOUND, SOUNDS

Variable = tuple[int, int, int]  # Scope, number and argument.
State = dict[Variable, int]

_LAST_GLOBAL = 0x24
_USUAL_DATE = to_days(2000, 1, 1)
_USUAL = environment.date_variables(_USUAL_DATE) | {BUILD_DATE: _USUAL_DATE}
_OF_TYPES = frozenset((*CHANGING_GLOBALS, *TILE_VALUES, BUILD_DATE))
_IN_PURCHASE_LIST = frozenset(
    (0x25, 0x43, 0x46, 0x47, 0x48, 0x49, 0x4B, 0x7A, 0x92, 0x93, 0xC4, 0xC6, 0xC7, 0xDA, 0xF2)
)
_NOT_LISTED = 0xFF


class Subject(Enum):
    TYPE = auto()
    NEW_TYPE = auto()  # In a game that has the variable for the types on a tile.
    VEHICLE = auto()
    PURCHASE = auto()
    BADGE = auto()


class Use(Enum):
    """What the game wants from a chain."""

    GRAPHICS = auto()
    NUMBER = auto()
    TEXT = auto()
    SOUND = auto()
    TRIGGER = auto()


class Situation(NamedTuple):
    subject: Subject
    use: Use = Use.GRAPHICS
    sprites: int = 0  # How many of a set are drawn; 0 for all.
    kind: str = "road"  # Of the vehicle.

    @property
    def is_type(self) -> bool:
        return self.subject in (Subject.TYPE, Subject.NEW_TYPE)

    def has(self, scope: int, variable: int) -> bool:
        """Whether the game answers a variable here."""
        if variable in CHANGING_GLOBALS:
            return True
        if self.is_type:
            return scope == SELF and (
                variable in _OF_TYPES or (variable == TRACKS and self.subject is Subject.NEW_TYPE)
            )
        return self.subject is not Subject.PURCHASE or variable in _IN_PURCHASE_LIST or variable <= _LAST_GLOBAL

    def indexed_bytes(self, variable: int) -> tuple[tuple[int, str], ...]:
        """The bytes of a variable that are indices, as the shift and the table."""
        if self.is_type:
            return ((0, "roadtype"), (8, "tramtype"), (16, "railtype")) if variable == TRACKS else ()
        return {0x42: ((8, "cargo"),), 0x47: ((0, "cargo"),), 0x4A: ((0, f"{self.kind}type"),)}.get(variable, ())

    def table_of_argument(self, variable: int) -> str | None:
        return {0x63: f"{self.kind}type", 0x64: "badge", 0x65: "badge", 0x7A: "badge"}.get(variable)


class Numbering(NamedTuple):
    """A translation table against the one that a `State` counts by, which has the labels of both sides."""

    own: tuple[int | None, ...]  # By shared index.
    shared: tuple[int, ...]  # By own index.


def numberings(old: Grf, new: Grf) -> tuple[dict[str, Numbering], dict[str, Numbering]]:
    """Only for the tables that differ."""
    found: tuple[dict[str, Numbering], dict[str, Numbering]] = {}, {}
    for name in old.tables.keys() & new.tables.keys():
        tables = old.table(name), new.table(name)
        if tables[0] != tables[1]:
            both = {label: index for index, label in enumerate(dict.fromkeys(tables[0] + tables[1]))}
            for side, table in zip(found, tables, strict=True):
                first = {label: index for index, label in reversed(list(enumerate(table)))}
                side[name.removesuffix("table")] = Numbering(
                    tuple(map(first.get, both)), tuple(map(both.__getitem__, table))
                )
    return found


class View(NamedTuple):
    situation: Situation
    game: Game
    grf: Grf
    fixed: Mapping[Read, int]
    numberings: Mapping[str, Numbering]

    def key(self, scope: int, variable: int, argument: int) -> Variable:
        """The name of a variable in a `State`."""
        if variable <= _LAST_GLOBAL:
            return SELF, variable, 0
        if self.numberings and (numbering := self.numberings.get(self.situation.table_of_argument(variable) or "")):
            argument = numbering.shared[argument] if argument < len(numbering.shared) else -1
        return scope, variable, argument

    def read(self, state: State, scope: int, variable: int, argument: int) -> int | None:
        value = self.fixed.get((variable, argument))
        if value is not None:
            return value
        if not self.situation.has(scope, variable):
            return 0 if variable == RANDOM_BITS else None
        value = state.get(self.key(scope, variable, argument))
        if value is None:
            value = self.usual(variable)
        for shift, table in self.situation.indexed_bytes(variable) if self.numberings else ():
            index = value >> shift & 0xFF
            if table in self.numberings and index < len(self.numberings[table].own):
                own = self.numberings[table].own[index]
                value ^= (index ^ (_NOT_LISTED - self.situation.is_type if own is None else own & 0xFF)) << shift
        return value

    def usual(self, variable: int) -> int:
        return _USUAL.get(variable, 0) if variable <= _LAST_GLOBAL or self.situation.is_type else 0

    def result(self, value: int) -> object:
        """What a callback's result stands for."""
        if self.situation.use is Use.TEXT and value < 0x400:
            return self._text(FIRST_GRF_STRING + value)
        return sound_of(self.grf, value) if self.situation.use is Use.SOUND else value

    def register(self, value: int) -> object:
        """The text stack may hold a string in either half."""
        return (self._text(value & 0xFFFF), self._text(value >> 16)) if self.situation.use is Use.TEXT else value

    def _text(self, number: int) -> object:
        strings, version = self.grf.strings, self.game.scenario.version
        string = strings.find(number, version)
        return comparable(strings.expand(string.text, version)) if string else number


class HeardSound(NamedTuple):
    data: object
    properties: tuple[tuple[int, object], ...]


def sound_of(grf: Grf, number: int) -> HeardSound | int:
    """A GRF's own sound, whatever its number and file name; or the number of one of the game's."""
    if not 0 <= number - FIRST_CUSTOM_SOUND < len(grf.sounds):
        return number
    sound = grf.sounds[number - FIRST_CUSTOM_SOUND]
    if isinstance(sound, bytes):  # As container 1 stores it, or imported from another GRF.
        data: object = sound[sound[1] + 3 :] if sound[:1] == b"\xff" and len(sound) > 1 else sound
    else:
        data = sound[-1]
    values = ((row.number, grf.globals.get((SOUNDS.number, row.number, number))) for row in SOUNDS.properties)
    return HeardSound(data, tuple((row, value.stored) for row, value in values if value))
