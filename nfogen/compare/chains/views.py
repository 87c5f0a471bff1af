"""What one side's chains read in one situation, and what their results mean to the game."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.chains.nodes import Read
from nfogen.chains.variables import (
    LAST_GLOBAL,
    SELF,
    Situation,
    State,
    StateKey,
    when_lacking,
)
from nfogen.compare.texts import comparable
from nfogen.grf.content import Sound
from nfogen.loader.game import Game, Grf
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND, SOUNDS
from nfogen.spec.rows import Answer


class Question(NamedTuple):
    """What the game asks of a chain."""

    situation: Situation
    answer: Answer = Answer.GRAPHICS
    sprites: int = 0  # How many of a set are drawn; 0 for all.

    @property
    def wants_result(self) -> bool:
        return self.answer not in (Answer.GRAPHICS, Answer.TRIGGER)


class Numbering(NamedTuple):
    """A translation table against the one that a `State` counts by, which has the labels of both sides."""

    own: tuple[int | None, ...]  # By shared index.
    shared: tuple[int, ...]  # By own index.


def numberings(old: Grf, new: Grf) -> tuple[dict[str, Numbering], dict[str, Numbering]]:
    """Each side's numbering of the tables that differ."""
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
    """One side of a comparison, while it answers one question."""

    question: Question
    game: Game
    grf: Grf
    fixed: Mapping[Read, int]
    numberings: Mapping[str, Numbering]

    @property
    def situation(self) -> Situation:
        return self.question.situation

    def key(self, scope: int, variable: int, argument: int) -> StateKey:
        """The name of a variable in a `State`."""
        if variable <= LAST_GLOBAL:
            return StateKey(SELF, variable)
        if self.numberings and (numbering := self.numberings.get(self.situation.table_of_argument(variable) or "")):
            argument = numbering.shared[argument] if argument < len(numbering.shared) else -1
        return StateKey(scope, variable, argument)

    def read(self, state: State, scope: int, variable: int, argument: int) -> int | None:
        value = self.fixed.get((variable, argument))
        if value is not None:
            return value
        situation = self.situation
        if not situation.has(scope, variable):
            return when_lacking(variable)
        value = state.get(self.key(scope, variable, argument))
        if value is None:
            value = situation.usual(variable)
        for row in situation.rows(variable) if self.numberings else ():
            index = value >> row.shift & row.mask
            if row.table in self.numberings and index < len(self.numberings[row.table].own):
                own = self.numberings[row.table].own[index]
                value ^= (index ^ (situation.feature.not_listed if own is None else own & row.mask)) << row.shift
        return value

    def result(self, value: int) -> object:
        """What a callback's result stands for."""
        if self.question.answer is Answer.TEXT and value < 0x400:
            return self._text(FIRST_GRF_STRING + value)
        return sound_of(self.grf, value) if self.question.answer is Answer.SOUND else value

    def register(self, value: int) -> object:
        """The text stack may hold a string in either half."""
        return (self._text(value & 0xFFFF), self._text(value >> 16)) if self.question.answer is Answer.TEXT else value

    def _text(self, number: int) -> object:
        strings, version = self.grf.strings, self.game.scenario.version
        string = strings.find(number, version)
        return comparable(strings.expand(string.text, version)) if string else number


class ComparableSound(NamedTuple):
    """A sound without its number and its file's name."""

    data: object
    properties: tuple[tuple[int, object], ...]


def sound_of(grf: Grf, number: int) -> ComparableSound | int:
    """A GRF's own sound, whatever its number and file name; or the number of one of the game's."""
    if not 0 <= number - FIRST_CUSTOM_SOUND < len(grf.sounds):
        return number
    sound = grf.sounds[number - FIRST_CUSTOM_SOUND]
    if isinstance(sound, bytes):  # As container 1 stores it, or imported from another GRF.
        data: object = sound[sound[1] + 3 :] if sound[:1] == b"\xff" and len(sound) > 1 else sound
    else:
        data = sound.data if isinstance(sound, Sound) else sound
    values = ((row.number, grf.globals.get((SOUNDS.number, row.number, number))) for row in SOUNDS.properties)
    return ComparableSound(data, tuple((row, value.stored) for row, value in values if value))
