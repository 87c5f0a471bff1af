"""Everything outside the GRFs' bytes that decides how they load."""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from nfogen.spec.dates import to_days
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS, Target
from nfogen.spec.versions import Version

ENGLISH = 0x01
RELEASES = tuple(target.version for target in TARGETS.values() if not target.document)
ABSENT, LOADED_EARLIER, LOADED_LATER = range(3)  # The values of `Factor.OTHER_GRF`.


class Factor(IntEnum):
    """The kinds of `Input`."""

    SETTING = auto()  # `number` is its number in Action 14.
    PARAMETER = auto()  # A whole parameter, as in the game's configuration file.
    CLIMATE = auto()
    YEAR = auto()
    DRIVING_SIDE = auto()  # 1 is right.
    RELEASE = auto()  # An index into `RELEASES`, in place of the target's.
    OTHER_GRF = auto()  # One that is not loaded, whose ID is `label`.
    OTHER_PARAMETER = auto()  # Parameter `number` of that GRF.
    LABEL = auto()  # Whether something not loaded defines `label`; `number` is the condition for its absence.
    GAME_SETTING = auto()
    FEATURE_BIT = auto()
    GAME_VARIABLE = auto()


PLAYER_FACTORS = frozenset((Factor.SETTING, Factor.PARAMETER, Factor.CLIMATE, Factor.YEAR, Factor.DRIVING_SIDE))


class Input(NamedTuple):
    """One thing that can differ between loads of the same GRFs."""

    factor: Factor
    number: int = 0
    grf: int = 0  # A position in the load order.
    label: bytes = b""


CLIMATE, YEAR, DRIVING_SIDE = Input(Factor.CLIMATE), Input(Factor.YEAR), Input(Factor.DRIVING_SIDE)
RELEASE = Input(Factor.RELEASE)
USUAL = {CLIMATE: 0, YEAR: 2000, DRIVING_SIDE: 1}


class Scenario(NamedTuple):
    """One set of circumstances for a load. Inputs that `choices` lacks have their defaults."""

    choices: Mapping[Input, int] = {}
    target: Target = TARGETS[DEFAULT_TARGET]
    language: int = ENGLISH

    def choose(self, choices: Mapping[Input, int]) -> "Scenario":
        return self._replace(choices={**self.choices, **choices})

    @property
    def climate(self) -> int:
        return self.choices.get(CLIMATE, USUAL[CLIMATE])

    @property
    def year(self) -> int:
        return self.choices.get(YEAR, USUAL[YEAR])

    @property
    def date(self) -> int:
        return to_days(self.year, 1, 1)

    @property
    def driving_side(self) -> int:
        return self.choices.get(DRIVING_SIDE, USUAL[DRIVING_SIDE])

    @property
    def version(self) -> Version:
        return RELEASES[self.choices[RELEASE]] if RELEASE in self.choices else self.target.version
